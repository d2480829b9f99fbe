package trace

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// node is an expression on the way from an argument to what feeds it.
type node struct {
	site       eval.Site
	definition eval.Definition
	// parent refers to this node at mark.
	parent *node
	mark   hcl.Range
	eval.Role
	hint string
	// rough is set once the way has passed an expression without sources.
	rough bool
}

// home is the module instance whose files hold the expression.
func (n *node) home() string {
	if call, nested := address.Last(n.site.Module); nested && n.site.Kind == eval.Variable && !n.definition.IsDefault {
		return call.Parent
	}
	return n.site.Module
}

// lead is something at the end of a way, found in the expression of a node.
type lead struct {
	from *node
	mark hcl.Range
	eval.Role
	// site is set for an attribute or a root variable.
	site eval.Site
	hint string
	// value is set for a literal or a root variable, and function for a call.
	value    value.Value
	function string
	// bridged is set for a resource that no visible reference leads to.
	bridged *plan.Resource
}

// survey lists what feeds an argument, through variables, locals and outputs.
type survey struct {
	consumer                                       *plan.Resource
	top                                            *node
	attributes, variables, literals, impure, files []lead
	// unseen holds the nodes whose definition the input does not show.
	unseen []*node
	// hidden is set when there are functions that the input does not show, and
	// partial when the search was cut short.
	hidden, partial bool
	// hinted is set when instances were picked by a guessed key.
	hinted bool
}

// mostNodes bounds the search for one attribute.
const mostNodes = 4_000

func argumentNode(p part, definition eval.Definition) *node {
	r := p.resource
	site := eval.Site{Kind: eval.Argument, Module: r.Module, Name: r.Block, Key: r.Key, Path: p.Path}
	return &node{site: site, definition: definition, rough: !definition.Exact}
}

// survey searches breadth first, so that each lead comes with its shortest way.
func (t *tracer) survey(p part, definition eval.Definition, against *eval.World, useHints bool) survey {
	s := survey{consumer: p.resource, top: argumentNode(p, definition)}
	queue, seen := []*node{s.top}, map[string]bool{}
	for i := 0; i < len(queue); i++ {
		n := queue[i]
		for _, input := range t.expand(&s, n, eval.Focus{Against: against, Hint: n.hint, UseHints: useHints}) {
			key := input.String()
			if input.Selector {
				key += "?"
			}
			if seen[key] {
				continue
			}
			if seen[key] = true; len(seen) > mostNodes {
				s.partial = true
				return s
			}
			if next := t.admit(&s, n, input); next != nil {
				queue = append(queue, next)
			}
		}
	}
	if len(s.unseen) > 0 {
		t.bridge(&s, p.resource)
	}
	return s
}

func (n *node) lead(role eval.Role, mark hcl.Range) lead {
	role.Selector, role.Loose, role.Untaken = n.Selector || role.Selector, n.Loose || role.Loose, slices.Concat(n.Untaken, role.Untaken)
	return lead{from: n, mark: mark, Role: role}
}

func (t *tracer) expand(s *survey, n *node, focus eval.Focus) []eval.Input {
	if n.definition.State != eval.Set {
		s.unseen = append(s.unseen, n)
		return t.variablesAround(n)
	}
	derivation := n.definition.Derive(focus)
	s.hidden, s.partial, n.rough = s.hidden || derivation.Hidden, s.partial || derivation.Partial, n.rough || derivation.Rough
	if focus.Against == nil && len(derivation.Literals)+len(derivation.Inputs) == 0 {
		if inType := t.optionalDefault(n); inType != n {
			s.literals = append(s.literals, lead{from: inType, Role: n.Role, value: n.definition.Value()})
		}
	}
	for _, literal := range derivation.Literals {
		l := n.lead(literal.Role, literal.Mark)
		l.value = literal.Value
		s.literals = append(s.literals, l)
	}
	s.impure, s.files = n.calls(s.impure, derivation.Impure), n.calls(s.files, derivation.Files)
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

func (n *node) calls(leads []lead, calls []eval.Call) []lead {
	for _, call := range calls {
		l := n.lead(eval.Role{}, call.Mark)
		l.function = call.Name
		leads = append(leads, l)
	}
	return leads
}

func (t *tracer) admit(s *survey, n *node, input eval.Input) *node {
	l := n.lead(input.Role, input.Mark)
	l.site, l.hint = input.Site, input.Hint
	s.hinted = s.hinted || input.Hint != "" && (input.Key == eval.AnyKey || input.Kind == eval.Output)
	if input.Kind == eval.Attribute {
		s.attributes = append(s.attributes, l)
		return nil
	}
	definition := t.Planned.Define(input.Site)
	if input.IsRootVariable() {
		l.value = definition.Value()
		s.variables = append(s.variables, l)
		return nil
	}
	return &node{
		site: input.Site, definition: definition, parent: n, mark: input.Mark, Role: l.Role, hint: input.Hint,
		rough: n.rough || !definition.Exact,
	}
}

// variablesAround lists what a local or a dynamic block that the input does not
// show could read: any variable of its module.
func (t *tracer) variablesAround(n *node) []eval.Input {
	module := t.Planned.Module(n.home())
	if module == nil {
		return nil
	}
	var inputs []eval.Input
	for _, name := range slices.Sorted(maps.Keys(module.Variables)) {
		inputs = append(inputs, eval.Input{Site: eval.Site{Kind: eval.Variable, Module: n.home(), Name: name}, Role: eval.Role{Loose: true}})
	}
	return inputs
}

// bridge adds the resources that an unseen expression could read. The state's
// dependencies see through locals; without them, any neighbour may be the one.
func (t *tracer) bridge(s *survey, r *plan.Resource) {
	from, candidates := s.unseen[0], t.dependencies(r)
	knowsDependencies := t.knowsDependencies(r)
	for _, other := range firstOf(t.moving, widestSearch) {
		if other.Data && other.Module == from.home() || !knowsDependencies && address.Within(other.Module, from.home()) {
			candidates = append(candidates, other)
		}
	}
	seen := map[*plan.Resource]bool{r: true}
	for _, candidate := range candidates {
		if !seen[candidate] {
			seen[candidate] = true
			l := from.lead(eval.Role{Loose: true}, hcl.Range{})
			l.bridged = candidate
			s.attributes = append(s.attributes, l)
		}
	}
}
