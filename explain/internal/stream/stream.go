// Package stream reads the log that plan -json prints: one JSON message after
// another, with actions, reasons and errors but no attributes.
package stream

import (
	"bytes"
	"context"
	"errors"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/totals"
	"github.com/whyplan/whyplan/explain/report"
)

// Holds reports whether text has a message of such a log.
func Holds(text []byte) bool { return nextMessage(text) >= 0 }

// Read returns a plan for each run in the log, and skips any other text. A log
// that stops before it says anything about the plan gives a *plan.Refusal.
func Read(ctx context.Context, text []byte, limits plan.Limits) ([]*plan.Plan, error) {
	var runs []*run
	decoder := new(jsontext.Decoder)
	most := limits.Bytes/bytesPerEntry + spareEntries
	room := most - int64(bytes.Count(text, []byte(`"@level"`)))
	for at := nextMessage(text); at >= 0; at = nextMessage(text) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m, length := decode(decoder, text[at:])
		text = text[at+length:]
		if len(runs) == 0 || m.Type == "version" && runs[len(runs)-1].told() {
			runs = append(runs, &run{plan: &plan.Plan{NoAttributes: true, Evidence: []report.Evidence{report.EvidenceStream}}})
		}
		if room -= int64(len(m.Outputs)); room < 0 {
			return nil, &plan.Refusal{
				Code: plan.TooLarge, Remedy: "Give fewer plans at once, or raise the size limit.",
				Problem: "This log has more than " + strconv.FormatInt(most, 10) + " messages, which is more than the size limit allows for.",
			}
		}
		runs[len(runs)-1].take(&m)
	}
	return finish(runs)
}

// No real message is as short as bytesPerEntry, so only a log made to use up
// memory has more entries than the size limit allows for.
const (
	bytesPerEntry = 256
	spareEntries  = 10_000
)

// nextMessage finds an object that begins with "@level", or a line that is an
// object and has it anywhere, as after a log collector has sorted the keys.
func nextMessage(text []byte) int {
	for at := 0; ; at++ {
		from := at
		next := bytes.Index(text[at:], []byte(`"@level"`))
		if next < 0 {
			return -1
		}
		at += next
		if before := bytes.TrimRight(text[:at], " \t\r\n"); bytes.HasSuffix(before, []byte("{")) {
			return len(before) - 1
		}
		start := from + bytes.LastIndexByte(text[from:at], '\n') + 1
		if (start == 0 || start > from) && text[start] == '{' {
			return start
		}
	}
}

// decode gives an empty message for one that is damaged. The totals then show
// whether it mattered.
func decode(decoder *jsontext.Decoder, text []byte) (m message, length int) {
	if next := nextMessage(text[1:]); next >= 0 {
		text = text[:1+next]
	}
	decoder.Reset(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var syntax *jsontext.SyntacticError
	if err := json.UnmarshalDecode(decoder, &m); errors.As(err, &syntax) {
		return message{}, len(text)
	}
	return m, len(text)
}

// run is the log of one command.
type run struct {
	plan     *plan.Plan
	stated   *totals.Totals
	applying bool
}

func (r *run) told() bool {
	return r.stated != nil || len(r.plan.Changes)+len(r.plan.Drift)+len(r.plan.Diagnostics) > 0
}

func finish(runs []*run) ([]*plan.Plan, error) {
	var plans []*plan.Plan
	for _, r := range runs {
		if !r.told() {
			continue
		}
		if r.stated != nil || !r.plan.Errored {
			totals.Check(r.plan, r.stated)
		}
		r.plan.Notes = append(r.plan.Notes, prose.Say("This is the log of `plan -json`, which has no attributes: it says what is replaced, "+
			"but not which value forces it. For that, save the plan with `-out=tfplan` and give the output of `show -json tfplan`."))
		plans = append(plans, r.plan)
	}
	if len(plans) == 0 {
		return nil, &plan.Refusal{
			Code: "json-stream", Problem: "This is a log from the -json option that holds no planned changes, totals or errors.",
			Remedy: "Save the plan and show it as JSON:", Command: plan.ShowJSON,
		}
	}
	return plans, nil
}
