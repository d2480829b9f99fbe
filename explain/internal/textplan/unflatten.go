package textplan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// flatNode is one step of the dotted keys of 0.11.
type flatNode struct {
	name     string
	children []*flatNode
	byName   map[string]*flatNode
	// line is the node's own, or that of its size.
	line         *flatLine
	sized, isMap bool
}

// unflatten rebuilds the trees that the keys were made from.
func (res *resource) unflatten(allowance *allowance) member {
	root := &flatNode{}
	for i := range res.flat {
		l := &res.flat[i]
		if !allowance.reach(strings.Count(l.key, ".")) {
			return member{}
		}
		// Any replacement changes the id, and 0.11 marks it as if it were a cause.
		l.forces = l.forces && l.key != "id"
		root.insert(l.key, l)
		if attribute, _, _ := strings.Cut(l.key, "."); l.references != "" {
			if res.change.References == nil {
				res.change.References = map[string][]string{}
			}
			res.change.References[attribute] = append(res.change.References[attribute], strings.Fields(l.references)...)
		}
	}
	dropIdleMarkers(res.flat)
	whole := root.asObject(false)
	// Only a replacement and a create list what stays the same.
	partial := res.body.elided || res.naming == unnamed || res.sign == changed || res.sign == removed
	whole.before.Partial, whole.after.Partial = partial, partial
	return whole
}

// dropIdleMarkers clears the markers of values that do not change, which 0.11
// puts on every member of a set that does.
func dropIdleMarkers(lines []flatLine) {
	idle := func(l flatLine) bool { return value.Equal(l.before, l.after) }
	if slices.ContainsFunc(lines, func(l flatLine) bool { return l.forces && !idle(l) }) {
		for i := range lines {
			lines[i].forces = lines[i].forces && !idle(lines[i])
		}
	}
}

func (n *flatNode) insert(key string, l *flatLine) {
	if key == "#" || key == "%" {
		n.line, n.sized, n.isMap = l, true, key == "%"
		return
	}
	name, rest, nested := strings.Cut(key, ".")
	if n.isMap || n.sized && !isPosition(name) {
		// The keys of a map may hold dots.
		name, nested = key, false
	}
	child := n.byName[name]
	if child == nil {
		if child = (&flatNode{name: name}); n.byName == nil {
			n.byName = map[string]*flatNode{}
		}
		n.byName[name], n.children = child, append(n.children, child)
	}
	if nested {
		child.insert(rest, l)
	} else {
		child.line = l
	}
}

// isPosition accepts an index, or the hash of a set's member, which has a ~ when
// the member holds an unknown value.
func isPosition(name string) bool {
	digits := strings.TrimPrefix(name, "~")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

func (n *flatNode) member() member {
	var m member
	switch {
	case len(n.children) == 0 && !n.sized:
		m.before, m.after = n.line.before, n.line.after
	case n.isMap || len(n.children) > 0 && !isPosition(n.children[0].name):
		m = n.asObject(n.sized)
	default:
		m = n.asList()
	}
	if n.line != nil {
		m.forces = m.forces || n.line.forces && (!n.isMap || len(m.paths) == 0)
		if n.sized {
			m.before, m.after = withSize(m.before, n.line.before), withSize(m.after, n.line.after)
		}
	}
	m.name = n.name
	return m
}

func withSize(v, size value.Value) value.Value {
	if size.Kind == value.Unknown {
		return size
	}
	n, _ := strconv.Atoi(size.Text)
	v.Partial = len(v.Items())+len(v.Fields()) < n
	return v
}

func (n *flatNode) asObject(isMap bool) member {
	var c container
	for _, child := range n.children {
		m := child.member()
		if m.isKey = isMap; isMap {
			m.before, m.after = absentIfNull(m.before), absentIfNull(m.after)
		}
		c.add(m)
	}
	return c.close()
}

func absentIfNull(v value.Value) value.Value {
	if v.Kind == value.Null {
		return value.Value{}
	}
	return v
}

// asList takes positions past any that the list could have for the hashes of a
// set. A member that goes or comes shows zero values on its other side.
func (n *flatNode) asList() member {
	position := func(child *flatNode) int {
		i, _ := strconv.Atoi(child.name)
		return i
	}
	const leastHash = 1000
	isSet := slices.ContainsFunc(n.children, func(child *flatNode) bool {
		return strings.HasPrefix(child.name, "~") || position(child) >= max(leastHash, len(n.children))
	})
	if !isSet {
		slices.SortStableFunc(n.children, func(a, b *flatNode) int { return position(a) - position(b) })
	}
	c := container{shape: list}
	for _, child := range n.children {
		m := child.member()
		c.forces = c.forces || isSet && len(m.paths) > 0
		m.before, m.after = absentIfNull(m.before), absentIfNull(m.after)
		if gone := isZero(m.after); gone != isZero(m.before) && m.after.Kind == value.Object && (isSet || n.line != nil && !value.Equal(n.line.before, n.line.after)) {
			if gone {
				m.after = value.Value{}
			} else {
				m.before = value.Value{}
			}
		}
		c.add(m)
	}
	return c.close()
}

func isZero(v value.Value) bool {
	for _, field := range v.Fields() {
		if text := field.Value.Text; !field.Value.IsEmpty() && text != "0" && text != "false" {
			return false
		}
	}
	return true
}
