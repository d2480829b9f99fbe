package jsonplan

import (
	"bytes"
	"cmp"
	"context"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/aside"
	"github.com/whyplan/whyplan/explain/internal/limit"
)

// readAhead has another processor read the two large sections that end a plan, from where
// it finds their names in the second half of data. stop must be called.
func (r *reader) readAhead(data []byte) (stop func()) {
	ctx, cancel := context.WithCancel(r.ctx)
	read, at, left := map[int64]*reader{}, len(data)/2, r.values.Left()
	wait := sync.OnceFunc(aside.Start(func() {
		for _, name := range []string{"prior_state", "configuration"} {
			_, rest, found := bytes.Cut(data[at:], []byte(`"`+name+`":`))
			if !found {
				continue
			}
			section, start := newReader(ctx, rest, r.limits, limit.NewMeter(left)), len(data)-len(rest)
			if section.section(name) != nil {
				return
			}
			read[int64(start-len(":"))] = section
			at, left = start+int(section.tokens.InputOffset()), section.values.Left()
		}
	}))
	r.readAt = func(endOfName int64) *reader {
		wait()
		return read[endOfName]
	}
	return func() {
		cancel()
		wait()
	}
}

// takeOr takes a section that was read ahead, or else reads it. Its name may also stand
// in a value or in a later plan, so it counts only if it was found at this very place.
func (r *reader) takeOr(read func() error) error {
	section := r.readAt(r.tokens.InputOffset())
	if section == nil {
		return read()
	}
	if !r.values.Spend(section.values.Spent()) {
		return errValues
	}
	r.plan.State, r.plan.Config = append(r.plan.State, section.plan.State...), cmp.Or(section.plan.Config, r.plan.Config)
	return r.tokens.SkipValue()
}
