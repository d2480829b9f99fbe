package trace

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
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
func (t *tracer) triggeredBy(r *plan.Resource) []*Hop {
	var hops []*Hop
	entries := t.lifecycle(r).ReplaceTriggeredBy
	for _, entry := range entries {
		for _, input := range t.Planned.Entry(r.Instance, entry).Derive(eval.Focus{}).Inputs {
			hop := Hop{Subject: r.Address, Change: r.Change, Confidence: report.Proven, Spot: eval.EntrySpot(entry)}
			hop.Evidence = prose.Say("Its `replace_triggered_by` lists {}, which changes.", prose.Code(input.String()))
			for _, target := range t.instances(lead{site: input.Site}) {
				hops = append(hops, t.fired(hop, target, input.Fixed())...)
			}
		}
	}
	if len(entries) == 0 {
		hops = t.guessTrigger(r)
	}
	if len(hops) == 0 {
		cause := t.wholeCause(r, report.KindUndetermined, report.Unknown,
			prose.Say("{} is replaced through `replace_triggered_by`, and the input does not show which entry fired", prose.Code(r.Address)))
		cause.Doubt = prose.Say("Any resource that it lists and that is updated or replaced would do. The saved plan (`--saved-plan`) has the list.")
		hops = []*Hop{Hop{Subject: r.Address, Change: r.Change, Evidence: prose.Say("The plan gives `replace_triggered_by` as the reason.")}.ends(cause)}
	}
	return distinct(hops)
}

func (t *tracer) fired(hop Hop, target *plan.Resource, path value.Path) []*Hop {
	var tails []*Hop
	switch action := target.Action(); {
	case action != report.ActionUpdate && action != report.ActionReplace:
	case len(path) > 0 && value.Equal(target.Refreshed().At(path), target.Planned().At(path)):
	case len(path) > 0:
		tails = t.attribute(target, path)
	case action == report.ActionUpdate:
		tails = t.update(target)
	default:
		tails = t.replacement(target).routes()
	}
	return hop.toEach(distinct(tails), hop.Confidence)
}

// guessTrigger goes by the state, which records an entry of replace_triggered_by
// as a dependency. The best one is that which nothing else accounts for.
func (t *tracer) guessTrigger(r *plan.Resource) []*Hop {
	candidates := t.dependencies(r)
	if r.State == nil || len(r.State.DependsOn) == 0 {
		candidates = slices.Clone(firstOf(t.moving, widestSearch))
	}
	candidates = slices.DeleteFunc(candidates, func(c *plan.Resource) bool {
		return c.Module != r.Module || c.Block == r.Block || c.Action() != report.ActionUpdate && c.Action() != report.ActionReplace ||
			c.Change.Reason == tfjson.ActionReasonReplaceByTriggers && r.State == nil
	})
	accounted := t.referredTo(r)
	for _, candidate := range candidates {
		for _, further := range t.dependencies(candidate) {
			accounted[further.Block] = true
		}
	}
	slices.SortStableFunc(candidates, func(a, b *plan.Resource) int {
		return 2*(flag(accounted[a.Block])-flag(accounted[b.Block])) + flag(b.Key == r.Key) - flag(a.Key == r.Key)
	})
	if len(candidates) == 0 || r.State == nil && slices.ContainsFunc(candidates, func(c *plan.Resource) bool { return c.Block != candidates[0].Block }) {
		return nil
	}
	hop := Hop{Subject: r.Address, Change: r.Change, Confidence: report.Likely}
	hop.Evidence = prose.Say("The input does not show its `replace_triggered_by`. Of the resources that could fire it, {} fits best.", prose.Code(candidates[0].Address))
	return t.fired(hop, candidates[0], nil)
}

// referredTo lists the blocks that a resource's visible expressions name.
func (t *tracer) referredTo(r *plan.Resource) map[string]bool {
	blocks := map[string]bool{}
	block := t.Planned.Resource(r.Instance)
	if block == nil {
		return blocks
	}
	expressions := slices.Clone(block.DependsOn)
	for _, name := range bodyNames(block.Body) {
		expressions = append(expressions, expressionsOf(block.Body, name)...)
	}
	for _, expression := range expressions {
		for _, steps := range expression.References {
			blocks[firstOf(steps, 2).String()] = true
		}
	}
	return blocks
}

// remarks lists what bears on a replacement without causing it.
func (t *tracer) remarks(r *plan.Resource) (notes []report.Text) {
	var changed, ignored []string
	for _, path := range t.differing(r) {
		switch {
		case r.Planned().At(path).Has(value.Unknown) || r.Planned().At(path).IsNull():
		case t.ignores(r, path):
			ignored = append(ignored, path.String())
		default:
			changed = append(changed, path.String())
		}
	}
	if r.Change.Reason == tfjson.ActionReasonReplaceBecauseTainted && len(changed) > 0 {
		notes = append(notes, prose.Say("A taint hides other reasons. The plan also changes {}, which may still force a replacement once the taint is gone.", prose.Names(changed, mostPending)))
	}
	if len(ignored) > 0 {
		notes = append(notes, prose.Say("`ignore_changes` does not hold for a new object, so the replacement also changes {}.", prose.Names(ignored, mostPending)))
	}
	if from := t.inheritsCreateFirst(r); from != "" {
		notes = append(notes, prose.Say("It inherits `create_before_destroy` from {}, which depends on it.", prose.Code(from)))
	}
	return notes
}

func (t *tracer) inheritsCreateFirst(r *plan.Resource) string {
	if r.Change.Order() != report.OrderCreateFirst || t.lifecycle(r).CreateBeforeDestroy {
		return ""
	}
	if t.createFirst == nil {
		t.createFirst = map[string]string{}
		for _, other := range t.index.All {
			if other.State == nil || !t.lifecycle(other).CreateBeforeDestroy {
				continue
			}
			for _, dependency := range other.State.DependsOn {
				t.createFirst[address.WithoutKeys(dependency)] = other.Address
			}
		}
	}
	return t.createFirst[address.WithoutKeys(r.Address)]
}
