package value

import (
	"bytes"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// masker reads a mask, and marks each part of a value at which it has true. It adds
// members that the value lacks, because a plan leaves an unknown member out of its object.
type masker struct {
	*decoder
	mark func(Value) Value
}

// withMask writes into the members of v. The mask is valid JSON.
func withMask(v Value, mask []byte, mark func(Value) Value) Value {
	if !bytes.Contains(mask, []byte("true")) {
		return v
	}
	m := masker{newDecoder(mask), mark}
	defer m.close()
	return m.apply(v)
}

func (m masker) apply(v Value) Value {
	switch kind := m.tokens.PeekKind(); {
	case kind == '[' && (v.Kind == List || v.Kind == Absent):
		_, _ = m.tokens.ReadToken()
		return m.applyToItems(v)
	case kind == '{' && (v.Kind == Object || v.IsNull()):
		_, _ = m.tokens.ReadToken()
		return m.applyToFields(v)
	}
	// Where the shapes disagree, marking too much is the safe side.
	if mask, _ := m.value(); hasTrue(mask) && (mask.Kind == Bool || !v.IsNull()) {
		return m.mark(v)
	}
	return v
}

func (m masker) applyToItems(v Value) Value {
	items := v.Items()
	for i := 0; m.more(); i++ {
		if i == len(items) {
			items = append(items, Value{})
		}
		items[i] = m.apply(items[i])
	}
	for len(items) > 0 && items[len(items)-1].Kind == Absent {
		items = items[:len(items)-1]
	}
	if len(items) > 0 {
		v.Kind = List
	}
	return v.WithItems(items)
}

func (m masker) applyToFields(v Value) Value {
	start := len(m.fields)
	for m.more() {
		name, _ := m.value()
		if at, found := v.search(name.Text); found {
			v.Fields()[at].Value = m.apply(v.Fields()[at].Value)
		} else if added := m.apply(Value{}); added.Kind != Absent {
			m.fields = append(m.fields, Field{name.Text, added})
		}
	}
	if len(m.fields) == start {
		return v
	}
	m.fields = append(m.fields, v.Fields()...)
	object := OfObject(pop(&m.fields, start)...)
	object.Sensitive = v.Sensitive
	return object
}

// more reports whether the container has another member, and leaves it if not.
func (m masker) more() bool {
	if kind := m.tokens.PeekKind(); kind != ']' && kind != '}' && kind != jsontext.KindInvalid {
		return true
	}
	_, _ = m.tokens.ReadToken()
	return false
}

func hasTrue(mask Value) bool {
	return mask.Kind == Bool && mask.Text == "true" || slices.ContainsFunc(mask.Items(), hasTrue) ||
		slices.ContainsFunc(mask.Fields(), func(field Field) bool { return hasTrue(field.Value) })
}
