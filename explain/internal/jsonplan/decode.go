package jsonplan

import (
	"bytes"

	"github.com/whyplan/whyplan/explain/internal/aside"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/report"
)

// A decoded value takes about a hundred bytes, and "0," only two, so the size
// limit alone would not bound memory.
const (
	bytesPerValue = 32
	leastValues   = 20_000
	// valuesPerEntry is what the entry of a resource weighs.
	valuesPerEntry = 4
	// densestUsual is the fewest bytes for each value that real plans come to.
	densestUsual = 16
	// mostDecodedAhead bounds the memory spent on a plan that may yet be refused.
	mostDecodedAhead = 1_000_000
)

// weigh charges for JSON that will be decoded. Commas count its values, and
// those of any JSON inside its strings.
func (r *reader) weigh(values ...[]byte) error {
	count := valuesPerEntry
	for _, data := range values {
		count += bytes.Count(data, []byte(",")) + bytes.Count(data, []byte("["))
	}
	return r.charge(count, values)
}

// weighIdle charges for JSON that will probably never be decoded, by as much as
// it is denser than a real plan.
func (r *reader) weighIdle(values ...[]byte) error {
	count := 0
	for _, data := range values {
		count += max(0, bytes.Count(data, []byte(","))-len(data)/densestUsual)
	}
	return r.charge(count+valuesPerEntry, values)
}

func (r *reader) charge(count int, values [][]byte) error {
	if !r.values.Spend(count) {
		return errValues
	}
	return r.checkDepth(values...)
}

// decodeAhead decodes the values of changed resources, which will all be needed,
// on another processor while the scan goes on. wait must be called.
func decodeAhead() (send func(*plan.Change), wait func()) {
	const backlog = 1024
	queue := make(chan *plan.Change, backlog)
	decode := func(change *plan.Change) {
		change.Before.Value()
		change.After.Value()
	}
	ended := aside.Start(func() {
		for change := range queue {
			decode(change)
		}
	})
	send = func(change *plan.Change) {
		if change.Action() != report.ActionNone {
			select {
			case queue <- change:
			default: // The other processor is behind, or has failed.
				decode(change)
			}
		}
	}
	return send, func() {
		close(queue)
		ended()
	}
}
