// Package aside runs work on another processor.
package aside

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
