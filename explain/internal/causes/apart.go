package causes

import (
	"context"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/redact"
)

// CanWordApart is false with sources, whose files take turns, and with renames or
// shifts, of which the first few that are asked about get a closer look.
func (w *Writer) CanWordApart() bool {
	return !w.plan.HasSources() && len(w.moves.Renames)+len(w.moves.Shifts) == 0
}

// Apart lends a writer that has said nothing yet to work on any goroutine. It reports false
// if the work took more evaluation than one resource's share, and is void.
func (w *Writer) Apart(ctx context.Context, secrets *redact.Secrets, work func(*Writer)) bool {
	lent, _ := w.spare.Get().(*Writer)
	if lent == nil {
		lent = NewWriter(w.plan, eval.Share(ctx, w.plan, 1), w.moves, nil)
	}
	lent.secrets, lent.write = secrets, fix.NewWriter(w.plan, secrets)
	work(lent)
	holds := !lent.worlds.Exhausted()
	if lent.worlds.Untouched() {
		lent.Forget()
		w.spare.Put(lent)
	}
	return holds
}

// Forget drops what the writer has worked out of the plan.
func (w *Writer) Forget() {
	clear(w.explained)
	clear(w.uniform)
}
