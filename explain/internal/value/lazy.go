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
		v = withMask(v, l.UnknownMask, func(Value) Value { return Value{Kind: Unknown} })
		v = withMask(v, l.SensitiveMask, func(v Value) Value { return v.marked(true) })
		l.decoded = &v
	}
	return *l.decoded
}

// Needs counts the raw bytes that are still to be decoded.
func (l *Lazy) Needs() int {
	if l.decoded != nil {
		return 0
	}
	return len(l.JSON) + len(l.UnknownMask) + len(l.SensitiveMask)
}

// Detach lets go of the input that the raw bytes lie in. It keeps a copy of them
// unless they are decoded, and then JSON is only left as not nil.
func (l *Lazy) Detach() {
	for _, raw := range []*[]byte{&l.JSON, &l.UnknownMask, &l.SensitiveMask} {
		if l.decoded != nil {
			*raw = (*raw)[:0]
		}
		*raw = bytes.Clone(*raw)
	}
}
