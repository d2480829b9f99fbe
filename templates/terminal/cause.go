package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

const (
	// briefCauses is how many causes that destroy the short answer tells, and how many others.
	briefCauses = 12
	// tagValues is how many different changes of tags are shown.
	tagValues = 5
)

func (p *printer) causes(causes []*view.Cause) {
	shown := causes
	if p.options.Brief {
		shown = view.Head(causes, briefCauses)
	}
	afterLine := false
	for _, cause := range shown {
		isLine := p.options.Brief && (cause.Slight() || cause.Plain() && cause.SaysItAll())
		switch {
		case isLine && afterLine:
			p.causeLine(cause, p.Sentence(cause))
		case isLine, cause.Slight():
			p.blank()
			p.causeLine(cause, p.Sentence(cause))
			p.slightDetail(cause)
		case p.options.Brief && cause.Plain():
			p.blank()
			p.causeLine(cause, cause.Summary())
			p.tree(cause)
		default:
			p.statement(cause)
			p.tree(cause)
			p.waysOut(cause)
		}
		afterLine = isLine
	}
	if rest := causes[len(shown):]; len(rest) > 0 {
		p.blank()
		p.print("", say(bold, "and "+view.Number(len(rest))+" more causes"), cost(rest[0].WorstCost()))
	}
}

// statement gives the facts of a cause, and counts what it does.
func (p *printer) statement(cause *view.Cause) {
	headline, rest := cause.Headline()
	if !cause.Traced() {
		p.heading(styled(bold, headline), "")
		return
	}
	p.heading(number(cause).and(styled(bold, headline), grade(cause.Confidence)), cause.Location)
	for _, fact := range rest {
		p.paragraph(margin, fact)
	}
	doubt := cause.DoubtWithFlags()
	if first := p.doubts[doubt.String()]; first != nil && len(doubt) > 0 {
		doubt = report.Text{{Text: "as for cause " + view.Number(first.Number) + "."}}
	} else {
		p.doubts[doubt.String()] = cause
	}
	p.wrap(margin, say(dim, view.DoubtLabel+": "), styled(dim, doubt))
	if !p.options.Brief {
		p.snippet(margin, cause.Snippet)
	}
	p.wrap(margin, nil, say(dim, strings.Join(append([]string{cause.Class()}, cause.Tally()...), " · ")).and(recurrence(cause.Recurrence)))
}

func number(cause *view.Cause) line { return say(bold, view.Number(cause.Number)+". ") }

func grade(confidence report.Confidence) line {
	return say(plain, " ("+view.Grade(confidence)+")")
}

func recurrence(r report.Recurrence) line {
	words, tone := strings.ToLower(view.Recurs(r)), dim
	if words == "" {
		return nil
	}
	if r == report.RecursEveryPlan {
		tone = notice
	}
	return say(dim, " · ").and(say(tone, words))
}

func (p *printer) causeLine(cause *view.Cause, sentence report.Text) {
	text := styled(plain, sentence).and(grade(cause.Confidence))
	if place := cause.Place(); place != "" {
		text = text.and(say(dim, " "+place))
	}
	p.wrap("", number(cause), text)
}

// slightDetail adds, in the long answer, what the one line of a cause leaves out.
func (p *printer) slightDetail(cause *view.Cause) {
	if p.options.Brief {
		return
	}
	if len(cause.Effects) > 1 || cause.Effects[0].ShowsDiff() {
		p.tree(cause)
	}
	if !cause.Plain() {
		p.waysOut(cause)
	}
}

// tags takes one line. The long answer adds the changes, and the resources.
func (p *printer) tags(plan *view.Plan) {
	if len(plan.Tags) == 0 {
		return
	}
	p.blank()
	p.wrap("", say(bold, view.HarmlessLabel+": "), styled(plain, plan.TagsLine()))
	if p.options.Brief {
		return
	}
	var addresses []string
	var changes []view.Value
	for _, cause := range plan.Tags {
		for _, effect := range cause.Effects {
			addresses = append(addresses, view.Address(effect.Resource))
			values, _ := p.Values(effect)
			for _, value := range values {
				if len(changes) < tagValues && !slices.ContainsFunc(changes, func(v view.Value) bool { return v.Path == value.Path }) {
					changes = append(changes, value)
				}
			}
		}
	}
	p.values(margin, changes, nil)
	slices.Sort(addresses)
	p.wrap(margin, nil, styled(dim, view.CodeList(slices.Compact(addresses))))
}

// snippet gives an expression of one line beside its place.
func (p *printer) snippet(indent string, snippet *report.Snippet) {
	if snippet == nil {
		return
	}
	excerpt := view.NewExcerpt(snippet)
	if len(excerpt.Lines) == 1 && excerpt.Remark == "" {
		p.print(indent, say(dim, excerpt.Place+" │ "), spans(plain, excerpt.Lines[0]))
		return
	}
	p.print(indent, say(dim, "     ┌ "+excerpt.Place), padded(say(dim, excerpt.Remark)))
	for i, code := range excerpt.Lines {
		p.print(indent, say(dim, fmt.Sprintf("%4d │ ", excerpt.First+i)), spans(plain, code))
	}
}
