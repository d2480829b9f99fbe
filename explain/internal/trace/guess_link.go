package trace

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// identifies reports whether the attribute is one that others refer to a
// resource by. Any other, such as a zone, is often equal by chance.
func (l link) identifies() bool {
	name := l.Path.Attribute()
	return slices.Contains([]string{"id", "arn", "name", "self_link", "unique_id"}, name) || l.resource.Data ||
		!l.forces() && (!HasAPI(l.resource.Type) || strings.HasSuffix(name, "_id") && !strings.Contains(name[:len(name)-len("_id")], "_") && calledAfter(name, l.resource))
}

func (l link) forces() bool {
	return l.resource.Change != nil && slices.ContainsFunc(l.resource.Change.ReplacePaths, l.Path.HasPrefix)
}

// borrowed reports whether the old value came into the resource through a
// forcing argument, as a bucket's name does into the id of its policy.
func (l link) borrowed() bool {
	r := l.resource
	return r.Change != nil && slices.ContainsFunc(firstOf(r.Change.ReplacePaths, mostParts), func(path value.Path) bool {
		return r.Planned().At(path).Kind == value.Unknown && strings.EqualFold(r.Refreshed().At(path).Text, l.match)
	})
}

// calledAfter reports whether an attribute is called after the type of a resource,
// as vpc_id is after aws_vpc.
func calledAfter(attribute string, r *plan.Resource) bool {
	last := r.Type[strings.LastIndexByte(r.Type, '_')+1:]
	return last != "" && slices.Contains(wordsOf(attribute), strings.TrimSuffix(last, "s"))
}

// wordsOf splits a name into the words that say what it is about, in the singular.
func wordsOf(name string) (words []string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if word = strings.TrimSuffix(word, "s"); len(word) > 1 && !slices.Contains([]string{"id", "arn", "name", "thi", "main", "default", "data"}, word) {
			words = append(words, word)
		}
	}
	return words
}

// pieces lists a text and the runs of words in it, each of which may be an id.
func pieces(text string) []string {
	const mostWords, longestRun = 200, 14
	all := []string{text}
	var starts []int
	inWord := false
	for i := 0; i <= len(text) && len(starts) <= mostWords; i++ {
		isWord := i < len(text) && (text[i] >= 'a' && text[i] <= 'z' || text[i] >= '0' && text[i] <= '9')
		if isWord && !inWord {
			starts = append(starts, i)
		}
		for _, start := range starts[max(0, len(starts)-longestRun):] {
			if inWord && !isWord && i-start < len(text) {
				all = append(all, text[start:i])
			}
		}
		inWord = isWord
	}
	return all
}

// sources lists the attributes whose old value the part held, best first.
func (t *tracer) sources(p part) (identities, others []link) {
	index, old := t.valueIndex(), firstOf(texts(p.Before), widestSearch)
	var found []link
	for _, text := range old {
		for _, piece := range pieces(text) {
			found = append(found, index.byText[piece]...)
		}
	}
	if !slices.ContainsFunc(found, func(l link) bool { return l.resource != p.resource }) {
		// A generated suffix is often put on with nothing between.
		found = slices.DeleteFunc(slices.Clone(index.generated), func(l link) bool {
			return !slices.ContainsFunc(firstOf(old, mostParts), func(text string) bool { return strings.Contains(text, l.match) })
		})
	}
	found = slices.DeleteFunc(firstOf(found, widestSearch), func(l link) bool {
		isCopy := slices.Contains(old, l.match) && l.borrowed() && (l.resource.Type == p.resource.Type || !calledAfter(p.Path.String(), l.resource))
		return l.resource == p.resource || l.resource.Change == nil || isCopy
	})
	slices.SortStableFunc(found, func(a, b link) int { return cmp.Or(len(b.match)-len(a.match), nearness(p, b)-nearness(p, a)) })
	for _, l := range found {
		if l.identifies() {
			identities = append(identities, l)
		} else {
			others = append(others, l)
		}
	}
	return identities, others
}

func nearness(p part, l link) int {
	return 8*flag(calledAfter(p.Path.String(), l.resource)) + 4*flag(l.resource.Module == p.resource.Module) +
		2*flag(l.resource.Key == p.resource.Key) + flag(l.Path.Attribute() == "id")
}

// hasSource reports whether the part held exactly the id of another change,
// which makes it a candidate where no attribute is marked.
func (t *tracer) hasSource(p part) bool {
	for _, text := range firstOf(texts(p.Before), mostParts) {
		if slices.ContainsFunc(t.valueIndex().byText[text], func(l link) bool {
			return l.resource != p.resource && (l.Path.Attribute() == "id" || l.Path.Attribute() == "arn") && !l.borrowed()
		}) && !strings.EqualFold(text, p.resource.Refreshed().Get("id").Text) {
			return true
		}
	}
	return false
}

// linkByOldValue follows the best source of each separate stretch of the old value.
func (t *tracer) linkByOldValue(p part, links []link) (hops []*Hop) {
	var followed []string
	for _, l := range links {
		if len(followed) == mostPending || slices.ContainsFunc(followed, func(text string) bool { return strings.Contains(text, l.match) }) {
			continue
		}
		hop := p.hop(prose.Say("Its old value holds that of {}, which becomes unknown too.", prose.Code(l.resource.Address+l.Path.Suffix())))
		if tails := t.attribute(l.resource, l.Path); len(tails) > 0 {
			hops, followed = append(hops, hop.toEach(tails, report.Likely)...), append(followed, l.match)
		}
	}
	return hops
}

// linkToSuccessor reads the id of a destroyed object as pointing at the one of
// its type that is created, as after a rename without a moved block.
func (t *tracer) linkToSuccessor(p part) []*Hop {
	index := t.valueIndex()
	for _, text := range firstOf(texts(p.Before), mostParts) {
		gone := index.destroyed[text]
		if gone == nil {
			continue
		}
		for _, source := range slices.Concat(index.freshIn[gone.Module], index.fresh) {
			if !source.Data && source.Type == gone.Type {
				return t.toUnknown(p, source.Resource, prose.Say("Its old value is the id of {}, which is destroyed while {} is created.",
					prose.Code(gone.Address), prose.Code(source.Address)), report.Likely)
			}
		}
	}
	return nil
}

// linkToOnlyReplacement is the last resort, for a value that hides its source,
// as a hash does: one replacement is all that could make anything unknown.
func (t *tracer) linkToOnlyReplacement(p part) []*Hop {
	index := t.valueIndex()
	if t.plan.Incomplete || len(index.starters) != 1 || len(index.fresh) > 0 || index.starters[0] == p.resource {
		return nil
	}
	r := index.starters[0]
	return t.toUnknown(p, r, prose.Say("No other change held its old value, but the replacement of {} is the only one that could start this.", prose.Code(r.Address)), report.Likely)
}
