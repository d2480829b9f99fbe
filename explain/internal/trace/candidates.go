package trace

import (
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// candidates infers the forcing attributes of a plan that does not name them:
// whatever differs and is not an effect of the replacement.
func (t *tracer) candidates(r *plan.Resource) []value.Path {
	hasBlock := t.Planned.Resource(r.Instance) != nil
	var paths []value.Path
	for _, path := range t.differing(r) {
		p := t.part(r, path)
		switch {
		case path.String() == "id" || t.ignores(r, path):
		case hasBlock && t.isSet(r, path), !hasBlock && p.unknown() && t.hasSource(p):
			paths = append(paths, path)
		case p.After.Kind != value.Unknown && t.differsItself(p):
			paths = append(paths, path)
		}
	}
	return firstOf(paths, mostParts)
}

func (t *tracer) differsItself(p part) bool {
	first := t.changedParts(p)[0]
	return len(first.Path) == len(p.Path) || !t.isEffect(first)
}

// unexplained is the trigger of a replacement that shows no reason at all.
func (t *tracer) unexplained(r *plan.Resource) *Hop {
	cause := t.wholeCause(r, report.KindUndetermined, report.Unknown, prose.Say("The input does not show why {} is replaced", prose.Code(r.Address)))
	evidence := prose.Say("No attribute is marked as forcing, and none is seen to change but as an effect.")
	cause.Doubt = t.doubt("The candidates are an attribute that the input leaves out, an empty value against null, a write-only argument and an expiry.")
	if t.plan.NoAttributes {
		evidence, cause.Doubt = prose.Say("The input has no attributes."), t.settle()
	}
	return Hop{Subject: r.Address, Change: r.Change, Evidence: evidence}.ends(cause)
}
