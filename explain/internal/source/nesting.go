package source

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

const (
	// tallestExpression bounds the height of a syntax tree. hcl's parser and every
	// walk recurse over it, and Go cannot recover from a stack overflow.
	tallestExpression = 1_000
	// longestNumber bounds a conversion that is quadratic.
	longestNumber = 400
	// After an error the parser can lose closing braces, and then nests each block
	// in the one before, in quadratic time. So a file is parsed in pieces of about
	// blocksPerPiece, up to the first error, and no piece may hold mostBlocks.
	blocksPerPiece    = 100
	mostBlocks        = 5_000
	stepsPerBlockPair = 20
)

// level is an open bracket, quote or interpolation.
type level struct {
	closer hclsyntax.TokenType
	// above is the height of what encloses it.
	above int
	// operators and inner give the height of the current item: its operators,
	// and the tallest bracket in it. tallest is that of the earlier items.
	operators, inner, tallest int
	// literal measures the text of a template so far.
	literal int64
}

type nesting struct {
	open []level
	// afterOperand is set when the last token could end an expression.
	afterOperand bool
	// pieces holds the start of each piece but the first; blocks counts those in the last.
	pieces []hcl.Pos
	blocks int
	// steps measures the parser's work that is not linear, such as joining a template's lines.
	steps int64
}

// checkNesting refuses tokens whose syntax tree could be too tall.
func checkNesting(tokens hclsyntax.Tokens, deepest int) (*nesting, error) {
	n := &nesting{open: []level{{closer: hclsyntax.TokenNil}}}
	for i := range tokens {
		if err := n.take(&tokens[i]); err != nil {
			return nil, err
		}
		if top := n.top(); len(n.open) > deepest || top.above+top.operators+top.inner > tallestExpression {
			return nil, errTooDeep
		}
	}
	if len(n.open) > 1 {
		return nil, errSyntax
	}
	return n, nil
}

func (n *nesting) top() *level { return &n.open[len(n.open)-1] }

func (n *nesting) take(token *hclsyntax.Token) error {
	top, afterOperand := n.top(), n.afterOperand
	n.afterOperand = false
	switch token.Type {
	case hclsyntax.TokenNewline, hclsyntax.TokenComment, hclsyntax.TokenEOF:
		if n.afterOperand = afterOperand; token.Type == hclsyntax.TokenNewline && len(n.open) == 1 && n.blocks >= blocksPerPiece {
			n.pieces, n.blocks = append(n.pieces, token.Range.End), 0
		}
	case hclsyntax.TokenComma:
		top.nextItem()
	case hclsyntax.TokenIdent, hclsyntax.TokenNumberLit:
		if n.afterOperand = true; afterOperand { // No operator joins the two.
			top.nextItem()
		}
		if token.Type == hclsyntax.TokenNumberLit && len(token.Bytes) > longestNumber {
			return errTooLarge
		}
	case hclsyntax.TokenStringLit, hclsyntax.TokenQuotedLit:
		const bytesPerPart = 16
		top.literal += int64(len(token.Bytes)) + bytesPerPart
		n.steps += top.literal
	case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenCQuote,
		hclsyntax.TokenCHeredoc, hclsyntax.TokenTemplateSeqEnd:
		return n.leave(token.Type)
	default:
		return n.operatorOrOpener(token.Type, afterOperand)
	}
	return nil
}

func (n *nesting) operatorOrOpener(kind hclsyntax.TokenType, afterOperand bool) error {
	top, closer := n.top(), hclsyntax.TokenTemplateSeqEnd
	switch kind {
	case hclsyntax.TokenOBrace:
		closer = hclsyntax.TokenCBrace
		if afterOperand {
			n.blocks, n.steps = n.blocks+1, n.steps+int64(n.blocks)*stepsPerBlockPair
		}
		if n.blocks >= mostBlocks {
			return errTooLarge
		}
	case hclsyntax.TokenOParen:
		closer = hclsyntax.TokenCParen
	case hclsyntax.TokenOHeredoc:
		closer = hclsyntax.TokenCHeredoc
	case hclsyntax.TokenOQuote:
		if closer = hclsyntax.TokenCQuote; afterOperand {
			top.nextItem()
		}
	case hclsyntax.TokenOBrack: // An index wraps what comes before it.
		closer = hclsyntax.TokenCBrack
		top.operators++
	case hclsyntax.TokenTemplateControl: // A directive wraps what comes after it.
		top.operators++
	case hclsyntax.TokenTemplateInterp:
	case hclsyntax.TokenEqual:
		top.nextItem()
		return nil
	default:
		top.operators++
		return nil
	}
	n.open = append(n.open, level{closer: closer, above: top.above + top.operators + 1})
	return nil
}

func (n *nesting) leave(closer hclsyntax.TokenType) error {
	closed := *n.top()
	if closed.closer != closer {
		return errSyntax
	}
	closed.nextItem()
	n.open, n.afterOperand = n.open[:len(n.open)-1], true
	n.top().inner = max(n.top().inner, closed.tallest+1)
	return nil
}

func (l *level) nextItem() {
	l.tallest, l.operators, l.inner = max(l.tallest, l.operators+l.inner), 0, 0
}
