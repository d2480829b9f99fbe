// Package prose writes the sentences of a report.
package prose

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/dustin/go-humanize"

	"github.com/whyplan/whyplan/explain/report"
)

// Text is a sentence whose names are still raw. Only package redact turns it
// into a report.Text. A finished one is never written to, so it may be shared.
type Text []Span

// Span is a run of a Text.
type Span report.Span

// Say builds a sentence. Backticks in format set a run as code, and each {}
// takes the next part. Parts are never parsed, so text from a plan cannot
// change the shape of a sentence.
func Say(format string, parts ...Text) Text {
	text := make(Text, 0, usualSpans)
	kind := report.SpanProse
	for format != "" {
		run, _, _ := strings.Cut(format, "{")
		run, _, _ = strings.Cut(run, "`")
		text, format = text.with(Span{Text: run, Kind: kind}), format[len(run):]
		switch {
		case format == "":
		case strings.HasPrefix(format, "{}") && len(parts) > 0:
			text, format, parts = text.with(parts[0]...), format[2:], parts[1:]
		case format[0] == '{':
			text, format = text.with(Span{Text: "{", Kind: kind}), format[1:]
		case kind == report.SpanProse:
			kind, format = report.SpanCode, format[1:]
		default:
			kind, format = report.SpanProse, format[1:]
		}
	}
	return append(make(Text, 0, len(text)), text...)
}

// usualSpans is the room on the stack in which a sentence is put together.
const usualSpans = 12

func (t Text) with(spans ...Span) Text {
	for _, span := range spans {
		switch last := len(t) - 1; {
		case span.Text == "":
		case last >= 0 && span.Kind == report.SpanProse && t[last].Kind == span.Kind:
			t[last].Text += span.Text
		default:
			t = append(t, span)
		}
	}
	return t
}

// String joins the spans, raw as they are.
func (t Text) String() (joined string) {
	for _, span := range t {
		joined += span.Text
	}
	return joined
}

// Code sets an address or a name as code.
func Code[S ~string](name S) Text { return Text{{Text: string(name), Kind: report.SpanCode}} }

// Words is whyplan's own wording, never text from a plan.
func Words(words string) Text { return Text{{Text: words}} }

// Quote puts a value or code that is redacted already into a sentence.
func Quote(redacted report.Text) Text {
	// Go converts a pointer to a span, but not a slice of them without a copy.
	return unsafe.Slice((*Span)(unsafe.SliceData(redacted)), len(redacted))
}

// Sentences joins those that are not empty.
func Sentences(all ...Text) (joined Text) {
	for _, sentence := range all {
		if len(joined) > 0 && len(sentence) > 0 {
			joined = joined.with(Span{Text: " "})
		}
		joined = joined.with(sentence...)
	}
	return joined
}

// More counts what a capped list leaves out. It is nil when that is nothing.
func More(count int, format string) Text {
	if count <= 0 {
		return nil
	}
	return Say(format, Words(humanize.Comma(int64(count))))
}

// Count gives "1 resource" or "2 resources".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return humanize.Comma(int64(n)) + " " + many
}

// List joins items as "a, b and c", and counts those past the limit.
func List(items []Text, limit int) (text Text) {
	if len(items) > limit {
		items = append(slices.Clip(items[:limit]), More(len(items)-limit, "{} more"))
	}
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			text = text.with(Span{Text: " and "})
		default:
			text = text.with(Span{Text: ", "})
		}
		text = text.with(item...)
	}
	return text
}

// Names is List for addresses or names.
func Names[S ~string](names []S, limit int) Text {
	items := make([]Text, len(names))
	for i, name := range names[:min(len(names), limit)] {
		items[i] = Code(name)
	}
	return List(items, limit)
}
