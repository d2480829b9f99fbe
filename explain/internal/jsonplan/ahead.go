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
// it finds their names in the second half of the input. stop must be called.
func (r *reader) readAhead() (stop func()) {
	ctx, cancel := context.WithCancel(r.ctx)
	data, limits := r.data, r.limits
	read, at, left := map[int]*reader{}, len(data)/2, r.values.Left()
	wait := sync.OnceFunc(aside.Start(func() {
		for _, name := range []string{"prior_state", "configuration"} {
			_, rest, found := bytes.Cut(data[at:], []byte(`"`+name+`":`))
			if !found {
				continue
			}
			section, start := newReader(ctx, rest, limits, limit.NewMeter(left)), len(data)-len(rest)
			if section.section(name) != nil {
				return
			}
			read[start-len(":")] = section
			at, left = start+section.offset(), section.values.Left()
		}
	}))
	r.readAt = func(endOfName int) *reader {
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
	section := r.readAt(r.offset())
	if section == nil {
		return read()
	}
	if !r.values.Spend(section.values.Spent()) {
		return errValues
	}
	r.plan.State, r.plan.Config = append(r.plan.State, section.plan.State...), cmp.Or(section.plan.Config, r.plan.Config)
	return r.goOnAt(r.offset() + len(":") + section.offset())
}

// goOnAt moves the scan to the end of a section. A decoder cannot jump, so it gets a copy
// of what is left, behind the start of an object.
func (r *reader) goOnAt(offset int) error {
	const start = `{"":{}`
	r.shift, r.tokens = offset-len(start), newDecoder(append([]byte(start), r.data[offset:]...))
	_, err := r.tokens.ReadToken()
	return cmp.Or(err, r.tokens.SkipValue(), r.tokens.SkipValue())
}
