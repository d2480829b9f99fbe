package trace

import (
	"context"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/experiment"
	"github.com/whyplan/whyplan/explain/internal/infer"
	"github.com/whyplan/whyplan/explain/internal/moves"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Result holds raw values, secrets included.
type Result struct {
	// Changes holds the replacements, in the order of the plan.
	Changes []*Change
	// Others holds the other changes that could be traced, outputs last.
	Others []*Change
	Roots  []*Root
	// Of finds the explanation of a change, if it has one.
	Of plan.ByChange[*Change]
	// OfOutput does the same for an output.
	OfOutput map[*plan.Output]*Change

	// tracer can still search for inputs. What the walks remembered is freed.
	tracer *tracer
}

// common is what the tracers of one plan share.
type common struct {
	ctx     context.Context
	plan    *plan.Index
	moves   *moves.Moves
	guesser *infer.Guesser
	rules   []rule
	// relevant holds ADDRESS.ATTRIBUTE without keys, or just the address.
	relevant, requested map[address.Name]bool
}

type tracer struct {
	*common
	eval.Worlds
	// lab is nil without a base.
	lab *experiment.Lab

	visits  map[*plan.Resource]*visit
	past    *past
	pending pendingIndex
	tenures map[address.Name]tenure

	// open holds the walks that have no answer yet, each waiting for the next.
	open      []openWalk
	depth     int
	unwinding bool
	// alone is set in a helper.
	alone *alone
}

// past is what one trace leaves to later ones.
type past struct {
	// blamed holds the inputs whose values showed in some difference. One change
	// usually has few causes, so they win a tie.
	blamed    map[address.Name]bool
	levels    map[levelKey][]*Hop
	keyInputs map[address.Name]*inputs
}

func newPast() *past {
	return &past{map[address.Name]bool{}, map[levelKey][]*Hop{}, map[address.Name]*inputs{}}
}

func newTracer(ctx context.Context, index *plan.Index, worlds eval.Worlds, moved *moves.Moves) *tracer {
	t := &tracer{
		common: &common{
			ctx: ctx, plan: index, moves: moved, guesser: infer.New(index, moved), rules: rules(),
			relevant: map[address.Name]bool{}, requested: map[address.Name]bool{},
		},
		Worlds: worlds, lab: experiment.New(index, worlds),
		visits: make(map[*plan.Resource]*visit, len(index.Active)), past: newPast(),
	}
	for _, attribute := range index.Relevant {
		t.relevant[topAttribute(attribute.Address.Keyless(), attribute.Path)] = true
	}
	for _, requested := range index.Requested {
		t.requested[requested] = true
	}
	return t
}

// Plan traces every change, with the help of up to so many other processors.
func Plan(ctx context.Context, index *plan.Index, worlds eval.Worlds, moved *moves.Moves, helpers int) *Result {
	t := newTracer(ctx, index, worlds, moved)
	result := &Result{Of: plan.NewByChange[*Change](index), OfOutput: map[*plan.Output]*Change{}}
	t.each(t.changesBy(report.ActionReplace), helpers, func(change *plan.Change, traced *Change) {
		result.Of.Set(change, traced)
		result.Changes = append(result.Changes, traced)
	})
	t.others(result, helpers)
	t.addCommits(result)
	result.Roots = groupRoots(result, moved)
	result.tracer = &tracer{common: &common{ctx: ctx, plan: index}, Worlds: worlds}
	return result
}

func (t *tracer) changesBy(action report.Action) []*plan.Change {
	return slices.DeleteFunc(slices.Clone(t.plan.Changes), func(change *plan.Change) bool { return change.Action() != action })
}

// change is nil for one that is no replacement and has no route.
func (t *tracer) change(r *plan.Resource) *Change {
	if r.Action() == report.ActionReplace {
		t.replacement(r)
		return t.visit(r).explained
	}
	if triggers := t.reasonsFor(r); len(triggers) > 0 {
		return &Change{Resource: r, Triggers: triggers}
	}
	return nil
}

func topAttribute(block address.Name, path value.Path) address.Name {
	return block.At(path[:min(1, len(path))])
}
