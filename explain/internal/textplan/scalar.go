package textplan

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// remarks are what the comments at the end of a line say.
type remarks struct{ forces, layoutOnly bool }

// cutRemarks removes comments and the trailing comma. A marker can also stand
// before the arrow.
func cutRemarks(text string) (string, remarks) {
	var said remarks
	if at := indexUnquoted(text, "#"); at >= 0 {
		comment := text[at:]
		said.forces = containsAny(comment, "forces replacement", "force replacement", "Forces replacement")
		said.layoutOnly = strings.Contains(comment, "whitespace changes")
		text = text[:at]
		if rest, found := strings.CutPrefix(comment, marker+" ->"); found {
			if end := indexUnquoted(rest, "#"); end >= 0 {
				rest = rest[:end]
			}
			text += "->" + rest
		}
	}
	return strings.TrimRight(text, ", \t"), said
}

func cutArrow(text string) (left, right string, found bool) {
	at := indexUnquoted(text, "->")
	if at < 0 {
		return text, "", false
	}
	return strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+2:]), true
}

// scalar reads a value that fits on its line. What is no value, such as
// <redacted>, becomes a string.
func scalar(text string) value.Value {
	switch text {
	case "", "null":
		return value.Value{Kind: value.Null}
	case "true", "false":
		return value.OfBool(text == "true")
	case "{}":
		return value.OfObject()
	case "[]":
		return value.OfList()
	case "{...}", "{ ... }":
		return value.Value{Kind: value.Object, Partial: true}
	case "[...]", "[ ... ]":
		return value.Value{Kind: value.List, Partial: true}
	}
	switch {
	case text[0] == '"':
		return value.OfString(unquote(text))
	case hasAnyPrefix(text, "(known after", "(known"):
		return value.Value{Kind: value.Unknown}
	case hasAnyPrefix(text, "(sensitive", "(write-only", "(ephemeral"):
		return value.Value{Kind: value.Withheld, Sensitive: true}
	case strings.HasPrefix(text, "jsonencode("):
		return value.OfString(strings.TrimSuffix(text[len("jsonencode("):], ")"))
	case (isDigit(text[0]) || text[0] == '-') && jsontext.Value(text).IsValid():
		return value.OfNumber(text)
	default:
		return value.OfString(text)
	}
}

// unquote reads the string that text opens. Terraform quotes as Go does.
func unquote(text string) string {
	length := quotedLength(text)
	if length == 0 {
		return text[1:]
	}
	if s, err := strconv.Unquote(text[:length]); err == nil {
		return s
	}
	return text[1 : length-1]
}

// apart makes two withheld values differ, for a change whose sides are hidden.
func apart(before, after value.Value) (_, _ value.Value) {
	if before.Kind == value.Withheld {
		before.Text = "before"
	}
	if after.Kind == value.Withheld {
		after.Text = "after"
	}
	return before, after
}

// encoded turns the content of jsonencode(...) back into a string.
func encoded(v value.Value) value.Value {
	if v.Kind == value.Absent {
		return v
	}
	var partial bool
	s := value.OfString(string(appendJSON(nil, v, &partial)))
	s.Partial = partial
	return s
}

func appendJSON(out []byte, v value.Value, partial *bool) []byte {
	*partial = *partial || v.Partial
	switch v.Kind {
	case value.Bool, value.Number:
		return append(out, v.Text...)
	case value.String:
		return appendQuoted(out, v.Text)
	case value.List:
		out = append(out, '[')
		for _, item := range v.Items() {
			out = append(appendJSON(out, item, partial), ',')
		}
		return append(out[:len(out)-min(1, len(v.Items()))], ']')
	case value.Object:
		out = append(out, '{')
		for _, field := range v.Fields() {
			out = append(appendJSON(append(appendQuoted(out, field.Name), ':'), field.Value, partial), ',')
		}
		return append(out[:len(out)-min(1, len(v.Fields()))], '}')
	default:
		*partial = *partial || v.Kind != value.Null
		return append(out, "null"...)
	}
}

func appendQuoted(out []byte, s string) []byte {
	// The only error is for invalid UTF-8, which is replaced all the same.
	out, _ = jsontext.AppendQuote(out, s)
	return out
}
