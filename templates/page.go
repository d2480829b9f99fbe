package templates

import (
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/whyplan/whyplan/docs"
	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

// How much of a plan starts out open or in sight.
const (
	openRoots    = 6
	listedRoots  = 20
	openDiffs    = 3
	shownAlarms  = 3
	shownRemarks = 1
	shownNotices = 5
	shownFixes   = 2
)

// builtChanges is the most changes in a report whose closed folds are all built
// when the page loads. A browser's own search sees only what is built.
const builtChanges = 100

// page is one rendering of a report.
type page struct {
	*view.Index
	report *report.Report
	// site is nil for a file.
	site   *Site
	manual []string
	// cited lists the pages of the manual that have been linked so far.
	cited []string
}

func newPage(draft report.Draft, site *Site) *page {
	return &page{Index: view.OfDraft(draft), report: draft.Report, site: site, manual: docs.Pages()}
}

func anchor(id string) templ.SafeURL { return templ.URL("#" + view.Visible(id)) }

// sectionID has a hyphen, which no id in a report has.
func sectionID(plan *view.Plan, name string) string { return name + "-" + view.Visible(plan.ID) }

// causeID gives a group, which has no id of its own, one from its first change.
func causeID(cause *view.Cause) string {
	if cause.Traced() || len(cause.Effects) == 0 {
		return view.Visible(cause.ID)
	}
	return "group-" + view.Visible(cause.Effects[0].ID)
}

func (p *page) opensDiffs(cause *view.Cause) bool {
	plan := p.Plan(cause.Plan)
	return plan.Counts.Replace+plan.Counts.Update <= openDiffs && cause != plan.Drift
}

// isOneLine holds for a card whose heading is a whole sentence.
func isOneLine(cause *view.Cause) bool { return cause.Slight() || cause.Plain() }

func (p *page) startsOpen(cause *view.Cause) bool {
	return !cause.Slight() && slices.Contains(view.Head(p.Plan(cause.Plan).Causes, openRoots), cause)
}

func rowClass(row view.Row) string {
	class := "row"
	switch row.Op {
	case report.OpAdd, report.OpRemove, report.OpChange:
		class += " " + string(row.Op)
	default:
	}
	if row.Indent() > 0 {
		class += " in" + strconv.Itoa(row.Indent())
	}
	if row.Forcing {
		class += " forces"
	}
	if row.Forces != "" {
		class += " marked"
	}
	return class
}

// jump is a link in the bar that stays in sight.
type jump struct {
	id, title string
	count     int
}

func (p *page) jumps() []jump {
	if len(p.Plans) != 1 {
		return []jump{{"all-plans", "Plans", len(p.Plans)}}
	}
	plan := p.Plans[0]
	jumps := []jump{
		{sectionID(plan, "errors"), "Errors", len(plan.Failures)},
		{sectionID(plan, "causes"), "Causes", plan.CauseCount()},
		{sectionID(plan, "renames"), "Renames", len(plan.Renames)},
		{causeID(plan.Drift), "Drift", len(plan.Drift.Effects)},
	}
	return slices.DeleteFunc(jumps, func(j jump) bool { return j.count == 0 })
}

func hasAdvice(advice report.Advice) bool {
	return len(advice.Problems)+len(advice.Fixes)+len(advice.Avoid) > 0
}

// tone sorts costs into the three looks that a label has.
func tone(cost report.Cost) string {
	switch cost {
	case report.CostDataLoss:
		return "grave"
	case report.CostIdentity, report.CostSecret, report.CostAccess:
		return "wary"
	default:
		return "calm"
	}
}

func gradeMeaning(confidence report.Confidence) string {
	switch confidence {
	case report.Proven:
		return "The input leaves no other reading"
	case report.Likely:
		return "The best of several readings"
	default:
		return "The input does not say"
	}
}
