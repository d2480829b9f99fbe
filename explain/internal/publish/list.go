package publish

import (
	"context"
	"io"
	"iter"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/whyplan/whyplan/explain/report"
)

// list is one of the long lists of a report. An entry starts with what the verdict and
// the other entries need of it. Its sentences and values, which are most of a report,
// are filled in last, so that a report can be written without ever being whole.
type list[T any] struct {
	entries *[]T
	id      func(*T) string
	fills   []func(*T)
}

func (l *list[T]) grow(n int) {
	*l.entries, l.fills = slices.Grow(*l.entries, n), slices.Grow(l.fills, n)
}

// add gives the entry's place, which holds until the list outgrows its room.
func (l *list[T]) add(entry T, fill func(*T)) *T {
	*l.entries, l.fills = append(*l.entries, entry), append(l.fills, fill)
	return &(*l.entries)[len(l.fills)-1]
}

// A run is the entries that one processor finishes at once, while they are in its cache.
// How many runs are open at a time bounds the processors that work on a list.
const (
	runLength = 16
	openRuns  = 16
)

// finished fills in the entries, and yields what pack makes of each run of them. The jobs
// and the packing of a run are done while later ones are filled in. It stops when ctx ends.
func finished[T, P any](ctx context.Context, p *Publisher, l *list[T], pack func([]T) P) iter.Seq[P] {
	return func(yield func(P) bool) {
		var open []func() P
		finishFirst := func() P {
			finish := open[0]
			open = open[1:]
			return finish()
		}
		defer func() {
			for len(open) > 0 {
				finishFirst() // No work goes on behind the caller's back.
			}
		}()
		for rest := *l.entries; len(open)+len(rest) > 0 && ctx.Err() == nil; {
			if len(rest) == 0 || len(open) == openRuns {
				if !yield(finishFirst()) {
					return
				}
				continue
			}
			run := rest[:min(len(rest), runLength)]
			l.fill(ctx, p, run)
			var packed P
			finish := p.jobs.start(p.secrets, p.sequential, func() { packed = pack(run) })
			open, rest = append(open, func() P { finish(); return packed }), rest[len(run):]
		}
	}
}

// fill starts on the next entries, and leaves the rest of their work in p.jobs.
func (l *list[T]) fill(ctx context.Context, p *Publisher, run []T) {
	p.jobs = make(jobs, 0, len(run))
	for i := 0; i < len(run) && ctx.Err() == nil; i++ {
		l.fills[i](&run[i])
	}
	clear(l.fills[:len(run)])
	l.fills = l.fills[len(run):]
}

// hideValues hides those of a finished run, if the report is to have none.
func hideValues[T any](p *Publisher, run []T) {
	if !p.out.ValuesHidden {
		return
	}
	var part report.Report
	part.Roots, _ = any(run).([]report.Root)
	part.Changes, _ = any(run).([]report.Resource)
	part.Hops, _ = any(run).([]report.Hop)
	part.HideValues()
}

// longList is a list of any type.
type longList interface {
	finish(context.Context, *Publisher)
	open(context.Context, *Publisher, entries) (end func())
	leaveGap(*[]gap) *json.Marshalers
	write(context.Context, *Publisher, io.Writer) error
}

// lists come in the order of the JSON, so that secrets get the same numbers either way.
func (p *Publisher) lists() []longList {
	return []longList{&p.roots, &p.otherRoots, &p.replacements, &p.changes, &p.drift, &p.hops}
}

// Report finishes the report. It follows Outline.
func (p *Publisher) Report(ctx context.Context) (*report.Report, error) {
	for _, l := range p.lists() {
		l.finish(ctx, p)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return p.out, nil
}

func (l *list[T]) finish(ctx context.Context, p *Publisher) {
	for range finished(ctx, p, l, func(run []T) struct{} { hideValues(p, run); return struct{}{} }) { //nolint:revive // The entries are filled in where they are.
	}
}
