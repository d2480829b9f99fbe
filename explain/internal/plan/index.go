package plan

import (
	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Resource is all that a plan knows of the current object of one instance. Any
// of its parts may be nil.
type Resource struct {
	Address string
	address.Instance
	Change, Drift   *Change
	State, Previous *Object
}

// Action is the planned action, or none.
func (r *Resource) Action() report.Action {
	if r.Change == nil {
		return report.ActionNone
	}
	return r.Change.Action()
}

// Planned returns the value that references to the instance will get.
func (r *Resource) Planned() value.Value {
	switch {
	case r.Change != nil:
		return r.Change.After.Value()
	case r.State != nil:
		return r.State.Values.Value()
	case r.Drift != nil:
		return r.Drift.After.Value()
	default:
		return value.Value{}
	}
}

// Refreshed returns the value that the plan starts from. For a data source
// that is the previous run's answer, which only a saved plan has.
func (r *Resource) Refreshed() value.Value {
	switch {
	case r.Data && r.Previous != nil:
		return r.Previous.Values.Value()
	case r.Data:
		return value.Value{}
	case r.Change != nil:
		return r.Change.Before.Value()
	default:
		return r.Planned()
	}
}

// Applied returns the value that the last apply left.
func (r *Resource) Applied() value.Value {
	if r.Drift != nil && !r.Data {
		return r.Drift.Before.Value()
	}
	return r.Refreshed()
}

// Index finds the resources of a plan.
type Index struct {
	// All holds the resources in the order of the plan.
	All []*Resource

	byAddress map[string]*Resource
	byBlock   map[blockKey][]*Resource
	movedFrom map[string]*Resource
	calls     map[address.Call][]string
}

type blockKey struct{ module, block string }

// NewIndex indexes p without decoding any value.
func NewIndex(p *Plan) *Index {
	x := &Index{byAddress: make(map[string]*Resource, len(p.Changes)), movedFrom: map[string]*Resource{}}
	for _, change := range p.Changes {
		if change.Deposed != "" {
			continue
		}
		resource := x.add(change.Address, change.Instance)
		if resource.Change = change; change.PreviousAddress != "" {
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
	return x
}

func (x *Index) add(full string, instance address.Instance) *Resource {
	resource := x.byAddress[full]
	if resource == nil {
		resource = &Resource{Address: full, Instance: instance}
		x.byAddress[full] = resource
		x.All = append(x.All, resource)
	}
	return resource
}

// Find returns the resource at an address, or nil.
func (x *Index) Find(full string) *Resource { return x.byAddress[full] }

// MovedFrom returns the resource that had that address before, or nil.
func (x *Index) MovedFrom(full string) *Resource { return x.movedFrom[full] }

// Instances returns the instances of a block in one module instance.
func (x *Index) Instances(module, block string) []*Resource {
	if x.byBlock == nil {
		x.byBlock = make(map[blockKey][]*Resource, len(x.All))
		for _, resource := range x.All {
			key := blockKey{resource.Module, resource.Block}
			x.byBlock[key] = append(x.byBlock[key], resource)
		}
	}
	return x.byBlock[blockKey{module, block}]
}

// ModuleKeys returns the keys of those instances of a module call that hold
// any resource.
func (x *Index) ModuleKeys(parent, name string) []string {
	if x.calls == nil {
		x.calls = map[address.Call][]string{}
		modules, instances := map[string]bool{}, map[address.Call]bool{}
		for _, resource := range x.All {
			if modules[resource.Module] {
				continue
			}
			modules[resource.Module] = true
			for _, call := range address.Calls(resource.Module) {
				if block := (address.Call{Parent: call.Parent, Name: call.Name}); !instances[call] {
					instances[call], x.calls[block] = true, append(x.calls[block], call.Key)
				}
			}
		}
	}
	return x.calls[address.Call{Parent: parent, Name: name}]
}
