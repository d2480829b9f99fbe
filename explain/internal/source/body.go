package source

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/config"
)

// reader turns the syntax of one file into bodies and expressions.
type reader struct {
	file *config.File
	// iterators names the enclosing dynamic blocks, which references leave out.
	iterators []string
}

func (r reader) header(block *hclsyntax.Block) config.Place {
	last := block.TypeRange
	if len(block.LabelRanges) > 0 {
		last = block.LabelRanges[len(block.LabelRanges)-1]
	}
	return config.Place{File: r.file, Range: hcl.RangeBetween(block.TypeRange, last)}
}

func (r reader) emptyBody(block *hclsyntax.Block) *config.Body {
	return &config.Body{Arguments: make(map[string]*config.Expression, len(block.Body.Attributes)), Place: r.header(block)}
}

func (r reader) body(block *hclsyntax.Block) *config.Body {
	body := r.emptyBody(block)
	r.fill(body, block.Body)
	return body
}

// fill adds all but the meta-arguments. Nested blocks take the place of all
// that an overridden body has of their type.
func (r reader) fill(body *config.Body, syntax *hclsyntax.Body, meta ...string) {
	for name, attribute := range syntax.Attributes {
		if !slices.Contains(meta, name) {
			body.Arguments[name] = r.argument(attribute)
			delete(body.Blocks, name)
		}
	}
	blocks := map[string][]*config.Block{}
	for _, block := range syntax.Blocks {
		switch {
		case slices.Contains(meta, block.Type):
		case block.Type == "_" && len(meta) > 0: // It holds arguments that are named like meta-arguments.
			r.fill(body, block.Body)
		case block.Type == "dynamic" && len(block.Labels) == 1:
			blocks[block.Labels[0]] = append(blocks[block.Labels[0]], r.dynamic(block))
		default:
			blocks[block.Type] = append(blocks[block.Type], &config.Block{Body: r.body(block), Label: cmp.Or(block.Labels...)})
		}
	}
	for name, ofType := range blocks {
		if body.Blocks == nil {
			body.Blocks = map[string][]*config.Block{}
		}
		body.Blocks[name] = ofType
		delete(body.Arguments, name)
	}
}

func (r reader) dynamic(block *hclsyntax.Block) *config.Block {
	dynamic := &config.Block{Body: r.emptyBody(block), Iterator: block.Labels[0]}
	r.set(&dynamic.ForEach, block, "for_each")
	if iterator := block.Body.Attributes["iterator"]; iterator != nil {
		dynamic.Iterator = cmp.Or(hcl.ExprAsKeyword(iterator.Expr), dynamic.Iterator)
	}
	r.iterators = append(slices.Clip(r.iterators), dynamic.Iterator)
	for _, content := range block.Body.Blocks {
		if content.Type == "content" {
			r.fill(dynamic.Body, content.Body)
		}
	}
	return dynamic
}

// set leaves the target alone when the block lacks the argument.
func (r reader) set(target **config.Expression, block *hclsyntax.Block, name string) {
	if attribute := block.Body.Attributes[name]; attribute != nil {
		*target = r.argument(attribute)
	}
}

func (r reader) argument(attribute *hclsyntax.Attribute) *config.Expression {
	return r.expression(attribute.Expr, attribute.SrcRange)
}

// entries reads a list of references.
func (r reader) entries(block *hclsyntax.Block, name string) []*config.Expression {
	attribute := block.Body.Attributes[name]
	if attribute == nil {
		return nil
	}
	var entries []*config.Expression
	if list, isList := attribute.Expr.(*hclsyntax.TupleConsExpr); isList {
		for _, entry := range list.Exprs {
			entries = append(entries, r.expression(unquoted(entry), attribute.SrcRange))
		}
	}
	return entries
}
