package assemble

import (
	"cmp"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// root gathers the causes that one fix would cure.
type root struct {
	report.Root
	causes       []*trace.Cause
	replacements []*trace.Replacement

	hasCause map[*trace.Cause]bool
	// parent maps each replacement to the one that drags it along, or to nil.
	parent map[*plan.Change]*plan.Change
}

type rootKey struct {
	kind  report.Kind
	group string
}

// join puts a replacement under the root of one of its triggers.
func (s *section) join(replacement *trace.Replacement, trigger trace.Trigger) *root {
	cause := trigger.Hop.Cause
	key := rootKey{cause.Kind, cause.Group}
	r := s.rootOf[key]
	if r == nil {
		r = &root{
			Root:     report.Root{ID: s.newID("c"), Plan: s.id, Cause: cause.Kind.Cause(), Kind: cause.Kind},
			hasCause: map[*trace.Cause]bool{}, parent: map[*plan.Change]*plan.Change{},
		}
		s.rootOf[key], s.roots = r, append(s.roots, r)
	}
	if !r.hasCause[cause] {
		r.hasCause[cause], r.causes = true, append(r.causes, cause)
	}
	parent, joined := r.parent[replacement.Change]
	if !joined {
		r.replacements = append(r.replacements, replacement)
	}
	if parent == nil {
		r.parent[replacement.Change] = draggedBy(replacement.Change, trigger.Hop)
	}
	return r
}

// draggedBy finds the first other replacement on the way to the cause.
func draggedBy(change *plan.Change, first *trace.Hop) *plan.Change {
	for hop := first; hop != nil && hop.Cause == first.Cause; hop = hop.Next {
		if hop.Change != nil && hop.Change != change && hop.Change.Action() == report.ActionReplace {
			return hop.Change
		}
	}
	return nil
}

// mostNamed is how many things a sentence names before it counts the rest.
const mostNamed = 4

// describe speaks for all of a root's causes through the surest of them.
func (s *section) describe(r *root) {
	slices.SortStableFunc(r.causes, func(a, b *trace.Cause) int {
		return cmp.Or(slices.Index(grades, a.Confidence)-slices.Index(grades, b.Confidence), r.dragged(a)-r.dragged(b))
	})
	first := r.causes[0]
	r.Confidence, r.Origin, r.Location = first.Confidence, first.Origin, s.secrets.Name(first.Spot.Location())
	before, after := s.redacted(first.Shown, changeOf(first))
	r.Summary, r.Facts, r.Doubt = s.sentence(first, before, after), s.texts(first.Facts), s.secrets.Text(first.Doubt)
	r.Snippet = s.snippet(first.Spot, first.Shown, before, after)
	for _, cause := range r.causes {
		r.Recurrence = moreFrequent(r.Recurrence, cause.Recurrence)
		if cause.Origin != first.Origin {
			r.Origin = first.Group
		}
	}
	r.Origin = s.secrets.Name(r.Origin)
	r.Facts = append(s.siblings(r), r.Facts...)
}

// dragged is 1 for a cause in a replacement that is not at the top of the tree.
func (r *root) dragged(cause *trace.Cause) int {
	if r.parent[changeOf(cause)] != nil {
		return 1
	}
	return 0
}

var grades = []report.Confidence{report.Proven, report.Likely, report.Unknown}

func changeOf(cause *trace.Cause) *plan.Change {
	if cause.Resource == nil {
		return nil
	}
	return cause.Resource.Change
}

// sentence completes a cause's summary with its redacted values.
func (s *section) sentence(cause *trace.Cause, old, fresh value.Value) report.Text {
	summary := s.secrets.Text(cause.Summary)
	before, after := diff.Short(old, fresh)
	switch {
	case before == nil && after == nil, value.Equal(cause.Shown.Before, cause.Shown.After):
		return prose.Say("{}.", summary)
	case before == nil:
		return prose.Say("{}: now {}.", summary, after)
	case after == nil:
		return prose.Say("{}: it was {}.", summary, before)
	default:
		return prose.Say("{}: {} → {}.", summary, before, after)
	}
}

// siblings states the causes that lie in other attributes of the same origin.
// Other instances show in the tree already.
func (s *section) siblings(r *root) (facts []report.Text) {
	first := r.causes[0]
	seen := map[string]bool{first.Attribute.Path.String(): true}
	var others []*trace.Cause
	for _, cause := range r.causes {
		path := cause.Attribute.Path.String()
		if !seen[path] && cause.Resource != nil && cause.Origin == cause.Resource.Address {
			seen[path], others = true, append(others, cause)
		}
	}
	if len(others) < mostNamed {
		for _, cause := range others {
			before, after := s.redacted(cause.Shown, changeOf(cause))
			facts = append(facts, s.sentence(cause, before, after))
		}
		return facts
	}
	names := make([]string, len(others))
	for i, cause := range others {
		names[i] = s.secrets.Path(cause.Attribute.Path).String()
	}
	return []report.Text{prose.Say("The same holds for {}.", prose.Names(names, 3*mostNamed))}
}

func moreFrequent(a, b report.Recurrence) report.Recurrence {
	order := []report.Recurrence{report.RecursOnce, report.RecursUnknown, report.RecursWithUpstream, report.RecursEveryPlan}
	if slices.Index(order, a) >= slices.Index(order, b) {
		return a
	}
	return b
}
