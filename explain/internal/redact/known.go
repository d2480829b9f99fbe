package redact

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/align"
)

// shortestCopy is the length below which a secret is not looked for elsewhere:
// it would match by chance, and hiding the match would give it away.
const shortestCopy = 6

// shortestWhole is the same for copies that are a whole value.
const shortestWhole = 4

// form says how a pattern matches.
type form uint8

const (
	anywhere form = iota + 1
	// wholeWord is for a secret that could be part of a harmless word.
	wholeWord
	// insideBase64 hides the whole run, whose edges hold bits of the secret.
	insideBase64
)

const filterBits = 20

// matcher finds any number of patterns in one pass. A bit filter on the first
// bytes rejects nearly every offset; the rest try each length that patterns
// with that start have.
type matcher struct {
	patterns map[string]form
	lengths  map[uint64][]int
	filter   []uint64
	// whole holds the secrets that match only a whole text.
	whole map[string]bool
}

func (m *matcher) isEmpty() bool { return m.patterns == nil && m.whole == nil }

func window(text string, at int) uint64 {
	w := text[at : at+shortestCopy]
	return uint64(w[0]) | uint64(w[1])<<8 | uint64(w[2])<<16 | uint64(w[3])<<24 | uint64(w[4])<<32 | uint64(w[5])<<40
}

// middle tells apart patterns that start alike, as keys in PEM do.
func middle(pattern string) uint64 {
	return window(pattern, (len(pattern)-shortestCopy)/2) + uint64(len(pattern))<<48
}

func slot(key uint64) (word, bit uint64) {
	hash := key * 0x9e3779b97f4a7c15 >> (64 - filterBits)
	return hash / 64, 1 << (hash % 64)
}

func (m *matcher) passes(key uint64) bool {
	word, bit := slot(key)
	return m.filter[word]&bit != 0
}

func (m *matcher) add(pattern string, how form) {
	if len(pattern) < shortestCopy || m.patterns[pattern] != 0 {
		return
	}
	if m.patterns == nil {
		m.patterns, m.lengths, m.filter = map[string]form{}, map[uint64][]int{}, make([]uint64, 1<<filterBits/64)
	}
	m.patterns[pattern] = how
	start := window(pattern, 0)
	if i, found := slices.BinarySearch(m.lengths[start], len(pattern)); !found {
		m.lengths[start] = slices.Insert(m.lengths[start], i, len(pattern))
	}
	for _, key := range []uint64{start, middle(pattern)} {
		word, bit := slot(key)
		m.filter[word] |= bit
	}
}

func (m *matcher) addWhole(secret string) {
	if m.whole == nil {
		m.whole = map[string]bool{}
	}
	m.whole[secret] = true
}

// workPerByte bounds the search. Only text that repeats itself, and nearly
// matches all along, reaches the bound; the rest of it is then hidden.
const workPerByte = 256

func (m *matcher) find(text string, found []finding) []finding {
	if m.whole[text] {
		return append(found, finding{Range: align.Range{End: len(text)}, copied: true, plain: true})
	}
	if m.patterns == nil {
		return found
	}
	work := workPerByte * len(text)
	for i, done := 0, 0; i+shortestCopy <= len(text); i++ {
		if !m.passes(window(text, i)) {
			continue
		}
		f, spent := m.longestAt(text, i, done)
		if work -= spent; work < 0 {
			f = at(i, len(text), harmless)
		}
		if f.End > done {
			f.copied, done = true, f.End
			found = append(found, f)
		}
		if work < 0 {
			break
		}
	}
	return found
}

// longestAt leaves out matches that end inside what is hidden already.
func (m *matcher) longestAt(text string, start, done int) (longest finding, work int) {
	for _, length := range m.lengths[window(text, start)] {
		end := start + length
		if end > len(text) {
			break
		}
		if work++; end <= done || !m.passes(middle(text[start:end])) {
			continue
		}
		work += length
		switch m.patterns[text[start:end]] {
		case anywhere:
			longest = at(start, end, harmless)
		case wholeWord:
			if !splitsWord(text, start) && !splitsWord(text, end) {
				longest = at(start, end, harmless)
				longest.plain = true
			}
		case insideBase64:
			longest = finding{Range: base64RunAround(text, start, end)}
			work += longest.Len()
		}
	}
	return longest, work
}

func splitsWord(text string, at int) bool {
	// The letter of an escape, as in "\nsecret", is no part of a word.
	return at > 0 && at < len(text) && isAlphanumeric(text[at-1]) && isAlphanumeric(text[at]) && (at < 2 || text[at-2] != '\\')
}
