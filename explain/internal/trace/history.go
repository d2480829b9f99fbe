package trace

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/experiment"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/report"
)

// addCommits gives each edit its commit. A difference that the base brought about,
// after the branch left it, is no edit of the branch: the plan only undoes it.
func (t *tracer) addCommits(result *Result) {
	if t.plan.History == nil {
		return
	}
	asked := map[*Cause]bool{}
	for _, change := range slices.Concat(result.Changes, result.Others) {
		for _, trigger := range change.Triggers {
			cause := trigger.Hop.Cause
			if asked[cause] {
				continue
			}
			asked[cause], cause.Commit = true, t.commitOf(cause)
			if cause.Commit != nil && cause.Commit.OnlyInBase {
				cause.Kind, cause.Readings = report.KindBehindBase, nil
			}
		}
	}
}

func (t *tracer) commitOf(cause *Cause) *plan.Commit {
	switch facts := cause.Detail.(type) {
	case Edit:
		return CommitOf(t.plan.Plan, facts.Found)
	case Shift:
		return t.commitOf(facts.Inner)
	case ModuleUpgrade:
		return commitBetween(t.plan.Plan, eval.Spot{Place: facts.Place}, eval.Spot{Place: facts.Was}, false)
	case Block:
		if cause.Base != BaseDiffers {
			return nil
		}
		if cause.Resource.Action() == report.ActionCreate {
			return commitBetween(t.plan.Plan, *cause.Written, eval.Spot{}, false)
		}
		return commitBetween(t.plan.Plan, eval.Spot{}, *cause.Written, false)
	default:
		return nil
	}
}

// CommitOf finds the commit of an edit, which may be nil.
func CommitOf(p *plan.Plan, e *experiment.Edit) *plan.Commit {
	if e == nil {
		return nil
	}
	now, was := e.Spot, e.Was
	if e.File != "" {
		was.Place.File, was.Place.Range.Start.Line = now.Place.File, e.WasLine
	}
	switch e.Op {
	case experiment.Added:
		was = eval.Spot{}
	case experiment.Removed:
		now = eval.Spot{}
	default:
	}
	return commitBetween(p, now, was, e.WholeFile)
}

func commitBetween(p *plan.Plan, now, was eval.Spot, wholeFile bool) *plan.Commit {
	line := func(spot eval.Spot) plan.Line {
		file := p.InRepository(spot.Place.File)
		if file == "" || wholeFile {
			return plan.Line{File: file}
		}
		return plan.Line{File: file, Number: spot.Line()}
	}
	if p.History == nil || line(now).File+line(was).File == "" {
		return nil
	}
	return p.History(line(now), line(was))
}
