// Package value models the values in a plan, which come without a schema: a
// set is a list and a map is an object.
package value

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Kind tells the forms of a value apart.
type Kind uint8

// The kinds. The zero Value is Absent.
const (
	// Absent is a value that is not there at all.
	Absent Kind = iota
	Null
	// Unknown is known only after apply.
	Unknown
	// Withheld exists but is not shown by the input, as with "(sensitive
	// value)" in plan text. Two withheld values are equal when their Text is.
	Withheld
	Bool
	Number
	String
	List
	Object
)

// Value is an immutable tree.
type Value struct {
	_    [0]func() // Keeps == from compiling.
	Kind Kind
	// Sensitive covers the whole subtree. Get and At hand it down.
	Sensitive bool
	// Partial marks a list or an object of which the input shows only a part.
	Partial bool
	// Text is a string, the exact digits of a number, or "true" or "false".
	Text string
	// members is nil if there are none. Most values are scalars, and are copied often.
	members *members
}

type members struct {
	items  []Value
	fields []Field
}

// Items returns the elements of a list.
func (v Value) Items() []Value {
	if v.members == nil {
		return nil
	}
	return v.members.items
}

// Fields returns the members of an object, sorted by name.
func (v Value) Fields() []Field {
	if v.members == nil {
		return nil
	}
	return v.members.fields
}

// WithItems returns v with those elements for its members.
func (v Value) WithItems(items []Value) Value {
	if v.members = nil; len(items) > 0 {
		v.members = &members{items: items}
	}
	return v
}

// WithFields returns v with those fields for its members, in the order given.
func (v Value) WithFields(fields []Field) Value {
	if v.members = nil; len(fields) > 0 {
		v.members = &members{fields: fields}
	}
	return v
}

// Copy returns a value whose own members may be written to.
func (v Value) Copy() Value {
	if v.members != nil {
		v.members = &members{slices.Clone(v.Items()), slices.Clone(v.Fields())}
	}
	return v
}

// String prints the tree, raw as it is, where fmt would print the pointer to its members.
func (v Value) String() string {
	return fmt.Sprint("{", v.Kind, v.Sensitive, v.Partial, strconv.Quote(v.Text), v.Items(), v.Fields(), "}")
}

// Field is a member of an object.
type Field struct {
	Name  string
	Value Value
}

// OfString returns a string value.
func OfString(s string) Value { return Value{Kind: String, Text: s} }

// OfNumber returns the number with those digits.
func OfNumber(digits string) Value { return Value{Kind: Number, Text: digits} }

