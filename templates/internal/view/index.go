// Package view arranges a report for reading: what is drawn, in which order,
// and what is folded away. The renderers add only their own notation.
//
// The order is that of harm. The losses of data come first, by name. Then each
// Cause is told once, with an Effect for every change that follows from it.
package view

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"

	"github.com/whyplan/whyplan/explain/report"
)

// outputPrefix starts the address of an output.
const outputPrefix = "output."

// Index finds the parts of a report by id, and by plan.
type Index struct {
	// Resources holds the outputs too.
	Resources map[string]*report.Resource
	Roots     map[string]*Cause
	// Plans come worst first.
	Plans []*Plan
	// Alarms are the warnings that come before the causes.
	Alarms []report.Warning

	plans map[string]*Plan
	hops  map[string]*report.Hop
	// drawn holds, for each hop on a route so far, the resource that shows it.
	drawn map[string]*report.Resource
	fill  func(id string)
}

// Plan is a plan with its share of the report.
type Plan struct {
	*report.Plan
	Failures []report.Failure
	// Causes come worst first. Tags holds those that change nothing but tags.
	Causes, Tags []*Cause
	// Renames holds those that no cause tells of.
	Renames []report.Rename
	Remarks []report.Warning
	// Drift gathers what changed outside Terraform.
	Drift *Cause
	// Changes holds every planned change, and the outputs.
	Changes []*report.Resource

	// Elsewhere holds the causes that it shares with a worse plan, and that are told there.
	Elsewhere []*Cause

	title string
	fill  func(id string)
	// sharedHarm is the worst that the causes in Elsewhere do to it.
	sharedHarm harm
	// alone is set when the verdict is about this plan only.
	alone, alarmed bool
}

// New indexes a report for one rendering.
func New(r *report.Report) *Index { return OfDraft(report.Draft{Report: r}) }

// OfDraft is New for a draft. It fills in only the diffs that decide the order of
// the causes, and leaves the rest until it is drawn.
func OfDraft(draft report.Draft) *Index {
	r := draft.Report
	if draft.Fill == nil {
		draft.Fill = func(string) {}
	}
	x := &Index{
		fill:      draft.Fill,
		Resources: make(map[string]*report.Resource, len(r.Replacements)+len(r.Changes)),
		Roots:     make(map[string]*Cause, len(r.Roots)+len(r.OtherRoots)),
		plans:     map[string]*Plan{},
		hops:      make(map[string]*report.Hop, len(r.Hops)),
		drawn:     make(map[string]*report.Resource, len(r.Hops)),
	}
	titles := r.PlanTitles()
	for i := range r.Plans {
		plan := x.Plan(r.Plans[i].ID)
		plan.Plan, plan.title = &r.Plans[i], cmp.Or(titles[plan.ID], plan.title)
	}
	for i := range r.Hops {
		x.hops[r.Hops[i].ID] = &r.Hops[i]
	}
	x.addFindings(r)
	x.addChanges(r)
	for _, plan := range x.Plans {
		plan.alone = len(x.Plans) == 1
		x.arrange(plan)
	}
	slices.SortStableFunc(x.Plans, func(a, b *Plan) int { return cmp.Compare(a.harm(), b.harm()) })
	x.joinSharedEdits()
	x.number()
	return x
}

// Plan returns the plan with that id. A part that names no listed plan gets a
// plan of its own, so that nothing is dropped from sight.
func (x *Index) Plan(id string) *Plan {
	if x.plans[id] == nil {
		plan := &Plan{Plan: &report.Plan{ID: id}, title: "Plan " + id, fill: x.fill, sharedHarm: harmTags}
		plan.Drift = untraced(plan, "Changed outside Terraform")
		x.plans[id], x.Plans = plan, append(x.Plans, plan)
	}
	return x.plans[id]
}

func (x *Index) addFindings(r *report.Report) {
	for _, roots := range [][]report.Root{r.Roots, r.OtherRoots} {
		for i := range roots {
			plan := x.Plan(roots[i].Plan)
			cause := &Cause{Root: &roots[i], Location: roots[i].Location, plan: plan}
			if len(r.Plans) > 1 {
				cause.Location = cmp.Or(cause.RepositoryLocation, cause.Location)
			}
			x.Roots[cause.ID], plan.Causes = cause, append(plan.Causes, cause)
		}
	}
	for _, warning := range r.Warnings {
		if plan := x.Plan(warning.Plan); warning.Severity == report.SeverityNote {
			plan.Remarks = append(plan.Remarks, warning)
		} else {
			if len(plan.StaleInputs) > 0 && slices.ContainsFunc(x.Alarms, func(w report.Warning) bool { return reflect.DeepEqual(w.Advice, warning.Advice) }) {
				warning.Advice = report.Advice{} // Many plans are stale for one reason.
			}
			x.Alarms, plan.alarmed = append(x.Alarms, warning), true
		}
	}
	// What changes an output that a stale plan read may cost more than its own plan shows.
	for _, reader := range r.Plans {
		for _, input := range reader.StaleInputs {
			for _, plan := range x.Plans {
				plan.alarmed = plan.alarmed || plan.Stack == input.Stack
			}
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
	outputs := make([]report.Resource, len(r.Outputs))
	for i, output := range r.Outputs {
		outputs[i] = asResource(output)
		outputs[i].ID = "output-" + strconv.Itoa(i+1) // No id in a report has a hyphen.
	}
	for _, resources := range [][]report.Resource{r.Replacements, r.Changes, outputs} {
		for i := range resources {
			change, plan := &resources[i], x.Plan(resources[i].Plan)
			x.Resources[change.ID], plan.Changes = change, append(plan.Changes, change)
		}
	}
	for i := range r.Drift {
		change, drift := &r.Drift[i], x.Plan(r.Drift[i].Plan).Drift
		effect := &Effect{Resource: change, Cause: drift, Deed: driftDeed(change), plan: drift.plan, harm: harmUpdate}
		effect.Home = effect
		x.Resources[change.ID], drift.Effects = change, append(drift.Effects, effect)
	}
}

// asResource gives an output the form of a resource, as which it is drawn.
func asResource(output report.Output) report.Resource {
	return report.Resource{
		Plan: output.Plan, Address: outputPrefix + output.Name, Type: outputType, Action: output.Action, Why: output.Why, Diff: output.Diff,
	}
}

// outputType is no resource's type, since it is no identifier.
const outputType = "(output)"

// IsOutput reports whether the resource stands for an output.
func IsOutput(r *report.Resource) bool { return r.Type == outputType }

// Homes lists one effect for each change, in the order of the causes, and then the drift.
func (x *Index) Homes() (homes []*Effect) {
	for _, plan := range x.Plans {
		for _, cause := range slices.Concat(plan.Causes, plan.Tags, []*Cause{plan.Drift}) {
			for _, effect := range cause.Effects {
				if effect.Home == effect {
					homes = append(homes, effect)
				}
			}
		}
	}
	return homes
}

func (x *Index) number() {
	number := 0
	for _, plan := range x.Plans {
		for _, cause := range slices.Concat(plan.Causes, plan.Tags) {
			if cause.Traced() {
				number++
				cause.Number = number
			}
		}
	}
}
