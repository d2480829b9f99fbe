package value

import "bytes"

// Lazy is a value that stays raw JSON until somebody needs it. Most of a plan
// never is. It is not safe for concurrent use.
type Lazy struct {
	// JSON is the value. UnknownMask and SensitiveMask have its shape, with
	// true at each unknown or sensitive node. All three are nil when the value
	// did not come from JSON.
	JSON, UnknownMask, SensitiveMask []byte

	decoded *Value
}

// Ready wraps a value that is decoded already.
func Ready(v Value) Lazy { return Lazy{decoded: &v} }

// Value decodes the value, once.
func (l *Lazy) Value() Value {
	if l.decoded == nil {
		v, _ := FromJSON(l.JSON)
		v = withMask(v, l.UnknownMask, func(v *Value) { *v = Value{Kind: Unknown} })
		v = withMask(v, l.SensitiveMask, func(v *Value) { v.Sensitive = true })
		l.decoded = &v
	}
	return *l.decoded
}

func withMask(v Value, mask []byte, mark func(*Value)) Value {
	if bytes.Contains(mask, []byte("true")) {
		tree, _ := FromJSON(mask)
		applyMask(&v, &tree, mark)
	}
	return v
}

// applyMask adds members that the value lacks, because a plan leaves an
// unknown member out of its object.
func applyMask(v, mask *Value, mark func(*Value)) {
	switch {
	case mask.Kind == Bool && mask.Text == "true":
		mark(v)
	case mask.Kind == List && (v.Kind == List || v.Kind == Absent):
		maskItems(v, mask, mark)
	case mask.Kind == Object && (v.Kind == Object || v.IsNull()):
		maskFields(v, mask, mark)
	case !v.IsNull() && hasTrue(mask):
		// The shapes disagree. Marking too much is the safe side.
		mark(v)
	}
}

func maskItems(v, mask *Value, mark func(*Value)) {
	for i := range mask.Items {
		if i == len(v.Items) {
			v.Items = append(v.Items, Value{})
		}
		applyMask(&v.Items[i], &mask.Items[i], mark)
	}
	for len(v.Items) > 0 && v.Items[len(v.Items)-1].Kind == Absent {
		v.Items = v.Items[:len(v.Items)-1]
	}
	if len(v.Items) > 0 {
		v.Kind = List
	}
}

func maskFields(v, mask *Value, mark func(*Value)) {
	var added []Field
	for i := range mask.Fields {
		field := &mask.Fields[i]
		if at, found := v.search(field.Name); found {
			applyMask(&v.Fields[at].Value, &field.Value, mark)
			continue
		}
		added = append(added, Field{Name: field.Name})
		missing := &added[len(added)-1].Value
		if applyMask(missing, &field.Value, mark); missing.Kind == Absent {
			added = added[:len(added)-1]
		}
	}
	if len(added) > 0 {
		v.Kind, v.Fields = Object, mergeFields(v.Fields, added)
	}
}

func mergeFields(a, b []Field) []Field {
	merged := make([]Field, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if a[0].Name < b[0].Name {
			merged, a = append(merged, a[0]), a[1:]
		} else {
			merged, b = append(merged, b[0]), b[1:]
		}
	}
	return append(append(merged, a...), b...)
}

func hasTrue(mask *Value) bool {
	found := false
	mask.Leaves(func(_ Path, leaf Value) { found = found || leaf.Kind == Bool && leaf.Text == "true" })
	return found
}