// OfBool returns a boolean value.
func OfBool(b bool) Value { return Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// OfList returns a list of the items.
func OfList(items ...Value) Value { return Value{Kind: List}.WithItems(items) }

// OfObject returns an object, and sorts fields in place.
func OfObject(fields ...Field) Value {
	byName := func(a, b Field) int { return strings.Compare(a.Name, b.Name) }
	if !slices.IsSortedFunc(fields, byName) {
		slices.SortStableFunc(fields, byName)
	}
	return Value{Kind: Object}.WithFields(fields)
}

// Get returns a field of an object.
func (v Value) Get(name string) Value {
	i, found := v.search(name)
	if !found {
		return v.missing()
	}
	return v.Fields()[i].Value.marked(v.Sensitive)
}

// Index returns an element of a list.
func (v Value) Index(i int) Value {
	if i < 0 || i >= len(v.Items()) {
		return v.missing()
	}
	return v.Items()[i].marked(v.Sensitive)
}

// missing is a member that v does not hold. Every part of an unknown or withheld
// value is that value again.
func (v Value) missing() Value {
	if v.Kind == Unknown || v.Kind == Withheld {
		return v
	}
	return Value{}
}

// At returns the part of v at path.
func (v Value) At(path Path) Value {
	for _, step := range path {
		if step.IsIndex {
			v = v.Index(step.Index)
		} else {
			v = v.Get(step.Name)
		}
	}
	return v
}

func (v Value) search(name string) (int, bool) {
	fields := v.Fields()
	low, high := 0, len(fields)
	for low < high {
		if middle := (low + high) / 2; fields[middle].Name < name {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(fields) && fields[low].Name == name
}

func (v Value) marked(sensitive bool) Value {
	v.Sensitive = v.Sensitive || sensitive
	return v
}

// IsNull reports whether v is null or absent.
func (v Value) IsNull() bool { return v.Kind == Null || v.Kind == Absent }

// IsScalar reports whether v is a boolean, a number or a string.
func (v Value) IsScalar() bool { return v.Kind == Bool || v.Kind == Number || v.Kind == String }

// IsEmpty reports whether v is null, absent, "", [] or {}: the forms that
// providers swap for one another without meaning anything by it.
func (v Value) IsEmpty() bool {
	switch v.Kind {
	case Absent, Null:
		return true
	case String, List, Object:
		return v.Text == "" && v.members == nil && !v.Partial
	default:
		return false
	}
}

// IsZero reports whether v is empty, false or 0.
func (v Value) IsZero() bool {
	return v.IsEmpty() || v.Kind == Bool && v.Text == "false" || v.Kind == Number && v.Text == "0"
}

// IsBlocks reports whether v is a list of objects, as nested blocks are.
func (v Value) IsBlocks() bool { return len(v.Items()) > 0 && v.Items()[0].Kind == Object }

// Has reports whether v or any part of it is of that kind.
func (v Value) Has(kind Kind) bool {
	if v.Kind == kind {
		return true
	}
	for i := range v.Items() {
		if v.Items()[i].Has(kind) {
			return true
		}
	}
	for i := range v.Fields() {
		if v.Fields()[i].Value.Has(kind) {
			return true
		}
	}
	return false
}

// Leaves calls visit with every part of v that has no members, and its path.
// The path is valid only during the call.
func (v Value) Leaves(visit func(Path, Value)) {
	v.leaves(make(Path, 0, 8), visit)
}

func (v Value) leaves(path Path, visit func(Path, Value)) {
	if v.members == nil {
		visit(path, v)
		return
	}
	for i := range v.Items() {
		v.Items()[i].marked(v.Sensitive).leaves(append(path, Index(i)), visit)
	}
	for i := range v.Fields() {
		v.Fields()[i].Value.marked(v.Sensitive).leaves(append(path, Name(v.Fields()[i].Name)), visit)
	}
}

// Members yields the fields of a and b side by side, sorted by name. A side that
// lacks the field has what Get gives.
func Members(a, b Value) iter.Seq2[string, Pair] {
	return func(yield func(string, Pair) bool) {
		x, y := a.Fields(), b.Fields()
		for len(x) > 0 || len(y) > 0 {
			var name string
			var pair Pair
			switch {
			case len(y) == 0 || len(x) > 0 && x[0].Name < y[0].Name:
				name, pair, x = x[0].Name, Pair{Before: x[0].Value.marked(a.Sensitive), After: b.missing()}, x[1:]
			case len(x) == 0 || y[0].Name < x[0].Name:
				name, pair, y = y[0].Name, Pair{Before: a.missing(), After: y[0].Value.marked(b.Sensitive)}, y[1:]
			default:
				name, pair, x, y = x[0].Name, Pair{Before: x[0].Value.marked(a.Sensitive), After: y[0].Value.marked(b.Sensitive)}, x[1:], y[1:]
			}
			if !yield(name, pair) {
				return
			}
		}
	}
}

// Names returns the field names of a and b together, sorted.
func Names(a, b Value) []string {
	names := make([]string, 0, max(len(a.Fields()), len(b.Fields())))
	for name := range Members(a, b) {
		names = append(names, name)
	}
	return names
}

// Equal reports whether a and b are the same, marks aside. Null equals absent,
// and an unknown value equals nothing.
func Equal(a, b Value) bool {
	if a.IsNull() && b.IsNull() {
		return true
	}
	if a.Kind != b.Kind || a.Kind == Unknown {
		return false
	}
	switch a.Kind {
	case List:
		return slices.EqualFunc(a.Items(), b.Items(), Equal)
	case Object:
		return fieldsMatch(a, b, Equal)
	case Number:
		return sameNumber(a.Text, b.Text)
	default:
		return a.Text == b.Text
	}
}

// Alike is Equal, but blind to noise: all empty forms are one, and scalars are
// compared by their text, as Terraform converts between them.
func Alike(a, b Value) bool {
	switch {
	case a.IsEmpty() && b.IsEmpty():
		return true
	case a.IsScalar() && b.IsScalar() && a.Kind != b.Kind:
		return a.Text == b.Text
	case a.Kind == List && b.Kind == List:
		return slices.EqualFunc(a.Items(), b.Items(), Alike)
	case a.Kind == Object && b.Kind == Object:
		return fieldsMatch(a, b, Alike)
	default:
		return Equal(a, b)
	}
}

func fieldsMatch(a, b Value, same func(a, b Value) bool) bool {
	for _, field := range Members(a, b) {
		if !same(field.Before, field.After) {
			return false
		}
	}
	return true
}

// longestRespelledNumber bounds the work of comparing two spellings of a number.
const longestRespelledNumber = 200

func sameNumber(a, b string) bool {
	if a == b || len(a)+len(b) > longestRespelledNumber || !strings.ContainsAny(a+b, ".eE") {
		return a == b
	}
	const bits = 1024
	x, _, errX := big.ParseFloat(a, 10, bits, big.ToNearestEven)
	y, _, errY := big.ParseFloat(b, 10, bits, big.ToNearestEven)
	return errX == nil && errY == nil && x.Cmp(y) == 0
}

// Pair is an old and a new value, either of which may be absent.
type Pair struct {
	// Path holds the names that lead to the values.
	Path          Path
	Before, After Value
}
