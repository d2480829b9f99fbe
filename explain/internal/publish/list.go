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

// runLength is the number of entries that are finished at once.
const runLength = 128

// finished fills in the entries, and yields them in runs. The jobs of each run are
// done while the next is filled in. It stops when ctx ends.
func (l *list[T]) finished(ctx context.Context, p *Publisher) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		var last []T
		for rest := *l.entries; len(last)+len(rest) > 0; {
			finish := p.jobs.start(p.secrets, p.sequential)
			run := rest[:min(len(rest), runLength)]
			p.jobs = make(jobs, 0, len(run))
			for i := 0; i < len(run) && ctx.Err() == nil; i++ {
				l.fills[i](&run[i])
			}
			clear(l.fills[:len(run)])
			l.fills, rest = l.fills[len(run):], rest[len(run):]
			if finish(); p.out.ValuesHidden {
				hideValues(last)
			}
			if ctx.Err() != nil || len(last) > 0 && !yield(last) {
				return
			}
			last = run
		}
	}
}

func hideValues[T any](run []T) {
	var part report.Report
	part.Roots, _ = any(run).([]report.Root)
	part.Changes, _ = any(run).([]report.Resource)
	part.Hops, _ = any(run).([]report.Hop)
	part.HideValues()
}

// longList is a list of any type.
type longList interface {
	finish(context.Context, *Publisher)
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
	for range l.finished(ctx, p) { //nolint:revive // The entries are filled in where they are.
	}
}
