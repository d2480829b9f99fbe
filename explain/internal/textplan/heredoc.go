package textplan

import (
	"strings"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// heredoc reads a string of several lines. Its content is not escaped and can
// look like anything, so only columns tell signs and the end from content.
func (b *body) heredoc(s slot) {
	start := min(b.lines.at, len(b.lines.text))
	opening := strings.TrimSuffix(b.lines.text[:start], "\n")
	content, last, closed := b.heredocLines(s.column)
	layout := heredocLayout{margin: s.column, crlf: strings.HasSuffix(opening, "\r")}
	rest := ""
	if closed {
		layout.margin, rest = last.column, last.text[len("EOT"):]
	}
	layout.signed = (s.sign == changed || s.sign == "" && s.forces) && !containsAny(rest, "->") && s.old.Kind == value.Absent
	m := member{slot: s}
	if b.allowance.spend(strings.Count(content, "\n") / 2) {
		m.before, m.after = layout.sides(content)
	}
	m.before.Partial, m.after.Partial, b.elided = !closed, !closed, b.elided || !closed
	b.end(m, rest)
}

// heredocLines moves past the content and its EOT. Where that is missing it
// stops at the next thing that is too far left to be content.
func (b *body) heredocLines(column int) (content string, last line, closed bool) {
	start := min(b.lines.at, len(b.lines.text))
	for {
		end := min(b.lines.at, len(b.lines.text))
		raw, ok := b.lines.next()
		l := lex(raw)
		outside := l.column <= column+1 || column < intactColumn-2
		switch {
		case ok && outside && l.sign == "" && (l.text == "EOT" || hasAnyPrefix(l.text, "EOT,", "EOT ->", "EOT #")):
			return b.lines.text[start:end], l, true
		case !ok || outside && endsHeredoc(l, column):
			b.lines.at = end
			return b.lines.text[start:end], line{}, false
		}
	}
}

func endsHeredoc(l line, column int) bool {
	if _, isHeader := parseHeader(l.text); isHeader || strings.HasPrefix(l.text, "Plan: ") {
		return true
	}
	if l.text == "" || column < intactColumn || l.column < intactColumn-2 {
		return false
	}
	_, _, named := cutName(l)
	return named && l.sign != "" || l.text == "}"
}

type heredocLayout struct {
	// margin is the column of EOT. Signs stand two to its right and text four.
	margin int
	// crlf is set when the paste's own line ends are CRLF.
	crlf bool
	// signed is unset for a string that has only one side, whose lines have no signs.
	signed bool
}

type heredocLine struct {
	sign, text string
	// dashed is how the line reads if its sign is really a YAML dash that a bot
	// moved to the margin. It is empty when there is no such doubt.
	dashed string
}

func (h heredocLayout) sides(content string) (before, after value.Value) {
	var lines []heredocLine
	for raw := range strings.Lines(content) {
		raw = strings.TrimSuffix(raw, "\n")
		if h.crlf {
			raw = strings.TrimSuffix(raw, "\r")
		}
		lines = append(lines, h.read(raw))
	}
	settleDashes(lines)
	var old, planned strings.Builder
	for _, l := range lines {
		if l.sign != added {
			old.WriteString(l.text + "\n")
		}
		if l.sign != removed {
			planned.WriteString(l.text + "\n")
		}
	}
	return value.OfString(old.String()), value.OfString(planned.String())
}

func (h heredocLayout) read(raw string) heredocLine {
	signAt, textAt := h.margin+2, h.margin+4
	if h.margin == 0 {
		signAt, textAt = 0, 0
	}
	indent := len(raw) - len(strings.TrimLeft(raw, " "))
	switch {
	case h.margin > 0 && hasAnyPrefix(raw, "+  ", "-  ", "!  ", "~  "):
		return h.readMoved(raw, textAt)
	case h.signed && indent <= signAt && (hasAnyPrefix(raw[indent:], "+ ", "- ") || raw[indent:] == added || raw[indent:] == removed):
		return heredocLine{sign: raw[indent : indent+1], text: raw[min(indent+2, len(raw)):]}
	default:
		return heredocLine{text: raw[min(indent, textAt):]}
	}
}

// readMoved reads a line whose sign a pull request bot has moved to the margin.
func (h heredocLayout) readMoved(raw string, textAt int) heredocLine {
	sign, column := usualSign(raw[:1]), len(raw)-len(strings.TrimLeft(raw[1:], " "))
	l := heredocLine{sign: sign, text: raw[min(column, textAt):]}
	if column < textAt+2 {
		return l
	}
	l.dashed = raw[textAt:column-2] + sign + " " + raw[column:]
	if !h.signed || sign == changed {
		return heredocLine{text: l.dashed}
	}
	if sign == added {
		l.dashed = ""
	}
	return l
}

// settleDashes takes a doubtful dash for a removal when it adjoins a change,
// or when the string would not change at all otherwise.
func settleDashes(lines []heredocLine) {
	changes := false
	for _, l := range lines {
		changes = changes || l.sign != "" && l.dashed == ""
	}
	for i := len(lines) - 1; i >= 0 && changes; i-- {
		if lines[i].dashed != "" && (i == len(lines)-1 || lines[i+1].sign == "") {
			lines[i] = heredocLine{text: lines[i].dashed}
		}
	}
}
