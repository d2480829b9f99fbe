package trace

import (
	"cmp"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

func (t *tracer) lifecycle(r *plan.Resource) config.Lifecycle {
	if block := t.Planned.Resource(r.Instance); block != nil {
		return block.Lifecycle
	}
	return config.Lifecycle{}
}

// ignores reports whether ignore_changes covers a path. A replacement is planned
// without it, so such an attribute changes only as an effect.
func (t *tracer) ignores(r *plan.Resource, path value.Path) bool {
	lifecycle := t.lifecycle(r)
	return lifecycle.IgnoreAll || slices.ContainsFunc(lifecycle.IgnoreChanges, path.HasPrefix)
}

// triggeredBy finds the entries of replace_triggered_by that fired. No plan
// records which did.
func (t *tracer) triggeredBy(r *plan.Resource) (hops []*Hop) {
	entries := t.lifecycle(r).ReplaceTriggeredBy
	for _, entry := range entries {
		for _, reference := range t.Planned.Entry(r.Instance, entry).Derive(eval.Focus{}).Inputs {
			hop := Hop{Subject: r.Address, Resource: r, Spot: keep(eval.EntrySpot(entry)), Target: reference.Full()}
			for _, target := range t.instances(input{site: reference.Site}) {
				hops = append(hops, hop.toEach(TriggeredBy, Stated, t.fired(target, reference.Fixed()))...)
			}
		}
	}
	if len(entries) == 0 {
		hops = t.guessTrigger(r)
	}
	if len(hops) == 0 {
		return []*Hop{wholeHop(r).ends(wholeCause(r, report.KindUndetermined, Unfounded, Gap{Lacks: NoTrigger}))}
	}
	return distinct(hops)
}

// fired explains the change by which an entry fires, if there is one.
func (t *tracer) fired(target *plan.Resource, path value.Path) []*Hop {
	switch values := target.Diff(path); {
	case !target.IsModified(), len(path) > 0 && value.Equal(values.Before, values.After):
		return nil
	case len(path) > 0:
		return t.attribute(target, path)
	case target.Action() == report.ActionUpdate:
		return t.update(target)
	default:
		return distinct(t.replacement(target))
	}
}

// guessTrigger goes by the state, which records an entry of replace_triggered_by
// as a dependency. The best one is that which nothing else accounts for.
func (t *tracer) guessTrigger(r *plan.Resource) []*Hop {
	candidates := t.plan.ActiveDependencies(r)
	if r.State == nil || len(r.State.DependsOn) == 0 {
		candidates = slices.Clone(limit.First(t.plan.Active, plan.MaxSearch))
	}
	candidates = slices.DeleteFunc(candidates, func(c *plan.Resource) bool {
		return c.Module != r.Module || c.Block == r.Block || !c.IsModified() || c.Change.Reason == tfjson.ActionReasonReplaceByTriggers && r.State == nil
	})
	accounted := map[address.Name]bool{}
	for _, block := range t.plan.References(r) {
		accounted[block] = true
	}
	for _, candidate := range candidates {
		for _, further := range t.plan.ActiveDependencies(candidate) {
			accounted[further.Keyless] = true
		}
	}
	slices.SortStableFunc(candidates, func(a, b *plan.Resource) int {
		return cmp.Or(trueFirst(!accounted[a.Keyless], !accounted[b.Keyless]), trueFirst(a.Key == r.Key, b.Key == r.Key))
	})
	if len(candidates) == 0 || r.State == nil && slices.ContainsFunc(candidates, func(c *plan.Resource) bool { return c.Block != candidates[0].Block }) {
		return nil
	}
	return Hop{Subject: r.Address, Resource: r, Target: candidates[0].Address}.toEach(GuessedTrigger, Inferred, t.fired(candidates[0], nil))
}
