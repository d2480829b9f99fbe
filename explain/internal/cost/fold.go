package cost

import (
	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

const (
	// mostNamed is how many things a sentence names before it counts the rest.
	mostNamed = 3
	// mostApart is how many blocks of a type get a warning of their own. The
	// rest share one.
	mostApart = 2
)

// writer words one warning for a group of like losses.
type writer func(group []*Loss) (report.Text, report.Advice)

// findings folds the instances of a block into one warning.
type findings struct {
	groups []*group
	byKey  map[groupKey]*group
	// apart counts the groups under each key without a block.
	apart map[groupKey]int
}

type groupKey struct {
	kind         string
	severity     report.Severity
	resourceType string
	deposed      bool
	block        string
}

type group struct {
	groupKey
	losses []*Loss
	write  writer
}

// add keeps only the writer of a group's first loss.
func (f *findings) add(kind string, severity report.Severity, loss *Loss, write writer) {
	if f.byKey == nil {
		f.byKey, f.apart = map[groupKey]*group{}, map[groupKey]int{}
	}
	rest := groupKey{kind: kind, severity: severity, resourceType: loss.change.Type, deposed: loss.change.Deposed != ""}
	key := rest
	key.block = address.WithoutKeys(loss.change.Address)
	if f.byKey[key] == nil && f.apart[rest] >= mostApart {
		key = rest
	}
	if f.byKey[key] == nil {
		f.byKey[key] = &group{groupKey: key, write: write}
		f.groups = append(f.groups, f.byKey[key])
		f.apart[rest]++
	}
	f.byKey[key].losses = append(f.byKey[key].losses, loss)
}

func (a *assessor) warnings() (warnings []Warning) {
	for _, g := range a.findings.groups {
		if a.ctx.Err() != nil {
			break
		}
		summary, advice := g.write(g.losses)
		warnings = append(warnings, Warning{
			Warning: report.Warning{Kind: g.kind, Severity: g.severity, Summary: summary, Advice: advice},
			Change:  g.losses[0].change,
		})
	}
	return warnings
}

func (a *assessor) subjects(group []*Loss) report.Text {
	return a.listed(len(group), func(i int) string { return group[i].change.Address })
}

// listed redacts only the names that it shows.
func (a *assessor) listed(count int, name func(int) string) report.Text {
	items := make([]report.Text, count)
	for i := range min(count, mostNamed) {
		items[i] = a.name(name(i))
	}
	return prose.List(items, mostNamed)
}
