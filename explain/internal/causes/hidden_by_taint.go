package causes

import (
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/schema"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// hiddenByTaint sorts the changes of a tainted resource, of which the plan marks
// none, into those that force a replacement and those that may.
func (w *Writer) hiddenByTaint(change *trace.Change) (forcing, doubtful []value.Path) {
	for _, path := range change.Edited {
		switch w.plan.Forces(change.Resource, path) {
		case schema.Forces:
			forcing = append(forcing, path)
		case schema.Updates:
		default:
			doubtful = append(doubtful, path)
		}
	}
	for _, field := range change.Planned().Fields() {
		path := value.Path{value.Name(field.Name)}
		if field.Value.Kind == value.Unknown && w.plan.MustBeWritten(change.Resource, path) && w.plan.Forces(change.Resource, path) == schema.Forces {
			forcing = append(forcing, path)
		}
	}
	return forcing, doubtful
}

// taintNote says whether the resource would be replaced without its taint. It is
// nil if nothing else changes.
func (w *Writer) taintNote(change *trace.Change) prose.Text {
	switch forcing, doubtful := w.hiddenByTaint(change); {
	case len(forcing) > 0:
		return say("Without the taint it would still be replaced: the provider replaces for a change to {}.", pathNames(forcing))
	case len(doubtful) > 0:
		return say("A taint hides other reasons. The plan also changes {}, which may still force a replacement once the taint is gone.", pathNames(doubtful))
	case len(change.Edited) > 0:
		return say("Without the taint it would probably be updated: the provider changes {} in place.", pathNames(change.Edited))
	default:
		return nil
	}
}

// expectUntainted says what the plan shows once the taints are off.
func (a *adviser) expectUntainted() prose.Text {
	expect := a.expect()
	for _, change := range a.root.Direct() {
		if forcing, _ := a.hiddenByTaint(change); len(forcing) > 0 {
			return say("{} is still replaced, until {} stays as it is too.", code(change.Address), pathNames(forcing))
		}
		if len(change.Edited) > 0 {
			expect = a.expectIf("the changes that the taint hides can be made in place")
		}
	}
	return expect
}
