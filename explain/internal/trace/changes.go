package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// changes indexes the few resources of a plan that can pass a change on.
type changes struct {
	// moving holds the resources that change or drifted, and the data sources.
	moving []*plan.Resource
	// movingIn is keyed by module instance and block, and movingAt by address
	// without keys.
	movingIn map[[2]string][]*plan.Resource
	movingAt map[string][]*plan.Resource
	// pendingIn holds the first changes under each module call and instance.
	pendingIn map[string][]*plan.Resource
	// relevant holds address-without-keys.attribute, or just the address.
	relevant  map[string]bool
	requested map[string]bool

	// The rest is built when it is first needed.
	oldValues *oldValues
	// upstreamOf holds pending changes among what a block or a module depends on.
	upstreamOf map[string][]*plan.Resource
	// createFirst maps an address without keys to a dependent whose
	// create_before_destroy it inherits.
	createFirst map[string]string
}

const mostPending = 5

func listChanges(p *plan.Plan, index *plan.Index) changes {
	c := changes{
		movingIn: map[[2]string][]*plan.Resource{}, movingAt: map[string][]*plan.Resource{},
		pendingIn: map[string][]*plan.Resource{}, relevant: map[string]bool{}, requested: map[string]bool{},
	}
	for _, r := range index.All {
		if r.Data || r.Drift != nil || r.Action() != report.ActionNone {
			c.add(r)
		}
	}
	for _, attribute := range p.Relevant {
		c.relevant[address.WithoutKeys(attribute.Address)+attribute.Path[:min(1, len(attribute.Path))].Suffix()] = true
	}
	for _, requested := range p.Requested {
		c.requested[requested] = true
	}
	return c
}

func (c *changes) add(r *plan.Resource) {
	c.moving = append(c.moving, r)
	in, at := [2]string{r.Module, r.Block}, address.WithoutKeys(r.Address)
	c.movingIn[in], c.movingAt[at] = append(c.movingIn[in], r), append(c.movingAt[at], r)
	if !isPending(r) {
		return
	}
	modules := []string{""}
	for _, call := range address.Calls(r.Module) {
		block := address.Join(call.Parent, "module."+call.Name)
		modules = append(modules, block, block+call.Key)
	}
	for _, module := range slices.Compact(modules) {
		if len(c.pendingIn[module]) < mostPending {
			c.pendingIn[module] = append(c.pendingIn[module], r)
		}
	}
}

func isPending(r *plan.Resource) bool { return !r.Data && r.Action() != report.ActionNone }

func (c *changes) isRelevant(r *plan.Resource, path value.Path) bool {
	block := address.WithoutKeys(r.Address)
	return c.relevant[block] || c.relevant[block+path[:min(1, len(path))].Suffix()]
}

// widestSearch bounds the instances that one vague reference is tried against.
const widestSearch = 300

func firstOf[S ~[]T, T any](all S, most int) S { return all[:min(len(all), most)] }

// knowsDependencies reports whether an empty list of dependencies means none.
// Terraform 0.12 recorded only some.
func (t *tracer) knowsDependencies(r *plan.Resource) bool {
	return r.State != nil && (len(r.State.DependsOn) > 0 || t.plan.AllDrift && (r.Change == nil || !r.Change.Importing))
}

// dependencies lists the moving resources that the state says r depends on. A
// dependency has no keys, so where it shares modules with r it gets r's.
func (c *changes) dependencies(r *plan.Resource) []*plan.Resource {
	if r.State == nil {
		return nil
	}
	modules := map[string]string{address.WithoutKeys(r.Module): r.Module}
	for _, call := range address.Calls(r.Module) {
		modules[address.WithoutKeys(call.Parent)] = call.Parent
	}
	var found []*plan.Resource
	for _, dependency := range firstOf(r.State.DependsOn, widestSearch) {
		block, _ := address.Parse(address.WithoutKeys(dependency))
		candidates := c.movingAt[address.WithoutKeys(dependency)]
		if module, shared := modules[block.Module]; shared {
			candidates = c.movingIn[[2]string{module, block.Block}]
		}
		found = append(found, firstOf(candidates, widestSearch-len(found))...)
	}
	return found
}
