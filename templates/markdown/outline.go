package markdown

import (
	"slices"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

// openRemarks is how many of the quietest warnings show before their fold.
const openRemarks = 2

// outline lists every section in reading order. None is rendered yet.
func (d *document) outline(notices []Notice) {
	for _, plan := range d.Plans {
		if caveats := plan.Caveats(); len(caveats) > 0 {
			d.top.add(topicCaveat, func() string { return d.caveats(plan, caveats) })
		}
	}
	for _, n := range notices {
		d.top.add(topicNotice, func() string { return notice(n) })
	}
	for _, warning := range d.Alarms {
		d.top.add(topicWarning, func() string { return d.warning(warning) })
	}
	if len(d.Plans) == 1 {
		d.outlinePlan(&d.top, d.Plans[0])
		return
	}
	// Plans that destroy nothing wait in one fold, below those that do.
	var quiet []*view.Plan
	for _, plan := range d.Plans {
		if plan.AllClear() != "" {
			quiet = append(quiet, plan)
		} else {
			d.outlinePlan(d.top.group(planHeading(plan), ""), plan)
		}
	}
	fold := d.top.fold(view.Count(len(quiet), "plan replaces and destroys", "plans replace and destroy") + " nothing")
	for _, plan := range quiet {
		d.outlinePlan(fold.group(planHeading(plan), ""), plan)
	}
}

func planHeading(plan *view.Plan) string {
	return paragraph("### "+code(plan.Title())) + paragraph(join(" · ", tallies(plan), provenance(plan)))
}

func (d *document) outlinePlan(s *section, plan *view.Plan) {
	if allClear := plan.AllClear(); allClear != "" {
		if len(plan.Others) == 0 { // said outright, for the reader of an earlier version of the comment
			allClear = "Nothing is replaced. " + allClear
		}
		s.add(topicAllClear, func() string { return paragraph(allClear) })
	}
	for _, f := range plan.Failures {
		s.add(topicFailure, func() string { return d.failure(f) })
	}
	for _, root := range plan.Roots {
		cause := s.add(topicCause, func() string { return d.cause(root) })
		cause.weight = slices.Index(report.Costs(), view.Worse(root.Cost, report.CostRoutine))
		cause.add(topicEvidence, func() string { return d.evidence(root) })
	}
	for _, r := range plan.Renames {
		s.add(topicRename, func() string { return rename(r) })
	}
	if len(plan.Destroys) > 0 {
		s.add(topicDestroys, func() string { return destroys(plan.Destroys) })
	}
	for _, remark := range plan.Remarks[:min(openRemarks, len(plan.Remarks))] {
		s.add(topicNote, func() string { return d.warning(remark) })
	}
	d.outlineFolds(s, plan)
}

func (d *document) outlineFolds(s *section, plan *view.Plan) {
	changes(s, topicDiff, "Diffs of what is replaced or destroyed", slices.Concat(plan.Replacements, plan.Destroys), view.PlannedDeed)
	changes(s, topicChange, "Other changes", plan.Others, view.PlannedDeed)
	changes(s, topicDrift, "Changed outside Terraform", plan.Drift, view.DriftDeed)
	outputs := s.fold(counted("Outputs", len(plan.Outputs)))
	for _, o := range plan.Outputs {
		outputs.add(topicOutput, func() string { return output(o) })
	}
	remarks := plan.Remarks[min(openRemarks, len(plan.Remarks)):]
	notes := s.fold(counted("Notes", len(remarks)+len(plan.Notes)))
	for _, remark := range remarks {
		notes.add(topicNote, func() string { return d.warning(remark) })
	}
	for _, note := range plan.Notes {
		notes.add(topicNote, func() string { return paragraph(inline(note)) })
	}
}

func changes(s *section, topic topic, title string, resources []*report.Resource, deed func(*report.Resource) view.Deed) {
	fold := s.fold(counted(title, len(resources)))
	for _, resource := range resources {
		fold.add(topic, func() string { return change(resource, deed(resource)) })
	}
}

func counted(title string, n int) string { return title + " (" + view.Number(n) + ")" }
