package diff

import (
	"strings"

	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// longWord is the length past which a changed word is narrowed to the
// characters that differ.
const longWord = 40

// differences gives the runs of each string that the other lacks. It gives nil
// when the two are short and have too little in common for marks to help.
func differences(before, after string) (old, fresh []align.Range) {
	changed, subtle := 0, strings.EqualFold(before, after)
	for _, h := range align.Words(before, after) {
		x, y := h.Old.Of(before), h.New.Of(after)
		head, tail := align.CommonEnds(x, y)
		hasLookAlike := lookAlikes(x, y) != ""
		subtle = subtle || hasLookAlike
		if max(len(x), len(y)) > longWord || hasLookAlike || isSubtle(x[head:len(x)-tail], y[head:len(y)-tail]) {
			h.Old = redact.Around(before, align.Range{Start: h.Old.Start + head, End: h.Old.End - tail})
			h.New = redact.Around(after, align.Range{Start: h.New.Start + head, End: h.New.End - tail})
		}
		old, fresh = append(old, h.Old), append(fresh, h.New)
		changed += h.Old.Len() + h.New.Len()
	}
	if total := len(before) + len(after); changed*4 > total*3 && total < shortWidth && !subtle {
		return nil, nil
	}
	return old, fresh
}

// isSubtle reports whether a difference is easy to miss inside a word.
func isSubtle(a, b string) bool {
	return a == "" || b == "" || strings.EqualFold(a, b) || strings.ContainsFunc(a+b, value.IsInvisible) && len(a)+len(b) < 8
}

// window cuts off what lies so far past the first difference that a short form
// could never show it.
func window(text string, from int) string {
	const reach = 4096
	if len(text) <= from+reach {
		return text
	}
	return text[:redact.Around(text, align.Range{Start: from, End: from + reach}).End]
}

// contrast gives both sides on one short line each, with their differences marked.
func contrast(before, after value.Value, width int) (report.Text, report.Text) {
	if before.Kind != value.String || after.Kind != value.String {
		return inline(before, width), inline(after, width)
	}
	before.Text, after.Text = fromFirstEdit(before.Text, after.Text)
	head, _ := align.CommonEnds(before.Text, after.Text)
	near, nearAfter := window(before.Text, head), window(after.Text, head)
	old, fresh := differences(near, nearAfter)
	if last := len(old) - 1; last > 0 && len(near)+len(nearAfter) < len(before.Text)+len(after.Text) {
		old, fresh = old[:last], fresh[:last] // The two cuts need not fall at the same word.
	}
	// A short form has no note to point out a look-alike.
	spellsMarks := lookAlikes(near, nearAfter) != ""
	x, y := writer{spellsMarks: spellsMarks}, writer{spellsMarks: spellsMarks}
	x.quoted(before.Text, old, width)
	y.quoted(after.Text, fresh, width)
	return x.done(), y.done()
}
