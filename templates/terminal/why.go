package terminal

import (
	"io"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

// WriteWhy renders some changes of a report in full: their diffs with every
// route to its end, and then their causes. Part is a copy of the report that
// holds only those changes. The causes keep the numbers that Write gives them.
func WriteWhy(w io.Writer, r, part *report.Report, options Options) error {
	p := newPrinter(w, view.New(r), options)
	p.whole = !options.Brief
	var causes []*view.Cause
	told := map[*view.Cause]bool{nil: true}
	// A remark may give the number of a cause, so it comes from the whole report.
	remarks := map[string]report.Text{}
	for _, effect := range p.Homes() {
		if !view.IsOutput(effect.Resource) {
			remarks[effect.ID] = effect.Remarks()
		}
	}
	for i, effect := range view.New(part).Homes() {
		if i > 0 {
			p.blank()
		}
		p.subject(effect, remarks[effect.ID])
		for _, reason := range slices.Concat(effect.Triggers, effect.Why) {
			if cause := p.Roots[reason.Root]; !told[cause] {
				told[cause], causes = true, append(causes, cause)
			}
		}
	}
	p.caveats()
	for _, warning := range part.Warnings {
		p.warning(warning)
	}
	slices.SortFunc(causes, func(a, b *view.Cause) int { return a.Number - b.Number })
	for _, cause := range causes {
		p.statement(cause)
		p.waysOut(cause)
	}
	for _, rename := range part.Renames {
		p.rename(rename)
	}
	return p.out.Flush()
}

func (p *printer) subject(effect *view.Effect, remarks report.Text) {
	if effect.Deed.Word == view.Drift {
		remarks = report.Text{{Text: "outside Terraform"}}
	}
	within := p.within(effect.Plan)
	if strings.Contains(remarks.String(), p.Plan(effect.Plan).Title()) { // They name the stack under a shared edit.
		within = nil
	}
	p.print("", within, title(effect), padded(styled(dim, remarks)))
	for _, fact := range view.Facts(effect.Resource) {
		p.paragraph(margin, fact)
	}
	if p.whole {
		p.diff(margin, effect)
	} else {
		values, more := p.Values(effect)
		p.values(margin, values, more)
	}
	if len(effect.Triggers)+len(effect.Why) == 0 && effect.Action != report.ActionNone && effect.Deed.Word != view.Drift {
		p.wrap(margin, nil, say(plain, "No cause was traced for this change."))
	}
}
