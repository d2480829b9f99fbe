package redact

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// literal is a number, a string or a piece of a template in the sources.
type literal struct {
	align.Range
	text  string
	grade grade
	// marked is set inside a call of sensitive.
	marked bool
	// piece is set for a literal that is only one ingredient of the value.
	piece bool
}

// literalWalk hands the grade of each name down to the literals below it.
type literalWalk struct {
	secrets *Secrets
	found   []literal
	// stack has the state of each node that was entered.
	stack []literal
	// states holds what a parent has decided for a child, by the child's range.
	states map[hcl.Range]literal
}

func (s *Secrets) literalsOf(e hclsyntax.Expression, g grade) []literal {
	w := literalWalk{secrets: s, stack: []literal{{grade: g}}, states: map[hcl.Range]literal{}}
	_ = hclsyntax.Walk(e, &w)
	return w.found
}

func (w *literalWalk) Enter(node hclsyntax.Node) hcl.Diagnostics {
	state := w.stack[len(w.stack)-1]
	if decided, ok := w.states[node.Range()]; ok {
		state = decided
		delete(w.states, node.Range())
	}
	switch e := node.(type) {
	case *hclsyntax.LiteralValueExpr:
		w.add(e, state)
	case *hclsyntax.TemplateExpr:
		state.piece = state.piece || len(e.Parts) > 1
	case *hclsyntax.ObjectConsExpr:
		w.members(e, state)
	case *hclsyntax.TupleConsExpr:
		w.options(e, state)
	case *hclsyntax.ConditionalExpr:
		w.states[e.Condition.Range()] = literal{}
	case *hclsyntax.IndexExpr:
		w.states[e.Key.Range()] = literal{}
	case *hclsyntax.FunctionCallExpr:
		state.marked = state.marked || e.Name == "sensitive"
		if e.Name == "lookup" && len(e.Args) == 3 {
			w.states[e.Args[2].Range()] = state
		}
		if !passesOn(e.Name) {
			// The arguments are keys, paths and formats as often as values.
			state.grade, state.piece = min(state.grade, credential), true
		}
	}
	w.stack = append(w.stack, state)
	return nil
}

func (w *literalWalk) Exit(hclsyntax.Node) hcl.Diagnostics {
	w.stack = w.stack[:len(w.stack)-1]
	return nil
}

func (w *literalWalk) add(e *hclsyntax.LiteralValueExpr, state literal) {
	state.Range = align.Range{Start: e.SrcRange.Start.Byte, End: e.SrcRange.End.Byte}
	state.text, _ = stringOf(e)
	if state.piece && state.grade < password && (isPlain(state.text) || len(state.text) < shortestCopy || !consistsOf(state.text, func(c byte) bool { return c > ' ' && c != '/' })) {
		state.grade, state.marked = harmless, false
	}
	w.found = append(w.found, state)
}

func (w *literalWalk) members(e *hclsyntax.ObjectConsExpr, state literal) {
	fields := make([]value.Field, len(e.Items))
	for i, item := range e.Items {
		fields[i].Name = hcl.ExprAsKeyword(item.KeyExpr)
		if key, ok := item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr); ok && fields[i].Name == "" {
			fields[i].Name, _ = stringOf(key.Wrapped)
		}
		if text, ok := stringOf(item.ValueExpr); ok {
			fields[i].Value = value.OfString(text)
		}
	}
	context := w.secrets.contextOf(value.Value{Kind: value.Object}.WithFields(fields), state.grade)
	for i, item := range e.Items {
		w.states[item.KeyExpr.Range()] = literal{}
		w.states[item.ValueExpr.Range()] = literal{grade: context.grade(&fields[i]), marked: state.marked}
	}
}

func (w *literalWalk) options(e *hclsyntax.TupleConsExpr, state literal) {
	for i := 1; i < len(e.Exprs); i++ {
		flag, _ := stringOf(e.Exprs[i-1])
		if next, _ := stringOf(e.Exprs[i]); gradeOfFlag(flag) > state.grade && !hasAnyPrefix(next, "-") {
			w.states[e.Exprs[i].Range()] = literal{grade: gradeOfFlag(flag), marked: state.marked}
		}
	}
}

// gradeAlone grades the literal as a secret whose copies are looked for. The
// "-admin" in a password's template is hidden there, but not everywhere.
func (l literal) gradeAlone() grade {
	if l.piece {
		return min(l.grade, ifOdd)
	}
	return l.grade
}

// outcomes gives the expressions whose value e can take on, encoded or not.
func outcomes(e hclsyntax.Expression) []hclsyntax.Expression {
	var parts []hclsyntax.Expression
	switch e := e.(type) {
	case *hclsyntax.ParenthesesExpr:
		parts = append(parts, e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		parts = append(parts, e.Wrapped)
	case *hclsyntax.ConditionalExpr:
		parts = append(parts, e.TrueResult, e.FalseResult)
	case *hclsyntax.FunctionCallExpr:
		if passesOn(e.Name) {
			parts = e.Args
		}
	default:
		return []hclsyntax.Expression{e}
	}
	var found []hclsyntax.Expression
	for _, part := range parts {
		found = append(found, outcomes(part)...)
	}
	return found
}

func passesOn(function string) bool {
	switch function {
	case "coalesce", "try", "sensitive", "nonsensitive", "tostring", "trimspace", "chomp", "lower", "upper", "base64encode", "base64decode", "urlencode",
		"bcrypt", "md5", "sha1", "sha256", "sha512", "base64sha256", "jsonencode", "yamlencode", "tomap", "tolist", "toset", "merge", "concat":
		return true
	default:
		return false
	}
}

func stringOf(e hclsyntax.Expression) (string, bool) {
	if template, ok := e.(*hclsyntax.TemplateExpr); ok && len(template.Parts) == 1 {
		e = template.Parts[0]
	}
	literal, ok := e.(*hclsyntax.LiteralValueExpr)
	if !ok || literal.Val.Type() != cty.String || literal.Val.IsNull() || !literal.Val.IsKnown() {
		return "", false
	}
	return literal.Val.AsString(), true
}
