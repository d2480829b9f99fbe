package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// guessFollower links a known value to another that changes in the same way,
// where the direction is clear: the other drifted, or this one is named after it.
func (t *tracer) guessFollower(p part) []*Hop {
	change, distinctive := changeOfText(p.Values)
	if !distinctive {
		return nil
	}
	var leaders []link
	for _, l := range t.valueIndex().drifted {
		if strings.ReplaceAll(change[0], l.Before.Text, l.After.Text) == change[1] {
			leaders = append(leaders, l)
		}
	}
	for _, l := range t.valueIndex().byChange[change] {
		if l.resource.Type != p.resource.Type && calledAfter(p.Path.String(), l.resource) && !calledAfter(p.Path.String(), p.resource) {
			leaders = append(leaders, l)
		}
	}
	for _, l := range firstOf(leaders, mostPending) {
		if l.resource == p.resource {
			continue
		}
		hop := p.hop(prose.Say("It changes just as {} does, so it probably refers to that.", prose.Code(l.resource.Address+l.Path.Suffix())))
		if hops := hop.toEach(t.attribute(l.resource, l.Path), report.Likely); len(hops) > 0 {
			return hops
		}
	}
	return nil
}

// guessKnown goes by the look of the two values. An edit is the commonest
// cause, and what is left when they have no particular look.
func (t *tracer) guessKnown(p part) []*Hop {
	subject := prose.Code(p.subject())
	reading := func(kind report.Kind, summary, evidence, doubt string) (*Cause, []*Hop) {
		cause := t.cause(p, kind, report.Likely, prose.Say(summary, subject))
		cause.Doubt = t.doubt(doubt)
		return cause, []*Hop{p.hop(prose.Say(evidence)).ends(cause)}
	}
	var cause *Cause
	var hops []*Hop
	switch {
	case value.Equal(p.Before, p.After):
		return t.undetermined(p, prose.Say("The input shows the same value on both sides. If the paste was redacted, that may have hidden the difference."))
	case p.Before.IsNull() && t.looksLikeDefault(p):
		cause, hops = reading(report.KindDefaultAdded, "The provider gives {} a default, and the state has no value for it",
			"It goes from nothing to a value, in the way that a default does.", "It may also be an argument that was just added, or one that an import left empty.")
		cause.Group = p.resource.Type
	case p.Before.Kind == value.List && p.Before.IsEmpty() && len(p.After.Items) > 0 && !isBlocks(p.After) && HasAPI(p.resource.Type):
		_, hops = reading(report.KindDrift, "The refresh found {} empty, and the plan fills it again",
			"A collection that refills from empty is typical of drift.", "Plan text hides most drift, and elements that were just added look the same.")
	case p.After.IsNull():
		_, hops = reading(report.KindRemovedArgument, "{} is no longer set",
			"The state has a value, and the plan has none.", "The value may also have come from outside: from the service, an import or drift.")
	case goesBack(p):
		_, hops = reading(report.KindDrift, "The real {} is ahead of the configuration, and the plan takes it back",
			"Sizes and versions are seldom lowered on purpose, but services and people raise them.", "Plan text hides most drift, and an edit that lowers it looks the same.")
	case isImageID(p.Before) && isImageID(p.After):
		_, hops = reading(report.KindNewestImage, "{} gets another image, probably from a lookup of the newest",
			"One image id takes the place of another.", "Plan text does not show lookups, and an id that was edited looks the same.")
	case differsInLineEnds(p.Before, p.After) || looksHashed(p.Before) && looksHashed(p.After):
		return t.fromFile(p, survey{top: argumentNode(p, eval.Definition{}), hidden: true})
	default:
		cause, hops = reading(report.KindEditedLiteral, "The configuration gives {} a new value",
			"Both values are known, and no other change in the input accounts for the new one.",
			"Probably an edit or a variable. Drift, a provider default or a data source's new answer looks the same here.")
		t.refine(p, cause)
		t.groupAlike(p, cause)
	}
	return hops
}

// looksLikeDefault holds for the values that defaults have, and for the pattern
// of an upgrade: many attributes at once, or every resource of a type.
func (t *tracer) looksLikeDefault(p part) bool {
	text := p.After.Text
	if p.After.Kind == value.Bool || isZero(p.After) {
		return true
	}
	if !p.After.IsScalar() || p.Before.Kind == value.Absent && len(p.Path) > 1 {
		return false
	}
	isConstant := len(text) > shortestMention && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	isUsual := slices.Contains([]string{"default", "none", "standard", "auto", "automatic", "enabled", "disabled", "true", "false"}, strings.ToLower(text))
	return HasAPI(p.resource.Type) && (isConstant || isUsual) || len(t.valueIndex().filled[filling{p.resource.Type, p.Path.String(), text}]) > 1
}

// goesBack recognises a size or a version that gets lower.
func goesBack(p part) bool {
	if len(p.Path) == 0 || !p.Before.IsScalar() || !p.After.IsScalar() || !HasAPI(p.resource.Type) {
		return false
	}
	growing := func(word string) bool {
		return word == "size" || word == "storage" || word == "capacity" || word == "version"
	}
	was, is := dottedNumbers(p.Before.Text), dottedNumbers(p.After.Text)
	return was != nil && is != nil && slices.Compare(is, was) < 0 && slices.ContainsFunc(wordsOf(p.Path[len(p.Path)-1].Name), growing)
}

func dottedNumbers(text string) (numbers []int) {
	for piece := range strings.SplitSeq(text, ".") {
		n, err := strconv.Atoi(piece)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func isImageID(v value.Value) bool {
	return v.Kind == value.String && strings.HasPrefix(v.Text, "ami-")
}

// groupAlike puts the attributes that change from and to the same text under one
// root, since one edit or variable is the simplest reading of them all.
func (t *tracer) groupAlike(p part, cause *Cause) {
	change, distinctive := changeOfText(p.Values)
	if !distinctive || cause.Kind != report.KindEditedLiteral || len(p.Path) != 1 {
		return
	}
	alike := t.valueIndex().byChange[change]
	var others []string
	for _, l := range alike {
		if l.resource != p.resource && address.WithoutKeys(l.resource.Address) != cause.Group {
			others = appendUpTo(others, l.resource.Address+l.Path.Suffix(), mostPending)
		}
	}
	if len(others) == 0 {
		return
	}
	cause.Facts = append(cause.Facts, prose.Say("The same change shows in {}: they probably share a variable, or one refers to another.", prose.Names(others, mostPending)))
	if first := slices.IndexFunc(alike, link.forces); first >= 0 {
		cause.Group = address.WithoutKeys(alike[first].resource.Address)
	}
}
