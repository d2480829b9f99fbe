package eval

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Focus narrows a derivation.
type Focus struct {
	// Against drops the parts that have the same value in that world too.
	Against *World
	// UseHints guesses, where the input does not say which instance an
	// expression picks, that it is the one with the key of the referring
	// instance. Hint is that key, handed on from an earlier hop.
	UseHints bool
	Hint     address.Key
	// Whole takes all of what try and lookup are given. Their result is unknown if
	// any part of that is.
	Whole bool
	// Static takes every reference as it is written, as Terraform's graph does.
	Static bool
}

// IsBareConstant reports whether the input gives its value and nothing else, so
// that Derive gives the same for every focus.
func (d Definition) IsBareConstant() bool {
	return d.expression != nil && d.expression.Syntax == nil && d.expression.Constant.Kind != value.Absent
}

// Derive takes one hop: it lists what the definition's value is made from.
func (d Definition) Derive(focus Focus) (derivation Derivation) {
	defer survive(func() { derivation.Partial = true })
	if d.State != Set {
		return Derivation{HiddenCalls: d.State == NotInInput}
	}
	s := slicer{Focus: focus, out: &derivation}
	if d.expression != nil {
		s.argument(d.scope, d.expression, d.path, Role{})
		if derivation.Partial && d.expression.Syntax != nil {
			derivation = Derivation{ReferencesOnly: true}
			s.argument(d.scope, &config.Expression{Constant: d.expression.Constant, References: d.expression.References}, d.path, Role{})
		}
		return derivation
	}
	for _, dynamic := range d.dynamics {
		s.argument(dynamic.scope, dynamic.ForEach, nil, Role{})
	}
	s.blocks(d.blocks)
	derivation.Mark = hcl.Range{}
	return derivation
}

// Entry defines an expression of a resource that is no argument, such as an
// entry of replace_triggered_by or a condition, or a part of one.
func (w *World) Entry(instance address.Instance, entry *config.Expression, path ...value.Step) Definition {
	return Definition{
		State: Set, Place: entry.Place, Exact: entry.Syntax != nil,
		expression: entry, path: path, scope: w.scope(instance.Module, instance.Block, instance.Key),
	}
}

// slicer collects the parts of an expression that give one part of its value.
type slicer struct {
	Focus
	out *Derivation
}

func (s *slicer) blocks(blocks []nested) {
	for _, block := range blocks {
		if !block.scope.world.budget.enter() {
			s.out.Partial = true
			return
		}
		for _, name := range sortedKeys(block.Body.Arguments) {
			s.argument(block.scope, block.Body.Arguments[name], nil, Role{MayBeUnused: len(blocks) > 1 && s.Against == nil})
		}
		for _, name := range sortedKeys(block.Body.Blocks) {
			inner, _ := expand(block, name)
			s.blocks(inner)
		}
		block.scope.world.budget.leave()
	}
}

func (s *slicer) argument(at *scope, e *config.Expression, path value.Path, role Role) {
	switch {
	case s.Static:
		s.references(at, e.References, nil, role)
	case e.Syntax != nil:
		s.slice(at, e.Syntax, path, role)
	case e.Constant.Kind != value.Absent:
		s.out.Literals = append(s.out.Literals, Literal{Role: role, Value: narrow(e.Constant, path, false)})
	default:
		s.out.HiddenCalls = true
		s.references(at, e.References, path, role)
	}
}

// references follows an expression of which only the references are known. The
// path is handed on as a guess: most expressions pass an object on as it is.
func (s *slicer) references(at *scope, references []value.Path, path value.Path, role Role) {
	usesKey, usesElement := false, false
	for _, steps := range references {
		usesKey = usesKey || steps.String() == "count.index" || steps.String() == "each.key"
		usesElement = usesElement || steps.Attribute() == "each"
	}
	if (usesKey || usesElement) && s.UseHints {
		defer func(hint address.Key) { s.Hint = hint }(s.Hint)
		s.Hint = at.key
	}
	key, _ := at.key.Step()
	for _, steps := range references {
		switch root := steps.Attribute(); {
		case root == "var" && usesKey && len(steps) == 2 && at.key != "":
			steps = steps.With(key).With(path...)
		case root == "var" || root == "each" || root == "module" && len(steps) > 2 && !steps[len(steps)-1].IsIndex:
			steps = steps.With(path...)
		}
		s.reference(at, steps, role, hcl.Range{})
	}
}

