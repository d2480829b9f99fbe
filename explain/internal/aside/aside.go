// Package aside runs work on another processor.
package aside

import (
	"iter"
	"runtime"
	"sync/atomic"
)

// Start gives the function that waits for the work, to be called once. A panic
// in the work goes on there, where the engine's caller can recover from it.
func Start(work func()) (wait func()) {
	ended := make(chan any, 1)
	go func() {
		defer func() { ended <- recover() }()
		work()
	}()
	return func() {
		if failure := <-ended; failure != nil {
			panic(failure)
		}
	}
}

// Spread starts work(0) to work(n-1), in no fixed order, on up to so many other
// processors. The function that it returns takes what is left, waits, and must be called.
func Spread(n, helpers int, work func(i int)) (finish func()) {
	var next atomic.Int64
	take := func() {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			work(i)
		}
	}
	waits := make([]func(), max(0, min(n, helpers, runtime.GOMAXPROCS(0)-1)))
	for i := range waits {
		waits[i] = Start(take)
	}
	return func() {
		for _, wait := range waits {
			defer wait() // Even after a panic, no work goes on behind the caller's back.
		}
		take()
	}
}

// Ahead runs a sequence on another processor, a step or two ahead of its reader.
func Ahead[T any](all iter.Seq[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		next, stop := make(chan T, 1), make(chan struct{})
		wait := Start(func() {
			defer close(next)
			for item := range all {
				select {
				case next <- item:
				case <-stop:
					return
				}
			}
		})
		defer wait()
		defer close(stop)
		for item := range next {
			if !yield(item) {
				return
			}
		}
	}
}
