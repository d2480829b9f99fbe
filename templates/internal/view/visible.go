package view

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whyplan/whyplan/explain/report"
)

// longestSpan is the number of bytes of one span that a line shows.
const longestSpan = 2000

// unseen reports whether a character draws nothing, or acts on the text or the
// terminal around it.
func unseen(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Other_Default_Ignorable_Code_Point)
}

func hasUnseen(s string) bool {
	for _, r := range s {
		if (r < ' ' || r > '~') && unseen(r) {
			return true
		}
	}
	return false
}

func unseenInBlock(r rune) bool { return r != '\n' && r != '\t' && unseen(r) }

// escape writes a character as a string in HCL would.
func escape(r rune) string {
	switch {
	case r == '\n':
		return `\n`
	case r == '\r':
		return `\r`
	case r == '\t':
		return `\t`
	case r > 0xffff:
		return fmt.Sprintf(`\U%08x`, r)
	default:
		return fmt.Sprintf(`\u%04x`, r)
	}
}

// Visible makes a string safe to show on one line, by spelling out control and
// direction characters.
func Visible(s string) string {
	if !hasUnseen(s) {
		return s
	}
	return reveal(nil, report.Span{Text: s}, unseen).String()
}

// Inline is Visible for text. It also leaves out the middle of very long spans.
func Inline(text report.Text) report.Text {
	if !slices.ContainsFunc(text, func(s report.Span) bool { return s.Text == "" || len(s.Text) > longestSpan || hasUnseen(s.Text) }) {
		return slices.Clip(text)
	}
	shown := make(report.Text, 0, len(text))
	for i := range text {
		ends, _ := withoutMiddle(text[i:i+1], longestSpan, countCharacters)
		for _, span := range ends {
			shown = reveal(shown, span, unseen)
		}
	}
	return shown
}

// Whole is Visible for text that is never shortened.
func Whole(text report.Text) report.Text {
	shown := make(report.Text, 0, len(text))
	for _, span := range text {
		shown = reveal(shown, span, unseen)
	}
	return shown
}

// Lines is Visible for text that keeps its line breaks and tabs, and is never cut.
func Lines(text report.Text) []report.Text {
	lines := []report.Text{nil}
	for _, span := range text {
		for i, part := range strings.Split(span.Text, "\n") {
			if i > 0 {
				lines = append(lines, nil)
			}
			span.Text = part
			lines[len(lines)-1] = reveal(lines[len(lines)-1], span, unseenInBlock)
		}
	}
	if last := len(lines) - 1; len(lines[last]) == 0 {
		return lines[:last]
	}
	return lines
}

func reveal(text report.Text, span report.Span, hides func(rune) bool) report.Text {
	for span.Text != "" {
		at := strings.IndexFunc(span.Text, hides)
		if at < 0 {
			return append(text, span)
		}
		if at > 0 {
			text = append(text, report.Span{Text: span.Text[:at], Kind: span.Kind, Mark: span.Mark})
		}
		r, size := utf8.DecodeRuneInString(span.Text[at:])
		text = append(text, report.Span{Text: escape(r), Kind: report.SpanInvisible, Mark: span.Mark})
		span.Text = span.Text[at+size:]
	}
	return text
}

// Copyable reports whether code can be used as it is shown.
func Copyable(code report.Text) bool {
	for _, span := range code {
		if span.Kind == report.SpanHidden {
			return false
		}
	}
	return true
}
