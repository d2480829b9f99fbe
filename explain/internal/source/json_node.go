package source

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/config"
)

// node is a JSON value with its place. hcl's own JSON parser keeps its tree to
// itself, and cannot tell blocks from arguments without a schema.
type node struct {
	kind       jsontext.Kind
	text       string
	start, end int
	// children holds the elements of an array, or the values of an object.
	children []*node
	// name is the key of an object's value.
	name *node
}

// jsonFile turns one file into native syntax. It keeps its first error.
type jsonFile struct {
	*parser
	source *config.File
	tokens *jsontext.Decoder
	// lines holds the offset of the start of each line.
	lines []int
	err   error
}

func (p *parser) parseJSON(source *config.File, top shape) (*hclsyntax.Body, error) {
	if cost := roughTokens(source.Bytes) / 2; cost > mostTokensInFile || !p.spend(cost) {
		return nil, errTooLarge
	}
	f := &jsonFile{parser: p, source: source, lines: []int{0}}
	f.tokens = jsontext.NewDecoder(bytes.NewBuffer(source.Bytes), jsontext.AllowDuplicateNames(true))
	for i, c := range source.Bytes {
		if c == '\n' {
			f.lines = append(f.lines, i+1)
		}
	}
	root := f.node()
	if _, err := f.tokens.ReadToken(); !errors.Is(err, io.EOF) {
		f.fail(errSyntax)
	}
	if f.err != nil {
		return nil, f.err
	}
	body := f.body(root, top)
	return body, f.err
}

func (f *jsonFile) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *jsonFile) node() *node {
	rest := f.source.Bytes[f.tokens.InputOffset():]
	n := &node{start: len(f.source.Bytes) - len(bytes.TrimLeft(rest, " \t\r\n,:"))}
	token, err := f.tokens.ReadToken()
	switch {
	case err != nil:
		f.fail(errSyntax)
	case f.tokens.StackDepth() > f.depth:
		f.fail(errTooDeep)
	case token.Kind() == '{' || token.Kind() == '[':
		n.kind = token.Kind()
		f.children(n)
	default:
		n.kind, n.text = token.Kind(), token.String()
	}
	n.end = int(f.tokens.InputOffset())
	return n
}

func (f *jsonFile) children(parent *node) {
	for f.err == nil && f.tokens.PeekKind() != '}' && f.tokens.PeekKind() != ']' {
		child := f.node()
		if name := child; parent.kind == '{' {
			child = f.node()
			child.name = name
		}
		parent.children = append(parent.children, child)
	}
	if _, err := f.tokens.ReadToken(); err != nil {
		f.fail(errSyntax)
	}
}

// members gives the values of an object, or of each object in an array.
func (n *node) members() []*node {
	if n.kind == '{' {
		return n.children
	}
	var members []*node
	for _, element := range n.children {
		if element.kind == '{' {
			members = append(members, element.children...)
		}
	}
	return members
}

func (f *jsonFile) position(offset int) hcl.Pos {
	line, _ := slices.BinarySearch(f.lines, offset+1)
	return hcl.Pos{Line: line, Column: offset - f.lines[line-1] + 1, Byte: offset}
}

func (f *jsonFile) span(start, end int) hcl.Range {
	return hcl.Range{Filename: f.source.Name, Start: f.position(start), End: f.position(end)}
}
