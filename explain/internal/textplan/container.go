package textplan

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// slot is the place of a value in its container, as its first line gives it.
type slot struct {
	remarks
	sign   string
	column int
	name   string
	// isKey is set for the quoted name of a map's element.
	isKey bool
	// isBlock is set for a nested block, and label for one in a map of blocks.
	isBlock bool
	label   string
	// old is what stood before the arrow, when the value after it takes lines.
	old value.Value
}

// member is a slot with both its values.
type member struct {
	slot
	before, after value.Value
	// paths lead from the member to the marked parts inside it.
	paths []value.Path
}

type shape uint8

const (
	object shape = iota
	list
	jsonString
)

// container is a value whose closing line has not come yet.
type container struct {
	slot
	shape shape
	// encodings counts the jsonencode calls that it is, or lies in.
	encodings     int
	before, after contents
	blocks        map[string]*container
	paths         []value.Path
	// hidden counts the elements that were left out since the last marked one.
	hidden                          int
	partial, hidesBlocks, sensitive bool
	// indented is set once a member has stood further right than the container,
	// which shows that the paste kept its indentation.
	indented bool
}

// contents is what has been read of one side of a container.
type contents struct {
	items  []value.Value
	fields []value.Field
}

func (c *container) add(m member) {
	switch {
	case m.isBlock:
		c.addBlock(m)
	case c.shape == object:
		c.addField(m)
	default:
		c.addElement(m)
	}
}

func (c *container) addField(m member) {
	// An attribute that is not set is null, where a key is just not there.
	always := !m.isKey && c.encodings == 0
	for _, side := range [...]struct {
		whole *contents
		part  *value.Value
	}{{&c.before, &m.before}, {&c.after, &m.after}} {
		if always && side.part.Kind == value.Absent {
			side.part.Kind = value.Null
		}
		if side.part.Kind != value.Absent {
			side.whole.fields = append(side.whole.fields, value.Field{Name: m.name, Value: *side.part})
		}
	}
	if m.forces {
		m.paths = []value.Path{nil}
	}
	c.addPaths(value.Name(m.name), m.paths)
}

// addElement marks the whole collection when the element is itself marked or
// has no counterpart: a member of a set has no path of its own.
func (c *container) addElement(m member) {
	paired := m.before.Kind != value.Absent && m.after.Kind != value.Absent && len(c.before.items) == len(c.after.items)
	switch {
	case m.forces || len(m.paths) > 0 && !paired:
		c.forces = true
	case len(m.paths) > 0:
		c.padHidden()
		c.addPaths(value.Index(len(c.after.items)), m.paths)
	}
	if m.before.Kind != value.Absent {
		c.before.items = append(c.before.items, m.before)
	}
	if m.after.Kind != value.Absent {
		c.after.items = append(c.after.items, m.after)
	}
}

// padHidden stands in for hidden elements, so that the next has its real index.
func (c *container) padHidden() {
	if c.encodings == 0 {
		padding := slices.Repeat([]value.Value{{Kind: value.Withheld}}, c.hidden)
		c.before.items, c.after.items = append(c.before.items, padding...), append(c.after.items, padding...)
	}
	c.hidden = 0
}

func (c *container) addPaths(step value.Step, paths []value.Path) {
	for _, path := range paths {
		c.paths = append(c.paths, value.Path{step}.With(path...))
	}
}

// addBlock gathers the blocks of one name into a list, or into a map when they
// have labels, as JSON has them.
func (c *container) addBlock(m member) {
	group := c.blocks[m.name]
	if group == nil {
		group = &container{slot: slot{name: m.name}, shape: list}
		if m.label != "" {
			group.shape = object
		}
		if c.blocks == nil {
			c.blocks = map[string]*container{}
		}
		c.blocks[m.name] = group
	}
	if m.after.Kind == value.Unknown {
		group.old, m.after = m.after, value.Value{}
	}
	m.name, m.isKey, m.isBlock = m.label, true, false
	group.add(m)
}

func (c *container) addGroups() {
	names := make([]string, 0, len(c.blocks))
	for name := range c.blocks {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range names {
		group := c.blocks[name]
		group.partial = c.hidesBlocks
		m := group.close()
		if group.old.Kind == value.Unknown {
			m.after = group.old
		}
		c.addField(m)
	}
}

// close gives both sides of the container, whatever its sign.
func (c *container) close() member {
	c.addGroups()
	m := member{slot: c.slot, before: c.side(c.before), after: c.side(c.after), paths: c.paths}
	if c.sensitive && (c.sign != "" || c.forces) {
		m.before, m.after = apart(m.before, m.after)
	}
	if c.shape == jsonString {
		m.forces, m.paths = c.forces || len(c.paths) > 0, nil
		if c.layoutOnly && m.before.Text == m.after.Text && m.before.Text != "" {
			// The text shows neither layout, so any two will do, as long as none is quoted.
			m.before.Partial, m.after.Partial = true, true
			m.after.Text = m.after.Text[:1] + " " + m.after.Text[1:]
		}
	}
	return m
}

// deepestEncoding stops the escapes, which double with each jsonencode around them.
const deepestEncoding = 3

func (c *container) side(read contents) (v value.Value) {
	switch {
	case c.sensitive:
		return value.Value{Kind: value.Withheld, Sensitive: true}
	case c.shape == jsonString && c.encodings > deepestEncoding:
		return value.OfList(read.items...).Index(0)
	case c.shape == jsonString:
		v = encoded(value.OfList(read.items...).Index(0))
		v.Partial = v.Partial || c.partial
		return v
	case c.shape == list:
		v = value.OfList(read.items...)
	default:
		v = value.OfObject(read.fields...)
		v = v.WithFields(slices.CompactFunc(v.Fields(), func(a, b value.Field) bool { return a.Name == b.Name }))
	}
	v.Partial = c.partial
	return v
}
