package diff

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

const (
	// lineWidth and shortWidth are the room, in bytes, for a value that is only
	// context in a diff, and for one in a sentence.
	lineWidth  = 400
	shortWidth = 76
	// maxRun bounds, in a changed value, each marked run and each run between two.
	maxRun   = 32 << 10
	ellipsis = "…"
)

// writer joins runs of one kind into spans.
type writer struct {
	// bare is set for a line of text, whose quotes and tabs need no escape.
	bare bool
	// exact is set for HCL that is to be copied.
	exact bool
	// spellsMarks is set where marked characters beyond ASCII are written as escapes.
	spellsMarks bool

	text report.Text
	// all holds the text of every span, and the last starts at open.
	all  strings.Builder
	last report.Span
	open int
	// cut counts the characters that an ellipsis stands for.
	cut int
}

func (w *writer) put(text string, kind report.SpanKind, mark bool) {
	if text == "" {
		return
	}
	if kind != w.last.Kind || mark != w.last.Mark {
		w.flush()
		w.last = report.Span{Kind: kind, Mark: mark}
	}
	w.all.WriteString(text)
}

func (w *writer) written() int { return w.all.Len() }

func (w *writer) plain(text string) { w.put(text, report.SpanValue, false) }

func (w *writer) flush() {
	if w.written() > w.open {
		w.last.Text, w.open = w.all.String()[w.open:], w.written()
		w.text = append(w.text, w.last)
	}
}

func (w *writer) done() report.Text {
	w.flush()
	return w.text
}

// expect makes room for a quoted string, so that most are allocated once.
func (w *writer) expect(s string, marks []align.Range) {
	if len(s) <= shortWidth {
		w.all.Grow(len(s) + len(`""`))
		w.text = slices.Grow(w.text, 2*len(marks)+1)
	}
}

func (w *writer) quoted(s string, marks []align.Range, width int) {
	w.expect(s, marks)
	w.plain(`"`)
	w.excerpt(s, marks, width)
	w.plain(`"`)
}

// marked writes a string with every one of its marks.
func (w *writer) marked(s string, marks []align.Range) {
	done := 0
	for _, mark := range marks {
		mark.Start = max(mark.Start, done)
		mark.End = max(mark.End, mark.Start)
		w.shortened(s[done:mark.Start], maxRun/2, maxRun/2, false)
		w.shortened(mark.Of(s), maxRun/2, maxRun/2, true)
		done = mark.End
	}
	w.shortened(s[done:], maxRun/2, maxRun/2, false)
}

// excerpt writes a string in about that width, and shortens what lies between
// the marks first. An ellipsis that stands for further marks is itself marked.
func (w *writer) excerpt(s string, marks []align.Range, width int) {
	if len(marks) == 0 {
		w.shortened(s, width*3/4, width/4, false)
		return
	}
	context, longestMark := len(s), len(s)
	if len(s) > width {
		context, longestMark = width/4, width/2
	}
	done, limit := 0, w.written()+width
	for i, mark := range marks {
		mark.Start = max(mark.Start, done)
		mark.End = max(mark.End, mark.Start)
		switch {
		case i == 0:
			w.shortened(s[:mark.Start], 0, context, false)
		case len(s) > width && w.written()+context > limit:
			end := redact.Around(s, align.Range{End: min(done+context/2, mark.Start)}).End
			w.run(s[done:end], false)
			w.put(ellipsis, report.SpanValue, true)
			return
		default:
			w.shortened(s[done:mark.Start], context/2+1, context/2+1, false)
		}
		w.shortened(mark.Of(s), longestMark, 0, true)
		done = mark.End
	}
	w.shortened(s[done:], context, 0, false)
}

func (w *writer) shortened(s string, head, tail int, mark bool) {
	if len(s) <= head+tail+len(ellipsis) {
		w.run(s, mark)
		return
	}
	cut := redact.Around(s, align.Range{Start: head, End: len(s) - tail})
	w.cut += characters(cut.Of(s))
	w.run(s[:cut.Start], mark)
	w.put(ellipsis, report.SpanValue, mark)
	w.run(s[cut.End:], mark)
}

// characters leaves out the hidden parts, whose length is not known.
func characters(s string) (count int) {
	for part, hidden := range redact.Parts(s) {
		if !hidden {
			count += utf8.RuneCountInString(part)
		}
	}
	return count
}

func (w *writer) run(s string, mark bool) {
	for part, hidden := range redact.Parts(s) {
		switch {
		case hidden:
			w.put(redact.Label, report.SpanHidden, mark)
		case w.exact:
			w.plain(unquoted(part))
		default:
			w.visible(part, mark)
		}
	}
}

func unquoted(s string) string {
	if isOrdinary(s) && !strings.Contains(s, "{") {
		return s
	}
	quoted := value.Quote(s)
	return quoted[1 : len(quoted)-1]
}

// visible writes text so that every character can be seen.
func (w *writer) visible(s string, mark bool) {
	if isOrdinary(s) && (!mark || strings.TrimSpace(s) != "") {
		w.put(s, report.SpanValue, mark)
		return
	}
	lead, trail := 0, len(s)
	if mark {
		lead, trail = len(s)-len(strings.TrimLeft(s, " \t")), len(strings.TrimRight(s, " \t\r\n"))
	}
	done := 0
	for i, r := range s {
		var stand string
		kind := report.SpanInvisible
		switch atEdge := i < lead || i >= trail; {
		case r == ' ' && atEdge && (lead == len(s) || trail == 0 || i >= trail && strings.ContainsAny(s[trail:], "\r\n")):
			stand = "·"
		case r == '\t' && w.bare && !atEdge:
			continue
		case (r == '"' || r == '\\') && !w.bare:
			stand, kind = `\`+string(r), report.SpanValue
		case r == utf8.RuneError:
			stand = string(r)
		case value.IsInvisible(r):
			stand = escaped(r)
		case mark && w.spellsMarks && r >= utf8.RuneSelf:
			stand = strings.Trim(strconv.QuoteRuneToASCII(r), "'")
		default:
			continue
		}
		w.put(s[done:i], report.SpanValue, mark)
		w.put(stand, kind, mark)
		_, size := utf8.DecodeRuneInString(s[i:])
		done = i + size
	}
	w.put(s[done:], report.SpanValue, mark)
}

func escaped(r rune) string { return unquoted(string(r)) }

// printable makes a key safe to show on one line.
func printable(name string) string {
	if !isOrdinary(name) && (strings.ContainsFunc(name, value.IsInvisible) || !utf8.ValidString(name)) || strings.TrimSpace(name) != name {
		return value.Quote(name)
	}
	return name
}

// isOrdinary accepts text that can be shown as it is, as most can.
func isOrdinary(s string) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return false
		}
	}
	return true
}
