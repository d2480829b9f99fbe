package value

import (
	"slices"
	"strings"
)

// Texts lists the scalars of a value, in lower case. A plan has no lineage for
// values, so one is recognised in another by these.
type Texts []string

// maxTexts bounds the scalars of one value that take part in matching.
const maxTexts = 500

// MinMention keeps "1" or "a" from matching inside unrelated text.
const MinMention = 3

// Texts lists the scalars in v, also inside JSON strings.
func (v Value) Texts() Texts { return v.appendTexts(nil) }

func (v *Value) appendTexts(all Texts) Texts {
	if inner, isJSON := v.Embedded(); isJSON {
		return append(all, inner.Texts()...)
	}
	if v.IsScalar() && v.Text != "" {
		return append(all, strings.ToLower(v.Text))
	}
	for i := 0; i < len(v.Items()) && len(all) < maxTexts; i++ {
		all = v.Items()[i].appendTexts(all)
	}
	for i := 0; i < len(v.Fields()) && len(all) < maxTexts; i++ {
		all = v.Fields()[i].Value.appendTexts(all)
	}
	return all
}

// Mention returns the longest of the wanted texts that shows in t, or "".
func (t Texts) Mention(wanted ...string) (longest string) {
	for _, text := range wanted {
		found := func(other string) bool {
			return other == text || len(text) >= MinMention && strings.Contains(other, text)
		}
		if len(text) > len(longest) && slices.ContainsFunc(t, found) {
			longest = text
		}
	}
	return longest
}

// Shows reports whether any scalar of v shows in t.
func (t Texts) Shows(v Value) bool { return t.Mention(v.Texts()...) != "" }

// Without removes one occurrence of each of the others.
func (t Texts) Without(others Texts) Texts {
	counts := make(map[string]int, len(others))
	for _, text := range others {
		counts[text]++
	}
	var rest Texts
	for _, text := range t {
		counts[text]--
		if counts[text] < 0 {
			rest = append(rest, text)
		}
	}
	return rest
}

// Changed lists the scalars that only the old side has, and only the new.
func (p Pair) Changed() (gone, added Texts) {
	before, after := p.Before.Texts(), p.After.Texts()
	return before.Without(after), after.Without(before)
}
