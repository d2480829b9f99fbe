package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/diff/align"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// omitted counts the members of a container that get no line.
type omitted struct{ unchanged, cut int }

func (b *builder) close(n node, o omitted, one, many string) {
	if o.cut > 0 {
		b.note(n.depth+1, prose.Count(o.cut, "more changed "+one, "more changed "+many)+" cut for length")
	}
	switch {
	case n.before.Partial || n.after.Partial:
		b.note(n.depth+1, "unchanged "+many+" are not in the input")
	case o.unchanged > 0:
		b.note(n.depth+1, prose.Count(o.unchanged, "unchanged "+one, "unchanged "+many))
	}
}

func (b *builder) note(depth int, note string) { b.add(report.Line{Depth: depth, Note: note}) }

func (b *builder) fields(n node) {
	var o omitted
	whole := n.before.IsNull() || n.after.IsNull()
	old, fresh := n.before.Fields, n.after.Fields
	for _, name := range n.names() {
		before, after := take(&n.before, &old, name), take(&n.after, &fresh, name)
		forcing := n.forcing.at(value.Name(name))
		same := value.Equal(before, after)
		switch {
		case forcing != nil:
		case before.IsEmpty() && after.IsEmpty() && (same || whole && n.layer == 0):
			continue
		case same && (b.room <= 0 || !n.keeps(name, after)):
			o.unchanged++
			continue
		case b.room <= 0:
			o.cut++
			continue
		}
		b.node(n.child(cmp.Or(name, `""`), before, after, forcing))
	}
	if n.depth < 0 {
		b.strays(n)
	}
	b.close(n, o, "attribute", "attributes")
}

// take is object.Get for names that come in order.
func take(object *value.Value, rest *[]value.Field, name string) value.Value {
	for len(*rest) > 0 && (*rest)[0].Name < name {
		*rest = (*rest)[1:]
	}
	if len(*rest) > 0 && (*rest)[0].Name == name {
		member := (*rest)[0].Value
		*rest = (*rest)[1:]
		return member
	}
	if object.Kind == value.Unknown {
		return *object
	}
	return value.Value{}
}

// strays gives a line to forcing paths that start with an index, which no
// resource can have.
func (b *builder) strays(root node) {
	root.forcing.eachLeft(nil, func(_ value.Path, path string) {
		b.leaf(node{name: path})
		b.force(len(b.lines)-1, path)
	})
}

// names includes forcing attributes that neither side has.
func (n node) names() []string {
	names := value.Names(n.before, n.after)
	if n.forcing.goesOn() {
		for _, step := range n.forcing.steps {
			if !step.IsIndex && n.before.Get(step.Name).Kind == value.Absent {
				names = append(names, step.Name)
			}
		}
	}
	if !slices.IsSorted(names) {
		slices.Sort(names)
	}
	return slices.Compact(names)
}

// keeps reports whether an unchanged member identifies or guards its container.
func (n node) keeps(name string, v value.Value) bool {
	if v.Kind == value.Withheld || !fitsInline(v) || len(v.Text) > lineWidth {
		return false
	}
	if n.depth >= 0 {
		return align.Identifies(name) || n.name == "" && locates(name)
	}
	switch name {
	case "id", "name", "identifier", "cluster_identifier", "bucket", "function_name", "family", "filename", "display_name", "namespace",
		"force_destroy", "force_delete", "skip_final_snapshot", "final_snapshot_identifier", "skip_destroy", "deletion_policy", "disable_api_termination",
		"deletion_window_in_days", "recovery_window_in_days":
		return true
	default:
		return strings.Contains(name, "_protection") && !strings.Contains(name, "policy")
	}
}

// locates accepts the members that tell apart elements without a name, such as
// rules, routes and statements.
func locates(name string) bool {
	switch strings.ToLower(name) {
	case "from_port", "to_port", "port", "containerport", "container_port", "protocol", "cidr", "cidr_block", "cidr_blocks", "address", "host", "path",
		"role", "namespace", "effect", "action", "resource", "type":
		return true
	default:
		return false
	}
}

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
		matches = align.Positions(len(n.before.Items), len(n.after.Items))
	}
	b.elements(n, matches)
}

// block sees through the list that holds a single nested block.
func (n node) block() (node, bool) {
	isBlock := func(v value.Value) bool {
		return v.IsEmpty() || len(v.Items) == 1 && v.Items[0].Kind == value.Object && !v.Items[0].IsEmpty()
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
		return align.Positions(len(n.before.Items), len(n.after.Items))
	}
	return align.Items(n.before.Items, n.after.Items)
}

func (n node) reordering(matches []align.Match) string {
	last, moved, changed := align.None, false, false
	for _, m := range matches {
		if m.Old == align.None || m.New == align.None || !value.Equal(n.before.Items[m.Old], n.after.Items[m.New]) {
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
		matches = align.Positions(len(n.before.Items), len(n.after.Items))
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
		case same && (len(matches) > shortList || !element.after.IsScalar() || b.room <= 0):
			o.unchanged++
		case b.room <= 0:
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
