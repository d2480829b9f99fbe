package textplan

import "strings"

// cutName reads the start of an attribute, a map's element or a block, and
// returns the text of its value.
func cutName(l line) (s slot, rest string, named bool) {
	s = slot{sign: l.sign, column: l.column}
	length := strings.IndexAny(l.text, " \t=")
	if s.isKey = l.text[0] == '"'; s.isKey {
		length = quotedLength(l.text)
	}
	if length <= 0 || !s.isKey && strings.ContainsAny(l.text[:length], "\"([{<`") {
		return slot{sign: l.sign, column: l.column}, l.text, false
	}
	if s.name = strings.Trim(l.text[:length], "*"); s.isKey {
		s.name = unquote(l.text)
	}
	rest = strings.TrimLeft(l.text[length:], " \t")
	if text, found := strings.CutPrefix(rest, "="); found && !hasAnyPrefix(text, "=", ">") {
		return s, strings.TrimLeft(text, " \t"), true
	}
	if length := quotedLength(rest); strings.HasPrefix(rest, `"`) && length > 0 {
		s.label, rest = unquote(rest), strings.TrimLeft(rest[length:], " ")
	}
	if s.isBlock = !s.isKey && hasAnyPrefix(rest, "{", afterApply); s.isBlock {
		return s, rest, true
	}
	return slot{sign: l.sign, column: l.column}, l.text, false
}

// startsValue reports whether a line with no name can be an element.
func startsValue(text string) bool {
	if isDigit(text[0]) || text[0] == '-' {
		number, _, _ := strings.Cut(text, " ")
		return strings.Trim(number, "0123456789.e+-,") == "" && strings.ContainsAny(number, "0123456789") &&
			(len(number) == len(text) || containsAny(text, " -> ", marker))
	}
	return hasAnyPrefix(text, `"`, "{", "[]", "[ #", "jsonencode(", "<<-EOT", "<<~EOT", "(known", "(sensitive", "true,", "false,", "null,", "true ->", "false ->", "null ->") ||
		text == "["
}
