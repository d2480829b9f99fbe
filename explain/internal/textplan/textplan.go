// Package textplan reads what plan prints for people, from Terraform 0.11 to
// today and from OpenTofu. It expects pastes: any line may be missing or
// damaged, and other text may stand between the lines.
package textplan

import (
	"context"
	"fmt"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/plan"
)

// Read returns the plans in text, which must be free of colour codes and line
// prefixes. It returns none for text that holds no trace of a plan, and a
// *plan.Refusal for a trace that is too faint to explain.
func Read(ctx context.Context, text string, limits plan.Limits) ([]*plan.Plan, error) {
	r := &reader{lines: cursor{text: text}, allowance: newAllowance(limits), draft: newDraft()}
	r.oldGrammar = strings.Contains(text, "(forces new resource)") || strings.Contains(text, "=> <computed>")
	for count := 0; r.allowance.refusal == nil; count++ {
		raw, ok := r.lines.next()
		if !ok {
			break
		}
		if count%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		r.take(raw)
	}
	r.endPlan()
	if r.allowance.refusal != nil {
		return nil, r.allowance.refusal
	}
	return r.plans()
}

type reader struct {
	lines     cursor
	allowance *allowance
	// oldGrammar is set when the text has words that only 0.11 prints.
	oldGrammar bool

	done  []*draft
	draft *draft
	// open is the resource whose lines are being read, or the outputs.
	open *resource
	// box holds the lines so far of a framed error or warning.
	box []string
	// started is set once a line of any kind has gone by.
	started bool
}

func (r *reader) take(raw string) {
	l := lex(raw)
	switch {
	case l.text == "" && !l.fence:
		if r.open != nil && r.open.outputs && len(r.open.body.stack) == 1 {
			r.endResource()
		}
		return
	case hasAnyPrefix(l.text, `{"@level"`, `"@message":`):
		// The log of plan -json quotes the same sentences, and has its own reader.
	case r.takeDiagnostic(l), r.takeHeader(l), r.takeOpening(l), r.takeOldLine(l), r.takeBodyLine(l), r.takeFrameLine(l):
	default:
		r.takeQuotedLine(l)
	}
	if l.fence {
		r.endResource()
	}
	r.started = r.started || l.text != ""
}

// cursor hands out lines without their "\n". A "\r" stays, as it may be content.
type cursor struct {
	text string
	at   int
}

func (c *cursor) next() (string, bool) {
	if c.at >= len(c.text) {
		return "", false
	}
	raw, _, _ := strings.Cut(c.text[c.at:], "\n")
	c.at += len(raw) + 1
	return raw, true
}

func (c *cursor) peek() string {
	ahead := *c
	raw, _ := ahead.next()
	return raw
}

// allowance bounds memory, which follows the number of values and not the
// number of bytes: a value takes a hundred times the room of the line "1,".
type allowance struct {
	depth        int
	values, left int64
	refusal      *plan.Refusal
}

const (
	bytesPerValue = 128
	spareValues   = 50_000
	// What a resource and a plan cost, in values.
	resourceCost = 4
	planCost     = 8
)

func newAllowance(limits plan.Limits) *allowance {
	values := limits.Bytes/bytesPerValue + spareValues
	return &allowance{depth: limits.Depth, values: values, left: values}
}

func (a *allowance) spend(values int) bool {
	if a.left -= int64(values); a.left < 0 && a.refusal == nil {
		a.refusal = &plan.Refusal{
			Code:    plan.TooLarge,
			Problem: fmt.Sprintf("This text holds more than %d values, which is more than the size limit allows for.", a.values),
			Remedy:  "Raise the size limit, or make a JSON plan, which needs less memory:", Command: plan.ShowJSON,
		}
	}
	return a.refusal == nil
}

func (a *allowance) reach(depth int) bool {
	if depth > a.depth && a.refusal == nil {
		a.refusal = &plan.Refusal{
			Code:    plan.TooLarge,
			Problem: fmt.Sprintf("This plan is nested more than %d levels deep.", a.depth),
			Remedy:  "If it is a real plan, raise the limit with --max-depth.",
		}
	}
	return a.refusal == nil
}
