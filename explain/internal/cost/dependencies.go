package cost

import (
	"iter"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/plan"
)

// dependencies yields the blocks that a resource depends on, as addresses
// without keys, perhaps more than once. The state sees through locals and
// modules; the configuration has the references that were never applied.
func (a *assessor) dependencies(r *plan.Resource) iter.Seq[string] {
	return func(yield func(string) bool) {
		var applied []string
		if r.State != nil {
			applied = r.State.DependsOn
		}
		for _, blocks := range [][]string{applied, a.references(r)} {
			for _, block := range blocks {
				if !yield(block) {
					return
				}
			}
		}
	}
}

func (a *assessor) references(r *plan.Resource) []string {
	module := address.WithoutKeys(r.Module)
	key := [2]string{module, r.Block}
	blocks, listed := a.referred[key]
	if listed {
		return blocks
	}
	block := a.plan.Config.Resource(r.Instance)
	if block == nil {
		a.referred[key] = nil
		return nil
	}
	add := func(expression *config.Expression) {
		for _, reference := range expression.References {
			if len(reference) > 1 {
				blocks = append(blocks, address.Join(module, reference[0].Name+"."+reference[1].Name))
			}
		}
	}
	for _, expression := range block.DependsOn {
		add(expression)
	}
	eachArgument(block.Body, add)
	a.referred[key] = blocks
	return blocks
}

func eachArgument(body *config.Body, visit func(*config.Expression)) {
	if body == nil {
		return
	}
	for _, expression := range body.Arguments {
		visit(expression)
	}
	for _, blocks := range body.Blocks {
		for _, block := range blocks {
			eachArgument(block.Body, visit)
		}
	}
}

// sameInstance reports whether two module instances agree in the keys of the
// calls that they share. Dependencies have no keys, so they cannot tell.
func sameInstance(a, b string) bool {
	x, y := address.Calls(a), address.Calls(b)
	for i := 0; i < min(len(x), len(y)) && x[i].Name == y[i].Name; i++ {
		if x[i].Key != y[i].Key {
			return false
		}
	}
	return true
}
