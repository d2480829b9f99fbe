package infer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/schema"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// leaders links a known value to another that changes in the same way, where
// the direction is clear: the other drifted, or this one is named after it.
//
//	x_bucket.a  name        = "old" -> "new"
//	x_policy.b  bucket_name = "old" -> "new"
func (a attribute) leaders() (guesses []Guess) {
	change, distinctive := changeOfText(a.Pair)
	add := func(s source, leads bool) {
		if distinctive && leads && s.resource != a.resource {
			guesses = limit.Append(guesses, Guess{Sign: ChangesAlike, From: s.resource, Path: s.Path}, maxNamed)
		}
	}
	for _, s := range a.drifted {
		add(s, strings.ReplaceAll(change[0], s.Before.Text, s.After.Text) == change[1])
	}
	for _, s := range a.byChange[change] {
		add(s, s.resource.Type != a.resource.Type && calledAfter(a.Path, s.resource) && !calledAfter(a.Path, a.resource))
	}
	return guesses
}

// Cause goes by the look of two known values. An edit is the commonest cause,
// and what is left when they have no particular look.
func (g *Guesser) Cause(r *plan.Resource, difference value.Pair) Guess {
	a, images := attribute{g.index(), r, difference}, providers.Conventions().ImageIDs
	switch defaults := g.plan.Defaults(r, difference); {
	case value.Equal(a.Before, a.After):
		return Guess{Kind: report.KindUndetermined}
	case a.changesArgument():
		return Guess{Sign: OtherArgument, Kind: report.KindEditedLiteral}
	case a.Before.IsNull() && !g.plan.IsNoDefault(r, difference) && a.isFilledAlike():
		return Guess{Sign: FilledAlike, Kind: report.KindDefaultAdded, Group: address.Name(r.Type)}
	case a.Comes() && (defaults.IsNew || holdsOnlyZeros(a.After)), a.Before.IsNull() && !g.plan.IsNoDefault(r, difference) && a.looksLikeDefault():
		return Guess{Sign: OwnLook, Kind: report.KindDefaultAdded, Group: address.Name(r.Type)}
	case defaults.By != "":
		return Guess{Sign: OwnLook, Kind: report.KindDefaultChanged, Group: address.Name(r.Type)}
	case defaults.IsNew && (r.Profile().HasAPI() || len(a.After.Text) > 1): // A length of 2 is the default by chance.
		return Guess{Sign: OwnLook, Kind: report.KindDefaultAfterRemoval}
	case a.Goes() && holdsOnlyZeros(a.Before) && r.Profile().HasAPI():
		return Guess{Sign: OnlyZeros, Kind: report.KindStaleState}
	case a.Before.Kind == value.List && a.Before.IsEmpty() && len(a.After.Items()) > 0 && !a.After.IsBlocks() && r.Profile().HasAPI():
		return Guess{Sign: Refilled, Kind: report.KindDrift}
	case a.After.IsNull(), a.Goes() && a.Before.IsBlocks():
		return Guess{Sign: OwnLook, Kind: report.KindRemovedArgument}
	case a.isLowered():
		return Guess{Sign: Lowered, Kind: report.KindDrift}
	case value.Differ(a.Before, a.After) == value.OnlyCase && r.Profile().HasAPI() && !strings.Contains(a.After.Text, " "):
		return Guess{Sign: OtherCase, Kind: report.KindStaleState}
	case images.Start(a.Before.Text) && images.Start(a.After.Text):
		return Guess{Sign: OwnLook, Kind: report.KindNewestImage}
	case value.Differ(a.Before, a.After) == value.OnlyLineEnds || LooksHashed(a.Before) && LooksHashed(a.After):
		return Guess{Sign: OwnLook, Kind: report.KindFileContent}
	default:
		return a.edit()
	}
}

func (a attribute) isFilledAlike() bool {
	isMapKey := a.Before.Kind == value.Absent && len(a.Path) > 1
	return !isMapKey && len(a.filled[filling{a.resource.Type, a.Path.String(), a.After.Text}]) > 1
}

// looksLikeDefault holds for the values that defaults have.
func (a attribute) looksLikeDefault() bool {
	text := a.After.Text
	if a.After.Kind == value.Bool {
		return true
	}
	if !a.After.IsScalar() || a.Before.Kind == value.Absent && len(a.Path) > 1 {
		return false
	}
	isConstant := len(text) > value.MinMention && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	return a.resource.Profile().HasAPI() && (isConstant || providers.Conventions().Defaults.Has(strings.ToLower(text)))
}

// holdsOnlyZeros reports whether a value says nothing, as `queue { enabled = false }`
// does. Some providers keep numbers and switches as strings.
func holdsOnlyZeros(v value.Value) bool {
	zeros := true
	v.Leaves(func(_ value.Path, leaf value.Value) {
		zeros = zeros && (leaf.IsZero() || leaf.Kind == value.String && slices.Contains([]string{"0", "0s", "false"}, leaf.Text))
	})
	return zeros
}

// changesArgument reports whether one forcing argument loses a value and another
// gains it, as it is or as the end of a longer id.
func (a attribute) changesArgument() bool {
	moves := func(from, to value.Pair) bool {
		old, now := from.Before.Text, to.After.Text
		return from.After.IsEmpty() && to.Before.IsEmpty() && isDistinctive(old) && isDistinctive(now) &&
			(old == now || strings.HasSuffix(now, "/"+old) || strings.HasSuffix(old, "/"+now))
	}
	return a.resource.Change != nil && slices.ContainsFunc(limit.First(a.resource.Change.ReplacePaths, maxTried), func(path value.Path) bool {
		other := a.resource.Diff(path)
		return other.After.Kind != value.Withheld && other.Before.Kind != value.Withheld && (moves(a.Pair, other) || moves(other, a.Pair))
	})
}

// isLowered recognises a size or a version that goes down, and that could have been
// raised outside Terraform. One that no change in place can raise was edited, and so
// probably was one that stands beside another edit.
func (a attribute) isLowered() bool {
	before, after := dottedNumbers(a.Before.Text), dottedNumbers(a.After.Text)
	if len(a.Path) == 0 || before == nil || after == nil || slices.Compare(after, before) >= 0 || !a.resource.Profile().HasAPI() || a.resource.Change == nil ||
		!slices.ContainsFunc(wordsOf(a.Path[len(a.Path)-1].Name), providers.Conventions().Growing.Has) {
		return false
	}
	return a.plan.Forces(a.resource, a.Path) != schema.Forces && !slices.ContainsFunc(limit.First(a.resource.Change.ReplacePaths, maxTried), func(path value.Path) bool {
		other := a.resource.Diff(path)
		return other.Before.IsScalar() && other.After.IsScalar() && dottedNumbers(other.After.Text) == nil
	})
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

// edit groups the attributes that change from and to the same text, since one
// edit or variable is the simplest reading of them all.
func (a attribute) edit() Guess {
	guess := Guess{Sign: OwnLook, Kind: report.KindEditedLiteral}
	change, distinctive := changeOfText(a.Pair)
	if !distinctive || len(a.Path) != 1 {
		return guess
	}
	alike := a.byChange[change]
	for _, s := range alike {
		if s.resource.Keyless != a.resource.Keyless {
			guess.Others = limit.Append(guess.Others, s.resource.Address.At(s.Path), maxNamed)
		}
	}
	if first := slices.IndexFunc(alike, source.forces); first >= 0 && len(guess.Others) > 0 {
		guess.Group = alike[first].resource.Keyless
	}
	return guess
}