// reference turns a reference, with the path into its value, into sites.
func (s *slicer) reference(at *scope, steps value.Path, role Role, mark hcl.Range) {
	reference := address.ReferenceOf(steps)
	site, isNamed := SiteOf(at.module, reference)
	input := Input{Site: site, Role: role, Hint: s.Hint, Mark: mark}
	switch key, keyed := at.key.Step(); {
	case isNamed:
	case steps.Attribute() == "each" && input.Name == "value" && keyed:
		input.Kind, input.Name, input.Path = Each, at.block, value.Path{key}.With(input.Path...)
	case reference.Target == address.ModuleCall:
		s.outputs(at.world, input)
		return
	case reference.Target == address.Resource:
		input.Kind = Attribute
		input.Key, input.Path = at.world.cutKey(at.module, reference.Name, reference.Rest)
	default:
		return
	}
	s.out.Inputs = append(s.out.Inputs, input)
}

// cutKey takes the instance key off the steps that follow a block's name. A
// JSON plan omits a for_each that only calls functions, so the instances count too.
func (w *World) cutKey(module address.Module, block string, rest value.Path) (key address.Key, path value.Path) {
	meta := w.Meta(module, block)
	if !repeats(meta) && w.plan.Find(module.Join(block)) != nil {
		if len(rest) > 0 && rest[0].IsIndex {
			rest = rest[1:]
		}
		return "", rest
	}
	switch {
	case len(rest) == 0:
		return AnyKey, nil
	case rest[0] == anyStep:
		return AnyKey, rest[1:]
	default:
		return keyFor(meta, rest[0]), rest[1:]
	}
}

// maxOutputs bounds the outputs that one reference to a whole module leads to.
const maxOutputs = 2_000

func (s *slicer) outputs(w *World, input Input) {
	keys, rest := s.moduleInstances(w, input)
	call := address.Call{Parent: input.Module, Name: input.Name}.Module()
	module := w.Module(call)
	if module == nil {
		s.out.Inputs = append(s.out.Inputs, Input{Site: Site{Kind: Output, Module: call, Name: rest.Attribute()}, Role: input.Role})
		return
	}
	names := []string{rest.Attribute()}
	if names[0] == "" {
		names = sortedKeys(module.Outputs)
	}
	input.Kind, input.Path = Output, rest[min(1, len(rest)):]
	input.MayBeUnused = input.MayBeUnused || input.Mark.Empty() && len(keys)*len(names) > 1
	for _, key := range keys {
		for _, name := range names {
			input.Module, input.Name = call+address.Module(key), name
			s.out.Inputs = limit.Append(s.out.Inputs, input, maxOutputs)
		}
		if len(s.out.Inputs) >= maxOutputs {
			s.out.Partial = true
			return
		}
	}
}

func (s *slicer) moduleInstances(w *World, input Input) (keys []address.Key, rest value.Path) {
	meta, rest := w.Meta(input.Module, "module."+input.Name), input.Path
	present := w.plan.ModuleKeys(input.Module, input.Name)
	switch {
	case !repeats(meta) && (len(present) == 0 || present[0] == ""):
		return []address.Key{""}, rest
	case len(rest) > 0 && rest[0] != anyStep:
		return []address.Key{keyFor(meta, rest[0])}, rest[1:]
	case len(rest) == 0 && s.Hint != "" && input.Mark.Empty():
		return []address.Key{s.Hint}, nil
	case input.Mark.Empty():
		return present, rest[min(1, len(rest)):]
	}
	keys, _ = w.moduleKeys(input.Module, input.Name)
	return keys, rest[min(1, len(rest)):]
}

// IsConstant reports whether the definition is made of literals alone, if it is set.
func (d Definition) IsConstant() bool {
	made := d.Derive(Focus{})
	return d.State != Set || len(made.Inputs)+len(made.Impure)+len(made.Files) == 0 && !made.HiddenCalls
}
