// Package prose writes the sentences of a report.
package prose

import (
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/whyplan/whyplan/explain/report"
)

// Say builds a sentence. Backticks in format set a run as code, and each {}
// takes the next part. Parts are never parsed, so text from a plan cannot
// change the shape of a sentence.
func Say(format string, parts ...report.Text) report.Text {
	text := make(report.Text, 0, 2*len(parts)+1)
	kind := report.SpanProse
	for format != "" {
		at := strings.IndexAny(format, "`{")
		if at < 0 {
			return add(text, report.Span{Text: format, Kind: kind})
		}
		text = add(text, report.Span{Text: format[:at], Kind: kind})
		format = format[at:]
		switch {
		case strings.HasPrefix(format, "{}") && len(parts) > 0:
			for _, span := range parts[0] {
				text = add(text, span)
			}
			format, parts = format[2:], parts[1:]
		case format[0] == '{':
			text, format = add(text, report.Span{Text: "{", Kind: kind}), format[1:]
		case kind == report.SpanProse:
			kind, format = report.SpanCode, format[1:]
		default:
			kind, format = report.SpanProse, format[1:]
		}
	}
	return text
}

func add(text report.Text, span report.Span) report.Text {
	if span.Text == "" {
		return text
	}
	if n := len(text) - 1; n >= 0 && span.Kind == report.SpanProse && text[n].Kind == span.Kind {
		text[n].Text += span.Text
		return text
	}
	return append(text, span)
}

// Code sets an address or a name as code.
func Code(name string) report.Text {
	return report.Text{{Text: name, Kind: report.SpanCode}}
}

// Words is whyplan's own wording, never text from a plan.
func Words(words string) report.Text {
	return report.Text{{Text: words}}
}

// Count gives "1 resource" or "2 resources".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return humanize.Comma(int64(n)) + " " + many
}

// List joins items as "a, b and c", and counts those past the first most.
func List(items []report.Text, most int) report.Text {
	if extra := len(items) - most; extra > 0 {
		items = append(items[:most:most], Words(strconv.Itoa(extra)+" more"))
	}
	var text report.Text
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			text = add(text, report.Span{Text: " and "})
		default:
			text = add(text, report.Span{Text: ", "})
		}
		for _, span := range item {
			text = add(text, span)
		}
	}
	return text
}

// Names is List for addresses or names.
func Names(names []string, most int) report.Text {
	items := make([]report.Text, len(names))
	for i, name := range names {
		items[i] = Code(name)
	}
	return List(items, most)
}
