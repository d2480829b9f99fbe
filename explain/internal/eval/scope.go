package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/small"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// scope is where an expression stands: in a module instance, perhaps in one
// instance of a block, perhaps in one iteration of some loops. Scopes are made once,
// so each can remember its results.
type scope struct {
	world *World
	scopeKey
	// iteration is set inside a loop.
	iteration *iteration

	results small.Map[hclsyntax.Expression, result]
	loops   map[hclsyntax.Expression]*iterations
	layouts map[hclsyntax.Expression][]operand
}

type scopeKey struct {
	module address.Module
	block  string
	key    address.Key
}

// result is a value, or the error that try and can would catch.
type result struct {
	value cty.Value
	ok    bool
}

// loop is a for expression, a splat or a dynamic block.
type loop struct {
	collection       hclsyntax.Expression
	keyName, valName string
	// iterator is a dynamic block's name for {key, value}.
	iterator string
	// item is a splat's name for the value.
	item *hclsyntax.AnonSymbolExpr
	// members is set for the variables of a template, which has one iteration.
	members bool
}

// iteration is one element of a loop.
type iteration struct {
	loop
	outer      *scope
	key, value cty.Value
	// path leads from the collection to the element.
	path value.Path
}

// iterations holds the scope of each iteration of a loop.
type iterations struct {
	all    []*scope
	byStep map[value.Step]*scope
	// known is false when the elements cannot be listed.
	known bool
	// results is filled for a for expression: the iterations that give each element.
	results map[value.Step][]*scope
}

func (w *World) scope(module address.Module, block string, key address.Key) *scope {
	at := scopeKey{module, block, key}
	if w.scopes[at] == nil {
		w.scopes[at] = &scope{world: w, scopeKey: at}
	}
	return w.scopes[at]
}

// widest returns the module's own scope for a costly expression that is the same
// in every instance and iteration, so that it is evaluated once and not for each.
func (s *scope) widest(e hclsyntax.Expression) *scope {
	switch e.(type) {
	case *hclsyntax.FunctionCallExpr, *hclsyntax.ForExpr, *hclsyntax.SplatExpr, *hclsyntax.ObjectConsExpr:
	default:
		return s
	}
	if s.block == "" && s.iteration == nil {
		return s
	}
	shared, done := s.world.shared[e]
	if !done {
		shared = !s.inSplat() && !slices.ContainsFunc(e.Variables(), func(reference hcl.Traversal) bool {
			name := reference.RootName()
			t, _, _ := s.bound(value.Path{value.Name(name), anyStep})
			return t != nil || name == "each" || name == "count"
		})
		s.world.shared[e] = shared
	}
	if shared {
		return s.world.scope(s.module, "", "")
	}
	return s
}

func (s *scope) inSplat() bool {
	return s.iteration != nil && (s.iteration.item != nil || s.iteration.outer.inSplat())
}

func (s *scope) inside(t *iteration) *scope {
	t.outer = s
	return &scope{world: s.world, scopeKey: s.scopeKey, iteration: t}
}

// anyIteration is an iteration of a loop whose elements cannot be listed.
func (s *scope) anyIteration(l loop) *scope {
	return s.inside(&iteration{loop: l, key: cty.DynamicVal, value: cty.DynamicVal, path: value.Path{anyStep}})
}

// unitsPerIteration is roughly the memory of an iteration, against that of a value.
const unitsPerIteration = 4

func (s *scope) iterate(l loop) *iterations {
	if found := s.loops[l.collection]; found != nil {
		return found
	}
	listed := &iterations{byStep: map[value.Step]*scope{}}
	s.remember(l.collection, listed)
	collection, ok := s.eval(l.collection)
	switch isSet := collection.Type().IsSetType(); {
	case !ok || !collection.IsKnown() || isSet && !collection.IsWhollyKnown():
	case l.item != nil && collection.IsNull():
		listed.known = true
	case l.item != nil && (!isCollection(collection) || isKeyed(collection)):
		listed.known = true
		listed.add(s.inside(&iteration{loop: l, key: cty.Zero, value: collection}))
	case isCollection(collection):
		if listed.known = s.world.budget.Spend(unitsPerIteration * collection.LengthInt()); listed.known {
			listed.addAll(s, l, collection)
		}
	}
	return listed
}

func (s *scope) remember(collection hclsyntax.Expression, listed *iterations) {
	if s.loops == nil {
		s.loops = map[hclsyntax.Expression]*iterations{}
	}
	s.loops[collection] = listed
}

func (t *iterations) addAll(s *scope, l loop, collection cty.Value) {
	for key, element := range collection.Elements() {
		step, _ := toStep(key)
		if collection.Type().IsSetType() {
			step = anyStep
		}
		t.add(s.inside(&iteration{loop: l, key: key, value: element, path: value.Path{step}}))
	}
}

func (t *iterations) add(inner *scope) {
	t.all = append(t.all, inner)
	if step, ok := toStep(inner.iteration.key); ok {
		t.byStep[step] = inner
	}
}

// in returns the same place in another world.
func (s *scope) in(w *World) *scope {
	switch {
	case s.world == w:
		return s
	case s.iteration == nil:
		return w.scope(s.module, s.block, s.key)
	}
	outer := s.iteration.outer.in(w)
	if s.iteration.members {
		return outer.withVariables(s.iteration.collection)
	}
	if step, ok := toStep(s.iteration.key); ok {
		if same := outer.iterate(s.iteration.loop).byStep[step]; same != nil {
			return same
		}
	}
	return outer.anyIteration(s.iteration.loop)
}

// bound finds the iteration that binds the first step of a reference, and says
// whether it names the key. It returns the steps that follow the name.
func (s *scope) bound(steps value.Path) (t *iteration, isKey bool, rest value.Path) {
	for name := steps.Attribute(); s.iteration != nil && name != ""; s = s.iteration.outer {
		switch {
		case s.iteration.members:
			return s.iteration, false, steps
		case name == s.iteration.keyName || name == s.iteration.valName:
			return s.iteration, name == s.iteration.keyName, steps[1:]
		case name == s.iteration.iterator && len(steps) > 1:
			return s.iteration, steps[1].Name == "key", steps[2:]
		}
	}
	return nil, false, nil
}

func (s *scope) splatIteration(item *hclsyntax.AnonSymbolExpr) *iteration {
	for ; s.iteration != nil; s = s.iteration.outer {
		if s.iteration.item == item {
			return s.iteration
		}
	}
	return nil
}

func forLoop(e *hclsyntax.ForExpr) loop {
	return loop{collection: e.CollExpr, keyName: e.KeyVar, valName: e.ValVar}
}

func splatLoop(e *hclsyntax.SplatExpr) loop { return loop{collection: e.Source, item: e.Item} }

// produce runs the keys and conditions of a for expression. It returns nil
// when they cannot all be told.
func (s *scope) produce(e *hclsyntax.ForExpr) map[value.Step][]*scope {
	listed := s.iterate(forLoop(e))
	if !listed.known || listed.results != nil {
		return listed.results
	}
	results := map[value.Step][]*scope{}
	for _, inner := range listed.all {
		step, keep, known := value.Index(len(results)), true, true
		if e.CondExpr != nil {
			keep, known = inner.condition(e.CondExpr)
		}
		if keep && known && e.KeyExpr != nil {
			step, known = inner.objectKey(e.KeyExpr)
		}
		if listed.known = known; !known {
			return nil
		}
		if keep {
			results[step] = append(results[step], inner)
		}
	}
	listed.results = results
	return results
}
