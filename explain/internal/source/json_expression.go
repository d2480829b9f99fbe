package source

import (
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// stringForm is what a JSON string stands for.
type stringForm uint8

const (
	asTemplate stringForm = iota
	asLiteral
	asExpression
)

func (f *jsonFile) expression(n *node, form stringForm) hclsyntax.Expression {
	whole, opener := f.span(n.start, n.end), f.span(n.start, n.start+1)
	switch n.kind {
	case '{':
		object := &hclsyntax.ObjectConsExpr{SrcRange: whole, OpenRange: opener}
		for _, member := range n.children {
			key := &hclsyntax.ObjectConsKeyExpr{Wrapped: f.expression(member.name, form)}
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: f.expression(member, form)})
		}
		return object
	case '[':
		tuple := &hclsyntax.TupleConsExpr{SrcRange: whole, OpenRange: opener}
		for _, element := range n.children {
			tuple.Exprs = append(tuple.Exprs, f.expression(element, form))
		}
		return tuple
	case '"':
		return f.quoted(n, form)
	default:
		return &hclsyntax.LiteralValueExpr{Val: f.scalar(n), SrcRange: whole}
	}
}

func (f *jsonFile) scalar(n *node) cty.Value {
	switch {
	case n.kind == 'n':
		return cty.NullVal(cty.DynamicPseudoType)
	case n.kind != '0':
		return cty.BoolVal(n.kind == 't')
	case len(n.text) <= longestNumber:
		if number, err := cty.ParseNumberVal(n.text); err == nil {
			return number
		}
	}
	f.fail(errTooLarge)
	return cty.DynamicVal
}

func (f *jsonFile) quoted(n *node, form stringForm) hclsyntax.Expression {
	whole := f.span(n.start, n.end)
	plain := &hclsyntax.TemplateExpr{SrcRange: whole, Parts: []hclsyntax.Expression{
		&hclsyntax.LiteralValueExpr{Val: cty.StringVal(n.text), SrcRange: f.span(n.start+1, n.end-1)},
	}}
	interpolates := strings.Contains(n.text, "${") || strings.Contains(n.text, "%{")
	if form == asLiteral || form == asTemplate && !interpolates || n.text == "*" || f.err != nil {
		return plain
	}
	parsed, err := f.embedded([]byte(n.text), form == asTemplate || strings.HasPrefix(n.text, "${"))
	if err != nil {
		f.fail(err)
		return plain
	}
	f.relocate(parsed, n)
	switch template := parsed.(type) {
	case *hclsyntax.TemplateExpr:
		template.SrcRange = whole
	case *hclsyntax.TemplateWrapExpr:
		if template.SrcRange = whole; form == asExpression {
			return template.Wrapped
		}
	}
	return parsed
}

func (p *parser) embedded(text []byte, isTemplate bool) (hclsyntax.Expression, error) {
	lex, parse := hclsyntax.LexExpression, hclsyntax.ParseExpression
	if isTemplate {
		lex, parse = hclsyntax.LexTemplate, hclsyntax.ParseTemplate
	}
	if _, err := p.admit(text, lex); err != nil {
		return nil, err
	}
	parsed, problems := parse(text, "", hcl.InitialPos)
	if problems.HasErrors() {
		return nil, errSyntax
	}
	return parsed, nil
}

// relocate moves every range from the decoded string to the file. They differ
// after each escape, and snippets hide secrets by range.
func (f *jsonFile) relocate(e hclsyntax.Expression, n *node) {
	offsets := rawOffsets(f.source.Bytes, n)
	move := func(r hcl.Range) hcl.Range {
		if r.Filename != "" { // Nodes can be shared, and this one has been moved.
			return r
		}
		return f.span(offsets[min(r.Start.Byte, len(n.text))], offsets[min(r.End.Byte, len(n.text))])
	}
	_ = hclsyntax.VisitAll(e, func(visited hclsyntax.Node) hcl.Diagnostics {
		if key, isKey := visited.(*hclsyntax.ObjectConsKeyExpr); isKey {
			visited = key.Wrapped // The walk leaves out a bare name.
		}
		if pointer := reflect.ValueOf(visited); pointer.Kind() == reflect.Pointer {
			moveRanges(pointer.Elem(), move)
		}
		return nil
	})
}

func moveRanges(syntax reflect.Value, move func(hcl.Range) hcl.Range) {
	for i := range syntax.NumField() {
		if !syntax.Field(i).CanSet() {
			continue
		}
		switch field := syntax.Field(i).Addr().Interface().(type) {
		case *hcl.Range:
			*field = move(*field)
		case *hcl.Traversal:
			for j, step := range *field {
				moved := reflect.New(reflect.TypeOf(step)).Elem()
				moved.Set(reflect.ValueOf(step))
				moveRanges(moved, move)
				(*field)[j], _ = moved.Interface().(hcl.Traverser)
			}
		}
	}
}

// rawOffsets gives the offset in the file of each byte of a string, and of its end.
func rawOffsets(raw []byte, n *node) []int {
	const escapeLength = len(`\u0000`)
	offsets, at := make([]int, 0, len(n.text)+1), n.start+1
	for _, r := range n.text {
		length := utf8.RuneLen(r)
		for range length {
			offsets = append(offsets, at)
		}
		switch {
		case raw[at] != '\\':
			at += length
		case raw[at+1] != 'u':
			at += 2
		case length == utf8.UTFMax:
			at += 2 * escapeLength
		default:
			at += escapeLength
		}
	}
	return append(offsets, at)
}
