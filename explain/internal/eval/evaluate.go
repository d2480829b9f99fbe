package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// expression evaluates an argument. What cannot be told is unknown.
func (s *scope) expression(e *config.Expression) cty.Value {
	if e.Syntax == nil {
		return toCty(e.Constant)
	}
	v, _ := s.eval(e.Syntax)
	return v
}

// eval walks the syntax itself, so that it can meter every step and look names
// up lazily. It leaves operators, templates and calls to hcl, with their
// operands evaluated. On an error it gives an unknown value and false.
func (s *scope) eval(e hclsyntax.Expression) (cty.Value, bool) {
	s = s.widest(e)
	if known, done := s.results.Get(e); done {
		return known.value, known.ok
	}
	spend := s.world.budget
	if !spend.enter() {
		return cty.DynamicVal, true
	}
	defer spend.leave()
	if v, ok, selects := s.selection(e); selects {
		return v, ok
	}
	v, ok := s.construction(e)
	if !ok || !spend.afford(v) {
		v = cty.DynamicVal
	}
	if _, trivial := e.(*hclsyntax.LiteralValueExpr); !trivial {
		s.results.Set(e, result{v, ok})
	}
	return v, ok
}

// selection evaluates the expressions that only pick an existing value.
func (s *scope) selection(expression hclsyntax.Expression) (v cty.Value, ok, selects bool) {
	v, ok = cty.DynamicVal, true
	switch e := expression.(type) {
	case *hclsyntax.ParenthesesExpr:
		v, ok = s.eval(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		v, ok = s.eval(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		if !e.IsStringLiteral() {
			return v, ok, false
		}
		v, ok = s.eval(e.Parts[0])
	case *hclsyntax.ScopeTraversalExpr:
		v, ok = s.resolve(traversalSteps(e.Traversal))
	case *hclsyntax.RelativeTraversalExpr:
		if v, ok = s.eval(e.Source); ok {
			v, ok = at(v, traversalSteps(e.Traversal))
		}
	case *hclsyntax.AnonSymbolExpr:
		if t := s.splatIteration(e); t != nil {
			v = t.value
		}
	case *hclsyntax.IndexExpr:
		v, ok = s.viaHCL(func(o []hclsyntax.Expression) hclsyntax.Expression {
			return &hclsyntax.IndexExpr{Collection: o[0], Key: o[1]}
		}, e.Collection, e.Key)
	case *hclsyntax.ConditionalExpr:
		if holds, known := s.condition(e.Condition); known {
			v, ok = s.eval(branches(e, holds)[0])
		}
	default:
		return v, ok, false
	}
	return v, ok, true
}

// branches gives the branch that is taken, then the other.
func branches(e *hclsyntax.ConditionalExpr, holds bool) [2]hclsyntax.Expression {
	if holds {
		return [2]hclsyntax.Expression{e.TrueResult, e.FalseResult}
	}
	return [2]hclsyntax.Expression{e.FalseResult, e.TrueResult}
}

func (s *scope) construction(expression hclsyntax.Expression) (cty.Value, bool) {
	type operands = []hclsyntax.Expression
	switch e := expression.(type) {
	case *hclsyntax.LiteralValueExpr:
		return e.Val, true
	case *hclsyntax.TupleConsExpr:
		return s.viaHCL(func(o operands) hclsyntax.Expression { return &hclsyntax.TupleConsExpr{Exprs: o} }, e.Exprs...)
	case *hclsyntax.TemplateExpr:
		return s.viaHCL(func(o operands) hclsyntax.Expression { return &hclsyntax.TemplateExpr{Parts: o} }, e.Parts...)
	case *hclsyntax.TemplateJoinExpr:
		return s.viaHCL(func(o operands) hclsyntax.Expression { return &hclsyntax.TemplateJoinExpr{Tuple: o[0]} }, e.Tuple)
	case *hclsyntax.UnaryOpExpr:
		return s.viaHCL(func(o operands) hclsyntax.Expression { return &hclsyntax.UnaryOpExpr{Op: e.Op, Val: o[0]} }, e.Val)
	case *hclsyntax.BinaryOpExpr:
		return s.operation(e)
	case *hclsyntax.ObjectConsExpr:
		return s.object(e)
	case *hclsyntax.ForExpr:
		return s.forExpression(e)
	case *hclsyntax.SplatExpr:
		if listed := s.iterate(splatLoop(e)); listed.known {
			return tuple(listed.all, e.Each)
		}
	case *hclsyntax.FunctionCallExpr:
		return s.call(e)
	}
	return cty.DynamicVal, true
}

func (s *scope) viaHCL(build func([]hclsyntax.Expression) hclsyntax.Expression, operands ...hclsyntax.Expression) (cty.Value, bool) {
	literals, text := make([]hclsyntax.Expression, len(operands)), 0
	for i, operand := range operands {
		v, ok := s.eval(operand)
		if !ok {
			return v, false
		}
		if v.Type() == cty.String && v.IsKnown() && !v.IsNull() {
			if text += len(v.AsString()); text > maxValue*bytesPerUnit || spellsHugeNumber(v.AsString()) {
				return cty.DynamicVal, true
			}
		}
		literals[i] = &hclsyntax.LiteralValueExpr{Val: v}
	}
	return outcome(build(literals).Value(nil))
}

func outcome(v cty.Value, problems hcl.Diagnostics) (cty.Value, bool) {
	if problems.HasErrors() {
		return cty.DynamicVal, false
	}
	return v, true
}

func (s *scope) operation(e *hclsyntax.BinaryOpExpr) (cty.Value, bool) {
	if e.Op == hclsyntax.OpLogicalAnd || e.Op == hclsyntax.OpLogicalOr {
		if holds, known := s.condition(e.LHS); known && holds == (e.Op == hclsyntax.OpLogicalOr) {
			return cty.BoolVal(holds), true
		}
	}
	left, leftOK := s.eval(e.LHS)
	right, rightOK := s.eval(e.RHS)
	if !leftOK || !rightOK || !s.world.budget.afford(left) || !s.world.budget.afford(right) {
		return cty.DynamicVal, leftOK && rightOK
	}
	if isCollection(left) && isCollection(right) && !left.Type().Equals(right.Type()) {
		return cty.DynamicVal, true // Without schemas a list may be a tuple here, and == minds that.
	}
	return outcome((&hclsyntax.BinaryOpExpr{
		Op: e.Op, LHS: &hclsyntax.LiteralValueExpr{Val: left}, RHS: &hclsyntax.LiteralValueExpr{Val: right},
	}).Value(nil))
}

func (s *scope) scalar(e hclsyntax.Expression, ty cty.Type) (cty.Value, bool) {
	v, _ := s.eval(e)
	if !v.Type().IsPrimitiveType() {
		return v, false
	}
	v, err := convert.Convert(v, ty)
	return v, err == nil && v.IsKnown() && !v.IsNull()
}

func (s *scope) condition(e hclsyntax.Expression) (holds, known bool) {
	v, known := s.scalar(e, cty.Bool)
	return known && v.True(), known
}

func (s *scope) objectKey(e hclsyntax.Expression) (value.Step, bool) {
	if key, isKey := e.(*hclsyntax.ObjectConsKeyExpr); isKey {
		if name := hcl.ExprAsKeyword(key.Wrapped); name != "" && !key.ForceNonLiteral {
			return value.Name(name), true
		}
		e = key.Wrapped
	}
	if v, known := s.scalar(e, cty.String); known {
		return value.Name(v.AsString()), true
	}
	return anyStep, false
}

func (s *scope) object(e *hclsyntax.ObjectConsExpr) (cty.Value, bool) {
	fields := make(map[string]cty.Value, len(e.Items))
	for _, item := range e.Items {
		key, known := s.objectKey(item.KeyExpr)
		v, ok := s.eval(item.ValueExpr)
		if !known || !ok {
			return cty.DynamicVal, ok
		}
		fields[key.Name] = v
	}
	return cty.ObjectVal(fields), true
}

func tuple(scopes []*scope, element hclsyntax.Expression) (cty.Value, bool) {
	items := make([]cty.Value, len(scopes))
	for i, inner := range scopes {
		var ok bool
		if items[i], ok = inner.eval(element); !ok {
			return cty.DynamicVal, false
		}
	}
	return cty.TupleVal(items), true
}

func (s *scope) forExpression(e *hclsyntax.ForExpr) (cty.Value, bool) {
	results := s.produce(e)
	if results == nil {
		_, ok := s.eval(e.CollExpr)
		return cty.DynamicVal, ok
	}
	if e.KeyExpr == nil {
		kept := make([]*scope, len(results))
		for step, scopes := range results {
			kept[step.Index] = scopes[0]
		}
		return tuple(kept, e.ValExpr)
	}
	fields := make(map[string]cty.Value, len(results))
	for _, step := range slices.SortedFunc(maps.Keys(results), byName) {
		group, ok := tuple(results[step], e.ValExpr)
		if !ok {
			return group, false
		}
		if fields[step.Name] = group; !e.Group {
			fields[step.Name] = group.Index(cty.Zero)
		}
	}
	return cty.ObjectVal(fields), true
}

func byName(a, b value.Step) int { return strings.Compare(a.Name, b.Name) }
