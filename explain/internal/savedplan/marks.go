package savedplan

import (
	"bytes"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// completeMarks gives each object of the previous state the marks that the JSON
// has for the same instance. Only those include what the provider calls
// sensitive, and without them a data source's old secret would show.
func completeMarks(p *plan.Plan) {
	masks := map[string][][]byte{}
	collect := func(address string, lazy value.Lazy) {
		if bytes.Contains(lazy.SensitiveMask, []byte("true")) {
			masks[address] = append(masks[address], lazy.SensitiveMask)
		}
	}
	for _, object := range p.State {
		collect(string(object.Address), object.Values)
	}
	for _, change := range slices.Concat(p.Changes, p.Drift) {
		collect(string(change.Address), change.Before)
		collect(string(change.Address), change.After)
	}
	for _, object := range p.Previous {
		if len(masks[string(object.Address)]) == 0 {
			continue
		}
		var trees []value.Value
		for _, encoded := range append(slices.Clip(masks[string(object.Address)]), object.Values.SensitiveMask) {
			trees = append(trees, decode(value.Lazy{JSON: encoded}))
		}
		paths := markedPaths(decode(value.Lazy{JSON: object.Values.JSON}), union(trees), nil)
		object.Values = value.Lazy{JSON: object.Values.JSON, SensitiveMask: maskOf(paths, len(object.Values.JSON))}
	}
}

// markedPaths finds the parts of v that a union of masks covers.
func markedPaths(v, marks value.Value, at value.Path) (paths []value.Path) {
	switch {
	case marks.Text == "true":
		return []value.Path{at}
	case marks.IsEmpty():
		return nil
	}
	for i, element := range v.Items() {
		paths = append(paths, markedPaths(element, marks.Index(0), at.With(value.Index(i)))...)
	}
	for _, member := range v.Fields() {
		paths = append(paths, markedPaths(member.Value, marks.Get(member.Name), at.With(value.Name(member.Name)))...)
	}
	return paths
}

// union folds masks into one. They are of different values, so a mark in one
// element of a list counts for all of them.
func union(masks []value.Value) value.Value {
	var elements []value.Value
	members := map[string][]value.Value{}
	for _, m := range masks {
		if m.Text == "true" {
			return m
		}
		elements = append(elements, m.Items()...)
		for _, member := range m.Fields() {
			members[member.Name] = append(members[member.Name], member.Value)
		}
	}
	if len(elements) > 0 {
		return value.OfList(union(elements))
	}
	fields := make([]value.Field, 0, len(members))
	for name, inner := range members {
		fields = append(fields, value.Field{Name: name, Value: union(inner)})
	}
	return value.OfObject(fields...)
}
