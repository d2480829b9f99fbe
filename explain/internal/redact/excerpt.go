package redact

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/report"
)

const (
	snippetLines = 12
	snippetWidth = 160
	// linesAbove and bytesBefore are the context that is kept ahead of the mark.
	linesAbove  = 4
	bytesBefore = 60
)

// render gives the lines around the mark, and the number of lines above them.
// A line that was only a comment stays as an empty line.
func (s source) render(mark align.Range, indent int) (report.Text, int) {
	lines := s.lines
	marked := sort.Search(len(lines), func(i int) bool { return lines[i].Start > mark.Start }) - 1
	first := max(0, min(marked-linesAbove, len(lines)-snippetLines))
	last := min(len(lines), first+snippetLines)
	var e excerpt
	for i, line := range lines[first:last] {
		if i > 0 && s.continues(line.Start, roleValue) {
			e.add("\n", report.SpanValue, false)
		} else if i > 0 {
			e.add("\n", report.SpanCode, false)
		}
		if line.Start > 0 {
			line.Start = skip(s.text[:min(line.End, line.Start+indent)], line.Start, isBlank)
		}
		e.line(s, line, mark)
	}
	if last < len(lines) {
		e.add("\n…", report.SpanCode, false)
	}
	return e.text, s.skipped[first]
}

// split keeps a secret on one line, so as not to tell how many it has.
func (s *source) split() {
	start, above := 0, 0
	for line := range strings.Lines(s.text) {
		end := start + len(strings.TrimRight(line, "\r\n"))
		if s.continues(start, roleSecret) {
			s.lines[len(s.lines)-1].End = end
		} else {
			s.lines, s.skipped = append(s.lines, align.Range{Start: start, End: end}), append(s.skipped, above)
		}
		start, above = start+len(line), above+1
	}
}

// continues reports whether the line break before start lies inside a run of that role.
func (s source) continues(start int, r role) bool {
	return start > 0 && s.roles[start-1] == r && s.roles[start] == r
}

type excerpt struct {
	text report.Text
	// last holds the text of the last span, which grows by a character at a time.
	last strings.Builder
}

func (e *excerpt) line(s source, line, mark align.Range) {
	at := line.Start
	if line.Len() > snippetWidth && mark.Start > at+bytesBefore && mark.Start < line.End {
		for at = mark.Start - bytesBefore; at < line.End && !utf8.RuneStart(s.text[at]); {
			at++
		}
		e.add("…", report.SpanCode, false)
	}
	// Hidden bytes take no room, or the cut would tell how many they are.
	for room := snippetWidth; at < line.End; {
		r, size := utf8.DecodeRuneInString(s.text[at:])
		if s.roles[at] < roleSecret {
			if room--; room < 0 {
				e.add("…", report.SpanCode, false)
				return
			}
		}
		e.character(r, s.roles[at], at >= mark.Start && at < mark.End)
		at += size
	}
}

func (e *excerpt) character(r rune, is role, marked bool) {
	if !unicode.IsPrint(r) && r != '\t' {
		r = utf8.RuneError
	}
	switch is {
	case roleCode:
		e.add(string(r), report.SpanCode, marked)
	case roleValue:
		e.add(string(r), report.SpanValue, marked)
	case roleSecret:
		if n := len(e.text) - 1; n < 0 || e.text[n].Kind != report.SpanHidden {
			e.add(Label, report.SpanHidden, marked)
		}
	case roleDropped:
	}
}

func (e *excerpt) add(text string, kind report.SpanKind, marked bool) {
	if n := len(e.text) - 1; n < 0 || e.text[n].Kind != kind || e.text[n].Mark != marked {
		e.last.Reset()
		e.text = append(e.text, report.Span{Kind: kind, Mark: marked})
	}
	e.last.WriteString(text)
	e.text[len(e.text)-1].Text = e.last.String()
}
