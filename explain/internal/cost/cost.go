// Package cost says what each replacement and destroy loses, and warns of harm
// that the plan does not show.
package cost

import (
	"context"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/providers"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// The kinds of warning. Each is also the name of its page in the manual.
const (
	KindUndoesItself = "create-first-undoes-itself"
	KindNameClash    = "create-first-name-clash"
	KindChildren     = "unlisted-children"
)

// Kinds lists every kind of warning.
func Kinds() []string { return []string{KindUndoesItself, KindNameClash, KindChildren} }

// Assessment is what one plan costs.
type Assessment struct {
	// Losses has an entry for each replacement and destroy.
	Losses   plan.ByChange[*Loss]
	Warnings []Warning
}

// Loss is what one change costs.
type Loss struct {
	Cost report.Cost
	// Loses says what is lost, and Guards what the object's own settings will do.
	Loses  prose.Text
	Guards []prose.Text
	// Loops is set when applying the change brings the same replacement back.
	Loops bool
	// shared is set when create_before_destroy would remove the real thing.
	shared bool

	resource *plan.Resource
	change   *plan.Change
	profile  *providers.Profile
	// replacement is nil for a plain destroy.
	replacement *trace.Change
	// survives is set when the real object outlives the change.
	survives bool
	undone   bool
	// bySetting is the worst rating among the guards that hold.
	bySetting *providers.Rating
	// undecided is set when the input hides a setting that could lose data.
	undecided bool
	// children holds the objects that name this one and that the plan keeps.
	children []*plan.Resource
}

// Warning tells of harm that the plan does not show.
type Warning struct {
	Kind     string
	Severity report.Severity
	Change   *plan.Change
	Summary  prose.Text
	Advice   fix.Advice
}

type assessor struct {
	ctx     context.Context
	plan    *plan.Index
	write   *fix.Writer
	ratings map[string]report.Cost

	losses    []*Loss
	sentences map[sentenceKey]prose.Text
	findings  findings
}

// Assess rates the changes of a plan. The ratings override the built-in ones.
func Assess(ctx context.Context, index *plan.Index, traced *trace.Result, write *fix.Writer, ratings map[string]report.Cost) Assessment {
	a := &assessor{ctx: ctx, plan: index, write: write, ratings: ratings, sentences: map[sentenceKey]prose.Text{}}
	byChange := plan.NewByChange[*Loss](index)
	for _, change := range index.Changes {
		if action := change.Action(); action != report.ActionReplace && action != report.ActionDelete || ctx.Err() != nil {
			continue
		}
		r := index.Of(change)
		loss := &Loss{resource: r, change: change, profile: r.Profile(), survives: change.Order() == report.OrderKeepOld}
		if change.Action() == report.ActionReplace {
			loss.replacement = traced.Of.For(change)
		}
		byChange.Set(change, loss)
		a.losses = append(a.losses, loss)
		a.readGuards(loss)
		if loss.profile.Shared != nil {
			a.checkUndo(loss)
		} else {
			a.checkClash(loss)
		}
		a.rate(loss)
	}
	a.checkChildren()
	return Assessment{Losses: byChange, Warnings: a.warnings()}
}

func (a *assessor) short(loss *Loss, path value.Path) prose.Text {
	text, _ := diff.Short(a.write.Old(loss.resource, loss.resource.Diff(path)), redact.Value{})
	return prose.Quote(text)
}

var costs = append(report.Costs(), "")

// Compare orders costs, worst first, and what has no cost last.
func Compare(a, b report.Cost) int { return slices.Index(costs, a) - slices.Index(costs, b) }

// Of is empty for a change that loses nothing.
func (a Assessment) Of(change *plan.Change) report.Cost {
	if loss := a.Losses.For(change); loss != nil {
		return loss.Cost
	}
	return ""
}

// Worst is the worst cost among a root's changes.
func (a Assessment) Worst(root *trace.Root) (worst report.Cost) {
	for _, change := range slices.Concat(root.Changes, root.Others) {
		if own := a.Of(change.Change); Compare(own, worst) < 0 {
			worst = own
		}
	}
	return worst
}

// Loops reports whether applying a root brings it back. All of its changes inherit
// its recurrence, so all its causes must loop.
func (a Assessment) Loops(root *trace.Root) bool {
	return !slices.ContainsFunc(root.Causes, func(cause *trace.Cause) bool {
		return a.Losses.For(cause.Resource.Change) == nil || !a.Losses.For(cause.Resource.Change).Loops
	})
}

// Avoid lists what not to try against a root.
func (a Assessment) Avoid(root *trace.Root) []prose.Text {
	for _, change := range root.Changes {
		if loss := a.Losses.For(change.Change); loss != nil && loss.shared {
			return []prose.Text{prose.Say("Add `create_before_destroy` to {}: destroying the old object would take away what the new one has just made.", prose.Code(change.Keyless))}
		}
	}
	return nil
}
