package savedplan

import (
	"maps"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// mask is a tree of sensitive paths.
type mask struct {
	whole    bool
	members  map[string]*mask
	elements []*mask
}

// maskOf writes paths into a value of size bytes as a JSON plan's mask. Where a
// path makes no sense it marks more, which is the safe side.
func maskOf(paths []value.Path, size int) []byte {
	if len(paths) == 0 {
		return nil
	}
	var root mask
	for _, path := range paths {
		at := &root
		for _, step := range path {
			if step.IsIndex && (step.Index < 0 || step.Index-len(at.elements) > size) {
				break
			}
			if step.IsIndex {
				size -= max(0, step.Index-len(at.elements))
			}
			at = at.child(step)
		}
		at.whole = true
	}
	return root.appendJSON(nil)
}

func (m *mask) child(step value.Step) *mask {
	if !step.IsIndex {
		if m.members == nil {
			m.members = map[string]*mask{}
		}
		if m.members[step.Name] == nil {
			m.members[step.Name] = &mask{}
		}
		return m.members[step.Name]
	}
	for len(m.elements) <= step.Index {
		m.elements = append(m.elements, nil)
	}
	if m.elements[step.Index] == nil {
		m.elements[step.Index] = &mask{}
	}
	return m.elements[step.Index]
}

func (m *mask) appendJSON(out []byte) []byte {
	switch {
	case m == nil || m.whole || m.members != nil && m.elements != nil:
		return strconv.AppendBool(out, m != nil)
	case m.elements != nil:
		out = append(out, '[')
		for _, element := range m.elements {
			out = append(element.appendJSON(out), ',')
		}
		return append(out[:len(out)-1], ']')
	default:
		out = append(out, '{')
		for _, name := range slices.Sorted(maps.Keys(m.members)) {
			out, _ = jsontext.AppendQuote(out, name)
			out = append(m.members[name].appendJSON(append(out, ':')), ',')
		}
		return append(out[:len(out)-1], '}')
	}
}

// stepOf reads an index or a key.
func stepOf(key value.Value) (value.Step, bool) {
	if index, err := strconv.Atoi(key.Text); key.Kind == value.Number && err == nil {
		return value.Index(index), true
	}
	return value.Name(key.Text), key.Kind == value.String
}
