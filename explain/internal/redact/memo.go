package redact

import (
	"hash/maphash"
	"math/bits"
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
func newMemo(strings int) *memo {
	return &memo{maphash.MakeSeed(), make([]atomic.Uint64, 1<<bits.Len(uint(strings-1)))}
}

func (m *memo) recall(sum uint64, judge func() uint8) uint8 {
	slot := &m.slots[sum>>32&uint64(len(m.slots)-1)]
	entry := slot.Load()
	if entry&^verdictMask != sum&^verdictMask {
		entry = sum&^verdictMask | uint64(judge())
		slot.Store(entry)
	}
	return uint8(entry & verdictMask)
}

// isClean reports whether a string needs no redaction, unless its name says so.
// It is false for every string while secrets are still being learnt.
func (s *Secrets) isClean(text string) bool {
	return s.clean != nil && s.clean.recall(maphash.String(s.clean.seed, text), func() uint8 {
		// Whether a string is judged or remembered must not change any number.
		if unnumbered := (Secrets{collected: s.collected}); unnumbered.holdsSecret(text, 0) {
			return 0
		}
		return 1
	}) == 1
}

func (s *Secrets) gradeOf(name string) grade {
	return grade(s.grades.recall(maphash.String(s.grades.seed, name), func() uint8 { return uint8(gradeOf(name)) }))
}
