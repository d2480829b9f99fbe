package trace

import (
	"slices"
	"strings"
	"time"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// guess explains a part of a plan that has no configuration, as plan text has
// none. Only the values are evidence, so little is ever proven.
func (t *tracer) guess(p part) []*Hop {
	if hops := t.statedReferences(p); len(hops) > 0 {
		return hops
	}
	switch {
	case p.unknown() && !p.forcing:
		return t.consequence(p)
	case p.unknown():
		return t.guessUnknown(p)
	case p.After.Kind == value.Withheld && !p.Before.IsNull():
		return t.guessWithheld(p)
	}
	if hops := t.guessFollower(p); len(hops) > 0 {
		return hops
	}
	if hops := t.storedOtherwise(p, eval.Definition{}, false); hops != nil {
		return hops
	}
	return t.guessKnown(p)
}

// guessUnknown tries the readings of an unknown value, the best founded first.
func (t *tracer) guessUnknown(p part) []*Hop {
	identities, others := t.sources(p)
	fits := t.newSources(p)
	for _, reading := range []func() []*Hop{
		func() []*Hop { return t.linkByOldValue(p, identities) },
		func() []*Hop { return t.linkToSuccessor(p) },
		func() []*Hop { return t.linkToExpired(p) },
		func() []*Hop { return t.guessImpure(p, looksLikeTime, "Its old value is a time") },
		func() []*Hop { return t.linkByFit(p, fits, goodFit) },
		func() []*Hop { return t.linkByOldValue(p, others) },
		func() []*Hop { return t.linkByFit(p, fits, bareFit) },
		func() []*Hop { return t.linkToOnlyReplacement(p) },
	} {
		if hops := reading(); len(hops) > 0 {
			return hops
		}
	}
	if t.plan.Incomplete {
		return t.undetermined(p, prose.Say("It is unknown, and what it comes from is not in the input. In the whole plan, look for a data source that "+
			"\"will be read during apply\", or for a replaced resource that had its old value."))
	}
	if len(fits) == 0 && !HasAPI(p.resource.Type) {
		if hops := t.guessImpure(p, looksGenerated, "Its old value looks generated"); hops != nil {
			return hops
		}
	}
	return t.undetermined(p, prose.Say("It is unknown, and no other change in the input held its old value. "+
		"The candidates are a resource that is created or replaced, a function such as `uuid()`, and the provider itself."))
}

// linkToExpired links an old time to a clock that the plan creates again.
func (t *tracer) linkToExpired(p part) []*Hop {
	for _, r := range firstOf(t.moving, widestSearch) {
		if expires(r) && r.Action() == report.ActionCreate && slices.ContainsFunc(texts(p.Before), looksLikeTime) {
			return t.toUnknown(p, r, prose.Say("Its old value is a time, and {} gives a new one.", prose.Code(r.Address)), report.Likely)
		}
	}
	return nil
}

func (t *tracer) guessImpure(p part, looksSo func(string) bool, sign string) []*Hop {
	if !slices.ContainsFunc(texts(p.Before), looksSo) {
		return nil
	}
	hop := t.impureHop(p, lead{from: argumentNode(p, eval.Definition{})}, report.Likely)
	hop.Evidence = prose.Say(sign + ", and no other change in the input held it.")
	hop.Cause.Doubt = prose.Say("It could also be built from another unknown value. The saved plan (`--saved-plan`) has the expression.")
	return []*Hop{hop}
}

func looksLikeTime(text string) bool {
	_, err := time.Parse(time.RFC3339, strings.ToUpper(text))
	return err == nil
}

// guessWithheld explains a sensitive value. The text prints one that turns
// unknown just as it prints one that was edited.
func (t *tracer) guessWithheld(p part) []*Hop {
	for _, r := range t.valueIndex().secretSources {
		if r == p.resource || !p.forcing {
			continue
		}
		evidence := prose.Say("The text hides both values. They may come from {}, which gives a sensitive value that is not known until apply.", prose.Code(r.Address))
		if hops := t.toUnknown(p, r, evidence, report.Likely); len(hops) > 0 {
			return hops
		}
	}
	hops := t.guessKnown(p)
	hops[0].Evidence = prose.Say("The text hides both values, and shows no other change that would give a new secret.")
	return hops
}
