package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// pendingDependencies applies Terraform's rules for a read whose arguments are
// known: it waits for a pending change in its own depends_on, in a resource
// that it refers to directly, or in the depends_on of a module around it.
func (t *tracer) pendingDependencies(r *plan.Resource) []Deferral {
	block := t.Planned.Resource(r.Instance)
	if block == nil {
		return nil
	}
	deferrals := t.dependsOn(report.KindReadDependsOn, r.Address, r.Module, block.DependsOn)
	for _, step := range slices.Backward(address.Calls(r.Module)) {
		if call := t.Planned.Call(step); call != nil {
			deferrals = append(deferrals, t.dependsOn(report.KindReadModuleDependsOn, callAddress(step), step.Parent, call.DependsOn)...)
		}
	}
	for _, path := range t.arguments(r) {
		if !r.Planned().At(path).Has(value.Unknown) {
			deferrals = append(deferrals, t.directReferences(r, block.Body, path.Attribute())...)
		}
	}
	if len(block.DependsOn) > 0 && len(block.DependsOn[0].References) > 0 && len(deferrals) == 0 && t.alwaysDefers() {
		entry := block.DependsOn[0]
		target := address.Join(r.Module, entry.References[0].String())
		deferrals = []Deferral{{Kind: report.KindReadDependsOn, Holder: r.Address, Target: target, Spot: eval.EntrySpot(entry)}}
	}
	if len(deferrals) == 0 && len(block.Lifecycle.Conditions) > 0 {
		deferrals = t.conditionDependencies(r, block)
	}
	return deferrals
}

func (t *tracer) dependsOn(kind report.Kind, holder, module string, entries []*config.Expression) (deferrals []Deferral) {
	for _, entry := range entries {
		for _, steps := range entry.References {
			pending := t.pendingAt(module, steps)
			if len(pending) == 0 && (kind == report.KindReadModuleDependsOn || steps.Attribute() == "module") {
				pending = t.pendingUpstream(module, steps)
			}
			if len(pending) > 0 {
				deferrals = append(deferrals, Deferral{
					Kind: kind, Holder: holder, Target: address.Join(module, steps.String()), Pending: pending, Spot: eval.EntrySpot(entry),
				})
			}
		}
	}
	return deferrals
}

// pendingAt lists the pending changes of a resource, or within a module.
func (t *tracer) pendingAt(module string, steps value.Path) []*plan.Resource {
	if len(steps) < 2 {
		return nil
	}
	if steps[0].Name == "module" {
		return t.pendingIn[address.Join(module, steps[:2].String())]
	}
	return onlyPending(t.movingIn[[2]string{module, steps[:2].String()}])
}

func onlyPending(resources []*plan.Resource) (pending []*plan.Resource) {
	for _, r := range firstOf(resources, widestSearch) {
		if isPending(r) && len(pending) < mostPending {
			pending = append(pending, r)
		}
	}
	return pending
}

// pendingUpstream lists the pending changes among what a target depends on.
func (t *tracer) pendingUpstream(module string, steps value.Path) []*plan.Resource {
	if len(steps) < 2 {
		return nil
	}
	target := address.Join(module, steps[:2].String())
	if t.upstreamOf == nil {
		t.upstreamOf = map[string][]*plan.Resource{}
		for _, r := range t.index.All {
			pending := onlyPending(t.dependencies(r))
			keys := []string{address.Join(r.Module, r.Block)}
			for _, call := range address.Calls(r.Module) {
				keys = append(keys, callAddress(call))
			}
			for _, key := range keys {
				if len(t.upstreamOf[key]) == 0 {
					t.upstreamOf[key] = pending
				}
			}
		}
	}
	return t.upstreamOf[target]
}

func (t *tracer) directReferences(r *plan.Resource, body *config.Body, name string) (deferrals []Deferral) {
	for _, expression := range expressionsOf(body, name) {
		for _, steps := range expression.References {
			if pending := t.pendingAt(r.Module, steps); len(pending) > 0 && steps.Attribute() != "module" {
				deferrals = append(deferrals, Deferral{
					Kind: report.KindReadPendingReference, Holder: r.Address, Argument: name,
					Target: address.Join(r.Module, steps.String()), Pending: pending, Spot: eval.EntrySpot(expression),
				})
			}
		}
	}
	return deferrals
}

// expressionsOf lists the expressions of an argument, or within the blocks of that name.
func expressionsOf(body *config.Body, name string) (all []*config.Expression) {
	if argument := body.Arguments[name]; argument != nil {
		return []*config.Expression{argument}
	}
	for _, block := range body.Blocks[name] {
		if block.ForEach != nil {
			all = append(all, block.ForEach)
		}
		for _, inner := range bodyNames(block.Body) {
			all = append(all, expressionsOf(block.Body, inner)...)
		}
	}
	return all
}

// conditionDependencies follows the arguments and the conditions through locals
// and variables too, as Terraform does for a block with a custom condition.
func (t *tracer) conditionDependencies(r *plan.Resource, block *config.Resource) []Deferral {
	expressions := slices.Clone(block.Lifecycle.Conditions)
	for _, name := range bodyNames(block.Body) {
		expressions = append(expressions, expressionsOf(block.Body, name)...)
	}
	for _, expression := range expressions {
		for _, l := range t.survey(part{resource: r}, t.Planned.Entry(r.Instance, expression), nil, false).attributes {
			steps := address.Steps(l.site.Name)
			if pending := slices.Concat(t.pendingAt(l.site.Module, steps), t.pendingUpstream(l.site.Module, steps)); len(pending) > 0 {
				return []Deferral{{
					Kind: report.KindReadCondition, Holder: r.Address, Target: pending[0].Address, Pending: pending,
					Spot: eval.Spot{Place: block.Lifecycle.Conditions[0].Place},
				}}
			}
		}
	}
	return nil
}
