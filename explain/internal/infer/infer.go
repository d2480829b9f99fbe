// Package infer guesses at causes from the values alone, for an input without a
// configuration, such as plan text. A Guess has no grade, so nothing found here
// can be called proven.
package infer

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/moves"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Guess is a link to another resource, or else a kind of cause.
type Guess struct {
	Sign Sign
	// From is the resource that the value comes from, and Path its attribute, if
	// that can be told. Match is the stretch of the old value that it explains.
	From  *plan.Resource
	Path  value.Path
	Match string
	// Kind is set when the cause lies in the attribute itself, and Group when one
	// fix would cure more than its block.
	Kind  report.Kind
	Group address.Name
	// Others names the rivals of From, the object that it succeeds, or the
	// attributes that change alike.
	Others []address.Name
}

// Sign is what a guess goes by.
type Sign uint8

// The signs. The zero value is no guess.
const (
	_ Sign = iota
	HeldOldValue
	HeldDestroyedID
	ClockExpired
	FitsByName
	OnlyReplacement
	NewSecret
	ChangesAlike
	OldValueIsTime
	OldValueGenerated
	// Refilled is a list that goes from empty to full, and Lowered a size or a
	// version that goes down.
	Refilled
	Lowered
	// OtherArgument is a value that leaves one argument and enters another, and
	// OnlyZeros one that goes and held nothing.
	OtherArgument
	OnlyZeros
	// OtherCase is a change of case alone, in no way that services are known for.
	OtherCase
	// FilledAlike is the pattern of an upgrade: several blocks of a type get the same value.
	FilledAlike
	// OwnLook is for the other causes that the two values suggest by themselves.
	OwnLook
)

// Guesser guesses within one plan, for any goroutine.
type Guesser struct {
	plan  *plan.Index
	moves *moves.Moves
	index func() *index
}

// New reads nothing until it is asked.
func New(p *plan.Index, moved *moves.Moves) *Guesser {
	g := &Guesser{plan: p, moves: moved}
	g.index = sync.OnceValue(g.buildIndex)
	return g
}

// attribute is the part of a resource that a guess is about.
type attribute struct {
	*index
	resource *plan.Resource
	value.Pair
}

// Readings yields the ways to explain a difference by another change, the best
// founded first.
func (g *Guesser) Readings(r *plan.Resource, difference value.Pair, forces bool) iter.Seq[[]Guess] {
	a := attribute{g.index(), r, difference}
	switch {
	case a.After.Has(value.Unknown):
		return a.unknownReadings()
	case a.After.Kind != value.Withheld || a.Before.IsNull():
		return slices.Values([][]Guess{a.leaders()})
	case forces:
		return slices.Values([][]Guess{a.secretSources()})
	default:
		return slices.Values([][]Guess{})
	}
}

func (a attribute) unknownReadings() iter.Seq[[]Guess] {
	identities, others := a.holdersOfOldValue()
	fits := a.rankNewSources()
	readings := []func() []Guess{
		func() []Guess { return identities },
		a.successor,
		a.expiredClock,
		func() []Guess { return a.impure(OldValueIsTime, looksLikeTime) },
		func() []Guess { return bestFit(fits, goodFit) },
		func() []Guess { return others },
		func() []Guess { return bestFit(fits, bareFit) },
		a.onlyReplacement,
	}
	if !a.plan.Incomplete && len(fits) == 0 && !a.resource.Profile().HasAPI() {
		readings = append(readings, func() []Guess { return a.impure(OldValueGenerated, LooksGenerated) })
	}
	return func(yield func([]Guess) bool) {
		for _, reading := range readings {
			if !yield(reading()) {
				return
			}
		}
	}
}

func (a attribute) impure(sign Sign, looksSo func(string) bool) []Guess {
	if !slices.ContainsFunc(a.Before.Texts(), looksSo) {
		return nil
	}
	return []Guess{{Sign: sign, Kind: report.KindImpureFunction}}
}

func looksLikeTime(text string) bool {
	_, err := time.Parse(time.RFC3339, strings.ToUpper(text))
	return err == nil
}

// LooksGenerated reports whether text holds what timestamp, uuid or bcrypt give.
func LooksGenerated(text string) bool {
	const uuidLength, maxOffset = 36, 500
	for i := range min(len(text), maxOffset) {
		rest := text[i:]
		if len(rest) >= uuidLength && rest[8] == '-' && rest[13] == '-' && isHex(strings.ReplaceAll(rest[:uuidLength], "-", "")) {
			return true
		}
		for _, layout := range []string{time.DateOnly, "20060102"} {
			if len(rest) >= len(layout) && strings.HasPrefix(rest, "20") {
				if _, err := time.Parse(layout, rest[:len(layout)]); err == nil {
					return true
				}
			}
		}
	}
	return strings.HasPrefix(text, "$2a$")
}

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdef") == "" }

// LooksHashed reports whether a value has the form of one of Terraform's digests.
func LooksHashed(v value.Value) bool {
	const base64SHA256 = 44
	return v.Kind == value.String && (slices.Contains([]int{32, 40, 64, 128}, len(v.Text)) && isHex(v.Text) ||
		len(v.Text) == base64SHA256 && strings.HasSuffix(v.Text, "="))
}
