package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// nested is one instance of a nested block.
type nested struct {
	*config.Block
	scope *scope
	// unlisted is set for a dynamic block whose elements cannot be listed.
	unlisted bool
}

// Argument finds what the configuration writes for a part of a resource
// instance. The path is one into object, the instance's value, which is needed
// to tell which nested block an element of a set came from.
func (w *World) Argument(instance address.Instance, path value.Path, object value.Value) (d Definition) {
	defer survive(func() { d = Definition{} })
	module, resource := w.Module(instance.Module), w.Resource(instance)
	if resource == nil || len(path) == 0 {
		return Definition{}
	}
	var in *scope
	if resource.Body.Place.File == nil || isSimple(resource.Body.Arguments[path.Attribute()]) { // The scope would remember nothing.
		in = &scope{world: w, scopeKey: scopeKey{instance.Module, instance.Block, instance.Key}}
	} else {
		in = w.scope(instance.Module, instance.Block, instance.Key)
	}
	d = locate(nested{Block: &config.Block{Body: resource.Body}, scope: in}, path, object)
	if d.Exact = module.FromSource; d.State == Unset && module.Damaged {
		d.State = NotInInput
	}
	return d
}

// isSimple accepts a scalar or a bare reference.
func isSimple(e *config.Expression) bool {
	if e == nil {
		return false
	}
	_, isReference := e.Syntax.(*hclsyntax.ScopeTraversalExpr)
	return isReference || e.Constant.IsScalar()
}

func locate(in nested, path value.Path, object value.Value) Definition {
	name, rest := path.Attribute(), path[1:]
	if expression := in.Body.Arguments[name]; expression != nil {
		d := Definition{State: Set, Place: expression.Place, expression: expression, scope: in.scope}
		d.path = trustedSteps(in.scope, expression, rest, object.Get(name))
		d.Covers = 1 + len(d.path)
		return d
	}
	if len(in.Body.Blocks[name]) == 0 {
		return Definition{State: Unset, Place: in.Body.Place, Covers: 1}
	}
	blocks, dynamics := expand(in, name)
	d := Definition{
		State: Set, Place: in.Body.Blocks[name][0].Body.Place, Covers: 1, scope: in.scope, blocks: blocks, dynamics: dynamics,
	}
	chosen, taken := choose(blocks, rest, object.Get(name))
	switch {
	case chosen == nil && len(rest) > 0 && len(blocks) < len(object.Get(name).Items()) && in.Body.Place.File == nil:
		return Definition{} // A dynamic block, which a JSON plan leaves out, gives the rest.
	case chosen == nil:
		return d
	case taken == len(rest):
		d.blocks, d.dynamics, d.oneBlock, d.Place, d.Covers = []nested{*chosen}, nil, true, chosen.Body.Place, len(path)
		return d
	}
	d = locate(*chosen, rest[taken:], object.At(path[:1+taken]))
	d.Covers += 1 + taken
	return d
}

// trustedSteps cuts a path at the first index whose element the expression may
// give at another position, as it would for a set.
func trustedSteps(s *scope, expression *config.Expression, path value.Path, planned value.Value) value.Path {
	for i, step := range path {
		if !step.IsIndex {
			continue
		}
		written, found := at(s.expression(expression), path[:i+1])
		if !found || !written.IsKnown() && len(planned.At(path[:i]).Items()) != 1 || !s.world.budget.afford(written) ||
			!Agrees(fromCty(written), planned.At(path[:i+1])) {
			return path[:i]
		}
	}
	return path
}

func expand(in nested, name string) (blocks, dynamics []nested) {
	for _, block := range in.Body.Blocks[name] {
		if block.ForEach == nil || block.ForEach.Syntax == nil {
			blocks = append(blocks, nested{Block: block, scope: in.scope})
			continue
		}
		dynamics = append(dynamics, nested{Block: block, scope: in.scope})
		l := loop{collection: block.ForEach.Syntax, iterator: block.Iterator}
		listed := in.scope.iterate(l)
		if !listed.known {
			blocks = append(blocks, nested{block, in.scope.anyIteration(l), true})
		}
		for _, inner := range listed.all {
			blocks = append(blocks, nested{Block: block, scope: inner})
		}
	}
	return blocks, dynamics
}

// choose picks the block that gives the element at the start of path, and says
// how many steps that takes. A block that cannot repeat has no index.
func choose(blocks []nested, path value.Path, planned value.Value) (chosen *nested, steps int) {
	if len(path) == 0 {
		return nil, 0
	}
	if step := path[0]; !step.IsIndex {
		for i := range blocks {
			if blocks[i].Label == step.Name {
				return &blocks[i], 1
			}
		}
		if len(blocks) == 1 {
			return &blocks[0], 0
		}
		return nil, 0
	}
	index := path[0].Index
	if len(blocks) == 1 && (len(planned.Items()) == 1 || blocks[0].unlisted) {
		return &blocks[0], 1
	}
	for offset := range blocks {
		block := &blocks[(max(index, 0)+offset)%len(blocks)]
		if written := block.value(); block.scope.world.budget.afford(written) && Agrees(fromCty(written), planned.Index(index)) {
			return block, 1
		}
	}
	return nil, 0
}

func (n nested) value() cty.Value {
	fields := make(map[string]cty.Value, len(n.Body.Arguments))
	for _, name := range sortedKeys(n.Body.Arguments) {
		fields[name] = n.scope.expression(n.Body.Arguments[name])
	}
	for _, name := range sortedKeys(n.Body.Blocks) {
		blocks, _ := expand(n, name)
		fields[name] = blocksValue(blocks)
	}
	return cty.ObjectVal(fields)
}

func blocksValue(blocks []nested) cty.Value {
	items := make([]cty.Value, len(blocks))
	for i, block := range blocks {
		if block.unlisted || !block.scope.world.budget.enter() {
			return cty.DynamicVal
		}
		items[i] = block.value()
		block.scope.world.budget.leave()
	}
	return cty.TupleVal(items)
}

func nestedIn(blocks []nested, w *World) []nested {
	var moved []nested
	for _, block := range blocks {
		block.scope = block.scope.in(w)
		moved = append(moved, block)
	}
	return moved
}
