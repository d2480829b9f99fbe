// Package cilog keeps text from a plan from acting as a command in a CI log.
//
// Runners read both standard output and standard error. GitHub Actions obeys a
// line that starts with "::" after any white space, and "##[" anywhere in a
// line. Azure Pipelines obeys "##vso[" anywhere, and TeamCity "##teamcity[".
// One character of each is written as an escape. A character of no width would
// not do: .NET's string search, which the first two use, may skip it.
package cilog

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// Escape is for a message that starts a line.
func Escape(text string) string {
	var out strings.Builder
	_, _ = io.WriteString(NewWriter(&out), text) // A Builder does not fail.
	return out.String()
}

// NewWriter escapes commands as a string of JSON or HCL would, also those that
// are split over several writes. It holds nothing back, so it needs no flush.
func NewWriter(out io.Writer) io.Writer { return &writer{out: out} }

// NewHTMLWriter escapes with character references. It leaves "::" alone, since a
// selector may start a line of CSS. The templates start no line of text with it.
func NewHTMLWriter(out io.Writer) io.Writer { return &writer{out: out, isHTML: true} }

// state says what the bytes so far may be the start of.
type state int

const (
	lineStart state = iota
	oneColon
	oneHash
	// twoHashes lasts through the letters that follow them.
	twoHashes
	inLine
)

type writer struct {
	out    io.Writer
	isHTML bool
	state  state
	// inColor is set inside a colour's escape sequence, which a later step may strip.
	inColor bool
}

func (w *writer) Write(p []byte) (int, error) {
	done := 0
	for i := 0; i < len(p); i++ {
		if w.state == inLine && !w.inColor {
			i += plainRun(p[i : len(p)-1])
		}
		c := p[i]
		completesCommand := w.advance(c)
		if !completesCommand {
			continue
		}
		format := `%s\u%04x`
		if w.isHTML {
			format = "%s&#%d;"
		}
		if _, err := fmt.Fprintf(w.out, format, p[done:i], c); err != nil {
			return done, err
		}
		done = i + 1
	}
	n, err := w.out.Write(p[done:])
	return done + n, err
}

// plainRun counts the bytes at the start that change nothing in the middle of a line.
// It looks only so far, since a search for a byte that is not there would pass all of p.
func plainRun(p []byte) int {
	p = p[:min(len(p), 1024)]
	for _, special := range []byte("\n#\x1b\r") {
		if at := bytes.IndexByte(p, special); at >= 0 {
			p = p[:at]
		}
	}
	return len(p)
}

// advance takes one byte, and reports whether it would complete a command's prefix.
func (w *writer) advance(c byte) bool {
	if c == '\x1b' || w.inColor && strings.IndexByte("[0123456789;m", c) >= 0 {
		w.inColor = c != 'm'
		return false
	}
	was := w.state
	w.state, w.inColor = inLine, false
	switch {
	case c == '\n' || c == '\r':
		w.state = lineStart
	case was == lineStart && (c <= ' ' || c >= utf8.RuneSelf): // The runner trims Unicode's spaces too.
		w.state = lineStart
	case was == lineStart && c == ':' && !w.isHTML:
		w.state = oneColon
	case c == '#' && (was == oneHash || was == twoHashes), was == twoHashes && 'a' <= c|0x20 && c|0x20 <= 'z':
		w.state = twoHashes
	case c == '#':
		w.state = oneHash
	}
	return was == oneColon && c == ':' || was == twoHashes && c == '['
}
