package plan

import (
	"sync"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/aside"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// Index finds the resources of a plan. Each table is built when it is first
// needed, by any goroutine, and none decodes a value.
type Index struct {
	*Plan
	// All holds the resources in the order of the plan.
	All []*Resource
	// Active holds the few that can pass a change on: those that change or
	// drifted, and the data sources.
	Active   []*Resource
	Profiles *providers.Profiles

	byChange  ByChange[*Resource]
	byAddress map[address.Name]*Resource
	movedFrom map[address.Name]*Resource

	all, active blocks
	calls       func() map[address.Call][]address.Key
	createFirst func() map[address.Name][]*Resource
	references  aside.Memo[address.Name, []address.Name]
	predates    aside.Memo[string, bool]
}

// NewIndex indexes p.
func NewIndex(p *Plan) *Index {
	x := &Index{
		Plan: p, Profiles: &providers.Profiles{}, byAddress: make(map[address.Name]*Resource, len(p.Changes)),
		movedFrom: map[address.Name]*Resource{},
	}
	x.byChange = NewByChange[*Resource](x)
	for i, change := range p.Changes {
		if change.serial = 1 + i; change.Deposed != "" {
			continue
		}
		resource := x.add(change.Address, change.Instance)
		resource.Change = change
		x.byChange.Set(change, resource)
		if change.PreviousAddress != "" {
			x.movedFrom[change.PreviousAddress] = resource
		}
	}
	for _, drift := range p.Drift {
		x.add(drift.Address, drift.Instance).Drift = drift
	}
	for _, object := range p.State {
		if object.Deposed == "" {
			x.add(object.Address, object.Instance).State = object
		}
	}
	for _, object := range p.Previous {
		if object.Deposed == "" {
			x.add(object.Address, object.Instance).Previous = object
		}
	}
	for _, r := range x.All {
		if r.IsActive() {
			x.Active = append(x.Active, r)
		}
	}
	x.all, x.active, x.calls, x.createFirst = blocksOf(x.All), blocksOf(x.Active), sync.OnceValue(x.listCalls), sync.OnceValue(x.listCreateFirst)
	return x
}

func (x *Index) add(name address.Name, instance address.Instance) *Resource {
	resource := x.byAddress[name]
	if resource == nil {
		resource = &Resource{Address: name, Instance: instance, profiles: x.Profiles}
		x.byAddress[name] = resource
		x.All = append(x.All, resource)
	}
	return resource
}

// Find returns the resource at an address, or nil.
func (x *Index) Find(name address.Name) *Resource { return x.byAddress[name] }

// Of returns the resource of a change. A deposed object stands by itself.
func (x *Index) Of(change *Change) *Resource {
	if r := x.byChange.For(change); r != nil && r.Change == change {
		return r
	}
	return &Resource{Address: change.Address, Instance: change.Instance, Change: change, profiles: x.Profiles}
}

// MovedFrom returns the resource that had that address before, or nil.
func (x *Index) MovedFrom(name address.Name) *Resource { return x.movedFrom[name] }

// Instances returns the instances of a block in one module instance.
func (x *Index) Instances(module address.Module, block string) []*Resource {
	return x.all.in(module, block)
}

// InstancesOf returns the instances of a block in every instance of its module.
func (x *Index) InstancesOf(keyless address.Name) []*Resource { return x.all.of(keyless) }

// ActiveInstances is Instances for the active resources.
func (x *Index) ActiveInstances(module address.Module, block string) []*Resource {
	return x.active.in(module, block)
}

// blocks groups resources by the block that declares them.
type blocks struct {
	inModule func() map[blockKey][]*Resource
	keyless  func() map[address.Name][]*Resource
}

type blockKey struct {
	module address.Module
	block  string
}

func blocksOf(resources []*Resource) blocks {
	return blocks{
		groupBy(resources, func(r *Resource) blockKey { return blockKey{r.Module, r.Block} }),
		groupBy(resources, func(r *Resource) address.Name { return r.Keyless }),
	}
}

func (b blocks) in(module address.Module, block string) []*Resource {
	return b.inModule()[blockKey{module, block}]
}

func (b blocks) of(keyless address.Name) []*Resource { return b.keyless()[keyless] }

func groupBy[K comparable](resources []*Resource, key func(*Resource) K) func() map[K][]*Resource {
	return sync.OnceValue(func() map[K][]*Resource {
		groups := make(map[K][]*Resource, len(resources))
		for _, r := range resources {
			groups[key(r)] = append(groups[key(r)], r)
		}
		return groups
	})
}

// ModuleKeys returns the keys of those instances of a module call that hold
// any resource.
func (x *Index) ModuleKeys(parent address.Module, name string) []address.Key {
	return x.calls()[address.Call{Parent: parent, Name: name}]
}

func (x *Index) listCalls() map[address.Call][]address.Key {
	calls, modules, instances := map[address.Call][]address.Key{}, map[address.Module]bool{}, map[address.Call]bool{}
	for _, resource := range x.All {
		if modules[resource.Module] {
			continue
		}
		modules[resource.Module] = true
		for _, call := range resource.Module.Calls() {
			if block := (address.Call{Parent: call.Parent, Name: call.Name}); !instances[call] {
				instances[call], calls[block] = true, append(calls[block], call.Key)
			}
		}
	}
	return calls
}

// OfOutput lets a changed output be traced as a resource with one attribute, of its name.
func (x *Index) OfOutput(output *Output) *Resource {
	object := func(v *value.Lazy) value.Lazy {
		return value.Ready(value.OfObject(value.Field{Name: string(output.Name), Value: v.Value()}))
	}
	return x.Of(&Change{Address: "output", Instance: address.OfOutput(output.Name), Actions: output.Actions, Before: object(&output.Before), After: object(&output.After)})
}
