package diff

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/diff/align"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

const (
	contextLines = 2
	// longestRun bounds the removed lines of one hunk, and its added lines, so
	// that the first do not use up the room of the second.
	longestRun = 50
)

// text compares two texts line by line.
func (b *builder) text(before, after string, depth int) {
	old, fresh := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	if before != "" && after != "" && strings.TrimSuffix(before, "\n") != strings.TrimSuffix(after, "\n") {
		// Otherwise a line added at the end would change the line before it.
		old, fresh = terminated(old), terminated(fresh)
	}
	hunks, done := align.Pieces(old, fresh), 0
	for i, h := range hunks {
		if b.room <= 0 && i > 0 {
			b.note(depth, prose.Count(len(hunks)-i, "more change", "more changes")+" cut for length")
			return
		}
		b.context(old[done:h.Old.Start], depth, i > 0, true)
		b.hunk(old[h.Old.Start:h.Old.End], fresh[h.New.Start:h.New.End], depth)
		done = h.Old.End
	}
	b.context(old[done:], depth, true, false)
}

func terminated(lines []string) []string {
	if last := &lines[len(lines)-1]; !strings.HasSuffix(*last, "\n") {
		*last += "\n"
	}
	return lines
}

// context shows the ends of an unchanged run that touch a change.
func (b *builder) context(lines []string, depth int, afterChange, beforeChange bool) {
	head, tail := 0, 0
	if afterChange {
		head = contextLines
	}
	if beforeChange {
		tail = contextLines
	}
	if len(lines) <= head+tail+1 {
		head, tail = len(lines), 0
	}
	b.run(lines[:head], report.OpKeep, depth)
	if skipped := len(lines) - head - tail; skipped > 0 {
		b.note(depth, prose.Count(skipped, "unchanged line", "unchanged lines"))
	}
	b.run(lines[len(lines)-tail:], report.OpKeep, depth)
}

func (b *builder) run(lines []string, op report.Op, depth int) {
	for _, line := range lines[:min(len(lines), longestRun)] {
		text := textLine(strings.TrimSuffix(line, "\n"), nil, op != report.OpKeep)
		if op == report.OpRemove {
			b.add(report.Line{Depth: depth, Op: op, Before: text})
		} else {
			b.add(report.Line{Depth: depth, Op: op, After: text})
		}
	}
	if cut := len(lines) - longestRun; cut > 0 {
		verb := map[report.Op]string{report.OpAdd: "added", report.OpRemove: "removed"}[op]
		b.note(depth, prose.Count(cut, "more "+verb+" line", "more "+verb+" lines")+" cut for length")
	}
}

// hunk shows the removed lines and then the added ones, and marks what differs
// in lines that are versions of each other.
func (b *builder) hunk(old, fresh []string, depth int) {
	removed := len(b.lines)
	b.run(old, report.OpRemove, depth)
	added := len(b.lines)
	b.run(fresh, report.OpAdd, depth)
	next := 0
	for i := range min(len(old), longestRun) {
		for j := next; j < min(len(fresh), longestRun, next+1+max(0, len(fresh)-len(old))); j++ {
			x, y := old[i], fresh[j]
			if strings.HasSuffix(x, "\n") && strings.HasSuffix(y, "\n") {
				x, y = x[:len(x)-1], y[:len(y)-1]
			}
			if oldMarks, newMarks := differences(x, y); oldMarks != nil {
				b.lines[removed+i].Before, b.lines[added+j].After = textLine(x, oldMarks, true), textLine(y, newMarks, true)
				next = j + 1
				break
			}
		}
	}
}

func textLine(line string, marks []align.Range, changed bool) report.Text {
	if !changed {
		line = strings.TrimSuffix(line, "\r")
	}
	w := writer{bare: true}
	w.excerpt(line, marks, lineWidth)
	if text := w.done(); len(text) > 0 {
		return text
	}
	// A line without any span would stand for lines that were left out.
	return report.Text{{Text: " ", Kind: report.SpanValue}}
}
