package markdown

import (
	"strings"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

const (
	mostFacts  = 6
	mostHops   = 12
	mostRoutes = 3
)

// losses is a list with no blank line in it, so that it fits a comment's first screen.
func (d *document) losses() string {
	var lines []string
	for _, node := range d.Losses() {
		if effect := node.Effect; effect != nil {
			lines = append(lines, "- "+join(" · ", d.within(effect.Plan)+effect.Deed.Done+" "+code(view.Address(effect.Resource)), effect.Blame()))
		} else {
			lines = append(lines, "- "+inline(node.Summary))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return "**" + view.LossesLabel + ":**\n" + rows(lines)
}

func (d *document) cause(cause *view.Cause) string {
	headline, rest := cause.Headline()
	tree := d.tree(cause.Tree(view.TreeRows))
	if !cause.Traced() {
		return paragraph("#### "+inline(headline)) + tree
	}
	if cause.Plain() {
		if cause.SaysItAll() {
			tree = ""
		}
		return causeLine(cause, cause.Summary()) + tree
	}
	return paragraph(join(" · ", "#### "+view.Number(cause.Number)+". "+inline(headline)+" ("+view.Grade(cause.Confidence)+")", code(cause.Location))) +
		paragraph(sentences(rest)) + doubt(cause) +
		paragraph(join(" · ", cause.Class(), strings.Join(cause.Tally(), " · "), strings.ToLower(view.Recurs(cause.Recurrence)))) +
		tree + fork(cause.Fork()) + advice(cause.Advice())
}

func causeLine(cause *view.Cause, sentence report.Text) string {
	return paragraph(join(" · ", "**"+view.Number(cause.Number)+".** "+inline(sentence)+" ("+view.Grade(cause.Confidence)+")", code(cause.Place())))
}

func doubt(cause *view.Cause) string {
	return paragraph(labelled(view.DoubtLabel, inline(cause.DoubtWithFlags())))
}

func sentences(texts []report.Text) string {
	var parts []string
	for _, text := range view.Head(texts, mostFacts) {
		parts = append(parts, inline(text))
	}
	return join(" ", parts...)
}

// tree draws nested rows. A fold shows only its label: its members are in the diffs.
func (d *document) tree(nodes []*view.Node) string {
	var lines []string
	var draw func(nodes []*view.Node, indent string)
	draw = func(nodes []*view.Node, indent string) {
		for _, node := range nodes {
			if node.Effect == nil {
				lines = append(lines, indent+"- "+join(" · ", inline(node.Summary), cost(node.Cost)))
				continue
			}
			lines = append(lines, indent+"- "+d.effect(node))
			draw(node.Children, indent+"  ")
		}
	}
	draw(nodes, "")
	return rows(lines)
}

func rows(lines []string) string {
	if fit := len(leading(lines)); fit < len(lines) {
		lines = append(lines[:fit], "- and more, too long to show here")
	}
	return paragraph(strings.Join(lines, "\n"))
}

func (d *document) effect(node *view.Node) string {
	effect := node.Effect
	values, more := d.Values(effect)
	var changes []string
	for _, value := range values {
		change := join(" ", code(value.Path), transition(value.Before, value.After))
		if value.Note != "" {
			change += " (" + words(value.Note) + ")"
		}
		changes = append(changes, change)
	}
	return join(" · ", effect.Deed.Done+" "+code(view.Address(effect.Resource)), cost(effect.Cost()),
		join("; ", append(changes, inline(more))...), inline(node.Remarks), sentences(node.Facts))
}

func transition(before, after report.Text) string {
	return join(" → ", inline(before), inline(after))
}

func cost(cost report.Cost) string {
	switch {
	case !view.Costly(cost):
		return ""
	case cost == report.CostUnknown:
		return cost.Title()
	default:
		return "**" + cost.Title() + "**"
	}
}

func snippet(s *report.Snippet) string {
	place := code(view.Place(s))
	if s.External {
		place += ", " + view.External
	}
	return paragraph(place) + block("hcl", s.Code)
}

// routes tells how the first arguments of a change were traced.
func (d *document) routes(effect *view.Effect) string {
	var out strings.Builder
	for _, reason := range view.Head(effect.Reasons, mostRoutes) {
		out.WriteString(list(d.Route(effect.Resource, reason, 1).Hops, mostHops, func(hop *report.Hop) string {
			row := code(hop.Subject)
			if hop.Snippet != nil {
				row += " at " + code(view.Place(hop.Snippet))
			}
			return join(": ", join(" ", row, transition(hop.Before, hop.After)), inline(hop.Evidence)) + " (" + view.Grade(hop.Confidence) + ")"
		}))
	}
	return out.String()
}
