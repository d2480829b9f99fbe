package trace

import (
	"context"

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

type tracer struct {
	ctx  context.Context
	plan *plan.Index
	eval.Worlds
	// lab is nil without a base.
	lab     *experiment.Lab
	moves   *moves.Moves
	guesser *infer.Guesser
	rules   []rule

	explained map[*plan.Resource]*Change
	forcing   map[*plan.Resource][]value.Path
	// relevant holds ADDRESS.ATTRIBUTE without keys, or just the address.
	relevant, requested map[address.Name]bool
	// blamed holds the inputs whose values showed in some difference. One change
	// usually has few causes, so they win a tie.
	blamed    map[address.Name]bool
	pending   pendingIndex
	levels    map[levelKey][]*Hop
	tenures   map[address.Name]tenure
	keyInputs map[address.Name]*inputs

	walked map[walkKey][]*Hop
	// open holds the walks that have no answer yet, each waiting for the next.
	open      []openWalk
	depth     int
	unwinding bool
}

// Plan traces every change.
func Plan(ctx context.Context, index *plan.Index, worlds eval.Worlds, moved *moves.Moves) *Result {
	size := len(index.Active)
	t := &tracer{
		ctx: ctx, plan: index, Worlds: worlds, moves: moved, guesser: infer.New(index, moved), rules: rules(),
		explained: make(map[*plan.Resource]*Change, size), forcing: make(map[*plan.Resource][]value.Path, size),
		relevant: map[address.Name]bool{}, requested: map[address.Name]bool{}, walked: make(map[walkKey][]*Hop, 2*size),
		blamed: map[address.Name]bool{}, lab: experiment.New(index, worlds), levels: map[levelKey][]*Hop{}, keyInputs: map[address.Name]*inputs{},
	}
	for _, attribute := range index.Relevant {
		t.relevant[topAttribute(attribute.Address.Keyless(), attribute.Path)] = true
	}
	for _, requested := range index.Requested {
		t.requested[requested] = true
	}
	result := &Result{Of: plan.NewByChange[*Change](index), OfOutput: map[*plan.Output]*Change{}}
	for _, change := range index.Changes {
		if change.Action() != report.ActionReplace {
			continue
		}
		r := index.Of(change)
		t.replacement(r)
		if ctx.Err() != nil {
			break
		}
		result.Of.Set(change, t.explained[r])
		result.Changes = append(result.Changes, t.explained[r])
	}
	t.others(result)
	t.addCommits(result)
	result.Roots = groupRoots(result, moved)
	result.tracer = &tracer{ctx: ctx, plan: index, Worlds: worlds}
	return result
}

func topAttribute(block address.Name, path value.Path) address.Name {
	return block.At(path[:min(1, len(path))])
}

// walkKey is a question that is answered once: why an attribute differs, or why
// a whole instance is replaced, created, destroyed or read late.
type walkKey struct {
	resource *plan.Resource
	path     string
	whole    bool
}

type openWalk struct {
	key    walkKey
	answer func() []*Hop
}

// maxDepth bounds the nested calls of walk. A browser gives WebAssembly room
// for only a few thousand calls.
const maxDepth = 32

// walk answers a question once. One that is open already gives no route, which
// ends a cycle.
//
// Past maxDepth, the calls return without their answers and their questions stay
// open. The outermost call then takes them up from the last to the first, and
// each finds what it was waiting for answered.
func (t *tracer) walk(key walkKey, answer func() []*Hop) []*Hop {
	if hops, asked := t.walked[key]; asked || t.unwinding || t.ctx.Err() != nil {
		return hops
	}
	t.walked[key] = nil
	t.open = append(t.open, openWalk{key, answer})
	switch t.depth {
	case 0:
		for len(t.open) > 0 {
			t.unwinding = false
			t.answerLast()
		}
	case maxDepth:
		t.unwinding = true
	default:
		t.answerLast()
	}
	return t.walked[key]
}

func (t *tracer) answerLast() {
	last := t.open[len(t.open)-1]
	t.depth++
	hops := last.answer()
	t.depth--
	if !t.unwinding {
		t.walked[last.key], t.open = hops, t.open[:len(t.open)-1]
	}
}

// attribute explains why a part of a resource differs.
func (t *tracer) attribute(r *plan.Resource, path value.Path) []*Hop {
	path = cutAtResize(r, path)
	return t.walk(walkKey{resource: r, path: path.String()}, func() []*Hop {
		q := t.ask(t.diff(r, path))
		return distinct(q.answer(q.wholeSituation()))
	})
}
