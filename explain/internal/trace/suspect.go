package trace

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// suspect is an input whose old value no plan holds: a root variable, a literal,
// or a data source. Only how its value fits the difference can point to it.
type suspect struct {
	lead
	// data is set for a data source, whose attribute is then at site.Path.
	data *plan.Resource
	fit  fit
	// text is the part of its value that shows in the difference.
	text string
}

type fit int

const (
	// cleared means that its value shows on both sides.
	cleared fit = iota
	// possible means that its value shows nowhere, as when a function transforms it.
	possible
	fitsPartly
	fitsWholly
	// flips means that it picks a branch, and the other branch has the old value.
	flips
)

func (s suspect) isLiteral() bool { return s.data == nil && !s.site.IsRootVariable() }

// difference holds the scalars that only one side of a part has.
type difference struct{ old, fresh, all []string }

// rank orders the suspects, best first. What the base shows unedited is none.
func (t *tracer) rank(p part, s survey, edits comparison) []suspect {
	before, after := texts(p.Before), texts(p.After)
	d := difference{old: without(before, after), fresh: without(after, before), all: after}
	if s.top.rough { // The references of a whole argument are pooled.
		d.all = texts(p.resource.Planned().Get(p.Path.Attribute()))
	}
	wasTaken := func(v value.Value) bool { return mention(d.old, v) != "" && mention(d.fresh, v) == "" }
	suspects := slices.DeleteFunc(t.suspects(s), func(candidate suspect) bool { return edits.made && t.baseClears(candidate) })
	for i := range suspects {
		candidate := &suspects[i]
		candidate.fit, candidate.text = d.fit(candidate.value, candidate.isLiteral())
		switch {
		case slices.ContainsFunc(candidate.Untaken, wasTaken) && (!candidate.isLiteral() || candidate.from.Selector):
			candidate.fit = flips
		case candidate.data != nil && candidate.data.Previous != nil && candidate.fit < fitsPartly:
			candidate.fit = cleared
		case candidate.Selector:
			candidate.fit = min(candidate.fit, possible)
		}
	}
	guessFlip(suspects, d)
	slices.SortStableFunc(suspects, func(a, b suspect) int {
		return cmp.Or(int(b.fit-a.fit), flag(a.Loose)-flag(b.Loose), flag(a.Selector)-flag(b.Selector),
			flag(a.isLiteral())-flag(b.isLiteral()), len(b.text)-len(a.text))
	})
	return suspects
}

// guessFlip finds a conditional among bare references: one input holds the old
// value, and a boolean beside it could have picked that.
func guessFlip(suspects []suspect, d difference) {
	for _, old := range firstOf(suspects, mostParts) {
		if !old.from.rough || !old.value.IsScalar() || !slices.Contains(d.old, strings.ToLower(old.value.Text)) {
			continue
		}
		for i, other := range firstOf(suspects, mostParts) {
			if other.from == old.from && other.value.Kind == value.Bool && old.value.Kind != value.Bool && other.site.IsRootVariable() {
				suspects[i].fit = flips
			}
		}
	}
}

func (t *tracer) suspects(s survey) []suspect {
	var all []suspect
	for _, l := range slices.Concat(s.variables, s.literals) {
		all = append(all, suspect{lead: l})
	}
	for _, l := range s.attributes {
		for _, r := range t.instances(l) {
			if r.Data && r.Change == nil && (t.plan.Previous == nil || r.Previous != nil && readBefore(s.consumer, r)) {
				l.site.Path = existing(l.site.Fixed(), value.Value{}, r.Planned())
				l.value = r.Planned().At(l.site.Path)
				all = append(all, suspect{lead: l, data: r})
			}
		}
	}
	return all
}

// readBefore reports whether a consumer depended on a data source at its last
// apply. The answer may then have changed in a refresh that the consumer missed.
func readBefore(consumer, data *plan.Resource) bool {
	return consumer.Previous != nil && slices.Contains(consumer.Previous.DependsOn, address.WithoutKeys(data.Address))
}

func (t *tracer) baseClears(s suspect) bool {
	if s.site.IsRootVariable() {
		return !t.Planned.IsPassedIn(s.site.Name) && !t.Base.Define(s.site).Value().Has(value.Unknown)
	}
	return s.isLiteral() && t.Base.Knows(s.from.home())
}

