// Package view arranges a report for reading: what is drawn, in which order,
// and what is folded away. The renderers add only their own notation.
package view

import "github.com/whyplan/whyplan/explain/report"

// Index finds the parts of a report by id, and by plan.
type Index struct {
	Resources map[string]*report.Resource
	Roots     map[string]Root
	Plans     []*Plan
	// Alarms are the warnings that come before everything else.
	Alarms []report.Warning

	plans map[string]*Plan
	hops  map[string]*report.Hop
	// drawn holds, for each hop on a route so far, the resource that shows it.
	drawn map[string]*report.Resource
}

// Root is a root cause with its number, which counts through the report.
type Root struct {
	*report.Root
	Number int
}

// Plan is a plan with its share of the report.
type Plan struct {
	*report.Plan
	Failures     []report.Failure
	Renames      []report.Rename
	Roots        []Root
	Remarks      []report.Warning
	Replacements []*report.Resource
	Destroys     []*report.Resource
	Others       []*report.Resource
	Drift        []*report.Resource
	Outputs      []report.Output
}

// New indexes a report for one rendering.
func New(r *report.Report) *Index {
	x := &Index{
		Resources: make(map[string]*report.Resource, len(r.Replacements)+len(r.Changes)),
		Roots:     make(map[string]Root, len(r.Roots)),
		plans:     map[string]*Plan{},
		hops:      make(map[string]*report.Hop, len(r.Hops)),
		drawn:     make(map[string]*report.Resource, len(r.Hops)),
	}
	for i := range r.Plans {
		x.Plan(r.Plans[i].ID).Plan = &r.Plans[i]
	}
	for i := range r.Hops {
		x.hops[r.Hops[i].ID] = &r.Hops[i]
	}
	x.addFindings(r)
	x.addChanges(r)
	return x
}

// Plan returns the plan with that id. A part that names no listed plan gets a
// plan of its own, so that nothing is dropped from sight.
func (x *Index) Plan(id string) *Plan {
	if x.plans[id] == nil {
		x.plans[id] = &Plan{Plan: &report.Plan{ID: id}}
		x.Plans = append(x.Plans, x.plans[id])
	}
	return x.plans[id]
}

func (x *Index) addFindings(r *report.Report) {
	for i := range r.Roots {
		root, plan := Root{&r.Roots[i], i + 1}, x.Plan(r.Roots[i].Plan)
		x.Roots[root.ID], plan.Roots = root, append(plan.Roots, root)
	}
	for _, warning := range r.Warnings {
		if plan := x.Plan(warning.Plan); warning.Severity == report.SeverityNote {
			plan.Remarks = append(plan.Remarks, warning)
		} else {
			x.Alarms = append(x.Alarms, warning)
		}
	}
	for _, failure := range r.Failures {
		plan := x.Plan(failure.Plan)
		plan.Failures = append(plan.Failures, failure)
	}
	for _, rename := range r.Renames {
		plan := x.Plan(rename.Plan)
		plan.Renames = append(plan.Renames, rename)
	}
}

func (x *Index) addChanges(r *report.Report) {
	add := func(list *[]*report.Resource, resource *report.Resource) {
		x.Resources[resource.ID], *list = resource, append(*list, resource)
	}
	for i := range r.Replacements {
		add(&x.Plan(r.Replacements[i].Plan).Replacements, &r.Replacements[i])
	}
	for i := range r.Changes {
		if change := &r.Changes[i]; change.Action == report.ActionDelete {
			add(&x.Plan(change.Plan).Destroys, change)
		} else {
			add(&x.Plan(change.Plan).Others, change)
		}
	}
	for i := range r.Drift {
		add(&x.Plan(r.Drift[i].Plan).Drift, &r.Drift[i])
	}
	for _, output := range r.Outputs {
		plan := x.Plan(output.Plan)
		plan.Outputs = append(plan.Outputs, output)
	}
}
