package redact

import (
	"strings"

	"github.com/whyplan/whyplan/explain/internal/diff/align"
)

// assignment reads NAME=x, name: x and "name": "x" in scripts, settings and
// YAML. It reports whether the word is a name that is assigned to.
func (s *scanner) assignment(start, end int) bool {
	closed := skip(s.text, end, func(c byte) bool { return isQuote(c) || c == '\\' || c == ']' })
	sign := skip(s.text, closed, isBlank)
	if sign == len(s.text) || s.text[sign] != '=' && s.text[sign] != ':' {
		return false
	}
	name, colon := s.text[start:end], s.text[sign] == ':'
	after := sign + 1
	if rest := s.text[sign:]; hasAnyPrefix(rest, "=>", ":=") {
		after++
	} else if strings.HasPrefix(rest, "==") {
		return false
	}
	from := skip(s.text, after, isBlank)
	if colon && from == after && closed == end && from < len(s.text) && s.text[from] > ' ' && !s.isHeader(start, name) {
		// Image tags, ARNs and IAM actions have colons too.
		s.dataSourceName(from)
		return true
	}
	if !colon && sign == end && from > after {
		return true
	}
	s.assigned(start, name, from, from > after)
	return true
}

func (s *scanner) isHeader(start int, name string) bool {
	return (start == 0 || s.text[start-1] != ':' && s.text[start-1] != '/') &&
		(hasAnyPrefix(name, "x-", "X-") || strings.EqualFold(name, "authorization") || strings.EqualFold(name, "password") || name == "pass")
}

// dataSourceName reads the password in user:x@tcp(host).
func (s *scanner) dataSourceName(start int) {
	end := skip(s.text, start, func(c byte) bool { return c > ' ' && c != ':' && c != '(' })
	if text := s.text[start:min(end+1, len(s.text))]; hasAnySuffix(text, "@tcp(", "@unix(") {
		if secret := text[:strings.LastIndexByte(text, '@')]; !isTemplate(secret) {
			s.add(start, start+len(secret), password)
		}
	}
}

func (s *scanner) assigned(start int, name string, from int, spaced bool) {
	g, payload, label := gradeOf(name), isPayload(name), isLabel(name)
	if payload {
		g = max(g, s.pair.label)
	}
	if strings.HasSuffix(s.text[:start], "--from-literal=") && s.command == "secret" {
		g = password
	}
	holdsData := s.manifest && (name == "data" || name == "stringData")
	if g == harmless && !holdsData && !label && !payload {
		return
	}
	r := s.operand(from, s.endingAfter(start, spaced))
	text := r.Of(s.text)
	if payload {
		s.pair = pair{payload: r}
	} else if label && g < credential {
		s.pair.label = gradeOfLabel(text)
		s.secret(s.pair.payload, s.pair.label)
		s.pair.payload = align.Range{}
	}
	if r.Start == from && (text == "" || isBlockScalar(text)) && s.startsLine(start) {
		s.block(start, r.End, g, holdsData, text != "")
	} else if text != secureString {
		s.secret(r, g)
	}
}

// ending says where a value without quotes ends.
type ending uint8

const (
	atSpace ending = iota
	atLineEnd
	atSemicolon
)

func (s *scanner) endingAfter(nameStart int, spaced bool) ending {
	switch {
	case spaced && s.startsLine(nameStart):
		return atLineEnd
	case nameStart > 0 && s.text[nameStart-1] == ';', nameStart == 0 && hasAnyPrefix(s.text, "Password=", "Pwd="):
		return atSemicolon
	default:
		return atSpace
	}
}

// secret hides a value if its grade says so, and keeps the scheme of a header.
func (s *scanner) secret(r align.Range, g grade) {
	if g == harmless || r.Len() == 0 {
		return
	}
	if scheme := skip(s.text, r.Start, isLetter); isScheme(s.text[r.Start:scheme]) && strings.HasPrefix(s.text[scheme:], " ") {
		r = s.operand(scheme+1, atSpace)
	}
	if isSecret(g, r.Of(s.text)) {
		s.add(r.Start, r.End, g)
	}
}

func isScheme(word string) bool {
	return strings.EqualFold(word, "bearer") || strings.EqualFold(word, "basic") || strings.EqualFold(word, "token")
}

// longestIndent bounds the look back to the start of a line.
const longestIndent = 200

func (s *scanner) startsLine(start int) bool {
	for limit := max(0, start-longestIndent); start > limit && (isBlank(s.text[start-1]) || isQuote(s.text[start-1]) || s.text[start-1] == '-'); {
		start--
	}
	return start == 0 || s.text[start-1] == '\n'
}

// operand reads a value, without its quotes.
func (s *scanner) operand(from int, ends ending) align.Range {
	r := operandIn(s.text, from, ends)
	s.work += r.Len()
	return r
}

func operandIn(text string, from int, ends ending) align.Range {
	rest := text[from:]
	length := 0
	switch {
	case rest == "":
	case hasAnyPrefix(rest, `"""`, "'''"):
		return trimmed(text, quotedIn(text, from+3, rest[:3]))
	case isQuote(rest[0]):
		return quotedIn(text, from+1, rest[:1])
	case strings.HasPrefix(rest, `\"`):
		return quotedIn(text, from+2, rest[:2])
	case hasAnyPrefix(rest, "${", "$${", "$(", "{{", "(sensitive", "(known after"):
		length = min(len(rest), skip(rest, 0, func(c byte) bool { return c != '}' && c != ')' && c != '\n' })+1)
	case rest[0] == '{' && ends != atSemicolon || rest[0] == '[' || rest[0] == '`':
		// A collection or a command, whose own words are read in their turn.
		return align.Range{Start: from + 1, End: from + 1}
	case ends == atSemicolon:
		length = skip(rest, 0, func(c byte) bool { return c != ';' && c != '"' && c != '\n' })
	case ends == atLineEnd:
		for length < len(rest) && rest[length] != '\n' && !strings.HasPrefix(rest[length:], " #") {
			length++
		}
		length = len(strings.TrimRight(rest[:length], " \t\r,"))
	default:
		length = bareLength(rest)
	}
	return align.Range{Start: from, End: from + length}
}

func quotedIn(text string, start int, quote string) align.Range {
	end := start
	for ; end < len(text); end++ {
		if quote == `"` && text[end] == '\\' || quote == "'" && end > start && strings.HasPrefix(text[end:], "''") {
			end++
		} else if strings.HasPrefix(text[end:], quote) {
			break
		}
	}
	return align.Range{Start: start, End: min(end, len(text))}
}

// bareLength ends a value at white space or a quote. Punctuation ends it only
// where another setting follows, because passwords are full of it.
func bareLength(text string) int {
	for i := range len(text) {
		switch c := text[i]; {
		case c <= ' ', c == '"', c == '\\' && hasAnyPrefix(text[i+1:], "n", `"`):
			return len(strings.TrimRight(text[:i], ",;'"))
		case c == ';' || c == '&' || c == ',':
			next := skip(text, i+1, func(c byte) bool { return isNamePart(c) || c == ' ' && text[i] == ';' })
			if next > i+1 && strings.HasPrefix(text[next:], "=") {
				return i
			}
		}
	}
	return len(strings.TrimRight(text, ",;'"))
}

func trimmed(text string, r align.Range) align.Range {
	r.Start = skip(text[:r.End], r.Start, func(c byte) bool { return c <= ' ' })
	r.End = r.Start + len(strings.TrimRight(r.Of(text), " \t\r\n"))
	return r
}
