package savedplan

import (
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// numberPlaces stands in for a schema, by where the states have numbers in
// objects of the same type. It decodes a type's objects when first asked.
type numberPlaces struct {
	objects map[string][]*plan.Object
	places  map[string]*place
}

// place is an attribute or a key. All elements of a list share the list's.
type place struct {
	number  bool
	members map[string]*place
}

func newNumberPlaces(states ...[]*plan.Object) numberPlaces {
	n := numberPlaces{objects: map[string][]*plan.Object{}, places: map[string]*place{}}
	for _, state := range states {
		for _, object := range state {
			n.objects[object.Type] = append(n.objects[object.Type], object)
		}
	}
	return n
}

func (n numberPlaces) has(resourceType string, names [][]byte) bool {
	at := n.places[resourceType]
	if at == nil {
		at = &place{}
		for _, object := range n.objects[resourceType] {
			at.learn(decode(object.Values))
		}
		n.places[resourceType] = at
	}
	for _, name := range names {
		if at = at.members[string(name)]; at == nil {
			return false
		}
	}
	return at.number
}

func (p *place) learn(v value.Value) {
	p.number = p.number || v.Kind == value.Number
	for _, element := range v.Items() {
		p.learn(element)
	}
	for _, member := range v.Fields() {
		if p.members == nil {
			p.members = map[string]*place{}
		}
		if p.members[member.Name] == nil {
			p.members[member.Name] = &place{}
		}
		p.members[member.Name].learn(member.Value)
	}
}

// decode works on a copy, so that the plan does not keep the decoded value.
func decode(lazy value.Lazy) value.Value { return lazy.Value() }
