package trace

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// candidate is an input whose old value no plan holds: a root variable, a literal
// or a data source. Only how its value fits the difference can point to it.
type candidate struct {
	input
	// data is set for a data source, whose attribute is then at site.Path.
	data *plan.Resource
	fit  Fit
	// text is the part of its value that shows in the difference.
	text string
}

// Fit says how a candidate's value stands to the difference.
type Fit uint8

// The fits, worst first.
const (
	// Cleared means that its value shows on both sides.
	Cleared Fit = iota
	// Possible means that its value shows nowhere, as when a function transforms it.
	Possible
	FitsPartly
	FitsWholly
	// Flips means that it picks a branch, and another branch has the old value.
	Flips
)

func (c candidate) isLiteral() bool { return c.data == nil && !c.site.IsRootVariable() }

// ranked lists the attribute's candidates, best first.
func (q *question) ranked() []candidate {
	if q.candidates == nil {
		q.candidates = q.rank(q.Pair, q.inputs(), q.edits())
	}
	return q.candidates
}

// fitting keeps the ranked candidates whose values show in the difference.
func fitting(ranked []candidate) []candidate {
	if end := slices.IndexFunc(ranked, func(c candidate) bool { return c.fit < FitsPartly }); end >= 0 {
		return ranked[:end]
	}
	return ranked
}

// rank orders the inputs by how well they fit a difference of the resource. What
// the base shows unedited is no candidate.
func (q *question) rank(difference value.Pair, s *inputs, edits comparison) []candidate {
	gone, added := difference.Changed()
	all := difference.After.Texts()
	if s.top.referencesOnly { // The references of a whole argument are pooled.
		all = q.resource.Planned().Get(q.Path.Attribute()).Texts()
	}
	wasTaken := func(v value.Value) bool { return gone.Shows(v) && !added.Shows(v) }
	candidates := slices.DeleteFunc(q.listCandidates(s), func(c candidate) bool { return edits.made && q.baseClears(c) })
	for i := range candidates {
		c := &candidates[i]
		c.fit, c.text = c.fitTo(gone, added, all)
		switch {
		case slices.ContainsFunc(c.Untaken, wasTaken) && (!c.isLiteral() || c.from.Selector):
			c.fit = Flips
		case c.data != nil && c.data.Previous != nil && (c.fit < FitsPartly || !c.value.IsScalar()):
			c.fit = Cleared
		case c.data != nil && q.answerHolds(c.data, gone):
			c.fit = Cleared
		case c.Selector, c.isLiteral() && !q.plan.Config.Owns(c.from.home()):
			c.fit = min(c.fit, Possible)
		}
	}
	markFlips(limit.First(candidates, maxPieces), gone)
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.fit, a.fit), trueFirst(b.MayBeUnused, a.MayBeUnused), trueFirst(b.Selector, a.Selector),
			trueFirst(q.isBlamed(a), q.isBlamed(b)), trueFirst(b.isLiteral(), a.isLiteral()), len(b.text)-len(a.text),
			trueFirst(q.isSetting(a), q.isSetting(b)))
	})
	return candidates
}

// origin is what a cause that blames the candidate would name, without keys.
func (c candidate) origin() address.Name {
	if c.isLiteral() {
		return c.from.site.Address().Keyless()
	}
	return c.site.Address().Keyless()
}

// isSetting reports whether a literal is a plain value of the user's with a name of
// its own, which people edit more often than the formulas that use it.
func (t *tracer) isSetting(c candidate) bool {
	n := c.from
	return !c.isLiteral() || n.isPlain && n.parent != nil && t.plan.Config.Owns(n.home())
}

// answerHolds reports whether a lookup still gives the old value beside the new
// one, so that it is the choice between them that changed.
func (q *question) answerHolds(data *plan.Resource, gone value.Texts) bool {
	answer := data.Planned().Texts()
	return len(gone) > 0 && !slices.ContainsFunc(gone, func(text string) bool { return !slices.Contains(answer, text) })
}

