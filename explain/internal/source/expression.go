package source

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/value"
)

func (r reader) expression(syntax hclsyntax.Expression, place hcl.Range) *config.Expression {
	e := &config.Expression{Constant: Constant(syntax), Syntax: syntax, Place: config.Place{File: r.file, Range: place}}
	if e.Constant.Kind != value.Absent {
		return e
	}
	seen := map[string]bool{}
	for _, traversal := range hclsyntax.Variables(syntax) {
		path := steps(traversal)
		if name := path.String(); !seen[name] && !slices.Contains(r.iterators, path.Attribute()) {
			seen[name], e.References = true, append(e.References, path)
		}
	}
	return e
}

// steps stops at a key that is neither a string nor an index.
func steps(traversal hcl.Traversal) value.Path {
	path := make(value.Path, 0, len(traversal))
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			path = append(path, value.Name(step.Name))
		case hcl.TraverseAttr:
			path = append(path, value.Name(step.Name))
		case hcl.TraverseIndex:
			key := literal(step.Key)
			if index, err := strconv.Atoi(key.Text); key.Kind == value.Number && err == nil {
				path = append(path, value.Index(index))
			} else if key.Kind == value.String {
				path = append(path, value.Name(key.Text))
			} else {
				return path
			}
		}
	}
	return path
}

// unquoted reads a reference or a type in quotes, as written before Terraform 0.12.
func unquoted(e hclsyntax.Expression) hclsyntax.Expression {
	const longestReference = 1_000
	text := Constant(e)
	if text.Kind != value.String || len(text.Text) > longestReference {
		return e
	}
	start := e.Range().Start
	start.Byte, start.Column = start.Byte+1, start.Column+1
	traversal, problems := hclsyntax.ParseTraversalAbs([]byte(text.Text), e.Range().Filename, start)
	if problems.HasErrors() {
		return e
	}
	return &hclsyntax.ScopeTraversalExpr{Traversal: traversal, SrcRange: e.Range()}
}

func constantText(e *config.Expression) string {
	if e == nil {
		return ""
	}
	return e.Constant.Text
}

// Constant gives the value of plain literals, and of tuples and objects of
// them. Anything else is absent, as even constant HCL can ask for any amount
// of work.
func Constant(syntax hclsyntax.Expression) value.Value {
	switch e := syntax.(type) {
	case *hclsyntax.LiteralValueExpr:
		return literal(e.Val)
	case *hclsyntax.ParenthesesExpr:
		return Constant(e.Expression)
	case *hclsyntax.UnaryOpExpr:
		if operand, ok := e.Val.(*hclsyntax.LiteralValueExpr); ok && e.Op == hclsyntax.OpNegate && operand.Val.Type() == cty.Number {
			return literal(operand.Val.Negate())
		}
	case *hclsyntax.TemplateExpr:
		return constantTemplate(e)
	case *hclsyntax.TupleConsExpr:
		items := make([]value.Value, len(e.Exprs))
		for i, item := range e.Exprs {
			if items[i] = Constant(item); items[i].Kind == value.Absent {
				return value.Value{}
			}
		}
		return value.OfList(items...)
	case *hclsyntax.ObjectConsExpr:
		return constantObject(e)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(e.Wrapped); name != "" && !e.ForceNonLiteral {
			return value.OfString(name)
		}
		return Constant(e.Wrapped)
	}
	return value.Value{}
}

func constantTemplate(e *hclsyntax.TemplateExpr) value.Value {
	texts := make([]string, len(e.Parts))
	for i, part := range e.Parts {
		text, isLiteral := part.(*hclsyntax.LiteralValueExpr)
		if !isLiteral || text.Val.Type() != cty.String || !text.Val.IsKnown() {
			return value.Value{}
		}
		texts[i] = text.Val.AsString()
	}
	return value.OfString(strings.Join(texts, ""))
}

// constantObject goes backwards, since the last of two equal keys wins.
func constantObject(e *hclsyntax.ObjectConsExpr) value.Value {
	fields := make([]value.Field, 0, len(e.Items))
	for _, item := range slices.Backward(e.Items) {
		key, member := Constant(item.KeyExpr), Constant(item.ValueExpr)
		if !key.IsScalar() || member.Kind == value.Absent {
			return value.Value{}
		}
		fields = append(fields, value.Field{Name: key.Text, Value: member})
	}
	sorted := value.OfObject(fields...).Fields()
	return value.OfObject(slices.CompactFunc(sorted, func(a, b value.Field) bool { return a.Name == b.Name })...)
}

func literal(v cty.Value) value.Value {
	switch {
	case !v.IsKnown():
		return value.Value{}
	case v.IsNull():
		return value.Value{Kind: value.Null}
	case v.Type() == cty.String:
		return value.OfString(v.AsString())
	case v.Type() == cty.Bool:
		return value.OfBool(v.True())
	case v.Type() == cty.Number:
		return number(v.AsBigFloat())
	default:
		return value.Value{}
	}
}

// number does not spell out the likes of 1e999999999.
func number(n *big.Float) value.Value {
	const largestPower = 1_100
	if whole, accuracy := n.Int64(); accuracy == big.Exact {
		return value.OfNumber(strconv.FormatInt(whole, 10))
	}
	if power := n.MantExp(nil); n.IsInf() || power > largestPower || power < -largestPower {
		return value.Value{}
	}
	return value.OfNumber(n.Text('f', -1))
}
