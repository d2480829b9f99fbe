// Package terminal renders a report as text for a terminal or a log.
package terminal

import (
	"io"
	"strings"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

const (
	defaultWidth = 100
	// narrowest is the least room that a paragraph gets, however deep it is.
	narrowest = 30
	// margin indents what belongs to a heading.
	margin = "   "
)

// Options says what the terminal can show.
type Options struct {
	// Color adds ANSI colours. They never carry meaning alone.
	Color bool
	// Width is the column at which prose wraps; zero means 100. Addresses,
	// values and code are never broken.
	Width int
	// Brief leaves out the routes, the diffs, and all fixes but the best.
	Brief bool
}

// Write renders a report in the order of harm: the verdict, what loses data,
// the warnings, and then each cause with all that it does.
func Write(w io.Writer, r *report.Report, options Options) error {
	return WriteDraft(w, report.Draft{Report: r}, options)
}

// WriteDraft is Write for a draft, and asks for each part when it gets there.
func WriteDraft(w io.Writer, draft report.Draft, options Options) error {
	r, p := draft.Report, newPrinter(w, view.OfDraft(draft), options)
	p.wrap("", nil, say(bold, r.Verdict))
	p.losses()
	p.caveats()
	each(p.Alarms, p.warning)
	p.overview()
	for _, plan := range p.Plans {
		if !plan.HasSection() {
			continue
		}
		if len(p.Plans) > 1 {
			p.blank()
			p.print("", say(bold, "══ "+plan.Title()+" ══"))
		}
		p.plan(plan)
	}
	if r.ValuesHidden {
		p.print("", say(dim, view.ValuesHidden))
	}
	if options.Brief && len(p.Resources) > 0 {
		p.wrap("", nil, say(dim, "Routes, diffs and all options: --verbose, or whyplan why ADDRESS"))
	}
	return p.out.Flush()
}

// Notice gives a notice as lines of plain text, each item on one.
func Notice(n report.Notice) string {
	var out strings.Builder
	out.WriteString(view.Visible(n.Title+": "+n.Summary.String()) + "\n")
	for _, item := range n.Items {
		out.WriteString("  " + view.Visible(item.String()) + "\n")
	}
	return out.String()
}

func (p *printer) caveats() {
	for _, plan := range p.Plans {
		for _, caveat := range plan.Caveats() {
			p.blank()
			p.wrap("", say(alarm, "! "), p.within(plan.ID).and(say(alarm, caveat.Title), say(plain, " "+caveat.Detail)))
		}
	}
}

// within names a plan where there are several.
func (p *printer) within(plan string) line {
	if len(p.Plans) == 1 {
		return nil
	}
	return say(bold, p.Plan(plan).Title()+": ")
}

func (p *printer) plan(plan *view.Plan) {
	p.wrap("", nil, say(plain, plan.AllClear()))
	each(plan.Failures, p.failure)
	each(plan.Remarks, p.warning)
	destroying, lesser := plan.Split()
	p.causes(destroying)
	each(plan.Renames, p.rename)
	p.causes(lesser)
	p.tags(plan)
	p.drift(plan.Drift)
	p.blank()
	for _, note := range plan.Notes {
		p.wrap("", say(dim, "Note: "), styled(dim, note))
	}
	totals := plan.Totals()
	if count := len(plan.Drift.Effects); count > 0 && p.options.Brief {
		totals = strings.TrimPrefix(totals+", "+view.Number(count)+" changed outside Terraform", ", ")
	}
	p.wrap("", nil, say(plain, totals))
	if !p.options.Brief {
		p.wrap("", nil, say(dim, plan.Provenance()))
	}
}

func each[T any](items []T, write func(T)) {
	for _, item := range items {
		write(item)
	}
}

// heading writes a title, with a place at the right edge if that fits.
func (p *printer) heading(title line, place string) {
	p.blank()
	if place == "" {
		p.print("", title)
		return
	}
	right := say(dim, place)
	gap := max(2, p.options.Width-title.width()-right.width())
	p.print("", title, say(plain, strings.Repeat(" ", gap)), right)
}
