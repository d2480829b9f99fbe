package problems

import (
	"slices"
	"strconv"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// fits holds for any value when there is no pattern. A value that the input
// hides, or that is secret, fits none: a match would tell of it.
func fits(p *providers.Pattern, v value.Value) bool {
	if p == nil {
		return true
	}
	text, shown := flatten(v)
	return shown && p.Match(text)
}

// flatten joins the scalars of a value with commas. Every empty form gives "".
func flatten(v value.Value) (text string, shown bool) {
	var scalars []string
	shown = true
	v.Leaves(func(_ value.Path, leaf value.Value) {
		shown = shown && !leaf.Sensitive && leaf.Kind != value.Unknown && leaf.Kind != value.Withheld
		if leaf.Text != "" {
			scalars = append(scalars, leaf.Text)
		}
	})
	return strings.Join(scalars, ","), shown
}

// differs reports whether two values differ in the way that a row names. A value
// that is hidden or secret differs in no way.
func differs(how string, before, after value.Value) bool {
	x, beforeShown := flatten(before)
	y, afterShown := flatten(after)
	switch difference := value.Differ(value.OfString(x), value.OfString(y)); how {
	case "emptiness":
		return covers(before, after) && covers(after, before)
	case "fewer", "filled":
		return covers(before, after) && !covers(after, before) && (how == "fewer" || len(before.Items()) == len(after.Items()))
	case "prefix":
		return beforeShown && afterShown && x != y && y != "" && strings.HasSuffix(x, y)
	case "smaller":
		was, errBefore := strconv.Atoi(x)
		is, errAfter := strconv.Atoi(y)
		return beforeShown && afterShown && errBefore == nil && errAfter == nil && is < was
	default:
		return beforeShown && afterShown && slices.Contains(differences[how], difference)
	}
}

var differences = map[string][]value.Difference{
	"case": {value.OnlyCase}, "slash": {value.OnlyTrailingSlash}, "order": {value.OnlyOrder},
	"space": {value.OnlyWhiteSpace, value.OnlyLineEnds, value.OnlyFinalLineBreak, value.OnlyJSONLayout},
}

// covers reports whether whole has all that part has, in any order and inside
// JSON too. It compares sets of leaves, which keeps it linear.
func covers(whole, part value.Value) bool {
	has := map[string]bool{}
	eachFact(whole, func(fact string) { has[fact] = true })
	covered := true
	eachFact(part, func(fact string) { covered = covered && has[fact] })
	return covered
}

// eachFact visits each leaf that is not empty, with its name.
func eachFact(v value.Value, visit func(string)) {
	if embedded, isJSON := v.Embedded(); isJSON {
		v = embedded
	}
	v.Leaves(func(path value.Path, leaf value.Value) {
		name := ""
		if len(path) > 0 {
			name = path[len(path)-1].Name
		}
		if !leaf.IsEmpty() {
			visit(name + "=" + leaf.Text)
		}
	})
}
