package align

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Range is the half-open run from Start to End.
type Range struct{ Start, End int }

// Of returns the bytes of s in the range.
func (r Range) Of(s string) string { return s[r.Start:r.End] }

// Len is the length of the range.
func (r Range) Len() int { return r.End - r.Start }

// Hunk is a run of the old text and the run of the new text that replaces it.
type Hunk struct{ Old, New Range }

// Pieces compares two sequences. The hunks count pieces.
func Pieces(before, after []string) []Hunk {
	return refine(before, after, Hunk{Range{0, len(before)}, Range{0, len(after)}}, rounds, nil)
}

// Package lcs gives up after about a hundred edits, and leaves the rest as one
// hunk. Going over such hunks again, a few times, and then splitting them once
// at their anchors, keeps the cost close to linear.
const (
	rounds    = 4
	largeHunk = 32
)

func refine(before, after []string, within Hunk, left int, hunks []Hunk) []Hunk {
	old, fresh := within.Old.Start, within.New.Start
	for _, d := range lcs.DiffLines(before[old:within.Old.End], after[fresh:within.New.End]) {
		h := Hunk{Range{old + d.Start, old + d.End}, Range{fresh + d.ReplStart, fresh + d.ReplEnd}}
		switch {
		case left == 0 || min(h.Old.Len(), h.New.Len()) <= largeHunk:
			hunks = append(hunks, h)
		case left > 1 && h != within:
			hunks = refine(before, after, h, left-1, hunks)
		default:
			for _, at := range anchors(before, after, h) {
				hunks = refine(before, after, Hunk{Range{h.Old.Start, at.Old}, Range{h.New.Start, at.New}}, 0, hunks)
				h.Old.Start, h.New.Start = at.Old+1, at.New+1
			}
			hunks = refine(before, after, h, 0, hunks)
		}
	}
	return hunks
}

// anchors gives the longest series of pieces that occur once on each side of a
// hunk, in the same order, as the patience algorithm does.
func anchors(before, after []string, h Hunk) []Match {
	oldAt, newAt := uniquePieces(before, h.Old), uniquePieces(after, h.New)
	type link struct {
		Match
		previous *link
	}
	// ends[n] is the series of n+1 pieces that ends earliest in the old text.
	var ends []*link
	for j := h.New.Start; j < h.New.End; j++ {
		i, isInOld := oldAt[after[j]]
		if !isInOld || i == None || newAt[after[j]] == None {
			continue
		}
		n, _ := slices.BinarySearchFunc(ends, i, func(end *link, i int) int { return end.Old - i })
		if n == len(ends) {
			ends = append(ends, nil)
		}
		ends[n] = &link{Match: Match{i, j}}
		if n > 0 {
			ends[n].previous = ends[n-1]
		}
	}
	series := make([]Match, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		series[n] = ends[n].Match
		if n > 0 {
			ends[n-1] = ends[n].previous
		}
	}
	return series
}

// uniquePieces gives the index of each piece, or None for one that is repeated.
func uniquePieces(pieces []string, within Range) map[string]int {
	at := make(map[string]int, within.Len())
	for i := within.Start; i < within.End; i++ {
		if _, isRepeated := at[pieces[i]]; isRepeated {
			at[pieces[i]] = None
		} else {
			at[pieces[i]] = i
		}
	}
	return at
}

// Lines compares two texts line by line. The hunks count bytes.
func Lines(before, after string) []Hunk {
	return inBytes(strings.SplitAfter(before, "\n"), strings.SplitAfter(after, "\n"), 0)
}

// Words compares two texts word by word, and joins hunks that only one
// character keeps apart. The hunks count bytes. A run of letters, digits and
// characters beyond ASCII is never split.
func Words(before, after string) []Hunk {
	head, tail := commonEnds(before, after)
	old, fresh := before[head:len(before)-tail], after[head:len(after)-tail]
	if isOneWord(old) && isOneWord(fresh) { // Most edits are, and package lcs is dear to set up.
		return []Hunk{{Range{head, head + len(old)}, Range{head, head + len(fresh)}}}
	}
	var hunks []Hunk
	for _, h := range inBytes(words(old), words(fresh), head) {
		if n := len(hunks) - 1; n >= 0 && h.Old.Start-hunks[n].Old.End <= 1 {
			hunks[n].Old.End, hunks[n].New.End = h.Old.End, h.New.End
		} else {
			hunks = append(hunks, h)
		}
	}
	return hunks
}

// CommonEnds counts the bytes that a and b share at the start, and then at the end.
func CommonEnds(a, b string) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for tail < shorter-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

func commonEnds(a, b string) (head, tail int) {
	head, tail = CommonEnds(a, b)
	for head > 0 && (inWord(a, head) || inWord(b, head)) {
		head--
	}
	for tail > 0 && (inWord(a, len(a)-tail) || inWord(b, len(b)-tail)) {
		tail--
	}
	return head, tail
}

func inWord(s string, at int) bool {
	return at > 0 && at < len(s) && isWord(s[at-1]) && isWord(s[at])
}

func isOneWord(s string) bool {
	for i := range len(s) {
		if !isWord(s[i]) {
			return false
		}
	}
	return s != ""
}

func isWord(c byte) bool {
	return c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

func words(s string) []string {
	var pieces []string
	for start, end := 0, 1; end <= len(s); end++ {
		if !inWord(s, end) {
			pieces, start = append(pieces, s[start:end]), end
		}
	}
	return pieces
}

func inBytes(before, after []string, base int) []Hunk {
	hunks := Pieces(before, after)
	old, fresh := offsets(before, base), offsets(after, base)
	for i, h := range hunks {
		hunks[i] = Hunk{Range{old[h.Old.Start], old[h.Old.End]}, Range{fresh[h.New.Start], fresh[h.New.End]}}
	}
	return hunks
}

func offsets(pieces []string, base int) []int {
	starts := append(make([]int, 0, len(pieces)+1), base)
	for i, piece := range pieces {
		starts = append(starts, starts[i]+len(piece))
	}
	return starts
}
