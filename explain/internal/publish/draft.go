package publish

import (
	"context"
	"iter"

	"github.com/whyplan/whyplan/explain/report"
)

// Draw takes the place of Report. A list is filled in as far as draw asks, and a little ahead.
func (p *Publisher) Draw(ctx context.Context, draw func(report.Draft) error) error {
	p.isDraft = true
	all := make(entries, len(p.out.Roots)+len(p.out.Replacements)+len(p.out.Changes)+len(p.out.Hops))
	for _, l := range p.lists() {
		defer l.open(ctx, p, all)()
	}
	if err := draw(report.Draft{Report: p.out, Fill: all.fill}); err != nil {
		return err
	}
	return ctx.Err()
}

// entries finds those of the long lists by id.
type entries map[string]position

type position struct {
	in    *cursor
	index int
}

// cursor goes through a list. Its next finishes a run, and gives the length of that.
type cursor struct {
	finished int
	next     func() (int, bool)
}

func (all entries) fill(id string) {
	at, listed := all[id]
	for listed && at.in.finished <= at.index {
		length, more := at.in.next()
		if !more {
			return
		}
		at.in.finished += length
	}
}

func (l *list[T]) open(ctx context.Context, p *Publisher, all entries) (end func()) {
	next, stop := iter.Pull(func(yield func(int) bool) {
		for run := range finished(ctx, p, l, func(run []T) []T { return run }) {
			// This writes to the outline too, so it cannot be done while the draft is read.
			if hideValues(p, run); !yield(len(run)) {
				return
			}
		}
	})
	in := &cursor{next: next}
	for i := range *l.entries {
		all[l.id(&(*l.entries)[i])] = position{in, i}
	}
	return func() {
		stop()
		hideValues(p, (*l.entries)[in.finished:]) // Some were filled in ahead, and the caller may keep the report.
	}
}
