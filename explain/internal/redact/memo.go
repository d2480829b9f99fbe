package redact

import (
	"hash/maphash"
	"math/bits"
	"strings"
	"sync/atomic"
)

// memo remembers a small verdict for recent strings, by their hash. A plan
// repeats the same few names and values many thousands of times.
type memo struct {
	seed  maphash.Seed
	slots []atomic.Uint64
}

const (
	fewStrings  = 1 << 12
	verdictMask = 0b1111
)

// newMemo has room for about so many strings.
func newMemo(count int) *memo {
	return &memo{maphash.MakeSeed(), make([]atomic.Uint64, 1<<bits.Len(uint(count-1)))}
}

// slot is the one of two neighbours that holds the string, or else an empty one, or else the second.
func (m *memo) slot(sum uint64) *atomic.Uint64 {
	i := sum >> 32 & uint64(len(m.slots)-1)
	if entry := m.slots[i].Load(); entry == 0 || entry&^verdictMask == sum&^verdictMask {
		return &m.slots[i]
	}
	return &m.slots[i^1]
}

func (m *memo) store(sum uint64, verdict uint8) {
	m.slot(sum).Store(sum&^verdictMask | uint64(verdict))
}

func (m *memo) recall(sum uint64, judge func() uint8) uint8 {
	if entry := m.slot(sum).Load(); entry&^verdictMask == sum&^verdictMask {
		return uint8(entry & verdictMask)
	}
	verdict := judge()
	m.store(sum, verdict)
	return verdict
}

// What isClean remembers.
const (
	unclean = iota
	clean
	// cleanButForCopies is from before the secrets were known.
	cleanButForCopies
)

// isClean reports whether a string needs no redaction, unless its name says so.
// It is false for every string while secrets are still being learnt.
func (s *Secrets) isClean(text string) bool {
	if s.clean != nil && isSimpleWord(text) {
		return !s.wordHoldsSecret(text)
	}
	return s.recallsClean(text)
}

// recallsClean is isClean for a string that comes again and again, such as an attribute's name.
func (s *Secrets) recallsClean(text string) bool {
	if s.clean == nil {
		return false
	}
	sum := maphash.String(s.clean.seed, text)
	verdict := s.clean.recall(sum, func() uint8 {
		// Whether a string is judged or remembered must not change any number.
		if unnumbered := (Secrets{collected: s.collected}); unnumbered.holdsSecret(text, 0) {
			return unclean
		}
		return clean
	})
	if verdict == cleanButForCopies {
		if verdict = clean; len(s.known.find(text, nil)) > 0 {
			verdict = unclean
		}
		s.clean.store(sum, verdict)
	}
	return verdict == clean
}

// foresee takes a string in which nothing looks secret. Unless it has an encoded part,
// only a plain copy of a secret can be in it.
func (m *memo) foresee(text string) {
	if !isSimpleWord(text) && !hasAnyPrefix(strings.TrimSpace(text), "{", "[") && len(base64Blobs(text)) == 0 {
		m.store(maphash.String(m.seed, text), cleanButForCopies)
	}
}

func (s *Secrets) gradeOf(name string) grade {
	return grade(s.grades.recall(maphash.String(s.grades.seed, name), func() uint8 { return uint8(gradeOf(name)) }))
}