func (d difference) fit(v value.Value, isLiteral bool) (best fit, text string) {
	best = possible
	for _, candidate := range texts(v) {
		f := possible
		switch {
		case slices.Contains(d.fresh, candidate):
			f = fitsWholly
		case isLiteral && len(candidate) < shortestMention:
		case gains(d.old, d.fresh, candidate):
			f = fitsPartly
		case v.IsScalar() && mention(d.all, v) != "":
			return cleared, ""
		}
		if f > best || f == best && f > possible && len(candidate) > len(text) {
			best, text = f, candidate
		}
	}
	return best, text
}

// gains reports whether text shows more often in the new scalars than in the
// old. Whole words count first, as "stag" shows inside "staging" too.
func gains(old, fresh []string, text string) bool {
	oldWords, oldAny := occurrences(old, text)
	freshWords, freshAny := occurrences(fresh, text)
	if freshWords > 0 {
		return freshWords > oldWords
	}
	return len(text) >= shortestMention && freshAny > oldAny
}

func occurrences(all []string, text string) (asWord, anyhow int) {
	inWord := func(s string, i int) bool {
		return i > 0 && i < len(s) && isWordByte(s[i-1]) && isWordByte(s[i])
	}
	for _, s := range all {
		for from := 0; ; {
			at := strings.Index(s[from:], text)
			if at < 0 {
				break
			}
			from += at + len(text)
			anyhow++
			asWord += flag(!inWord(s, from-len(text)) && !inWord(s, from))
		}
	}
	return asWord, anyhow
}

func isWordByte(c byte) bool {
	return c > unicode.MaxASCII || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
}

// suspect explains a known change for which there is no proof.
func (t *tracer) suspect(p part, definition eval.Definition, edits comparison, unsure []link) []*Hop {
	s := t.survey(p, definition, nil, true)
	suspects := t.rank(p, s, edits)
	if onlyNulls(s) && !p.After.IsEmpty() {
		return t.providerDefault(p, definition, edits)
	}
	if len(suspects) > 0 && suspects[0].fit >= fitsPartly && (len(s.files) == 0 || !suspects[0].isLiteral()) {
		return t.blame(p, slices.DeleteFunc(suspects, func(s suspect) bool { return s.fit < fitsPartly }), edits)
	}
	if hops := t.follow(p, definition, firstOf(unsure, 1)); len(hops) > 0 {
		return hops
	}
	if hops := t.catchesUp(p, s, edits); len(hops) > 0 {
		return hops
	}
	if hops := t.fromFile(p, s); hops != nil {
		return hops
	}
	for _, candidate := range suspects {
		if candidate.fit == possible && !candidate.isLiteral() && (!candidate.Loose || !candidate.from.rough) {
			return t.blame(p, []suspect{candidate}, edits)
		}
	}
	if definition.State == eval.Unseen && t.isDefaultElsewhere(p) {
		return t.providerDefault(p, definition, edits)
	}
	if edits.unchanged() {
		return t.unedited(p, definition, s)
	}
	return t.blame(p, []suspect{{lead: holder(s, suspects)}}, edits)
}

// onlyNulls reports whether all that feeds a rough expression is null.
func onlyNulls(s survey) bool {
	leads := slices.Concat(s.variables, s.literals)
	return len(leads) > 0 && len(s.attributes)+len(s.unseen) == 0 && s.top.rough &&
		!slices.ContainsFunc(leads, func(l lead) bool { return l.value.Kind != value.Null })
}

// holder picks the expression that was most likely edited when no input fits.
func holder(s survey, suspects []suspect) lead {
	for _, candidate := range suspects {
		if !candidate.Loose && !candidate.Selector && candidate.isLiteral() && candidate.fit >= possible {
			return candidate.lead
		}
	}
	// A list that only lost an element, or was reordered, has no literal that is new.
	if len(suspects) > 0 && len(s.variables)+len(s.attributes)+len(s.unseen) == 0 {
		return lead{from: suspects[0].from}
	}
	if len(s.unseen) > 0 {
		return lead{from: s.unseen[0]}
	}
	for _, l := range slices.Concat(s.variables, s.attributes) {
		if !l.Loose && !l.Selector {
			return lead{from: l.from}
		}
	}
	return lead{from: s.top}
}
