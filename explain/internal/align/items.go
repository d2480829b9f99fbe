// Package align finds which parts of an old value correspond to which parts of
// a new one, in time linear in their size.
package align

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// None is the index of the missing side of a Match.
const None = -1

// Match pairs an old element with a new one.
type Match struct{ Old, New int }

// Positions pairs the elements of two lists of those lengths by index.
func Positions(before, after int) []Match {
	matches := make([]Match, max(before, after))
	for i := range matches {
		matches[i] = Match{i, i}
		if i >= before {
			matches[i].Old = None
		} else if i >= after {
			matches[i].New = None
		}
	}
	return matches
}

// Items pairs elements by likeness, because a plan does not say whether a list
// is a set. Every element is in exactly one match, in the order of after.
func Items(before, after []value.Value) []Match {
	if len(before) == 0 || len(after) == 0 || len(before) == 1 && len(after) == 1 {
		return Positions(len(before), len(after))
	}
	return pair(before, after).matches()
}

// OneToOne is Items for two lists of one length. What is alike in nothing is
// paired in order.
func OneToOne(before, after []value.Value) []Match {
	p := pair(before, after)
	left := unpaired(p.newOf)
	for i, j := range unpaired(p.oldOf) {
		p.join(left[i], j)
	}
	return p.matches()
}

func pair(before, after []value.Value) *pairing {
	p := &pairing{before, after, maphash.MakeSeed(), slices.Repeat([]int{None}, len(before)), slices.Repeat([]int{None}, len(after))}
	p.equal()
	p.similar()
	p.rest()
	return p
}

type pairing struct {
	before, after []value.Value
	seed          maphash.Seed
	newOf, oldOf  []int
}

func (p *pairing) join(before, after int) { p.newOf[before], p.oldOf[after] = after, before }

func (p *pairing) equal() {
	waiting := make(map[uint64][]int, len(p.before))
	for i := range p.before {
		sum := p.fingerprint(&p.before[i])
		waiting[sum] = append(waiting[sum], i)
	}
	for j := range p.after {
		sum := p.fingerprint(&p.after[j])
		if queue := waiting[sum]; len(queue) > 0 {
			p.join(queue[0], j)
			waiting[sum] = queue[1:]
		}
	}
}

const prime = 0x9e3779b97f4a7c15

func mix(a, b uint64) uint64 {
	a = (a ^ b) * prime
	return a ^ a>>29
}

// fingerprint is blind to empty members, which providers add and drop freely.
func (p *pairing) fingerprint(v *value.Value) uint64 {
	sum := mix(uint64(v.Kind), maphash.String(p.seed, v.Text))
	for i := range v.Items() {
		sum = mix(sum, p.fingerprint(&v.Items()[i]))
	}
	for i := range v.Fields() {
		if field := &v.Fields()[i]; !field.Value.IsEmpty() {
			sum = mix(mix(sum, maphash.String(p.seed, field.Name)), p.fingerprint(&field.Value))
		}
	}
	return sum
}

// feature is a leaf of an element, with the names that lead to it.
type feature struct {
	sum      uint64
	identity bool
}

// deepestFeature bounds the look into an element, so that nested lists do not
// each index all that lies below them.
const deepestFeature = 6

func (p *pairing) features(v *value.Value) []feature { return p.featuresBelow(v, 0, 0, false, nil) }

func (p *pairing) featuresBelow(v *value.Value, depth int, path uint64, identity bool, found []feature) []feature {
	if depth > deepestFeature {
		return found
	}
	if !v.IsEmpty() && (v.IsScalar() || v.Kind == value.Withheld) {
		return append(found, feature{mix(path, maphash.String(p.seed, v.Text)), identity})
	}
	for i := range v.Items() {
		found = p.featuresBelow(&v.Items()[i], depth+1, mix(path, 1), false, found)
	}
	for i := range v.Fields() {
		field := &v.Fields()[i]
		found = p.featuresBelow(&field.Value, depth+1, mix(path, maphash.String(p.seed, field.Name)), depth == 0 && Identifies(field.Name), found)
	}
	return found
}

// Identifies reports whether a member of that name tells an element from its
// neighbours.
func Identifies(name string) bool {
	switch strings.ToLower(name) {
	case "name", "id", "key", "sid", "device", "device_name", "rule_no", "priority", "path_pattern", "origin_id":
		return true
	default:
		return false
	}
}

// commonFeature is the number of elements past which a shared leaf says nothing
// about which of them is meant. It keeps the search linear.
const commonFeature = 16

type candidate struct {
	Match
	score float64
}

func (p *pairing) similar() {
	holders := map[feature][]int{}
	sizes := make([]int, len(p.before))
	for _, i := range unpaired(p.newOf) {
		found := p.features(&p.before[i])
		sizes[i] = len(found)
		for _, f := range found {
			holders[f] = append(holders[f], i)
		}
	}
	var candidates []candidate
	for _, j := range unpaired(p.oldOf) {
		candidates = append(candidates, p.candidates(j, holders, sizes)...)
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.New, b.New), cmp.Compare(a.Old, b.Old))
	})
	for _, c := range candidates {
		if p.newOf[c.Old] == None && p.oldOf[c.New] == None {
			p.join(c.Old, c.New)
		}
	}
}

// candidates gives the old elements that share their identity with a new one,
// or at least half of their leaves.
func (p *pairing) candidates(j int, holders map[feature][]int, sizes []int) []candidate {
	found := p.features(&p.after[j])
	shared, common := map[int]int{}, 0
	for _, f := range found {
		if len(holders[f]) > commonFeature {
			common++
			continue
		}
		for _, i := range holders[f] {
			shared[i]++
			if f.identity {
				shared[i] += len(found) + sizes[i]
			}
		}
	}
	var candidates []candidate
	for i, count := range shared {
		if score := float64(2*(count+common)) / float64(len(found)+sizes[i]); score >= 0.5 {
			candidates = append(candidates, candidate{Match{i, j}, score})
		}
	}
	return candidates
}

// rest pairs what has nothing in common: scalars that keep their place, and old
// elements with unknown ones, which a set sorts last.
func (p *pairing) rest() {
	for _, j := range unpaired(p.oldOf) {
		if j < len(p.before) && p.newOf[j] == None && len(p.before) == len(p.after) && len(p.before[j].Fields()) == 0 && len(p.after[j].Fields()) == 0 {
			p.join(j, j)
		}
	}
	left := unpaired(p.newOf)
	for _, j := range unpaired(p.oldOf) {
		if len(left) > 0 && p.after[j].Has(value.Unknown) && len(p.features(&p.after[j])) == 0 {
			p.join(left[0], j)
			left = left[1:]
		}
	}
}

func unpaired(partners []int) []int {
	var indexes []int
	for i, partner := range partners {
		if partner == None {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (p *pairing) matches() []Match {
	matches := make([]Match, 0, len(p.after))
	next := 0
	removedUpTo := func(end int) {
		for ; next < len(p.newOf) && (next < end || p.newOf[next] == None); next++ {
			if p.newOf[next] == None {
				matches = append(matches, Match{next, None})
			}
		}
	}
	for j, i := range p.oldOf {
		removedUpTo(0)
		matches = append(matches, Match{i, j})
		if i == next {
			next++
		}
	}
	removedUpTo(len(p.newOf))
	return matches
}
