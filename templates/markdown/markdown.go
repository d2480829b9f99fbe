// Package markdown renders a report as a comment for GitHub or GitLab.
//
// Text from a plan appears only inside code spans and fences, and never starts
// a line, so it cannot become markup, a mention, a link or a quick action.
package markdown

import (
	"io"
	"strings"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

// MaxBytes is the most that Write writes. It fits in a comment on GitHub.
const MaxBytes = 65_000

// Options adds what the report itself does not hold.
type Options struct {
	// Label tells this comment from those of other plans.
	Label string
	// Link is the address of the full report.
	Link string
	// Notices follow the verdict and the losses of data.
	Notices []Notice
	// Reserve is the part of MaxBytes that the caller needs, up to half.
	Reserve int
}

// Notice is a statement about the report, such as a gate's decision.
type Notice report.Notice

// Write renders the verdict, what loses data, and the causes with their fixes and
// folded diffs. To fit, it drops whole sections, least important first, and says so.
func Write(w io.Writer, r *report.Report, options Options) error {
	return WriteDraft(w, report.Draft{Report: r}, options)
}

// WriteDraft is Write for a draft, and asks for no part of the sections that it drops.
func WriteDraft(w io.Writer, draft report.Draft, options Options) error {
	r, d := draft.Report, &document{Index: view.OfDraft(draft)}
	d.outline(options.Notices)
	head := heading(r, options.Label) + d.losses()
	foot := d.footer(r, options.Link)
	room := MaxBytes - min(max(options.Reserve, 0), MaxBytes/2) - len(head) - len(foot) - droppedBytes

	var out strings.Builder
	out.WriteString(head)
	dropped := d.top.fit(room)
	d.top.writeTo(&out)
	out.WriteString(droppedNote(dropped, options.Link != ""))
	out.WriteString(foot)
	_, err := io.WriteString(w, out.String())
	return err
}

// document is a report cut into sections.
type document struct {
	*view.Index
	top section
}

func heading(r *report.Report, label string) string {
	if label != "" {
		label = code(label) + ": "
	}
	return paragraph("### " + label + words(r.Verdict))
}

func (d *document) footer(r *report.Report, address string) string {
	parts := []string{"Explained by whyplan", link("Full report", address)}
	if len(d.Plans) == 1 {
		parts = append(parts, d.Plans[0].Totals(), inline(d.Plans[0].ProvenanceText()))
	}
	if r.ValuesHidden {
		parts = append(parts, view.ValuesHidden)
	}
	return "<sub>" + join(" · ", parts...) + "</sub>\n"
}
