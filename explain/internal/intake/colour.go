package intake

import (
	"bytes"
	"strings"
)

const escape = 0x1b

// colour says how a text writes its colour codes.
type colour struct {
	// mangled is set when the escape byte was lost or spelled out on the way.
	mangled bool
}

// colourOf looks for a code beside Terraform's own signs and words. A value
// can look like a mangled code, as [5m] in a query does, so none is removed
// without that.
func colourOf(text []byte) colour {
	for _, sign := range []string{"[1m  # ", "[31m-", "[33m~", "[32m+", "[31m# forces", "[31m(forces", "[1mPlan:", "[31mError:", "[32mNo changes"} {
		at := bytes.Index(text, []byte(sign))
		if at == 0 || at > 0 && text[at-1] != escape {
			return colour{mangled: true}
		}
	}
	return colour{}
}

// strip returns the line without codes, in scratch if it had any.
func (c colour) strip(line []byte, scratch *[]byte) []byte {
	// In a JSON plan, a spelled-out code is part of a value.
	mangled := c.mangled && !bytes.Contains(line, []byte(`"format_version":`))
	if bytes.IndexByte(line, escape) < 0 && (!mangled || bytes.IndexByte(line, '[') < 0) {
		return line
	}
	out := (*scratch)[:0]
	for i := 0; i < len(line); {
		switch {
		case line[i] == escape:
			i += escapeLength(line[i:])
		case mangled && line[i] == '[' && bareCodeLength(line[i:]) > 0:
			out, i = withoutSpelledEscape(out), i+bareCodeLength(line[i:])
		default:
			out, i = append(out, line[i]), i+1
		}
	}
	*scratch = out
	return out
}

// escapeLength measures a control sequence, or a string such as Buildkite's
// timestamps and terminal links.
func escapeLength(s []byte) int {
	if len(s) < 2 || strings.IndexByte("[]_", s[1]) < 0 {
		return 1
	}
	for i := 2; i < len(s); i++ {
		switch b := s[i]; {
		case b == '\n', b == escape && !hasMagic(s[i+1:], `\`):
			return i
		case b == escape:
			return i + 2
		case b == '\a', s[1] == '[' && b >= '@' && b <= '~':
			return i + 1
		}
	}
	return len(s)
}

func bareCodeLength(s []byte) int {
	const longestCode = 16
	end := 1
	for end < min(len(s), longestCode) && (isDigit(s[end]) || s[end] == ';') {
		end++
	}
	if end == 1 || end == len(s) || s[end] != 'm' && s[end] != 'K' {
		return 0
	}
	if isRange := hasMagic(s[end+1:], "]", ":"); isRange && !hasMagic(s, "[0m") {
		return 0
	}
	return end + 1
}

func withoutSpelledEscape(s []byte) []byte {
	for _, spelling := range []string{"^[", `\u001b`, `\u001B`, `\x1b`, `\x1B`, `\033`, `\e`, "\ufffd", "␛", "←", "#x1B", "<0x1b>", "ESC", "?"} {
		if rest, found := bytes.CutSuffix(s, []byte(spelling)); found {
			return rest
		}
	}
	return s
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }
