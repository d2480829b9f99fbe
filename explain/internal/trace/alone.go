package trace

import (
	"sync/atomic"

	"github.com/whyplan/whyplan/explain/internal/aside"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
)

// alone is the trace of one change by a helper, a tracer that knows of no other change.
// Earlier traces break ties and end cycles, and all evaluation draws on one budget. So
// this one is void if it asks what they have left, leads to another resource, or evaluates.
type alone struct {
	resource *plan.Resource
	void     bool

	visit  *visit
	traced *Change
}

// mostVoid is how many more traces a helper may lose than it completes.
const mostVoid = 32

// each traces the changes in turn, while so many other processors trace them alone from
// the last. With sources every trace evaluates, so none is tried.
func (t *tracer) each(changes []*plan.Change, helpers int, found func(*plan.Change, *Change)) {
	if t.plan.HasSources() {
		helpers = 0
	}
	ahead := make([]atomic.Pointer[alone], len(changes))
	var turn, taken atomic.Int64
	defer aside.Spread(helpers, helpers, func(int) {
		for helper, losses := t.helper(), 0; losses < mostVoid; {
			i := int64(len(changes)) - taken.Add(1)
			if i <= turn.Load() {
				return
			}
			if done := helper.traceAlone(t.plan.Of(changes[i])); done != nil {
				ahead[i].Store(done)
				losses--
			} else {
				helper, losses = t.helper(), losses+1
			}
		}
	})()
	defer turn.Store(int64(len(changes)))
	for i := 0; i < len(changes) && t.ctx.Err() == nil; i++ {
		turn.Store(int64(i))
		if traced := t.adoptOrTrace(t.plan.Of(changes[i]), ahead[i].Swap(nil)); traced != nil && t.ctx.Err() == nil {
			found(changes[i], traced)
		}
	}
}

func (t *tracer) helper() *tracer {
	return &tracer{common: t.common, Worlds: eval.Share(t.ctx, t.plan, 0), visits: map[*plan.Resource]*visit{}, past: newPast()}
}

// traceAlone gives nil for a trace that is void, after which the helper is of no use.
func (t *tracer) traceAlone(r *plan.Resource) *alone {
	clear(t.visits)
	t.alone = &alone{resource: r}
	if t.alone.traced, t.alone.visit = t.change(r), t.visit(r); t.alone.void || t.Exhausted() {
		return nil
	}
	return t.alone
}

// adoptOrTrace takes a trace that was made alone, unless an earlier one has led to the resource.
func (t *tracer) adoptOrTrace(r *plan.Resource, done *alone) *Change {
	if done == nil || done.resource != r || t.visits[r] != nil || t.Exhausted() {
		return t.change(r)
	}
	t.visits[r] = done.visit
	return done.traced
}

// earlier is the only way to what other traces have left.
func (t *tracer) earlier() *past {
	if t.alone != nil {
		t.alone.void = true
	}
	return t.past
}
