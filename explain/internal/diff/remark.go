package diff

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
)

const onlyOrder = "differs only in order"

// remark names a difference that is hard to see, and is empty for any other.
func remark(before, after value.Value) string {
	a, b := before.Text, after.Text
	switch {
	case before.IsEmpty() && after.IsEmpty():
		return "both are empty"
	case before.Kind != after.Kind && before.IsScalar() && after.IsScalar() && a == b:
		return "differs only in type"
	case before.Kind != after.Kind || value.Equal(before, after):
		return ""
	case redact.Resembles(a, b):
		return "the hidden values differ only in white space or case"
	case before.Kind == value.List && canonical(before) == canonical(after):
		return onlyOrder
	case before.Kind != value.String:
		return ""
	}
	if old, ok := before.Embedded(); ok {
		if fresh, ok := after.Embedded(); ok {
			return remarkOnJSON(old, fresh)
		}
	}
	return remarkOnText(a, b)
}

func remarkOnJSON(before, after value.Value) string {
	switch {
	case value.Equal(before, after):
		return "the same JSON in another layout"
	case canonical(before) == canonical(after):
		return onlyOrder
	default:
		return ""
	}
}

func remarkOnText(a, b string) string {
	same := func(without func(string) string) bool { return without(a) == without(b) }
	switch {
	case strings.EqualFold(a, b):
		return "differs only in case"
	case same(func(s string) string { return strings.TrimRight(s, "/") }):
		return "differs only in a trailing slash"
	case same(func(s string) string { return strings.TrimSuffix(s, ".") }):
		return "differs only in a trailing dot"
	case same(func(s string) string { return strings.ReplaceAll(s, "\r", "") }):
		return "differs only in carriage returns"
	case same(func(s string) string { return strings.TrimRight(s, "\r\n") }):
		return "differs only in the line break at the end"
	case same(func(s string) string { return strings.Join(strings.Fields(s), "") }):
		return "differs only in white space"
	case same(func(s string) string { return strings.Join(strings.FieldsFunc(s, isInvisible), "") }):
		return "differs only in invisible characters"
	case same(sortedParts):
		return onlyOrder
	default:
		return ""
	}
}

// sortedParts sorts the lines of a text, or the entries of a line.
func sortedParts(s string) string {
	separator := ","
	if strings.Contains(s, "\n") {
		separator = "\n"
	}
	parts := strings.Split(s, separator)
	slices.Sort(parts)
	return strings.Join(parts, separator)
}

// canonical is the same for values that differ only in the order of lists.
func canonical(v value.Value) string { return canonicalTo(v, deepest) }

func canonicalTo(v value.Value, depth int) string {
	if depth == 0 || len(v.Items) == 0 && len(v.Fields) == 0 {
		return Literal(v).String() + v.Text
	}
	parts := make([]string, 0, len(v.Items)+len(v.Fields))
	for _, item := range v.Items {
		parts = append(parts, canonicalTo(item, depth-1))
	}
	for _, field := range v.Fields {
		parts = append(parts, value.Quote(field.Name)+canonicalTo(field.Value, depth-1))
	}
	slices.Sort(parts)
	return "(" + strings.Join(parts, ",") + ")"
}
