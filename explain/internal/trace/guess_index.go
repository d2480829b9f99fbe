package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// oldValues indexes a plan without references by what its values were.
type oldValues struct {
	// byText holds the attributes that turn unknown, and generated those of them
	// that a provider such as random makes up.
	byText    map[string][]link
	generated []link
	// byChange holds the attributes that go from one known text to another, and
	// drifted those that did so outside Terraform and stay so.
	byChange map[[2]string][]link
	drifted  []link
	// destroyed holds the resources that go, by their ids.
	destroyed map[string]*plan.Resource
	// fresh holds the deferred reads and the creates, and freshIn those of each
	// module instance.
	fresh   []*newSource
	freshIn map[string][]*newSource
	// secretSources are the first changes that give a new sensitive value.
	secretSources []*plan.Resource
	// starters are the first replacements that no unknown value forces.
	starters []*plan.Resource
	// filled counts the blocks that a value forces by going from null to it.
	filled map[filling]map[string]bool
}

type filling struct{ resourceType, path, text string }

// mostAlike bounds the attributes that are kept under one text.
const mostAlike = 32

func (t *tracer) valueIndex() *oldValues {
	if t.oldValues != nil {
		return t.oldValues
	}
	x := &oldValues{
		byText: map[string][]link{}, byChange: map[[2]string][]link{}, destroyed: map[string]*plan.Resource{},
		freshIn: map[string][]*newSource{}, filled: map[filling]map[string]bool{},
	}
	for _, r := range t.moving {
		x.addValues(r)
		x.addResource(r)
	}
	t.oldValues = x
	return x
}

func (x *oldValues) addValues(r *plan.Resource) {
	before := r.Applied()
	if r.Data && r.Change != nil {
		// Up to 0.13, a deferred read shows its previous answer.
		before = r.Change.Before.Value()
	}
	for _, field := range r.Planned().Fields {
		l := link{resource: r, Values: Values{value.Path{value.Name(field.Name)}, before.Get(field.Name), field.Value}}
		switch change, known := changeOfText(l.Values); {
		case l.After.Kind == value.Unknown:
			x.addUnknown(l)
		case known && r.Drift != nil && value.Equal(r.Refreshed().Get(field.Name), l.After):
			x.drifted = appendUpTo(x.drifted, l, widestSearch)
		case known:
			x.byChange[change] = appendUpTo(x.byChange[change], l, mostAlike)
		}
	}
}

func (x *oldValues) addUnknown(l link) {
	for _, text := range firstOf(texts(l.Before), mostAlike) {
		if l.match = text; len(text) < shortestMention || text == "true" || text == "false" {
			continue
		}
		all := x.byText[text]
		if len(all) == mostAlike && l.identifies() && !l.borrowed() {
			// The owner of a text must not be crowded out by its copies.
			all = all[1:]
		}
		x.byText[text] = appendUpTo(all, l, mostAlike)
		if !HasAPI(l.resource.Type) && !l.forces() {
			x.generated = appendUpTo(x.generated, l, widestSearch)
		}
	}
}

func (x *oldValues) addResource(r *plan.Resource) {
	switch r.Action() {
	case report.ActionDelete:
		for _, name := range []string{"id", "arn"} {
			if old := r.Refreshed().Get(name); old.Kind == value.String {
				x.destroyed[strings.ToLower(old.Text)] = r
			}
		}
	case report.ActionRead, report.ActionCreate:
		source := describeSource(r)
		x.fresh, x.freshIn[r.Module] = appendUpTo(x.fresh, source, widestSearch), appendUpTo(x.freshIn[r.Module], source, widestSearch)
	case report.ActionReplace:
		x.addReplacement(r)
	default:
	}
	if givesNewSecret(r) {
		x.secretSources = appendUpTo(x.secretSources, r, mostPending)
	}
}

func (x *oldValues) addReplacement(r *plan.Resource) {
	follows := false
	for _, path := range firstOf(r.Change.ReplacePaths, mostParts) {
		after := r.Planned().At(path)
		follows = follows || after.Has(value.Unknown)
		if key := (filling{r.Type, path.String(), after.Text}); after.IsScalar() && r.Refreshed().At(path).IsNull() {
			if x.filled[key] == nil {
				x.filled[key] = map[string]bool{}
			}
			x.filled[key][r.Block] = true
		}
	}
	if !follows {
		x.starters = appendUpTo(x.starters, r, mostPending)
	}
}

// givesNewSecret holds for a deferred read with a sensitive answer, and for a
// generator such as random_password that is replaced.
func givesNewSecret(r *plan.Resource) bool {
	regenerated := r.Action() == report.ActionReplace && (strings.HasPrefix(r.Type, "random_") || strings.HasPrefix(r.Type, "tls_"))
	return (regenerated || r.Action() == report.ActionRead) && slices.ContainsFunc(r.Planned().Fields, func(field value.Field) bool {
		l := link{resource: r, Values: Values{Path: value.Path{value.Name(field.Name)}}}
		return field.Value.Kind == value.Withheld && field.Value.Text != "" && !l.forces()
	})
}

// changeOfText gives the two sides of a change that is distinctive enough to be
// recognised elsewhere.
func changeOfText(v Values) ([2]string, bool) {
	if v.Before.Kind != value.String || v.After.Kind != value.String || v.Before.Text == v.After.Text {
		return [2]string{}, false
	}
	distinctive := func(text string) bool { return len(text) >= shortestMention && text != "true" && text != "false" }
	return [2]string{v.Before.Text, v.After.Text}, distinctive(v.Before.Text) && distinctive(v.After.Text)
}

func appendUpTo[T any](all []T, one T, most int) []T {
	if len(all) >= most {
		return all
	}
	return append(all, one)
}
