package trace

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// node is an expression on the way from an argument to what feeds it: the
// argument itself, a variable, a local or an output.
type node struct {
	site       eval.Site
	definition eval.Definition
	// parent refers to this node at mark.
	parent *node
	mark   hcl.Range
	eval.Role
	hint address.Key
	// referencesOnly is set once the way has passed an expression without sources.
	referencesOnly bool
	// isPlain is set once the expression is seen to refer to nothing.
	isPlain bool
}

// home is the module instance whose files hold the expression.
func (n *node) home() address.Module {
	if call, nested := n.site.Module.Last(); nested && n.site.Kind == eval.Variable && !n.definition.IsDefault {
		return call.Parent
	}
	return n.site.Module
}

// input is a resource attribute, root variable, literal or call that an
// argument depends on.
type input struct {
	// from is the expression that holds it, at mark.
	from *node
	mark hcl.Range
	eval.Role
	// site is set for an attribute or a root variable.
	site eval.Site
	hint address.Key
	// value is set for a literal or a root variable, and function for a call.
	value    value.Value
	function string
	// file is the file or directory that a call reads.
	file string
	// dependency is set for a resource that no visible reference leads to.
	dependency *plan.Resource
}

func (in input) spot() eval.Spot { return eval.Spot{Place: in.from.definition.Place, Mark: in.mark} }

func (n *node) input(role eval.Role, mark hcl.Range) input {
	return input{from: n, mark: mark, Role: n.Then(role)}
}

// child follows a reference to a variable, a local or an output.
func (t *tracer) child(n *node, reference eval.Input) *node {
	definition := t.Planned.Define(reference.Site)
	return &node{
		site: reference.Site, definition: definition, parent: n, mark: reference.Mark, Role: n.Then(reference.Role),
		hint: reference.Hint, referencesOnly: n.referencesOnly || !definition.Exact && !reference.IsRootVariable(),
	}
}

// inputs lists what feeds an argument, through variables, locals and outputs.
type inputs struct {
	top                                            *node
	attributes, variables, literals, impure, files []input
	// nodes holds the expressions on the way, root variables included.
	nodes []*node
	// notInInput holds the nodes whose definition the input does not show.
	notInInput []*node
	// hiddenCalls is set when there are functions that the input does not show,
	// and partial when the search was cut short.
	hiddenCalls, partial bool
	// hinted is set when instances were picked by a guessed key.
	hinted bool
}

func (s *inputs) all() []input { return slices.Concat(s.variables, s.literals, s.attributes) }

// maxNodes bounds the search for one attribute.
const maxNodes = 4_000

func (q *question) top() *node {
	r := q.resource
	site := eval.Site{Kind: eval.Argument, Module: r.Module, Name: r.Block, Key: r.Key, Path: q.Path}
	if name, isOutput := r.Output(); isOutput {
		site = eval.Site{Kind: eval.Output, Name: name, Path: q.Path[1:]}
	}
	if q.site != nil {
		site = *q.site
	}
	return &node{site: site, definition: q.definition(), referencesOnly: !q.definition().Exact}
}

// inputs lists all that feeds the attribute, whether or not it changes.
func (q *question) inputs() *inputs {
	if q.found == nil {
		q.found = q.search(q.resource, q.top(), eval.Focus{UseHints: true})
	}
	return q.found
}

// search goes breadth first, so that each input comes with its shortest way.
func (t *tracer) search(consumer *plan.Resource, top *node, focus eval.Focus) *inputs {
	type visit struct {
		site     address.Name
		selector bool
	}
	s := &inputs{top: top}
	queue, seen := []*node{top}, map[visit]bool{}
	for i := 0; i < len(queue); i++ {
		focus.Hint, s.nodes = queue[i].hint, append(s.nodes, queue[i])
		for _, reference := range t.expand(s, queue[i], focus) {
			key := visit{reference.Full(), reference.Selector}
			if seen[key] {
				continue
			}
			if len(seen) == maxNodes {
				s.partial = true
				return s
			}
			seen[key] = true
			s.hinted = s.hinted || reference.Hint != "" && (reference.Key == eval.AnyKey || reference.Kind == eval.Output)
			in := queue[i].input(reference.Role, reference.Mark)
			in.site, in.hint = reference.Site, reference.Hint
			switch {
			case reference.Kind == eval.Attribute:
				s.attributes = append(s.attributes, in)
			case reference.IsRootVariable():
				in.value = t.Planned.Define(reference.Site).Value()
				s.variables, s.nodes = append(s.variables, in), append(s.nodes, t.child(queue[i], reference))
			default:
				queue = append(queue, t.child(queue[i], reference))
			}
		}
	}
	if len(s.notInInput) > 0 {
		t.addDependencies(s, consumer)
	}
	return s
}