// markFlips finds a conditional among bare references: one input holds the old
// value, and a boolean beside it could have picked that.
//
//	zone = var.failover ? var.standby_zone : var.main_zone
func markFlips(candidates []candidate, gone value.Texts) {
	for _, old := range candidates {
		if !old.from.referencesOnly || !old.value.IsScalar() || old.value.Kind == value.Bool || !slices.Contains(gone, strings.ToLower(old.value.Text)) {
			continue
		}
		for i, other := range candidates {
			if other.from == old.from && other.value.Kind == value.Bool && other.site.IsRootVariable() {
				candidates[i].fit = Flips
			}
		}
	}
}

func (q *question) listCandidates(s *inputs) (all []candidate) {
	for _, written := range [][]input{s.variables, s.literals} {
		for _, in := range written {
			all = append(all, candidate{input: in})
		}
	}
	for _, in := range s.attributes {
		for _, r := range q.instances(in) {
			// A consumer that read the data source at its last apply may have missed
			// a refresh that changed the answer.
			readBefore := r.Previous != nil && q.resource.Previous != nil && slices.Contains(q.resource.Previous.DependsOn, r.Keyless)
			if r.Data && r.Change == nil && (q.plan.Previous == nil || readBefore) {
				in.site.Path = existing(in.site.Fixed(), value.Value{}, r.Planned())
				in.value = r.Planned().At(in.site.Path)
				all = append(all, candidate{input: in, data: r})
			}
		}
	}
	return all
}

func (t *tracer) baseClears(c candidate) bool {
	if c.site.IsRootVariable() {
		return !t.Planned.IsPassedIn(c.site.Name) && !t.Base.Define(c.site).Value().Has(value.Unknown)
	}
	return c.isLiteral() && t.baseKnows(c.from.home())
}

func (c candidate) fitTo(gone, added, all value.Texts) (best Fit, text string) {
	best = Possible
	for _, own := range c.value.Texts() {
		fit := Possible
		switch {
		case slices.Contains(added, own):
			fit = FitsWholly
		case c.isLiteral() && len(own) < value.MinMention && (c.value.Kind == value.Number || strings.Contains(strings.Join(gone, "\n"), own)):
		case gains(gone, added, own):
			fit = FitsPartly
		case c.value.IsScalar() && all.Shows(c.value):
			return Cleared, ""
		}
		if fit > best || fit == best && fit > Possible && len(own) > len(text) {
			best, text = fit, own
		}
	}
	return best, text
}

// gains reports whether text shows more often in the new scalars than in the
// old. Whole words count first, as "stag" shows inside "staging" too.
func gains(before, after value.Texts, text string) bool {
	wordsBefore, allBefore := occurrences(before, text)
	wordsAfter, allAfter := occurrences(after, text)
	if wordsAfter > 0 {
		return wordsAfter > wordsBefore
	}
	return len(text) >= value.MinMention && allAfter > allBefore
}

func occurrences(texts value.Texts, text string) (asWord, all int) {
	inWord := func(s string, i int) bool { return i > 0 && i < len(s) && isWordByte(s[i-1]) && isWordByte(s[i]) }
	for _, s := range texts {
		for end := 0; strings.Contains(s[end:], text); all++ {
			end += strings.Index(s[end:], text) + len(text)
			asWord += count(!inWord(s, end-len(text)) && !inWord(s, end))
		}
	}
	return asWord, all
}

func isWordByte(c byte) bool {
	return c > unicode.MaxASCII || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
}

// likeliestEdit picks the expression to blame when no input fits.
func (s *inputs) likeliestEdit(candidates []candidate) input {
	for _, c := range candidates {
		if !c.MayBeUnused && !c.Selector && c.isLiteral() && c.fit >= Possible {
			return c.input
		}
	}
	// A list that only lost an element, or was reordered, has no literal that is new.
	if len(candidates) > 0 && len(s.variables)+len(s.attributes)+len(s.notInInput) == 0 {
		return input{from: candidates[0].from}
	}
	if len(s.notInInput) > 0 {
		return input{from: s.notInInput[0]}
	}
	for _, in := range slices.Concat(s.variables, s.attributes) {
		if !in.MayBeUnused && !in.Selector {
			return input{from: in.from}
		}
	}
	return input{from: s.top}
}
