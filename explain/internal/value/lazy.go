package value

import (
	"bytes"
	"sync/atomic"
	"unsafe"
)

// Lazy is a value that stays raw JSON until somebody needs it. Most of a plan
// never is. Any goroutine may ask for it.
type Lazy struct {
	// JSON is the value. UnknownMask and SensitiveMask have its shape, with
	// true at each unknown or sensitive node. All three are nil when the value
	// did not come from JSON.
	JSON, UnknownMask, SensitiveMask []byte

	// decoded is a *Value. The readers copy a Lazy, which an atomic.Pointer would forbid.
	decoded unsafe.Pointer
}

// Ready wraps a value that is decoded already.
func Ready(v Value) Lazy { return Lazy{decoded: unsafe.Pointer(&v)} }

func (l *Lazy) ready() *Value { return (*Value)(atomic.LoadPointer(&l.decoded)) }

// Value decodes the value, once.
func (l *Lazy) Value() Value {
	if l.ready() == nil {
		atomic.CompareAndSwapPointer(&l.decoded, nil, unsafe.Pointer(new(l.Peek())))
	}
	return *l.ready()
}

// Peek is Value, but does not keep a tree that it has had to decode.
func (l *Lazy) Peek() Value {
	if v := l.ready(); v != nil {
		return *v
	}
	v, _ := FromJSON(l.JSON)
	v = withMask(v, l.UnknownMask, func(Value) Value { return Value{Kind: Unknown} })
	return withMask(v, l.SensitiveMask, func(v Value) Value { return v.marked(true) })
}

// Needs counts the raw bytes that are still to be decoded.
func (l *Lazy) Needs() int {
	if l.ready() != nil {
		return 0
	}
	return len(l.JSON) + len(l.UnknownMask) + len(l.SensitiveMask)
}

// Detach lets go of the input that the raw bytes lie in. It keeps a copy of them
// unless they are decoded, and then JSON is only left as not nil.
func (l *Lazy) Detach() {
	for _, raw := range []*[]byte{&l.JSON, &l.UnknownMask, &l.SensitiveMask} {
		if l.ready() != nil {
			*raw = (*raw)[:0]
		}
		*raw = bytes.Clone(*raw)
	}
}
