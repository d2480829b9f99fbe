// Package aside runs work on another processor.
package aside

import "iter"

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