// expand notes the literals and calls of a node, and returns its references.
func (t *tracer) expand(s *inputs, n *node, focus eval.Focus) []eval.Input {
	if n.definition.State != eval.Set {
		s.notInInput = append(s.notInInput, n)
		return t.variablesAround(n)
	}
	derivation := n.definition.Derive(focus)
	s.hiddenCalls, s.partial = s.hiddenCalls || derivation.HiddenCalls, s.partial || derivation.Partial
	n.referencesOnly, n.isPlain = n.referencesOnly || derivation.ReferencesOnly, len(derivation.Inputs)+len(derivation.Files) == 0
	if focus.Against == nil && len(derivation.Literals)+len(derivation.Inputs) == 0 {
		if inType := t.optionalDefault(n); inType != n {
			s.literals = append(s.literals, input{from: inType, Role: n.Role, value: n.definition.Value()})
		}
	}
	for _, literal := range derivation.Literals {
		in := n.input(literal.Role, literal.Mark)
		in.value = literal.Value
		s.literals = append(s.literals, in)
	}
	s.impure, s.files = n.appendCalls(s.impure, derivation.Impure), n.appendCalls(s.files, derivation.Files)
	return derivation.Inputs
}

// optionalDefault moves the node of a variable to where its type gives the
// attribute a default, if it does.
func (t *tracer) optionalDefault(n *node) *node {
	declared, found := t.Planned.OptionalDefault(n.site)
	if !found {
		return n
	}
	inType := *n
	inType.definition.Place, inType.definition.IsDefault = declared, true
	return &inType
}

func (n *node) appendCalls(all []input, calls []eval.Call) []input {
	for _, call := range calls {
		all = append(all, input{from: n, mark: call.Mark, Role: n.Then(call.Role), function: call.Name, file: call.File})
	}
	return all
}

// variablesAround lists what a local or a dynamic block that the input does not
// show could read: any variable of its module.
func (t *tracer) variablesAround(n *node) (references []eval.Input) {
	if module := t.Planned.Module(n.home()); module != nil {
		for _, name := range slices.Sorted(maps.Keys(module.Variables)) {
			site := eval.Site{Kind: eval.Variable, Module: n.home(), Name: name}
			references = append(references, eval.Input{Site: site, Role: eval.Role{MayBeUnused: true}})
		}
	}
	return references
}

// addDependencies adds the resources that an expression outside the input could
// read. The state's dependencies see through locals; without them, any
// neighbour may be the one.
func (t *tracer) addDependencies(s *inputs, r *plan.Resource) {
	from, candidates := s.notInInput[0], t.plan.ActiveDependencies(r)
	home, known := from.home(), t.plan.KnowsDependencies(r)
	for _, other := range limit.First(t.plan.Active, plan.MaxSearch) {
		if other.Data && other.Module == home || !known && other.Module.Within(home) {
			candidates = append(candidates, other)
		}
	}
	seen := map[*plan.Resource]bool{r: true}
	for _, candidate := range candidates {
		if !seen[candidate] {
			seen[candidate] = true
			s.attributes = append(s.attributes, input{from: from, Role: from.Then(eval.Role{MayBeUnused: true}), dependency: candidate})
		}
	}
}

// allNull reports whether only references are known, and all of them are null:
//
//	variable "size" { default = null }
//	resource "x_disk" "a" { size = var.size }
func (s *inputs) allNull() bool {
	isSet := func(in input) bool { return in.value.Kind != value.Null }
	return len(s.variables)+len(s.literals) > 0 && len(s.attributes)+len(s.notInInput) == 0 && s.top.referencesOnly &&
		!slices.ContainsFunc(s.variables, isSet) && !slices.ContainsFunc(s.literals, isSet)
}
