package terminal

import (
	"strings"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

const whereFolded = "in the HTML and JSON reports"

// diff writes the changed values of a resource, each with its routes.
func (p *printer) diff(indent string, effect *view.Effect) {
	diff := effect.Diff(view.ScreenLines)
	p.reasons(indent, effect, diff.Unplaced)
	if !effect.ShowsDiff() && !view.IsOutput(effect.Resource) && !p.whole {
		return
	}
	under := indent
	for _, row := range diff.Rows {
		inner := indent + strings.Repeat("  ", row.Indent())
		switch {
		case len(row.Folded) > 0:
			p.remark(inner, row.Note+" ("+whereFolded+")", view.Names(row.Folded))
		case p.whole || !isFiller(row):
			p.print(inner, diffLine(row))
		}
		if row.Forces != "" || row.Depth == 0 {
			under = inner + "  "
		}
		p.reasons(under, effect, row.Reasons)
	}
	if diff.EffectCount > 0 && p.whole {
		p.remark(indent, diff.EffectsLabel(), diff.EffectNames())
	}
}

// isFiller holds for an id that stays, and for the count of unchanged attributes.
func isFiller(row view.Row) bool {
	isCount := row.Name == "" && row.Cut == 0 && len(row.After) == 0
	return row.Depth == 0 && row.Op == report.OpKeep && (isCount || row.Name == "id")
}

func signStyle(sign string) style {
	switch sign {
	case "+":
		return green
	case "-":
		return red
	case "~":
		return yellow
	default:
		return plain
	}
}

// remark stands in a diff for lines that are not printed, and names their attributes.
func (p *printer) remark(indent, text string, names []string) {
	if len(names) > 0 {
		text += ": " + strings.Join(names, ", ")
	}
	p.wrap(indent, say(dim, "  # "), say(dim, text))
}

func diffLine(row view.Row) line {
	text := say(signStyle(row.Sign()), row.Sign()+" ")
	before, _ := view.Shorten(row.Before, view.ScreenWidth)
	after, _ := view.Shorten(row.After, view.ScreenWidth)
	value := change(before, after)
	if row.Opens != "" && len(value) > 0 {
		value = say(dim, " -> ").and(value)
	}
	value = say(dim, row.Shape()).and(value)
	if row.Name != "" {
		text = text.and(say(plain, row.Name), say(dim, " = "))
	}
	text = text.and(value)
	if row.Note != "" && text.width() > len("~ ") {
		text = text.and(say(plain, "  "))
	}
	if row.Note != "" {
		text = text.and(say(dim, "# "+row.Note))
	}
	if row.Forces != "" {
		text = text.and(padded(say(alarm, "# "+row.Marker())))
	}
	return text
}

func change(before, after report.Text) line {
	if len(before) == 0 || len(after) == 0 {
		return styled(plain, before).and(styled(plain, after))
	}
	return styled(red, before).and(say(dim, " -> "), styled(green, after))
}
