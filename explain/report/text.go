package report

import "strings"

// Text is a sentence, a value or a piece of code, cut into spans so that a
// renderer never has to parse it. No span holds markup.
type Text []Span

// Span is a run of text of one kind.
type Span struct {
	Text string   `json:"text"`
	Kind SpanKind `json:"kind,omitempty"`
	// Mark highlights the part that differs, or that matters.
	Mark bool `json:"mark,omitzero"`
}

// SpanKind says what a span holds.
type SpanKind string

// The kinds of span. All but SpanProse are set as code, and may hold text from
// a plan.
const (
	// SpanProse is whyplan's own wording.
	SpanProse SpanKind = ""
	// SpanCode is an address, a name or syntax.
	SpanCode SpanKind = "code"
	// SpanValue is a value, or part of one. Hiding values removes these.
	SpanValue SpanKind = "value"
	// SpanInvisible stands in for a character of a value that could not be
	// seen otherwise, such as \r. Hiding values removes these too.
	SpanInvisible SpanKind = "invisible"
	// SpanHidden stands in for a secret or a hidden value.
	SpanHidden SpanKind = "hidden"
	// SpanUnknown stands in for a value that is known only after apply.
	SpanUnknown SpanKind = "unknown"
)

// String joins the spans.
func (t Text) String() string {
	if len(t) == 1 {
		return t[0].Text
	}
	size := 0
	for _, span := range t {
		size += len(span.Text)
	}
	var b strings.Builder
	b.Grow(size)
	for _, span := range t {
		b.WriteString(span.Text)
	}
	return b.String()
}
