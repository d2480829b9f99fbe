package terminal

import (
	"bufio"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

// style is the parameters of an SGR escape sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	dim    style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
	alarm  style = "1;31"
	notice style = "1;33"
	marked style = "1;4"
)

// run is text in one style. Only say and styled make runs from a report, and
// both spell out control characters.
type run struct {
	text  string
	style style
	// whole keeps the run on one line.
	whole bool
}

type line []run

func say(s style, text string) line { return line{{text: view.Visible(text), style: s}} }

func styled(base style, text report.Text) line { return spans(base, view.Inline(text)) }

func spans(base style, visible report.Text) line {
	runs := make(line, len(visible))
	for i, span := range visible {
		runs[i] = run{span.Text, spanStyle(base, span), span.Kind != report.SpanProse}
	}
	return runs
}

func spanStyle(base style, span report.Span) style {
	switch {
	case span.Mark && base != plain:
		return base + ";" + marked
	case span.Mark:
		return marked
	case span.Kind == report.SpanInvisible:
		return notice
	case span.Kind == report.SpanHidden, span.Kind == report.SpanUnknown:
		return dim
	case span.Kind == report.SpanCode && base == plain:
		return cyan
	default:
		return base
	}
}

func (l line) and(more ...line) line {
	l = l[:len(l):len(l)]
	for _, next := range more {
		l = append(l, next...)
	}
	return l
}

func (l line) width() int {
	width := 0
	for _, r := range l {
		width += textWidth(r.text)
	}
	return width
}

// textWidth spares plain ASCII the search for graphemes.
func textWidth(text string) int {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return uniseg.StringWidth(text)
	}
	return len(text)
}

// words cuts a line at the spaces where it may wrap. Each word takes the room of the last.
func (l line) words(yield func(line) bool) {
	word := make(line, 0, 8)
	for _, r := range l {
		for !r.whole {
			part, rest, found := strings.Cut(r.text, " ")
			if !found {
				break
			}
			if !yield(append(word, run{text: part, style: r.style})) {
				return
			}
			word, r.text = word[:0], rest
		}
		word = append(word, r)
	}
	yield(word)
}

// printer leaves write errors to its buffer, which keeps the first for Flush.
type printer struct {
	*view.Index
	out     *bufio.Writer
	options Options
	// whole is set when nothing may be left out because it is said elsewhere.
	whole bool
	// lastHop starts the last route of a change that has no diff.
	lastHop *report.Hop
	// doubts holds the first cause that has each doubt.
	doubts map[string]*view.Cause
}

func newPrinter(w io.Writer, x *view.Index, options Options) *printer {
	if options.Width <= 0 {
		options.Width = defaultWidth
	}
	return &printer{Index: x, out: bufio.NewWriterSize(w, 64<<10), options: options, doubts: map[string]*view.Cause{}}
}

func (p *printer) write(s string) { _, _ = p.out.WriteString(s) }

func (p *printer) blank() { p.write("\n") }

// print writes one line as it is, so that code and values can be copied.
func (p *printer) print(indent string, parts ...line) {
	p.write(indent)
	current := plain
	for _, part := range parts {
		for _, r := range part {
			if r.text != "" {
				current = p.restyle(current, r.style)
				p.write(r.text)
			}
		}
	}
	p.restyle(current, plain)
	p.blank()
}

func (p *printer) restyle(from, to style) style {
	if p.options.Color && from != to {
		if from != plain {
			p.write("\x1b[0m")
		}
		if to != plain {
			p.write("\x1b[" + string(to) + "m")
		}
	}
	return to
}

// wrap writes a paragraph, hanging from its label.
func (p *printer) wrap(indent string, label, text line) {
	if text.width() == 0 {
		return
	}
	room := max(narrowest, p.options.Width-textWidth(indent)-label.width())
	hanging := line{{text: strings.Repeat(" ", label.width())}}
	row, used := make(line, 0, 64), 0
	for word := range text.words {
		width := word.width()
		if used > 0 && used+1+width > room {
			p.print(indent, label, row)
			label, row, used = hanging, row[:0], 0
		}
		if used > 0 {
			row, used = append(row, run{text: " ", style: row[len(row)-1].style}), used+1
		}
		row, used = append(row, word...), used+width
	}
	p.print(indent, label, row)
}

func (p *printer) paragraph(indent string, text report.Text) {
	p.wrap(indent, nil, styled(plain, text))
}

// block writes text of several lines without wrapping it.
func (p *printer) block(indent string, base style, text report.Text) {
	for _, row := range view.Lines(text) {
		p.print(indent, spans(base, row))
	}
}
