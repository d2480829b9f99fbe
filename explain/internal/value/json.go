package value

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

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
	case mask.Kind == Object && (v.Kind == Object || v.IsNull()):
		var added []Field
		for i := range mask.Fields {
			field := &mask.Fields[i]
			if at, found := v.search(field.Name); found {
				applyMask(&v.Fields[at].Value, &field.Value, mark)
				continue
			}
			var missing Value
			if applyMask(&missing, &field.Value, mark); missing.Kind != Absent {
				added = append(added, Field{field.Name, missing})
			}
		}
		if len(added) > 0 {
			v.Kind, v.Fields = Object, OfObject(append(v.Fields, added...)...).Fields
		}
	case v.Kind != Unknown && !v.IsNull() && hasTrue(mask):
		// The shapes disagree. Marking too much is the safe side.
		mark(v)
	case v.Kind == Unknown && hasTrue(mask):
		mark(v)
	}
}

func hasTrue(mask *Value) bool {
	found := false
	mask.Leaves(func(_ Path, leaf Value) { found = found || leaf.Kind == Bool && leaf.Text == "true" })
	return found
}

// decoder builds each container on a shared stack, so that it is allocated
// once, at its final size.
type decoder struct {
	tokens jsontext.Decoder
	input  bytes.Buffer
	fields []Field
	items  []Value
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

var errTrailingData = errors.New("data after the JSON value")

// FromJSON decodes one JSON value and keeps its numbers exact. Empty input is
// an absent value.
func FromJSON(data []byte) (Value, error) {
	if len(data) == 0 {
		return Value{}, nil
	}
	d, _ := decoders.Get().(*decoder)
	defer decoders.Put(d)
	d.input, d.fields, d.items = *bytes.NewBuffer(data), d.fields[:0], d.items[:0]
	d.tokens.Reset(&d.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	v, err := d.value()
	if err != nil {
		return Value{}, err
	}
	if _, err := d.tokens.ReadToken(); !errors.Is(err, io.EOF) {
		return Value{}, errTrailingData
	}
	return v, nil
}

func (d *decoder) value() (Value, error) {
	token, err := d.tokens.ReadToken()
	if err != nil {
		return Value{}, err
	}
	switch token.Kind() {
	case '{':
		return d.object()
	case '[':
		return d.list()
	case '"':
		return OfString(token.String()), nil
	case '0':
		return OfNumber(token.String()), nil
	case 't', 'f':
		return OfBool(token.Bool()), nil
	default:
		return Value{Kind: Null}, nil
	}
}

func (d *decoder) object() (Value, error) {
	start := len(d.fields)
	for {
		token, err := d.tokens.ReadToken()
		if err != nil {
			return Value{}, err
		}
		if token.Kind() == '}' {
			return OfObject(pop(&d.fields, start)...), nil
		}
		name := token.String()
		member, err := d.value()
		if err != nil {
			return Value{}, err
		}
		d.fields = append(d.fields, Field{name, member})
	}
}

func (d *decoder) list() (Value, error) {
	start := len(d.items)
	for d.tokens.PeekKind() != ']' {
		item, err := d.value()
		if err != nil {
			return Value{}, err
		}
		d.items = append(d.items, item)
	}
	_, err := d.tokens.ReadToken()
	return OfList(pop(&d.items, start)...), err
}

func pop[T any](stack *[]T, start int) []T {
	top := append([]T(nil), (*stack)[start:]...)
	clear((*stack)[start:])
	*stack = (*stack)[:start]
	return top
}

// Embedded decodes a string that holds a JSON object or array.
func (v Value) Embedded() (Value, bool) {
	text := strings.TrimSpace(v.Text)
	if v.Kind != String || len(text) < 2 || text[0] != '{' && text[0] != '[' {
		return Value{}, false
	}
	inner, err := FromJSON([]byte(text))
	return inner.marked(v.Sensitive), err == nil
}
