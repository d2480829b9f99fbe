package fix

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// maxBlockLines keeps nested blocks on the first screen.
const maxBlockLines = 20

// Blocks writes the old value of nested blocks as blocks, without what cannot be
// set. It has no text unless the input shows each whole.
func (w *Writer) Blocks(r *plan.Resource, blocks value.Pair) Code {
	if slices.ContainsFunc(blocks.Before.Items(), isPartial) || w.Old(r, blocks).Hides() {
		return Code{}
	}
	code := w.Edits(w.settings(r, blocks, nil)...)
	if strings.Count(code.Text.String(), "\n") >= maxBlockLines {
		return Code{}
	}
	return code
}

// settings lists the arguments in a part of a resource, which lies inside those levels.
func (w *Writer) settings(r *plan.Resource, part value.Pair, outer []Level) (edits []Edit) {
	name := part.Path[len(part.Path)-1].Name
	declared, _ := w.plan.Declared(r, part.Path)
	if !declared.Block {
		if part.Before.IsEmpty() || !declared.Required && !declared.Optional {
			return nil
		}
		return []Edit{{Target: Target{Levels: slices.Concat(outer, []Level{{Name: name}})}, Resource: r, Value: part}}
	}
	for i, block := range part.Before.Items() {
		levels := slices.Concat(outer, []Level{{Name: name, IsBlock: true, Position: i, Whole: true}})
		for _, field := range block.Fields() {
			inner := value.Path{value.Index(i), value.Name(field.Name)}
			edits = append(edits, w.settings(r, value.Pair{Path: part.Path.With(inner...), Before: part.Before.At(inner), After: part.After.At(inner)}, levels)...)
		}
	}
	return edits
}
