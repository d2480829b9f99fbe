package diff

import (
	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// shortList is the length up to which unchanged scalars are shown as context.
const shortList = 6

func (b *builder) list(n node) {
	if block, ok := n.block(); ok {
		b.open(n, report.ContainerObject, "")
		first := len(b.lines) - 1
		b.fields(block)
		b.claim(block, first)
		return
	}
	matches := n.matches()
	note := n.reordering(matches)
	if !n.forcing.goesOn() && (n.before.IsEmpty() || n.after.IsEmpty() || note == onlyOrder) && fitsInline(n.before) && fitsInline(n.after) {
		b.leaf(n)
		return
	}
	b.open(n, report.ContainerList, note)
	if note == onlyOrder {
		matches = align.Positions(len(n.before.Items()), len(n.after.Items()))
	}
	b.elements(n, matches)
}

// block sees through the list that holds a single nested block.
func (n node) block() (node, bool) {
	isBlock := func(v value.Value) bool {
		return v.IsEmpty() || len(v.Items()) == 1 && v.Items()[0].Kind == value.Object && !v.Items()[0].IsEmpty()
	}
	inner := n.forcing.at(value.Index(0))
	if n.literal || !isBlock(n.before) || !isBlock(n.after) || n.forcing.ends() && inner.ends() {
		return node{}, false
	}
	block := n.child(n.name, n.before.Index(0), n.after.Index(0), inner)
	block.depth, block.forced = n.depth, n.forced || inner.ends()
	return block, true
}

// matches pairs by position where a forcing path has an index, as Terraform
// did when it made that path.
func (n node) matches() []align.Match {
	if n.forcing.goesOn() {
		return align.Positions(len(n.before.Items()), len(n.after.Items()))
	}
	return align.Items(n.before.Items(), n.after.Items())
}

func (n node) reordering(matches []align.Match) string {
	last, moved, changed := align.None, false, false
	for _, m := range matches {
		if m.Old == align.None || m.New == align.None || !value.Equal(n.before.Items()[m.Old], n.after.Items()[m.New]) {
			changed = true
			continue
		}
		moved, last = moved || m.Old < last, m.Old
	}
	switch {
	case moved && changed:
		return "the order differs too"
	case moved:
		return onlyOrder
	default:
		return ""
	}
}

func (b *builder) elements(n node, matches []align.Match) {
	if n.layer > 0 && n.reordering(matches) == onlyOrder {
		matches = align.Positions(len(n.before.Items()), len(n.after.Items()))
	}
	var o omitted
	for _, m := range matches {
		element := n.child("", n.before.Index(m.Old), n.after.Index(m.New), n.forcing.at(value.Index(max(m.Old, m.New))))
		if n.after.Kind == value.Unknown && element.forcing == nil {
			element.after = value.Value{}
		}
		same := m.Old != align.None && m.New != align.None && value.Equal(element.before, element.after)
		switch {
		case element.forcing != nil:
			b.node(element)
		case same && (len(matches) > shortList || !element.after.IsScalar()):
			o.unchanged++
		case !same && b.room <= 0:
			o.cut++
		case !same && element.op() == report.OpKeep:
			b.null(element, m)
		default:
			b.node(element)
		}
	}
	b.close(n, o, "element", "elements")
}

// null shows a null element that comes or goes.
func (b *builder) null(n node, m align.Match) {
	line := report.Line{Depth: n.depth, Op: report.OpAdd, After: inline(n.after, shortWidth)}
	if m.New == align.None {
		line = report.Line{Depth: n.depth, Op: report.OpRemove, Before: line.After}
	}
	b.add(line)
}
