package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// others traces what is not replaced. A read comes last, and only if something
// else follows from it.
func (t *tracer) others(result *Result, helpers int) {
	add := func(change *plan.Change, traced *Change) {
		result.Of.Set(change, traced)
		result.Others = append(result.Others, traced)
	}
	// Why an instance comes or goes is worked out once for all that share the reason.
	t.each(t.changesBy(report.ActionDelete), 0, add)
	t.each(t.changesBy(report.ActionForget), 0, add)
	t.each(t.changesBy(report.ActionUpdate), helpers, add)
	t.each(t.changesBy(report.ActionCreate), 0, add)
	t.each(t.changesBy(report.ActionRead), 0, add)
	for _, output := range t.plan.Outputs {
		if output.Action() != report.ActionUpdate || t.plan.Config == nil {
			continue
		}
		r := t.plan.OfOutput(output)
		if triggers := slices.DeleteFunc(t.reasonsFor(r), isVague); len(triggers) > 0 && t.ctx.Err() == nil {
			result.OfOutput[output] = &Change{Resource: r, Triggers: triggers}
			result.Others = append(result.Others, result.OfOutput[output])
		}
	}
}

func (t *tracer) reasonsFor(r *plan.Resource) (triggers []Trigger) {
	add := func(path value.Path, hops []*Hop) {
		for _, hop := range hops {
			triggers = append(triggers, Trigger{Path: path, Hop: hop})
		}
	}
	switch r.Action() {
	case report.ActionUpdate:
		for _, path := range t.changedArguments(r) {
			add(path, t.attribute(r, path))
		}
		if t.plan.Config == nil {
			return slices.DeleteFunc(triggers, isVague)
		}
	case report.ActionRead:
		hops, _ := t.visit(r).walked.Get(wholeInstance)
		add(nil, hops)
	default:
		add(nil, t.existence(r))
	}
	return triggers
}

// isVague reports whether a route says no more than the diff does.
func isVague(trigger Trigger) bool {
	hop := trigger.Hop
	return hop.Cause.Kind == report.KindUndetermined || hop.Next == nil && hop.Cause.Guess != 0 || hop.Step == Updated
}

// changedArguments leaves out what only follows from the rest of an update: what
// the provider works out anew, and copies such as tags_all.
func (t *tracer) changedArguments(r *plan.Resource) []value.Path {
	var set, unset, effects []value.Path
	var told value.Texts
	hasBlock := t.Planned.Resource(r.Instance) != nil
	for _, path := range differing(r) {
		switch d := t.diff(r, path); {
		case t.ask(d).definition().State != eval.Unset && hasBlock:
			gone, added := d.Changed()
			set, told = append(set, path), slices.Concat(told, gone, added)
		case providers.Conventions().IDs.Has(path.Attribute()), d.After.Kind == value.Unknown && (hasBlock || !t.guesser.HeldID(r, d.Before)):
			effects = append(effects, path)
		default:
			unset = append(unset, path)
		}
	}
	set = append(set, slices.DeleteFunc(unset, func(path value.Path) bool {
		gone, added := r.Diff(path).Changed()
		return len(set) > 0 && len(slices.Concat(gone, added).Without(told)) == 0
	})...)
	if len(set) == 0 && hasBlock {
		return limit.First(effects, 1)
	}
	return set
}
