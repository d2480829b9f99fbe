package redact

import (
	"strings"
)

func isSecretManifest(text string) bool {
	for _, kind := range []string{"kind: Secret", `kind: "Secret"`, `"kind": "Secret"`} {
		for rest, found := text, true; found; {
			if _, rest, found = strings.Cut(rest, kind); found && (rest == "" || rest[0] <= ' ') {
				return true
			}
		}
	}
	return false
}

// block reads the indented lines below the YAML key at keyStart: a block
// scalar, or the members of something secret.
func (s *scanner) block(keyStart, from int, g grade, everyMember, scalar bool) {
	if g < credential && !everyMember {
		return
	}
	indent := keyStart - (strings.LastIndexByte(s.text[:keyStart], '\n') + 1)
	if keyStart > 0 && isQuote(s.text[keyStart-1]) {
		indent--
	}
	start, end := s.indented(from, indent)
	if scalar {
		s.add(start, end, g)
		return
	}
	for start < end {
		start = s.member(start, end, g, everyMember)
	}
}

// indented gives the text of the lines after from that are indented further.
func (s *scanner) indented(from, indent int) (start, end int) {
	for line := s.lineEnd(from) + 1; line < len(s.text); line = s.lineEnd(line) + 1 {
		first := skip(s.text, line, func(c byte) bool { return isBlank(c) || c == '\r' })
		if first == s.lineEnd(first) {
			continue
		}
		if first-line <= indent {
			break
		}
		if end == 0 {
			start = first
		}
		end = s.lineEnd(first)
	}
	return start, end
}

func (s *scanner) lineEnd(from int) int {
	return skip(s.text, from, func(c byte) bool { return c != '\n' })
}

// member reads one line of a secret mapping or list, and returns where the next starts.
func (s *scanner) member(start, blockEnd int, g grade, always bool) int {
	end := s.lineEnd(start)
	first := skip(s.text[:end], start, func(c byte) bool { return isBlank(c) || c == '-' })
	name, _, isPair := strings.Cut(s.text[first:end], ": ")
	from := first
	if isPair {
		g, from = gradeWithin(g, name), skip(s.text[:end], first+len(name)+1, isBlank)
	}
	if always {
		g = password
	}
	r := operandIn(s.text[:end], from, atLineEnd)
	switch text := r.Of(s.text); {
	case strings.HasPrefix(s.text[first:end], "#") || !isPair && (strings.HasSuffix(text, ":") || isPlain(text)):
	case isPair && g >= credential && isBlockScalar(text):
		body, bodyEnd := s.indented(end, first-(strings.LastIndexByte(s.text[:first], '\n')+1))
		s.add(body, bodyEnd, g)
		end = max(end, bodyEnd)
	case isSecret(g, text):
		s.add(r.Start, r.End, min(g, credential))
	default:
		s.rescan(r.Start, r.End)
	}
	s.done = max(s.done, min(end, blockEnd))
	return end + 1
}

// rescan looks for shapes in a value that its name did not make secret.
func (s *scanner) rescan(start, end int) {
	for _, f := range shapes(s.text[start:end]) {
		s.add(start+f.Start, start+f.End, f.grade)
	}
}

func isBlockScalar(text string) bool { return len(text) <= 2 && hasAnyPrefix(text, "|", ">") }
