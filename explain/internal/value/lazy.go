package value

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
