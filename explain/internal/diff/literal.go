package diff

import (
	"math"

	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

const (
	unknownLabel = "(known after apply)"
	// unlimited is a width that can still be multiplied by three.
	unlimited = math.MaxInt / 4
)

// A report shares these.
var (
	null    = report.Text{{Text: "null", Kind: report.SpanCode}}
	unknown = report.Text{{Text: unknownLabel, Kind: report.SpanUnknown}}
)

// Literal writes a value as HCL on one line, exact and uncut. It parses unless
// the value has a hidden or an unknown part.
func Literal(v redact.Value) report.Text {
	w := writer{exact: true}
	w.value(v.Tree(), unlimited)
	return w.done()
}

// whole writes all of a changed value on one line, with the marks of a string.
// It counts the characters that it cuts from runs longer than maxRun.
func whole(v value.Value, marks []align.Range) (text report.Text, cut int) {
	if v.Kind != value.String || len(marks) == 0 && len(v.Text) <= maxRun {
		return inline(v, unlimited), 0
	}
	var w writer
	w.expect(v.Text, marks)
	w.plain(`"`)
	w.marked(v.Text, marks)
	w.plain(`"`)
	return w.done(), w.cut
}

// inline writes a value on one line of about that width.
func inline(v value.Value, width int) report.Text {
	// That a value is missing or unknown is a fact about the plan, and stays
	// when values are hidden.
	switch {
	case v.IsNull():
		return null
	case v.Kind == value.Unknown:
		return unknown
	case v.IsScalar() && len(v.Text) <= width && isOrdinary(v.Text):
		if v.Kind == value.String {
			v.Text = `"` + v.Text + `"`
		}
		return report.Text{{Text: v.Text, Kind: report.SpanValue}}
	}
	var w writer
	var document value.Value
	isDocument := false
	if len(v.Text) > width {
		document, isDocument = v.Embedded()
	}
	if isDocument {
		w.plain("jsonencode(")
		w.value(document, width)
		w.plain(")")
	} else {
		w.value(v, width)
	}
	return w.done()
}

// fitsInline reports whether a value reads well on one line.
func fitsInline(v value.Value) bool {
	width := len(v.Text)
	for i := range v.Items() {
		if width += len(v.Items()[i].Text) + len(`"", `); width > shortWidth || len(v.Items()[i].Items())+len(v.Items()[i].Fields()) > 0 {
			return false
		}
	}
	return len(v.Fields()) == 0
}

// value stops once about limit bytes have been written in all.
func (w *writer) value(v value.Value, limit int) {
	switch v.Kind {
	case value.Absent, value.Null:
		w.plain("null")
	case value.Unknown:
		w.put(unknownLabel, report.SpanUnknown, false)
	case value.Withheld:
		w.put(redact.Label, report.SpanHidden, false)
	case value.String:
		w.quoted(v.Text, nil, max(limit-w.written(), shortWidth/4))
	case value.List:
		w.list(v, limit)
	case value.Object:
		w.object(v, limit)
	default:
		w.excerpt(v.Text, nil, limit)
	}
}

func (w *writer) list(v value.Value, limit int) {
	w.plain("[")
	for i := range v.Items() {
		if !w.next(i, limit) {
			v.Partial = false
			break
		}
		w.value(v.Items()[i], limit)
	}
	if v.Partial && !w.exact {
		w.next(len(v.Items()), 0)
	}
	w.plain("]")
}

func (w *writer) object(v value.Value, limit int) {
	if v.IsEmpty() {
		w.plain("{}")
		return
	}
	w.plain("{ ")
	shown := 0
	for _, field := range v.Fields() {
		if !w.exact && field.Value.IsEmpty() && len(v.Fields()) > 2 {
			v.Partial = true
			continue
		}
		if !w.next(shown, limit) {
			v.Partial = false
			break
		}
		w.key(field.Name)
		w.value(field.Value, limit)
		shown++
	}
	if v.Partial && !w.exact {
		w.next(shown, 0)
	}
	w.plain(" }")
}

// next starts a member, or writes an ellipsis and reports false.
func (w *writer) next(i, limit int) bool {
	if i > 0 {
		w.plain(", ")
	}
	if w.written()+shortWidth/8 >= limit {
		w.plain(ellipsis)
		return false
	}
	return true
}

func (w *writer) key(name string) {
	// A first key named for would start a for expression.
	switch {
	case w.exact && redact.HidesKey(name):
		w.put(value.Quote(name), report.SpanHidden, false)
	case isASCII(name) && value.IsIdentifier(name) && name != "for" && name != "null":
		w.plain(name)
	default:
		w.plain(value.Quote(name))
	}
	w.plain(" = ")
}
