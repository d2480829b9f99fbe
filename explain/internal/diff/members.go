package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// omitted counts the members of a container that get no line.
type omitted struct{ unchanged, cut int }

func (b *builder) close(n node, o omitted, one, many string) {
	b.cut(n.depth+1, o.cut, "changed "+one, "changed "+many)
	switch {
	case n.before.Partial && !n.after.IsNull() || n.after.Partial && !n.before.IsNull():
		b.note(n.depth+1, "unchanged "+many+" are not in the input")
	case o.unchanged > 0:
		b.note(n.depth+1, prose.Count(o.unchanged, "unchanged "+one, "unchanged "+many))
	}
}

func (b *builder) note(depth int, note string) { b.add(report.Line{Depth: depth, Note: note}) }

// cut stands for changes that the report does not hold, if there are any.
func (b *builder) cut(depth, count int, one, many string) {
	if count > 0 {
		b.add(report.Line{Depth: depth, Cut: count, Note: prose.Count(count, "more "+one, "more "+many) + " cut for length; see the plan itself"})
	}
}

func (b *builder) fields(n node) {
	var o omitted
	oneSided := n.before.IsNull() || n.after.IsNull()
	old, fresh := n.before.Fields(), n.after.Fields()
	for _, name := range n.names() {
		before, after := take(&n.before, &old, name), take(&n.after, &fresh, name)
		forcing := n.forcing.at(value.Name(name))
		same := value.Equal(before, after)
		switch {
		case forcing != nil:
		case before.IsEmpty() && after.IsEmpty() && (same || oneSided && n.layer == 0):
			continue
		case same && !n.keeps(name, after):
			o.unchanged++
			continue
		case !same && b.room <= 0 && n.layer > 0:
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
		for _, below := range n.forcing.below.Entries {
			if step := below.Key; !step.IsIndex && n.before.Get(step.Name).Kind == value.Absent {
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
