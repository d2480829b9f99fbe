package terminal

import (
	"bufio"
	"io"
	"slices"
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
	return slices.Concat(append([]line{l}, more...)...)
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

// cutWord cuts a line at the first space where it may wrap, and appends what comes before that to
// row. The rest takes the room of the line, and is nil if there is no such space.
func (l line) cutWord(row line) (longer, rest line) {
	for i, r := range l {
		if part, after, found := strings.Cut(r.text, " "); found && !r.whole {
			l[i].text = after
			return append(row, run{text: part, style: r.style}), l[i:]
		}
		row = append(row, r)
	}
	return row, nil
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
	for word, rest := make(line, 0, 8), append(make(line, 0, 16), text...); rest != nil; {
		word, rest = rest.cutWord(word[:0])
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
