package value

import (
	"bytes"
	"errors"
	"hash/maphash"
	"io"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// decoder builds each container on a shared stack, so that it is allocated
// once, at its final size.
type decoder struct {
	tokens jsontext.Decoder
	input  bytes.Buffer
	fields []Field
	items  []Value
	// recent holds strings by their hash. Names, and many values, come again and again.
	recent [1024]string
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

func newDecoder(data []byte) *decoder {
	d, _ := decoders.Get().(*decoder)
	d.input, d.fields, d.items = *bytes.NewBuffer(data), d.fields[:0], d.items[:0]
	d.tokens.Reset(&d.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return d
}

// close lets go of the input, which the pool would keep.
func (d *decoder) close() {
	d.input = bytes.Buffer{}
	d.tokens.Reset(&d.input)
	decoders.Put(d)
}

var errTrailingData = errors.New("data after the JSON value")

// FromJSON decodes one JSON value and keeps its numbers exact. Empty input is
// an absent value.
func FromJSON(data []byte) (Value, error) {
	if len(data) == 0 {
		return Value{}, nil
	}
	d := newDecoder(data)
	defer d.close()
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
	if d.tokens.PeekKind() == '"' {
		text, err := d.text()
		return OfString(text), err
	}
	token, err := d.tokens.ReadToken()
	if err != nil {
		return Value{}, err
	}
	switch token.Kind() {
	case '{':
		return d.object()
	case '[':
		return d.list()
	case '0':
		return OfNumber(token.String()), nil
	case 't', 'f':
		return OfBool(token.Bool()), nil
	default:
		return Value{Kind: Null}, nil
	}
}

var seed = maphash.MakeSeed()

func (d *decoder) text() (string, error) {
	quoted, err := d.tokens.ReadValue()
	if err != nil {
		return "", err
	}
	text := quoted[1 : len(quoted)-1]
	if bytes.IndexByte(text, '\\') >= 0 || !utf8.Valid(text) {
		text, _ = jsontext.AppendUnquote(nil, quoted) // Its only error is for what it has replaced.
	}
	known := &d.recent[maphash.Bytes(seed, text)%uint64(len(d.recent))]
	if *known != string(text) {
		*known = string(text)
	}
	return *known, nil
}

func (d *decoder) object() (Value, error) {
	start := len(d.fields)
	for d.tokens.PeekKind() != '}' {
		name, err := d.text()
		if err != nil {
			return Value{}, err
		}
		member, err := d.value()
		if err != nil {
			return Value{}, err
		}
		d.fields = append(d.fields, Field{name, member})
	}
	_, err := d.tokens.ReadToken()
	return OfObject(pop(&d.fields, start)...), err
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
