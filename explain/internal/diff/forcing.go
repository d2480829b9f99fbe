package diff

import (
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/small"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// forcing is a tree of the forcing paths. Its methods accept nil.
type forcing struct {
	// path is set where a forcing path ends.
	path  string
	below small.Map[value.Step, *forcing]
	// shown is set once every path from here on has its line.
	shown bool
}

func forcingTree(paths []redact.Path) *forcing {
	root := &forcing{}
	for _, path := range paths {
		at := root
		for _, step := range path {
			next, found := at.below.Get(step)
			if !found {
				next = &forcing{}
				at.below.Set(step, next)
			}
			at = next
		}
		at.path = path.String()
	}
	return root
}

func (f *forcing) ends() bool   { return f != nil && f.path != "" }
func (f *forcing) goesOn() bool { return f != nil && len(f.below.Entries) > 0 }

func (f *forcing) at(step value.Step) *forcing {
	if f != nil {
		if next, found := f.below.Get(step); found && !next.shown {
			return next
		}
	}
	return nil
}

// claim puts Forces on the first line of a node. Paths that lead into a value
// without members, such as a hidden one, end on that line too, or repeat it.
func (b *builder) claim(n node, first int) {
	if n.forcing == nil {
		return
	}
	if n.forcing.ends() {
		b.force(first, n.forcing.path)
	}
	n.forcing.eachLeft(nil, func(rest value.Path, path string) {
		if b.lines[first].Forces == "" && b.lines[first].Opens == "" {
			b.force(first, path)
			return
		}
		b.leaf(node{name: n.name + rest.Suffix(), before: n.before.At(rest), after: n.after.At(rest), depth: n.depth})
		b.force(len(b.lines)-1, path)
	})
	n.forcing.shown = true
}

func (f *forcing) eachLeft(rest value.Path, visit func(value.Path, string)) {
	for _, below := range f.below.Entries {
		if step, next := below.Key, below.Value; !next.shown {
			if next.ends() {
				visit(rest.With(step), next.path)
			}
			next.eachLeft(rest.With(step), visit)
			next.shown = true
		}
	}
}

func (b *builder) force(at int, path string) {
	line := &b.lines[at]
	line.Forces = path
	if line.Op == report.OpKeep && line.Note == "" {
		line.Note = "the plan shows no difference here"
	}
}
