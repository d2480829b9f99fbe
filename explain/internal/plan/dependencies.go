package plan

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/report"
)

// MaxSearch bounds the instances that one reference is tried against when it
// does not say which it means.
const MaxSearch = 300

// Dependencies lists the blocks that a resource depends on, without keys and
// perhaps more than once. The state sees through locals and modules; the
// configuration has the references that were never applied.
func (x *Index) Dependencies(r *Resource) []address.Name {
	if r.State == nil || len(r.State.DependsOn) == 0 {
		return x.References(r)
	}
	return append(slices.Clip(r.State.DependsOn), x.References(r)...)
}

// References lists the resource blocks that a resource's own block names.
func (x *Index) References(r *Resource) []address.Name {
	return x.references.Get(r.Keyless, func() (blocks []address.Name) {
		block := x.Config.Resource(r.Instance)
		if block == nil {
			return nil
		}
		for _, expression := range slices.Concat(block.DependsOn, block.Body.Expressions()) {
			for _, steps := range expression.References {
				if reference := address.ReferenceOf(steps); reference.Target == address.Resource {
					blocks = append(blocks, r.Module.Keyless().Join(reference.Name))
				}
			}
		}
		return blocks
	})
}

// CreateFirstDependants lists the resources that depend on a block and are known
// to have create_before_destroy, which the block inherits from them.
func (x *Index) CreateFirstDependants(keyless address.Name) []*Resource {
	return x.createFirst()[keyless]
}

func (x *Index) listCreateFirst() map[address.Name][]*Resource {
	dependants := map[address.Name][]*Resource{}
	for _, r := range x.All {
		own, known := x.SetsCreateFirst(r)
		if !own && (known || r.Change == nil || r.Change.Order() != report.OrderCreateFirst) {
			continue
		}
		for _, dependency := range x.Dependencies(r) {
			dependants[dependency] = append(dependants[dependency], r)
		}
	}
	return dependants
}

// SetsCreateFirst reports whether a resource's own block has create_before_destroy,
// which only sources show.
func (x *Index) SetsCreateFirst(r *Resource) (sets, known bool) {
	block := x.Config.Resource(r.Instance)
	return block != nil && block.Lifecycle.CreateBeforeDestroy, block != nil && !block.Abridged && x.Config.Module(r.Module).FromSource
}

// ActiveDependencies lists the active resources that the state says r depends
// on. A dependency has no keys, so where it shares modules with r it gets r's.
func (x *Index) ActiveDependencies(r *Resource) (found []*Resource) {
	if r.State == nil {
		return nil
	}
	modules := map[address.Module]address.Module{r.Module.Keyless(): r.Module}
	for _, call := range r.Module.Calls() {
		modules[call.Parent.Keyless()] = call.Parent
	}
	for _, dependency := range limit.First(r.State.DependsOn, MaxSearch) {
		block, _ := address.Parse(dependency.Keyless())
		candidates := x.active.of(block.Keyless)
		if module, shared := modules[block.Module]; shared {
			candidates = x.active.in(module, block.Block)
		}
		found = append(found, limit.First(candidates, MaxSearch-len(found))...)
	}
	return found
}

// KnowsDependencies reports whether an empty list of dependencies means none.
// Terraform 0.12 recorded only some.
func (x *Index) KnowsDependencies(r *Resource) bool {
	return r.State != nil && (len(r.State.DependsOn) > 0 || x.AllDrift && !r.IsImported())
}
