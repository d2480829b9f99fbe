package redact

import (
	"iter"
	"strconv"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/align"
)

// A placeholder is opener, a loose serial, "x", an exact serial and closer. The
// two are noncharacters, and all of it is one word to package align. An opener
// that the input itself holds becomes an empty placeholder.
const (
	opener        = "\uFDD0"
	closer        = "\uFDD1"
	escapedOpener = opener + closer
)

type serials map[string]int

func (s *serials) of(text string) int {
	if *s == nil {
		*s = serials{}
	}
	if (*s)[text] == 0 {
		(*s)[text] = len(*s) + 1
	}
	return (*s)[text]
}

func (s *Secrets) placeholder(secret string) string {
	loose := strings.ToLower(strings.Join(strings.Fields(secret), ""))
	return opener + strconv.Itoa(s.loose.of(loose)) + "x" + strconv.Itoa(s.exact.of(secret)) + closer
}

func escape(text string) string { return strings.ReplaceAll(text, opener, escapedOpener) }

// Parts yields a redacted string in runs. A hidden run is a placeholder, which
// must not be shown; the other runs are the input's own text.
func Parts(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for text != "" {
			at := nextPlaceholder(text)
			if at.Start > 0 && !yield(text[:at.Start], false) {
				return
			}
			if part := at.Of(text); part == escapedOpener && !yield(opener, false) || len(part) > len(escapedOpener) && !yield(part, true) {
				return
			}
			text = text[at.End:]
		}
	}
}

// nextPlaceholder gives an empty range at the end when there is none.
func nextPlaceholder(text string) align.Range {
	if start := strings.Index(text, opener); start >= 0 {
		if length := strings.Index(text[start:], closer); length >= 0 {
			return align.Range{Start: start, End: start + length + len(closer)}
		}
	}
	return align.Range{Start: len(text), End: len(text)}
}

const longestPlaceholder = 32

// Around widens a range of a redacted string so that it splits no placeholder
// and no character.
func Around(text string, r align.Range) align.Range {
	return align.Range{Start: unitAt(text, r.Start).Start, End: unitAt(text, r.End).End}
}

// unitAt gives the placeholder or character that an offset splits, or else the
// empty range at that offset.
func unitAt(text string, at int) align.Range {
	unit := align.Range{Start: at, End: at}
	for unit.Start > 0 && unit.Start < len(text) && text[unit.Start]&0xc0 == 0x80 && at-unit.Start < 3 {
		unit.Start--
	}
	for unit.End < len(text) && text[unit.End]&0xc0 == 0x80 && unit.End-at < 3 {
		unit.End++
	}
	from := max(0, at-longestPlaceholder)
	if start := strings.LastIndex(text[from:unit.End], opener); start >= 0 {
		start += from
		if end := start + nextPlaceholder(text[start:min(len(text), start+longestPlaceholder)]).End; end > at {
			return align.Range{Start: start, End: end}
		}
	}
	return unit
}

func countHidden(text string) int {
	return strings.Count(text, opener) - strings.Count(text, escapedOpener)
}

// Resembles reports whether two redacted strings, or the Text of two withheld
// values, are the same but for case and white space inside their hidden parts.
func Resembles(a, b string) bool {
	loose := func(placeholder string) string { return placeholder[:max(0, strings.IndexByte(placeholder, 'x'))] }
	return countHidden(a) > 0 && withPlaceholders(a, loose) == withPlaceholders(b, loose)
}

// outline is the same for texts that differ only in their hidden parts.
func outline(text string) string {
	return withPlaceholders(text, func(string) string { return escapedOpener })
}

func withPlaceholders(text string, rewrite func(string) string) string {
	var b strings.Builder
	for part, hidden := range Parts(text) {
		if hidden {
			part = rewrite(part)
		}
		b.WriteString(part)
	}
	return b.String()
}
