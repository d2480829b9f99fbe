package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/report"
)

// The words of the overview.
const (
	StackLabel     = "Stack"
	ChangesLabel   = "Changes"
	LosesLabel     = "Loses"
	CausesLabel    = "Causes"
	UnchangedLabel = "No changes"
)

// mostStacks is how many stacks or resources a sentence names.
const mostStacks = 3

// commitLine sets all that the commit's author wrote as code.
func commitLine(commit *report.Commit) report.Text {
	text := report.Text{{Text: "Commit "}, code(commit.ID), {Text: " "}, code(`"`)}
	for _, span := range commit.Subject {
		span.Kind = cmp.Or(span.Kind, report.SpanCode)
		text = append(text, span)
	}
	text = append(text, code(`"`))
	if commit.Author != "" {
		text = append(text, report.Span{Text: " by "}, code(commit.Author))
	}
	if commit.Date != "" {
		text = append(text, report.Span{Text: ", " + commit.Date})
	}
	var joined report.Text
	for _, span := range text {
		if last := len(joined) - 1; last >= 0 && joined[last].Kind == span.Kind {
			joined[last].Text += span.Text
		} else {
			joined = append(joined, span)
		}
	}
	return append(joined, report.Span{Text: "."})
}

func code(text string) report.Span { return report.Span{Text: text, Kind: report.SpanCode} }

// joinSharedEdits tells an edit that reaches several plans once, under the worst of them.
func (x *Index) joinSharedEdits() {
	first := map[string]*Cause{}
	for _, plan := range x.Plans {
		isTold := func(cause *Cause) bool {
			switch lead := first[cause.SharedEdit]; {
			case cause.SharedEdit == "":
			case lead == nil:
				first[cause.SharedEdit] = cause
			case lead.plan != plan && lead.harm <= cause.harm:
				x.Roots[cause.ID], plan.Elsewhere = lead, append(plan.Elsewhere, lead)
				plan.sharedHarm = min(plan.sharedHarm, cause.harm)
				lead.absorb(cause)
				return true
			}
			return false
		}
		plan.Causes, plan.Tags = slices.DeleteFunc(plan.Causes, isTold), slices.DeleteFunc(plan.Tags, isTold)
	}
	for _, cause := range first {
		if len(cause.joined) > 0 {
			slices.SortStableFunc(cause.Effects, func(a, b *Effect) int { return cmp.Compare(a.harm, b.harm) })
		}
	}
}

func (c *Cause) absorb(other *Cause) {
	for _, effect := range other.Effects {
		effect.Cause = c
	}
	c.Effects, c.joined = append(c.Effects, other.Effects...), append(c.joined, other)
}

func (c *Cause) reach() report.Text {
	var titles []string
	for _, other := range c.joined {
		titles = append(titles, other.plan.title)
	}
	text := report.Text{{Text: "The values and the advice are those of "}, code(c.plan.title), {Text: ". The same edit reaches "}}
	return slices.Concat(text, someOf(slices.Compact(titles)), report.Text{{Text: "."}})
}

func someOf(names []string) report.Text {
	head := Head(names, mostStacks)
	text := CodeList(head)
	if rest := len(names) - len(head); rest > 0 {
		text = append(text, report.Span{Text: " and " + Number(rest) + " more"})
	}
	return text
}

// Stack names the effect's plan, under a cause that reaches several.
func (e *Effect) Stack() report.Text {
	if len(e.Cause.joined) == 0 {
		return nil
	}
	return report.Text{{Text: "in "}, code(e.plan.title)}
}

// Unchanged reports whether there is nothing to say of the plan but its name.
func (p *Plan) Unchanged() bool {
	findings := len(p.Changes) + len(p.Causes) + len(p.Renames) + p.Counts.Invoke + len(p.Drift.Effects) + len(p.Failures) + len(p.Remarks) + len(p.StaleInputs)
	return p.Quiet() && findings == 0 && !p.alarmed && (p.Stack != "" || len(p.Notes) == 0)
}

// HasSection is false for one plan of several that the overview tells in full, with the
// causes that it shares.
func (p *Plan) HasSection() bool {
	own := len(p.Causes) + len(p.Tags) + len(p.Renames) + len(p.Failures) + len(p.Remarks) + len(p.Drift.Effects) + len(p.Notes)
	return p.alone || !p.Unchanged() && (own > 0 || len(p.Elsewhere)+len(p.StaleInputs) == 0)
}

// Overview gives the plans that get a row, worst first, and the titles of the rest.
func (x *Index) Overview() (rows []*Plan, unchanged []string) {
	for _, plan := range x.Plans {
		if plan.Unchanged() {
			unchanged = append(unchanged, plan.title)
		} else {
			rows = append(rows, plan)
		}
	}
	return rows, unchanged
}

// Outline gives the plan's changes in a few words, after what casts doubt on them.
func (p *Plan) Outline() string {
	var parts []string
	switch {
	case p.Errored || len(p.Failures) > 0:
		parts = append(parts, "failed")
	case p.Incomplete:
		parts = append(parts, "incomplete")
	case len(p.StaleInputs) > 0:
		parts = append(parts, "stale")
	}
	for _, tally := range p.Tallies() {
		if tally.Word != "keep" {
			parts = append(parts, Number(tally.Count)+" "+tally.Label)
		}
	}
	if len(parts) == 0 && len(p.Changes) > 0 {
		return "outputs only"
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// Loses gives the worst cost among the plan's changes, and what has it. Both are
// empty where nothing is lost.
func (p *Plan) Loses() (worst report.Cost, what report.Text) {
	for _, change := range p.Changes {
		worst = Worse(worst, change.Impact.Cost)
	}
	if !Costly(worst) {
		return "", nil
	}
	lost := slices.DeleteFunc(slices.Clone(p.Changes), func(r *report.Resource) bool { return r.Impact.Cost != worst })
	if what = (report.Text{code(Address(lost[0]))}); len(lost) > 1 {
		what = append(what, report.Span{Text: " and " + Number(len(lost)-1) + " more"})
	}
	return worst, what
}

// FirstCauses lists the plan's worst causes, wherever they are told.
func (p *Plan) FirstCauses() []*Cause {
	causes := slices.DeleteFunc(slices.Concat(p.Elsewhere, p.Causes, p.Tags), func(c *Cause) bool { return !c.Traced() })
	slices.SortStableFunc(causes, func(a, b *Cause) int { return cmp.Or(cmp.Compare(a.harm, b.harm), a.Number-b.Number) })
	return slices.Compact(causes)
}

// CauseNumbers gives "1, 4", or "1, 2, 3, …".
func (p *Plan) CauseNumbers() string {
	var numbers []string
	for i, cause := range p.FirstCauses() {
		if i == mostCauses {
			numbers = append(numbers, "…")
			break
		}
		numbers = append(numbers, Number(cause.Number))
	}
	return strings.Join(numbers, ", ")
}
