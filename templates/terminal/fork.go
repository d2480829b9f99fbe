package terminal

import (
	"github.com/whyplan/whyplan/templates/internal/view"
)

// waysOut gives the advice of a cause, or its question with the advice for each answer.
func (p *printer) waysOut(cause *view.Cause) {
	if fork := cause.Fork(); fork != nil {
		p.blank()
		p.wrap(margin, nil, styled(bold, fork.Question))
		for _, answer := range fork.Answers {
			reading := say(bold, answer.Label+": ").and(styled(plain, answer.Summary), say(dim, " ("+view.Reading(answer)+")"))
			p.wrap(margin, say(dim, "- "), reading)
			p.adviceAt(margin+"  ", answer.Advice)
		}
	}
	p.advice(cause.Advice())
}
