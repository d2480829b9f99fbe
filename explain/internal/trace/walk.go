package trace

import (
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/small"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// visit is what the tracer remembers of one resource.
type visit struct {
	// walked holds the questions that are answered once: why an attribute differs, and
	// under wholeInstance why the instance is replaced, created, destroyed or read late.
	walked small.Map[string, []*Hop]
	// forcing holds once it is listed.
	forcing   []value.Path
	listed    bool
	explained *Change
}

// wholeInstance is the text of no path.
const wholeInstance = "."

func (t *tracer) visit(r *plan.Resource) *visit {
	if t.visits[r] == nil {
		t.visits[r] = &visit{}
	}
	return t.visits[r]
}

type openWalk struct {
	*visit
	path   string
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
func (t *tracer) walk(r *plan.Resource, path string, answer func() []*Hop) []*Hop {
	if t.alone != nil && r != t.alone.resource {
		t.alone.void = true
		return nil
	}
	v := t.visit(r)
	if hops, asked := v.walked.Get(path); asked || t.unwinding || t.ctx.Err() != nil {
		return hops
	}
	v.walked.Set(path, nil)
	t.open = append(t.open, openWalk{v, path, answer})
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
	hops, _ := v.walked.Get(path)
	return hops
}

func (t *tracer) answerLast() {
	last := t.open[len(t.open)-1]
	t.depth++
	hops := last.answer()
	t.depth--
	if !t.unwinding {
		last.walked.Set(last.path, hops)
		t.open = t.open[:len(t.open)-1]
	}
}

// attribute explains why a part of a resource differs.
func (t *tracer) attribute(r *plan.Resource, path value.Path) []*Hop {
	path = cutAtResize(r, path)
	return t.walk(r, path.String(), func() []*Hop {
		q := t.ask(t.diff(r, path))
		return distinct(q.answer(q.wholeSituation()))
	})
}
