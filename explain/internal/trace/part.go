package trace

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// part is a piece of a resource that differs, from its refreshed value to its
// planned one.
type part struct {
	resource *plan.Resource
	Values
	// oldPath leads to Before. It differs from Path where a set was reordered.
	oldPath value.Path
	forcing bool
}

func (t *tracer) part(r *plan.Resource, path value.Path) part {
	p := part{resource: r, Values: Values{path, r.Refreshed().At(path), r.Planned().At(path)}, oldPath: path}
	if r.Change == nil {
		return p
	}
	forcing := r.Change.ReplacePaths
	if replacement := t.replacements[r]; replacement != nil {
		forcing = replacement.Forcing
	}
	p.forcing = slices.ContainsFunc(forcing, func(f value.Path) bool { return path.HasPrefix(f) || f.HasPrefix(path) })
	return p
}

// resized cuts a path at the first block that was added or removed. What differs
// inside it, defaults included, differs only because of that.
func resized(r *plan.Resource, path value.Path) value.Path {
	before, after := r.Refreshed(), r.Planned()
	for i := 1; i < len(path) && !r.Data && r.Action() != report.ActionCreate; i++ {
		was, is := before.At(path[:i]), after.At(path[:i])
		if is.Kind != value.Unknown && !is.Partial && (len(was.Items) != len(is.Items) || was.IsEmpty() != is.IsEmpty()) {
			return path[:i]
		}
	}
	return path
}

func (p part) unknown() bool { return p.After.Has(value.Unknown) }

func (p part) subject() string { return p.resource.Address + p.Path.Suffix() }

func (p part) hop(evidence report.Text) Hop {
	return Hop{Subject: p.subject(), Change: p.resource.Change, Values: p.Values, Evidence: evidence, Confidence: report.Proven}
}

func (p part) field(name string) part {
	step := value.Name(name)
	p.Values, p.oldPath = Values{p.Path.With(step), p.Before.Get(name), p.After.Get(name)}, p.oldPath.With(step)
	return p
}

// mostParts bounds the pieces of one attribute that are traced one by one.
const mostParts = 12

// changedParts narrows an attribute to the pieces that differ. Within a block,
// members that turn unknown or swap a zero for null are mostly effects of the
// replacement, so they count only if they are configured or nothing else differs.
func (t *tracer) changedParts(whole part) []part {
	var loud, quiet []part
	descend(whole, func(p part) {
		if len(p.Path) > len(whole.Path) && (t.isEffect(p) || t.ignores(p.resource, p.Path)) {
			quiet = append(quiet, p)
		} else {
			loud = append(loud, p)
		}
	})
	switch {
	case len(loud) > 0:
		return firstOf(loud, mostParts)
	case len(quiet) > 0:
		return firstOf(quiet, mostParts)
	default:
		return []part{whole}
	}
}

func (t *tracer) isEffect(p part) bool {
	if p.After.IsNull() {
		return isZero(p.Before)
	}
	inBlock := slices.ContainsFunc(p.Path, func(step value.Step) bool { return step.IsIndex })
	return p.After.Kind == value.Unknown && inBlock && !t.isSet(p.resource, p.Path)
}

func isZero(v value.Value) bool {
	return v.IsEmpty() || v.Kind == value.Bool && v.Text == "false" || v.Kind == value.Number && v.Text == "0"
}

func descend(p part, visit func(part)) {
	switch {
	case value.Alike(p.Before, p.After):
	case p.Before.Kind == value.Object && p.After.Kind == value.Object:
		for _, name := range value.Names(p.Before, p.After) {
			descend(p.field(name), visit)
		}
	case isBlocks(p.Before) && isBlocks(p.After) && len(p.Before.Items) == len(p.After.Items) && len(p.After.Items) <= widestPairing:
		pairs := pair(p.Before.Items, p.After.Items)
		if len(pairs) == 0 {
			visit(p)
		}
		for _, indexes := range pairs {
			old, fresh := value.Index(indexes[0]), value.Index(indexes[1])
			element := p
			element.Values, element.oldPath = Values{p.Path.With(fresh), p.Before.Index(old.Index), p.After.Index(fresh.Index)}, p.oldPath.With(old)
			descend(element, visit)
		}
	default:
		visit(p)
	}
}

func isBlocks(v value.Value) bool {
	return v.Kind == value.List && len(v.Items) > 0 && v.Items[0].Kind == value.Object
}

const widestPairing = 100

// pair matches the elements that differ, each with the one most like it.
func pair(before, after []value.Value) (pairs [][2]int) {
	taken := make([]bool, len(before))
	var unmatched []int
	for j, element := range after {
		same := -1
		for i := 0; i < len(before) && same < 0; i++ {
			if !taken[i] && value.Alike(before[i], element) {
				same, taken[i] = i, true
			}
		}
		if same < 0 {
			unmatched = append(unmatched, j)
		}
	}
	for _, j := range unmatched {
		best, most := -1, -1
		for i := range before {
			if shared := sharedFields(before[i], after[j]); !taken[i] && shared > most {
				best, most = i, shared
			}
		}
		taken[best], pairs = true, append(pairs, [2]int{best, j})
	}
	return pairs
}

func sharedFields(a, b value.Value) (shared int) {
	for _, field := range a.Fields {
		if !field.Value.IsEmpty() && value.Alike(field.Value, b.Get(field.Name)) {
			shared++
		}
	}
	return shared
}

// mostTexts bounds the scalars of one value that take part in matching.
const mostTexts = 500

// texts lists the scalars in a value, also inside JSON strings, in lower case.
func texts(v value.Value) []string {
	var all []string
	v.Leaves(func(_ value.Path, leaf value.Value) {
		if len(all) >= mostTexts {
			return
		}
		if inner, isJSON := leaf.Embedded(); isJSON {
			all = append(all, texts(inner)...)
		} else if leaf.IsScalar() && leaf.Text != "" {
			all = append(all, strings.ToLower(leaf.Text))
		}
	})
	return all
}

// shortestMention keeps "1" or "a" from matching inside unrelated text.
const shortestMention = 3

// mention returns the longest scalar of needle that shows in the texts.
func mention(haystack []string, needle value.Value) (longest string) {
	for _, text := range texts(needle) {
		found := func(other string) bool {
			return other == text || len(text) >= shortestMention && strings.Contains(other, text)
		}
		if len(text) > len(longest) && slices.ContainsFunc(haystack, found) {
			longest = text
		}
	}
	return longest
}
