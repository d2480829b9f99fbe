package value

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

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
