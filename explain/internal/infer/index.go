package infer

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/moves"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Bounds: the attributes that are kept under one text, the texts and paths of
// one attribute that are tried, and the resources that one guess names.
const (
	maxAlike = 32
	maxTried = 12
	maxNamed = 5
)

// index finds the attributes of a plan by what their values were.
type index struct {
	plan  *plan.Index
	moves *moves.Moves
	// byText holds the attributes that turn unknown, and generated those of them
	// that a provider such as random makes up.
	byText    map[string][]source
	generated []source
	// byChange holds the attributes that go from one known text to another, and
	// drifted those that did so outside Terraform and stay so.
	byChange map[[2]string][]source
	drifted  []source
	// destroyed holds the resources that go, by their ids.
	destroyed map[string]*plan.Resource
	// added holds the deferred reads and the creates, and addedIn those of each
	// module instance.
	added   []*newSource
	addedIn map[address.Module][]*newSource
	// secrets are the first changes that give a new sensitive value.
	secrets []*plan.Resource
	// starters are the first replacements that no unknown value forces.
	starters []*plan.Resource
	// filled holds the blocks that an attribute forces by going from null to a value.
	filled map[filling]map[string]bool
}

type filling struct{ resourceType, path, text string }

// source is an attribute that another may take its value from.
type source struct {
	resource *plan.Resource
	value.Pair
	// match is the text of its old value that it is indexed by.
	match string
}

func (g *Guesser) buildIndex() *index {
	x := &index{
		plan: g.plan, moves: g.moves, byText: map[string][]source{}, byChange: map[[2]string][]source{}, destroyed: map[string]*plan.Resource{},
		addedIn: map[address.Module][]*newSource{}, filled: map[filling]map[string]bool{},
	}
	for _, r := range g.plan.Active {
		x.addValues(r)
		x.addResource(r)
	}
	return x
}

func (x *index) addValues(r *plan.Resource) {
	before := r.Applied()
	if r.Data && r.Change != nil {
		// Up to 0.13, a deferred read shows its previous answer.
		before = r.Change.Before.Value()
	}
	for _, field := range r.Planned().Fields() {
		s := source{resource: r, Pair: value.Pair{Path: value.Path{value.Name(field.Name)}, Before: before.Get(field.Name), After: field.Value}}
		switch change, distinctive := changeOfText(s.Pair); {
		case s.After.Kind == value.Unknown:
			x.addUnknown(s)
		case distinctive && r.Drift != nil && value.Equal(r.Refreshed().Get(field.Name), s.After):
			x.drifted = limit.Append(x.drifted, s, plan.MaxSearch)
		case distinctive:
			x.byChange[change] = limit.Append(x.byChange[change], s, maxAlike)
		}
	}
}

func (x *index) addUnknown(s source) {
	for _, s.match = range limit.First(s.Before.Texts(), maxAlike) {
		if !isDistinctive(s.match) {
			continue
		}
		all := x.byText[s.match]
		if len(all) == maxAlike && s.identifies() && !s.borrowed() {
			// The owner of a text must not be crowded out by its copies.
			all = all[1:]
		}
		x.byText[s.match] = limit.Append(all, s, maxAlike)
		if !s.resource.Profile().HasAPI() && !s.forces() {
			x.generated = limit.Append(x.generated, s, plan.MaxSearch)
		}
	}
}

func (x *index) addResource(r *plan.Resource) {
	switch r.Action() {
	case report.ActionDelete:
		for _, name := range providers.Conventions().IDs.Words {
			x.destroyed[strings.ToLower(r.Refreshed().Get(name).Text)] = r
		}
	case report.ActionRead, report.ActionCreate:
		added := describe(r)
		x.added, x.addedIn[r.Module] = limit.Append(x.added, added, plan.MaxSearch), limit.Append(x.addedIn[r.Module], added, plan.MaxSearch)
	case report.ActionReplace:
		x.addReplacement(r)
	default:
	}
	givesSecret := func(field value.Field) bool {
		s := source{resource: r, Pair: value.Pair{Path: value.Path{value.Name(field.Name)}}}
		return field.Value.Kind == value.Withheld && field.Value.Text != "" && !s.forces()
	}
	regenerated := r.Action() == report.ActionReplace && r.Profile().Is(providers.GeneratesSecrets)
	if (regenerated || r.Action() == report.ActionRead) && slices.ContainsFunc(r.Planned().Fields(), givesSecret) {
		x.secrets = limit.Append(x.secrets, r, maxNamed)
	}
}

func (x *index) addReplacement(r *plan.Resource) {
	follows := false
	for _, path := range limit.First(r.Change.ReplacePaths, maxTried) {
		values := r.Diff(path)
		follows = follows || values.After.Has(value.Unknown)
		if key := (filling{r.Type, path.String(), values.After.Text}); values.After.IsScalar() && values.Before.IsNull() {
			if x.filled[key] == nil {
				x.filled[key] = map[string]bool{}
			}
			x.filled[key][r.Block] = true
		}
	}
	if !follows {
		x.starters = limit.Append(x.starters, r, maxNamed)
	}
}

// changeOfText gives the two sides of a change, and whether it is distinctive
// enough to be recognised elsewhere.
func changeOfText(v value.Pair) ([2]string, bool) {
	isText := v.Before.Kind == value.String && v.After.Kind == value.String && v.Before.Text != v.After.Text
	return [2]string{v.Before.Text, v.After.Text}, isText && isDistinctive(v.Before.Text) && isDistinctive(v.After.Text)
}

func isDistinctive(text string) bool {
	return len(text) >= value.MinMention && text != "true" && text != "false"
}
