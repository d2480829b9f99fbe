// Package diff lays out the difference between two values. It takes only
// redacted ones.
//
// A diff holds every change, and leaves it to the renderers to fold what is
// long. Only past the bounds below is anything cut, and then it is counted.
package diff

import (
	"slices"
	"strings"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/align"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Options says what a change to a resource is.
type Options struct {
	// Forcing holds the paths that force the replacement.
	Forcing []redact.Path
	Replace bool
}

const (
	// maxLines is the room of each attribute. Past it, list elements and the
	// content of JSON and text are only counted. Attributes and map keys are not.
	maxLines = 10_000
	// maxLinesOfOneSide is that room in a create or a destroy, where no edit can
	// hide, and where whole documents would make a report larger than its plan.
	maxLinesOfOneSide = 1000
	// deepest is the nesting past which values are shown on one line.
	deepest = 24
	// deepestEncoding bounds how many layers of JSON and base64 are opened.
	deepestEncoding = 3
)

// Lines compares the two sides of a resource. One is null for a create, a read
// or a delete.
func Lines(was, is redact.Value, options Options) []report.Line {
	before, after := was.Tree(), is.Tree()
	b := builder{replace: options.Replace, limit: maxLines}
	if before.IsNull() || after.IsNull() {
		b.limit = maxLinesOfOneSide
	}
	spare, _ := spareLines.Get().(*[]report.Line)
	b.lines = (*spare)[:0]
	root := node{before: before, after: after, forcing: forcingTree(options.Forcing)}
	if before.Kind == value.Object || after.Kind == value.Object {
		root.depth = -1
		b.fields(root)
	} else if !value.Equal(before, after) || len(options.Forcing) > 0 {
		b.node(root)
	}
	lines := append([]report.Line(nil), b.lines...)
	clear(b.lines)
	*spare = b.lines
	spareLines.Put(spare)
	return lines
}

// spareLines is where a diff grows, so that a report's copy has no room to spare.
var spareLines = sync.Pool{New: func() any { return new([]report.Line) }}

// Output compares the two sides of an output.
func Output(name string, before, after redact.Value) []report.Line {
	b := builder{limit: maxLines}
	b.node(node{name: name, before: before.Tree(), after: after.Tree(), literal: true})
	return b.lines
}

// node is a place in both values.
type node struct {
	name          string
	before, after value.Value
	depth         int
	// forcing is nil unless a forcing path leads here or further.
	forcing *forcing
	// forced is set at and below the end of a forcing path.
	forced bool
	// literal is set where a list of one object is not a nested block.
	literal bool
	// layer counts the encodings that were opened on the way here.
	layer int
}

func (n node) child(name string, before, after value.Value, f *forcing) node {
	return node{name, before, after, n.depth + 1, f, n.forced, n.literal, n.layer}
}

func (n node) op() report.Op {
	switch {
	case value.Equal(n.before, n.after):
		return report.OpKeep
	case n.before.IsNull():
		return report.OpAdd
	case n.after.IsNull():
		return report.OpRemove
	default:
		return report.OpChange
	}
}

type builder struct {
	lines   []report.Line
	replace bool
	// room counts the lines that the attribute may still add, from limit down.
	// Folded lines count against foldRoom, so that they never crowd out an edit.
	limit, room, foldRoom int
}

func (b *builder) add(line report.Line) {
	b.lines = append(b.lines, line)
	b.room--
}

func (b *builder) node(n node) {
	n.forced = n.forced || n.forcing.ends()
	if n.depth == 0 || n.forcing.ends() {
		b.room, b.foldRoom = b.limit, b.limit
	}
	first := len(b.lines)
	b.layOut(n)
	b.claim(n, first)
	if b.replace && n.forcing == nil && !n.forced && n.op() != report.OpKeep && value.IsEffect(n.before, n.after) {
		for i := first; i < len(b.lines); i++ {
			b.lines[i].Effect = true
		}
	}
}

func (b *builder) layOut(n node) {
	switch {
	case n.depth >= deepest:
		b.leaf(n)
	case n.opens(value.Object):
		b.open(n, report.ContainerObject, "")
		b.fields(n)
	case n.opens(value.List):
		b.list(n)
	case !b.encoded(n):
		b.leaf(n)
	}
}

// opens reports whether the node is shown member by member, as that kind.
func (n node) opens(kind value.Kind) bool {
	if !isFilled(n.before, kind) && !isFilled(n.after, kind) {
		return false
	}
	if n.after.Kind == value.Unknown {
		return n.forcing.goesOn() || (n.forced || kind == value.Object) && !fitsInline(n.before)
	}
	fits := func(v value.Value) bool { return v.Kind == kind || v.IsNull() }
	return fits(n.before) && fits(n.after) && (n.forcing.goesOn() || n.op() != report.OpKeep)
}

func isFilled(v value.Value, kind value.Kind) bool { return v.Kind == kind && !v.IsEmpty() }

func (b *builder) open(n node, container report.Container, note string) {
	line := report.Line{Depth: n.depth, Op: n.op(), Name: printable(n.name), Opens: container, Note: note}
	if n.after.Kind == value.Unknown {
		line.After = inline(n.after, shortWidth)
	}
	if line.Op != report.OpKeep {
		line.Note = joinNotes(note, lookAlikes("", n.name))
	}
	b.add(line)
}

func (b *builder) leaf(n node) {
	line := report.Line{Depth: n.depth, Op: n.op(), Name: printable(n.name)}
	cut := 0
	switch {
	case line.Op == report.OpKeep:
		line.After = inline(n.after, lineWidth)
		b.add(line)
		return
	case n.before.Kind == value.Absent, line.Op == report.OpAdd && !n.after.IsEmpty():
		line.After, cut = whole(n.after, nil)
	case n.after.Kind == value.Absent, line.Op == report.OpRemove && !n.before.IsEmpty():
		line.Before, cut = whole(n.before, nil)
	case hidesLayout(n.before, n.after):
		line.Before, line.After = inline(n.before, lineWidth), otherLayout()
	case n.after.Kind == value.Unknown:
		// All of the old value goes, so its start is enough to know it by.
		line.Before, line.After = inline(n.before, lineWidth), inline(n.after, lineWidth)
		if len(n.before.Text) > lineWidth {
			line.Note = "long value, shortened at each " + ellipsis
		}
	default:
		var beforeMarks, afterMarks []align.Range
		if n.before.Kind == value.String && n.after.Kind == value.String {
			beforeMarks, afterMarks = differences(n.before.Text, n.after.Text)
		}
		before, beforeCut := whole(n.before, beforeMarks)
		after, afterCut := whole(n.after, afterMarks)
		line.Op, line.Note = report.OpChange, remark(n.before, n.after)
		line.Before, line.After, cut = before, after, beforeCut+afterCut
	}
	line.Note = joinNotes(line.Note, lookAlikes("", n.name), lookAlikes(n.before.Text, n.after.Text), cutCharacters(cut))
	b.add(line)
}

func cutCharacters(count int) string {
	if count == 0 {
		return ""
	}
	return prose.Count(count, "character is", "characters are") + " cut for length at " + ellipsis
}

func joinNotes(notes ...string) string {
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; ")
}
