package value

import (
	"crypto/sha256"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Difference is the one way in which two values differ, if it is hard to see.
type Difference uint8

// The differences. Substantial is any other, and is also given for equal values.
const (
	Substantial Difference = iota
	OnlyEmptiness
	OnlyType
	OnlyCase
	OnlyTrailingSlash
	OnlyTrailingDot
	OnlyLineEnds
	OnlyFinalLineBreak
	OnlyWhiteSpace
	OnlyInvisible
	OnlyOrder
	OnlyJSONLayout
)

// Differ says how two values differ.
func Differ(before, after Value) Difference {
	switch {
	case before.IsEmpty() && after.IsEmpty():
		return OnlyEmptiness
	case before.Kind != after.Kind && before.IsScalar() && after.IsScalar() && before.Text == after.Text:
		return OnlyType
	case before.Kind != after.Kind || Equal(before, after):
		return Substantial
	case before.Kind == List && before.Unordered() == after.Unordered():
		return OnlyOrder
	case before.Kind != String:
		return Substantial
	}
	a, isJSON := before.Embedded()
	switch b, bothJSON := after.Embedded(); {
	case !isJSON || !bothJSON:
		return differInText(before.Text, after.Text)
	case Equal(a, b):
		return OnlyJSONLayout
	case a.Unordered() == b.Unordered():
		return OnlyOrder
	default:
		return Substantial
	}
}

func differInText(a, b string) Difference {
	same := func(without func(string) string) bool { return without(a) == without(b) }
	switch {
	case strings.EqualFold(a, b):
		return OnlyCase
	case sumOfAlphanumerics(a) != sumOfAlphanumerics(b):
		return Substantial
	case strings.TrimRight(a, "/") == strings.TrimRight(b, "/"):
		return OnlyTrailingSlash
	case strings.TrimSuffix(a, ".") == strings.TrimSuffix(b, "."):
		return OnlyTrailingDot
	case same(func(s string) string { return strings.ReplaceAll(s, "\r", "") }):
		return OnlyLineEnds
	case strings.TrimRight(a, "\r\n") == strings.TrimRight(b, "\r\n"):
		return OnlyFinalLineBreak
	case same(func(s string) string { return strings.Join(strings.Fields(s), "") }):
		return OnlyWhiteSpace
	case same(func(s string) string { return strings.Join(strings.FieldsFunc(s, IsInvisible), "") }):
		return OnlyInvisible
	case len(a) == len(b) && same(sortedParts):
		return OnlyOrder
	default:
		return Substantial
	}
}

// sumOfAlphanumerics tells most texts apart at once: only a change of case, among
// the differences, touches letters or digits.
func sumOfAlphanumerics(s string) (sum int) {
	for _, c := range []byte(s) {
		if '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' {
			sum += int(c)
		}
	}
	return sum
}

// sortedParts sorts the lines of a text, or the entries of a line.
func sortedParts(s string) string {
	separator := ","
	if strings.Contains(s, "\n") {
		separator = "\n"
	}
	return strings.Join(slices.Sorted(strings.SplitSeq(s, separator)), separator)
}

// Unordered is a digest that is the same for values that differ only in the
// order of lists.
func (v Value) Unordered() [sha256.Size]byte {
	parts := []string{strconv.Itoa(int(v.Kind)) + strconv.Quote(v.Text)}
	for _, item := range v.Items() {
		digest := item.Unordered()
		parts = append(parts, string(digest[:]))
	}
	for _, field := range v.Fields() {
		digest := field.Value.Unordered()
		parts = append(parts, strconv.Quote(field.Name)+string(digest[:]))
	}
	slices.Sort(parts[1:])
	return sha256.Sum256([]byte(strings.Join(parts, "")))
}

// IsEffect reports whether a difference can come from a replacement alone: the
// new object has yet to be given its computed values and its zero values.
func IsEffect(before, after Value) bool {
	switch {
	case after.Kind == Unknown, before.IsZero() && after.IsEmpty():
		return true
	case after.Kind == Object && (before.Kind == Object || before.IsNull()):
		return fieldsMatch(before, after, IsEffect)
	case after.Kind == List && len(before.Items()) == len(after.Items()):
		return slices.EqualFunc(before.Items(), after.Items(), IsEffect)
	default:
		return Equal(before, after)
	}
}

// IsInvisible reports whether a character would not show, or not as itself.
func IsInvisible(r rune) bool { return !unicode.IsPrint(r) }

// Comes reports whether the new side holds something where the old holds nothing.
// Plan text cannot show that of blocks, as others may hide among the unchanged ones.
func (p Pair) Comes() bool {
	return !p.After.IsNull() && (p.Before.IsEmpty() || p.Before.Kind == List && len(p.Before.Items()) == 0 && p.After.IsBlocks())
}

// Goes is the reverse of Comes.
func (p Pair) Goes() bool { return Pair{Before: p.After, After: p.Before}.Comes() }
