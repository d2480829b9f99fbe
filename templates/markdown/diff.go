package markdown

import (
	"strings"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

const (
	// mostRows is how many rows of a diff show, beside those that say the most.
	mostRows = 40
	// containerRows is the room of one container, so that others get a turn.
	containerRows = 16
)

// change gives the diff of a resource and its routes.
func (d *document) change(effect *view.Effect) string {
	text := paragraph("**" + effect.Deed.Done + "** " + join(" · ", code(view.Address(effect.Resource)), cost(effect.Cost()), sentences(effect.Impact.Guards)))
	if effect.Home == effect {
		text += diff(effect.Diff(containerRows))
	}
	return text + d.routes(effect)
}

// diff shows the first rows, and with as much room again those that say the
// most. It counts the others and names their attributes.
func diff(d view.Diff) string {
	var lines []string
	var left []view.Row
	room, skipped := listBytes, false
	for i, row := range d.Rows {
		next := diffLines(row)
		size := len(strings.Join(next, "\n"))
		isAmongFirst := len(left) == 0 && i < mostRows && size <= room
		if !isAmongFirst && (!saysMost(row) || size > room+listBytes) {
			left, skipped = append(left, row), true
			continue
		}
		if skipped {
			lines = append(lines, "  …")
		}
		lines, room, skipped = append(lines, next...), room-size, false
	}
	if len(left) > 0 {
		lines = append(lines, "# "+foldRemark(view.Fold(left), listBytes))
	}
	if d.EffectCount > 0 {
		lines = append(lines, "# "+join(": ", d.EffectsLabel(), names(d.EffectNames(), lineBytes)))
	}
	return fence("diff", lines)
}

func saysMost(row view.Row) bool {
	return row.Forcing || row.Cut > 0 || row.Depth == 0 && row.Op == report.OpChange && row.Opens == ""
}

func foldRemark(fold view.Row, room int) string {
	return join(": ", plain(fold.Note)+" (in the full report)", names(view.Names(fold.Folded), room))
}

// names lists as many as fit in room bytes, and counts the rest.
func names(all []string, room int) string {
	var shown []string
	for i, name := range all {
		name = plain(name)
		room -= len(name) + len(", ")
		if room < 0 {
			return strings.Join(shown, ", ") + " and " + view.Number(len(all)-i) + " more"
		}
		shown = append(shown, name)
	}
	return strings.Join(shown, ", ")
}

// diffValue shows as many of the changes in a value as fit on a line, and counts the rest.
func diffValue(text report.Text) string {
	short, _ := view.Shorten(view.Whole(text), valueBytes)
	var out strings.Builder
	isFull, changesLeft := false, 0
	for run := range view.Runs(short) {
		isFull = isFull || run[0].Mark && out.Len() > 2*lineBytes
		if !isFull {
			out.WriteString(run.String())
		} else if run[0].Mark {
			changesLeft++
		}
	}
	if isFull {
		out.WriteString("… (" + view.Count(changesLeft, "more change", "more changes") + " in this value)")
	}
	return out.String()
}

// diffLines shows a changed value as two lines, which both forges colour.
func diffLines(row view.Row) []string {
	line := func(sign string, value report.Text, remark string) string {
		return sign + " " + strings.Repeat("  ", row.Indent()) +
			join("  # ", join(" = ", plain(row.Name), join(" ", row.Shape(), diffValue(value))), remark)
	}
	remark := plain(row.Note)
	if row.Forces != "" {
		remark = join("; ", row.Marker(), remark)
	}
	switch {
	case len(row.Folded) > 0:
		return []string{line(" ", nil, "") + "# " + foldRemark(row, lineBytes)}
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
