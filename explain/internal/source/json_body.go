package source

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// shape says how to read a JSON object as a body.
type shape struct {
	// block is the type of the block that the body belongs to.
	block string
	// literal is set where strings are not templates.
	literal bool
}

// The bodies that have no type of Terraform's own.
const (
	wholeFile = "(file)"
	// providerBody is content whose schema only a provider knows.
	providerBody = "content"
)

var moduleShape = shape{block: wholeFile}

// labels says whether a member is a block of the language, and of how many labels.
func (s shape) labels(name string) (count int, isBlock bool) {
	switch s.block + " " + name {
	case "(file) resource", "(file) data", "(file) ephemeral", "(file) action", "check data":
		return 2, true
	case "(file) module", "(file) variable", "(file) output", "(file) provider", "(file) check", "resource provisioner":
		return 1, true
	case "(file) locals", "resource lifecycle", "data lifecycle", "resource connection", "module lifecycle",
		"lifecycle precondition", "lifecycle postcondition", "dynamic content", "resource _", "data _", "module _":
		return 0, true
	default:
		return 1, name == "dynamic" && s.takesDynamicBlocks()
	}
}

func (s shape) takesDynamicBlocks() bool {
	return slices.Contains([]string{"resource", "data", "provider", providerBody}, s.block)
}

func (s shape) strings(name string) stringForm {
	switch s.block + " " + name {
	case "resource depends_on", "data depends_on", "module depends_on", "variable type", "dynamic iterator",
		"lifecycle ignore_changes", "lifecycle replace_triggered_by":
		return asExpression
	}
	if s.literal || s.block == "variable" {
		return asLiteral
	}
	return asTemplate
}

// body leaves a provider's nested blocks as arguments, which they look like,
// unless a dynamic block shows what they are.
func (f *jsonFile) body(n *node, s shape) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: f.span(n.start, n.end)}
	if n.kind != '{' && n.kind != '[' {
		f.fail(errSyntax)
	}
	members, repeated := n.members(), blockTypes(n)
	for _, member := range members {
		name := member.name.text
		switch labels, isBlock := s.labels(name); {
		case name == "//":
		case isBlock:
			body.Blocks = f.blocks(body.Blocks, member, hclsyntax.Block{Type: name}, labels, shape{block: name})
		case s.block == wholeFile:
		case s.takesDynamicBlocks() && (repeated[name] || holdsDynamicBlock(member)):
			body.Blocks = f.blocks(body.Blocks, member, hclsyntax.Block{Type: name}, 0, shape{block: providerBody})
		default:
			body.Attributes[name] = &hclsyntax.Attribute{
				Name: name, Expr: f.expression(member, s.strings(name)),
				SrcRange: f.span(member.name.start, member.end), NameRange: f.span(member.name.start, member.name.end),
			}
		}
	}
	return body
}

// blocks takes a level of objects for each label. The header is the last key.
func (f *jsonFile) blocks(into hclsyntax.Blocks, n *node, header hclsyntax.Block, labels int, s shape) hclsyntax.Blocks {
	if labels > 0 {
		for _, member := range n.members() {
			if inner := header; member.name.text != "//" {
				inner.Labels = append(slices.Clip(header.Labels), member.name.text)
				into = f.blocks(into, member, inner, labels-1, s)
			}
		}
		return into
	}
	bodies := []*node{n}
	if n.kind == '[' || n.kind == 'n' {
		bodies = n.children
	}
	for _, content := range bodies {
		block := header
		block.Body, block.TypeRange = f.body(content, s), f.span(n.name.start, n.name.end)
		if len(bodies) > 1 {
			block.TypeRange = f.span(content.start, content.start+1)
		}
		into = append(into, &block)
	}
	return into
}

// blockTypes finds the members that can only be blocks: those that a dynamic
// block adds to, and those that are there twice.
func blockTypes(n *node) map[string]bool {
	types := map[string]bool{}
	for _, member := range n.members() {
		_, seen := types[member.name.text]
		types[member.name.text] = seen
		if member.name.text == "dynamic" {
			for _, dynamic := range member.members() {
				types[dynamic.name.text] = true
			}
		}
	}
	return types
}

func holdsDynamicBlock(n *node) bool {
	return slices.ContainsFunc(n.members(), func(member *node) bool {
		return member.name.text == "dynamic" && slices.ContainsFunc(member.members(), hasForEach) || holdsDynamicBlock(member)
	})
}

func hasForEach(n *node) bool {
	return slices.ContainsFunc(n.members(), func(member *node) bool { return member.name.text == "for_each" })
}
