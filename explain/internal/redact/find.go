package redact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/align"
)

// finding is a secret in a string.
type finding struct {
	align.Range
	// grade says how sure it is; see learn.
	grade grade
	// copied is set for a copy of a known secret, and plain when that secret
	// could pass for a word.
	copied, plain bool
}

func at(start, end int, g grade) finding {
	return finding{Range: align.Range{Start: start, End: end}, grade: g}
}

// deepestEncoding bounds how many layers of JSON and base64 are opened.
const deepestEncoding = 5

// find gives the secrets in a text, in any order and maybe overlapping.
func (s *Secrets) find(text string, layer int) []finding {
	found := s.known.find(text, shapes(text))
	for _, blob := range base64Blobs(text) {
		if s.blobHoldsSecret(blob.Of(text), layer) {
			found = append(found, finding{Range: blob})
		}
	}
	return found
}

// findInValue adds what only its looks give away. Names are spared this: the
// keys in an address are often ids, and advice needs them.
func (s *Secrets) findInValue(text string, layer int) []finding {
	found := s.find(text, layer)
	if len(text) < shortestGenerated || !isComposite(text) {
		return found
	}
	return append(found, findUnescaped(text)...)
}

func byLooks(text string) []finding {
	return slices.Concat(generated(text), punctuatedPasswords(text), chosenPasswords(text))
}

// blobHoldsSecret takes what it cannot look into for a secret.
func (s *Secrets) blobHoldsSecret(blob string, layer int) bool {
	packed := strings.HasPrefix(blob, gzipStart)
	if layer = innerLayer(blob, layer); layer > deepestEncoding {
		return true
	}
	inner, ok := decodeBlob(blob)
	if !ok {
		return packed
	}
	return s.holdsSecret(inner, layer) || isGenerated(strings.TrimSpace(inner))
}

// innerLayer counts compression thrice, so that it is opened once at most.
func innerLayer(blob string, layer int) int {
	if strings.HasPrefix(blob, gzipStart) {
		return layer + 3
	}
	return layer + 1
}

func (s *Secrets) holdsSecret(text string, layer int) bool {
	if isSimpleWord(text) {
		return s.wordHoldsSecret(text)
	}
	_, hides := walker{Secrets: s, layer: layer}.text(text)
	return hides
}

// merged sorts findings and joins those that touch.
func merged(found []finding) []finding {
	slices.SortFunc(found, func(a, b finding) int { return cmp.Compare(a.Start, b.Start) })
	joined := found[:0]
	for _, f := range found {
		if n := len(joined) - 1; n >= 0 && f.Start <= joined[n].End {
			joined[n].End = max(joined[n].End, f.End)
		} else {
			joined = append(joined, f)
		}
	}
	return joined
}

// replace rewrites a text, given merged findings.
func replace(text string, found []finding, visible, secret func(string) string) string {
	var b strings.Builder
	done := 0
	for _, f := range found {
		b.WriteString(visible(text[done:f.Start]))
		b.WriteString(secret(f.Of(text)))
		done = f.End
	}
	b.WriteString(visible(text[done:]))
	return b.String()
}
