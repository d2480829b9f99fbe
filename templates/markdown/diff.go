package markdown

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

// mostRows is how many lines of a diff show, beside those that force a replacement.
const mostRows = 40

func change(resource *report.Resource, deed view.Deed) string {
	return paragraph("**"+deed.Word+"** "+join(" · ", code(view.Address(resource)), cost(resource.Impact.Cost), sentences(view.Facts(resource)))) +
		diff(view.Arrange(resource.Diff, resource.Triggers))
}

func output(o report.Output) string {
	return paragraph("**"+view.ActionDeed(o.Action).Word+"** "+code(o.Name)) + diff(view.Arrange(o.Diff, nil))
}

func diff(d view.Diff) string {
	var lines []string
	cut := false
	for i, row := range d.Rows {
		if i < mostRows || row.Forcing {
			lines = append(lines, diffLines(row)...)
		} else if !cut {
			lines = append(lines, "  …")
		}
		cut = i >= mostRows && !row.Forcing
	}
	shown := leading(lines)
	if len(shown) < len(lines) || slices.Contains(shown, "  …") {
		shown = append(shown, "# lines are cut; the full report has them")
	}
	if d.EffectCount > 0 {
		shown = append(shown, "# "+d.EffectsLabel())
	}
	return fence("diff", shown)
}

// diffLines shows a changed value as two lines, which both forges colour.
func diffLines(row view.Row) []string {
	line := func(sign string, value report.Text, remark string) string {
		return sign + " " + strings.Repeat("  ", row.Indent()) +
			join("  # ", join(" = ", plain(row.Name), join(" ", row.Shape(), shortened(value).String())), remark)
	}
	remark := plain(row.Note)
	if row.Forces != "" {
		remark = join("; ", row.Marker(), remark)
	}
	switch {
	case row.Name == "" && row.Opens == "" && len(row.Before)+len(row.After) == 0 && remark != "":
		return []string{line(" ", nil, "# "+remark)}
	case row.Op == report.OpChange && row.Opens == "":
		return []string{line("-", row.Before, ""), line("+", row.After, remark)}
	case row.Op == report.OpChange:
		return []string{line(" ", row.After, remark)}
	case row.Op == report.OpRemove && row.Opens == "":
		return []string{line("-", row.Before, remark)}
	default:
		return []string{line(row.Sign(), row.After, remark)}
	}
}

func plain(text string) string {
	return shortened(report.Text{{Text: text, Kind: report.SpanCode}}).String()
}
