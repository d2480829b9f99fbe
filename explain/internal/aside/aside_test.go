package aside_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/whyplan/whyplan/explain/internal/aside"
)

func TestSpreadDoesEachPieceOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for _, helpers := range []int{-1, 0, 1, 100} {
		done := make([]int, 5000)
		finish := aside.Spread(len(done), helpers, func(i int) { done[i]++ })
		if runtime.Gosched(); helpers <= 0 && done[0] > 0 {
			t.Errorf("with %d helpers, work began aside", helpers)
		}
		finish()
		if at := slices.IndexFunc(done, func(times int) bool { return times != 1 }); at >= 0 {
			t.Errorf("with %d helpers, piece %d was done %d times", helpers, at, done[at])
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for name, run := range map[string]func(){
		"Start": func() { aside.Start(func() { panic("broken") })() },
		"Spread": func() {
			taken := make(chan struct{})
			finish := aside.Spread(1, 1, func(int) {
				close(taken)
				panic("broken")
			})
			<-taken
			finish()
		},
		"Ahead": func() { _ = slices.Collect(aside.Ahead(func(func(int) bool) { panic("broken") })) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := recover(); got != "broken" {
					t.Errorf("recovered %v", got)
				}
			}()
			run()
		})
	}
}

func TestAheadKeepsTheOrderAndEndsWithItsReader(t *testing.T) {
	ended := false
	endless := func(yield func(int) bool) {
		defer func() { ended = true }()
		for i := 0; yield(i); {
			i++
		}
	}
	var got []int
	for i := range aside.Ahead(endless) {
		if got = append(got, i); i == 3 {
			break
		}
	}
	if !slices.Equal(got, []int{0, 1, 2, 3}) || !ended {
		t.Errorf("got %v, and the sequence ended: %v", got, ended)
	}
}
