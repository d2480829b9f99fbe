package problems

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// fits holds for any value when there is no pattern. A value that the input
// hides, or that is secret, fits none: a match would tell of it.
func (p *pattern) fits(v value.Value) bool {
	if p == nil {
		return true
	}
	text, shown := flatten(v)
	return shown && p.compiled().MatchString(text)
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

// differences holds the ways in which a row can say that two values differ.
var differences = sync.OnceValue(func() map[string]func(old, fresh value.Value) bool {
	return map[string]func(old, fresh value.Value) bool{
		"case":      asText(strings.EqualFold),
		"slash":     asText(func(old, fresh string) bool { return strings.TrimRight(old, "/") == strings.TrimRight(fresh, "/") }),
		"space":     asText(func(old, fresh string) bool { return withoutSpace(old) == withoutSpace(fresh) }),
		"prefix":    asText(func(old, fresh string) bool { return fresh != "" && strings.HasSuffix(old, fresh) }),
		"order":     asText(func(old, fresh string) bool { return slices.Equal(sorted(old), sorted(fresh)) }),
		"smaller":   asText(isSmaller),
		"emptiness": func(old, fresh value.Value) bool { return covers(old, fresh) && covers(fresh, old) },
		"fewer":     hasFewer,
		"filled":    func(old, fresh value.Value) bool { return len(old.Items) == len(fresh.Items) && hasFewer(old, fresh) },
	}
})

func asText(related func(old, fresh string) bool) func(old, fresh value.Value) bool {
	return func(old, fresh value.Value) bool {
		x, oldShown := flatten(old)
		y, freshShown := flatten(fresh)
		return oldShown && freshShown && x != y && related(x, y)
	}
}

func withoutSpace(s string) string { return strings.Join(strings.Fields(s), "") }

func sorted(joined string) []string { return slices.Sorted(strings.SplitSeq(joined, ",")) }

func isSmaller(old, fresh string) bool {
	x, oldErr := strconv.Atoi(old)
	y, freshErr := strconv.Atoi(fresh)
	return oldErr == nil && freshErr == nil && y < x
}

func hasFewer(old, fresh value.Value) bool { return covers(old, fresh) && !covers(fresh, old) }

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
