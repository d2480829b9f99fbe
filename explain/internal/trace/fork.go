package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/infer"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// forked leaves a cause open where the input cannot tell an edit from a change on
// the side of the state. Its kind stays the leading reading, and has no basis.
func (q *question) forked(hops []*Hop) []*Hop {
	for _, first := range hops {
		cause := first.Cause
		isOwn := cause.Resource == q.resource && slices.Equal(cause.Attribute.Path, q.Path)
		if !isOwn || !q.forces || cause.Basis != Inferred || cause.Base != BaseSilent {
			continue
		}
		readings := q.readings(cause)
		if !slices.Contains(readings, cause.Kind) {
			continue
		}
		cause.Readings, cause.Basis = readings, Unfounded
		for hop := first; hop != nil && hop.Cause == cause; hop = hop.Next {
			hop.Weakest = Unfounded
			if hop.Step == Origin {
				hop.Basis = Unfounded
			}
		}
	}
	return hops
}

// readings lists the kinds of cause that give this very difference, the edit first.
func (q *question) readings(cause *Cause) []report.Kind {
	isGap := q.Comes() && q.Before.Kind != value.Absent && cause.Guess != infer.OtherArgument
	if !isGap && !q.hidesDrift() {
		return nil
	}
	edit, defaults, profile := report.KindEditedLiteral, q.plan.Defaults(q.resource, q.Pair), q.resource.Profile()
	if cause.Kind == report.KindVariable {
		edit = cause.Kind
	}
	facts, _ := cause.Detail.(Edit)
	switch {
	case facts.Crossed != nil, len(facts.Alike) > 0, defaults.By != "", cause.Guess == infer.FilledAlike, q.resource.IsImported():
		return nil
	case isGap && (profile.HasAPI() || profile.Is(providers.GeneratesSecrets)):
		return q.readingsOfGap(cause, edit)
	case !q.hidesDrift():
		return nil
	case cause.Kind == report.KindDefaultChanged:
		return []report.Kind{report.KindDefaultAfterRemoval, report.KindStaleState, report.KindDefaultChanged}
	case defaults.IsNew && cause.Kind != edit:
		return []report.Kind{report.KindDefaultAfterRemoval, report.KindStaleState}
	case !profile.HasAPI():
		return nil
	case q.Goes() && cause.Kind != edit:
		return []report.Kind{report.KindRemovedArgument, report.KindStaleState}
	case cause.Guess == infer.Lowered:
		return []report.Kind{edit, report.KindDrift}
	default:
		return []report.Kind{edit, report.KindStaleState}
	}
}

// readingsOfGap is for a value that the state lacks. No input shows an import from
// the command line, or an argument that the provider never reads back.
func (q *question) readingsOfGap(cause *Cause, edit report.Kind) []report.Kind {
	switch state := q.definition().State; {
	case state == eval.Unset && cause.Guess == 0:
		return nil
	case cause.Kind == report.KindDefaultAdded, state != eval.Set && !q.plan.IsNoDefault(q.resource, q.Pair) && q.After.IsScalar():
		return []report.Kind{edit, report.KindImportGap, report.KindDefaultAdded}
	default:
		return []report.Kind{edit, report.KindImportGap}
	}
}

func (t *tracer) hidesDrift() bool {
	return !slices.Contains(t.plan.Evidence, report.EvidenceJSON) && !slices.Contains(t.plan.Evidence, report.EvidenceSavedPlan)
}
