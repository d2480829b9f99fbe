// Package schema holds what providers say of their own resource types: each
// argument's flags, its default, and whether changing it forces a replacement.
// cmd/whyplan-schema generates the data; docs/provider-facts.md gives its limits.
package schema

import (
	"sort"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// Resource is a resource type in one release of its provider.
type Resource struct {
	Type    string
	Release string
	// Arguments are sorted by path.
	Arguments []Argument
}

// Argument is an attribute or a block, at any depth.
type Argument struct {
	// Path has the names alone, with no index or key: "ebs_block_device.iops".
	Path string
	// Required is set for a block that must be there at least once. An attribute
	// that is Computed and not Optional cannot be set.
	Required, Optional, Computed bool
	Sensitive, WriteOnly         bool
	// Block is set for what is written `name { ... }`, and not `name = ...`.
	Block bool
	// Nested is set for a block, and for an attribute whose parts are arguments.
	Nested bool
	// AtMostOne is set for a list or a set of blocks that takes only one.
	AtMostOne bool
	Shape     Shape
	Default   Default
	// Forces is about adding or removing the argument, if it is Nested.
	Forces Forcing
}

// Shape is the form of an argument's value in a plan.
type Shape uint8

// The shapes. Scalar includes an attribute that takes any type.
const (
	Scalar Shape = iota
	List
	Set
	Map
	Object
)

// Forcing says whether a change to an argument forces a replacement.
type Forcing uint8

// The answers, which come from a few trial plans for each argument.
const (
	// ForcingNotDetermined means that no trial succeeded, or that none can be made.
	ForcingNotDetermined Forcing = iota
	// Updates means that every trial changed it in place. A provider may still
	// force for values that no trial had, so a plan's own marker outranks this.
	Updates
	// ForcesSometimes means that it depends on the values, as when a disk shrinks.
	ForcesSometimes
	// Forces means that every trial replaced the resource. Rarely, other values
	// change in place.
	Forces
)

// Default is what a plan gives an argument that the configuration leaves out.
type Default struct {
	// Determined is false when the trials failed, or when the value depends on
	// other arguments or on the provider's configuration.
	Determined bool
	// Value is Absent if the provider has no default, or an empty one. The service
	// may then still choose a value for an argument that is Computed.
	Value value.Value
}

// Is reports whether v is known to be the provider's default.
func (d Default) Is(v value.Value) bool {
	return d.Value.Kind != value.Absent && value.Alike(d.Value, v)
}

// Argument returns the argument at a path of a plan. For a part of an attribute,
// such as one tag, it returns the attribute, less what holds only for the whole.
// It finds nothing in the deepest blocks of a few very large types.
func (r *Resource) Argument(path value.Path) (Argument, bool) {
	var found Argument
	awaitsKey := false
	for i, step := range path {
		switch {
		case found.Path != "" && !found.Nested:
			return found.part(path[i:]), true
		case step.IsIndex || awaitsKey:
			awaitsKey = false
			continue
		case strings.Contains(step.Name, "."):
			return Argument{}, false
		}
		name := step.Name
		if found.Path != "" {
			name = found.Path + "." + name
		}
		var exists bool
		if found, exists = r.named(name); !exists {
			return Argument{}, false
		}
		awaitsKey = found.Shape == Map
	}
	return found, found.Path != ""
}

func (r *Resource) named(path string) (Argument, bool) {
	i, found := sort.Find(len(r.Arguments), func(i int) int { return strings.Compare(path, r.Arguments[i].Path) })
	if !found {
		return Argument{}, false
	}
	return r.Arguments[i], true
}

func (a Argument) part(rest value.Path) Argument {
	a.Default = Default{}
	// The trials changed all the fields of an object at once.
	if isField := len(rest) > 1 || a.Shape == Object || a.Shape == Scalar; isField && a.Forces != Updates {
		a.Forces = ForcingNotDetermined
	}
	return a
}
