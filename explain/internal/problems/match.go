package problems

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/glob"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Matcher finds the problems of one plan.
type Matcher struct {
	plan    *plan.Plan
	secrets *redact.Secrets
	byType  map[string][]*row
}

// NewMatcher reads nothing until it is asked.
func NewMatcher(p *plan.Plan, secrets *redact.Secrets) *Matcher {
	return &Matcher{plan: p, secrets: secrets, byType: map[string][]*row{}}
}

// Match is a problem that something in the plan resembles.
type Match struct {
	ID string

	row          *row
	subject      string
	resourceType string
}

// rowsFor leaves out the problems that the locked release is known not to have.
func (m *Matcher) rowsFor(resourceType string) []*row {
	rows, listed := m.byType[resourceType]
	if listed {
		return rows
	}
	for _, known := range table() {
		if known.Types.Match(resourceType) && known.mayAffect(locked(m.plan.Config, resourceType)) {
			rows = append(rows, known)
		}
	}
	m.byType[resourceType] = rows
	return rows
}

// Trigger returns the first problem that a forcing attribute resembles.
func (m *Matcher) Trigger(change *plan.Change, trigger trace.Trigger) (Match, bool) {
	if len(trigger.Path) == 0 {
		return Match{}, false
	}
	for _, known := range m.rowsFor(change.Type) {
		if path := known.pathFor(trigger.Path); path != nil && known.fitsCause(change, trigger.Hop.Cause) && known.fitsValues(change, path) {
			return Match{ID: known.ID, row: known, subject: change.Address + path.Suffix(), resourceType: change.Type}, true
		}
	}
	return Match{}, false
}

// pathFor returns the row's attribute that lies above or below a forcing one.
func (r *row) pathFor(forcing value.Path) value.Path {
	for _, attribute := range r.Attributes {
		if (glob.Patterns{attribute}).Match(forcing.Attribute()) {
			return forcing[:1]
		}
		if !strings.ContainsAny(attribute, ".[") {
			continue
		}
		if path := address.Steps(attribute); path.HasPrefix(forcing) || forcing.HasPrefix(path) {
			return path
		}
	}
	return nil
}

func (r *row) fitsCause(change *plan.Change, cause *trace.Cause) bool {
	edited := cause.Kind.Cause() == report.CauseConfig && cause.Confidence == report.Proven
	return (r.Edit || !edited) && (r.Kind == "" || r.Kind == cause.Kind) && (!r.DestroysFirst || change.Order() == report.OrderDestroyFirst)
}

func (r *row) fitsValues(change *plan.Change, path value.Path) bool {
	before := change.Before.Value()
	old, fresh := before.At(path), change.After.Value().At(path)
	// An unknown value has a cause upstream, unless the row is about that cause.
	if r.Kind == "" && (fresh.Kind == value.Unknown || r.Differs == "" && value.Equal(old, fresh)) {
		return false
	}
	if !r.Old.fits(old) || !r.New.fits(fresh) || r.Differs != "" && !differences()[r.Differs](old, fresh) {
		return false
	}
	for name, wanted := range r.With {
		if other := before.Get(name); (other.Kind != value.Absent || !before.Partial) && !wanted.fits(other) {
			return false
		}
	}
	return true
}

// Failure returns the problem that an error resembles. An error that names no
// resource may name its type.
func (m *Matcher) Failure(d plan.Diagnostic) (Match, bool) {
	text := strings.Join(strings.Fields(d.Summary+" "+d.Detail), " ")
	words := strings.FieldsFunc(d.Address+" "+text, func(c rune) bool { return c != '_' && (c < 'a' || c > 'z') && (c < '0' || c > '9') })
	for _, known := range table() {
		if known.Error == nil || !known.Error.compiled().MatchString(text) {
			continue
		}
		if at := slices.IndexFunc(words, known.Types.Match); at >= 0 && known.mayAffect(locked(m.plan.Config, words[at])) {
			return Match{ID: known.ID, row: known, subject: words[at], resourceType: words[at]}, true
		}
	}
	return Match{}, false
}

// Describe words a match for the report. It quotes no value.
func (m *Matcher) Describe(match Match) report.Problem {
	known := match.row
	return report.Problem{
		ID: known.ID, Title: known.Title, Versions: known.Versions, WayOut: prose.Say(known.WayOut), Link: known.Link,
		Match: prose.Say("{} {}.{}", prose.Code(m.secrets.Name(match.subject)), prose.Say(known.Resembles), m.release(match)),
	}
}
