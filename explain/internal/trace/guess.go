package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// guess explains a part of a plan that has no configuration, as plan text has
// none. Only the values are evidence, so little is ever proven.
func (t *tracer) guess(p part) []*Hop {
	if hops := t.guessUpstream(p); len(hops) > 0 {
		return hops
	}
	if p.unknown() {
		return t.guessUnknown(p)
	}
	if hops := t.storedOtherwise(p, eval.Definition{}, false); hops != nil {
		return hops
	}
	return t.guessKnown(p)
}

func (t *tracer) guessUnknown(p part) []*Hop {
	if !p.forcing {
		return t.consequence(p)
	}
	if hops := t.guessNewSource(p); len(hops) > 0 {
		return hops
	}
	if slices.ContainsFunc(texts(p.Before), looksLikeTime) {
		return []*Hop{t.impureHop(p, lead{from: argumentNode(p, eval.Definition{})}, report.Likely)}
	}
	return t.undetermined(p, prose.Say("It is unknown, and no other change in the input held its old value. "+
		"The candidates are a deferred read, a resource that is created or replaced, and a function such as `uuid()`."))
}

func (t *tracer) guessKnown(p part) []*Hop {
	subject := prose.Code(p.subject())
	cause := t.cause(p, report.KindEditedLiteral, report.Likely, prose.Say("The configuration gives {} a new value", subject))
	cause.Doubt = t.doubt("Probably an edit or a variable. Drift, a provider default or a data source's new answer looks the same here.")
	evidence := prose.Say("Both values are known, and no other change in the input accounts for the new one.")
	switch {
	case p.Before.IsNull() && (p.After.Kind == value.Bool || isZero(p.After)):
		cause = t.cause(p, report.KindDefaultAdded, report.Likely, prose.Say("The provider gives {} a default, and the state has no value for it", subject))
		cause.Group, cause.Doubt = p.resource.Type, t.doubt("It may also be an argument that was just added, or one that an import left empty.")
		evidence = prose.Say("It goes from nothing to a value that is typical of a default.")
	case p.Before.Kind == value.List && p.Before.IsEmpty() && len(p.After.Items) > 0:
		cause = t.cause(p, report.KindDrift, report.Likely, prose.Say("The refresh found {} empty, and the plan fills it again", subject))
		cause.Doubt = t.doubt("Plan text hides most drift, and elements that were just added look the same.")
		evidence = prose.Say("A collection that refills from empty is typical of drift.")
	case p.After.IsNull():
		cause.Kind, cause.Summary = report.KindRemovedArgument, prose.Say("{} is no longer set", subject)
	case differsInLineEnds(p.Before, p.After) || looksHashed(p.Before) && looksHashed(p.After):
		return t.fromFile(p, survey{top: argumentNode(p, eval.Definition{}), hidden: true})
	case value.Equal(p.Before, p.After):
		return t.undetermined(p, prose.Say("The input shows the same value on both sides."))
	default:
		t.refine(p, cause)
	}
	return []*Hop{p.hop(evidence).ends(cause)}
}
