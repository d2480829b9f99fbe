package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestThePaceIsKeptOnOneBusyCore(t *testing.T) {
	t.Setenv("GOGC", "")
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	limit := debug.SetMemoryLimit(math.MaxInt64)
	t.Cleanup(func() {
		debug.SetMemoryLimit(math.MaxInt64 - 1) // Any limit ends the pacing.
		for debug.SetGCPercent(usualPercent+1) != usualPercent {
			time.Sleep(50 * time.Millisecond)
		}
		debug.SetGCPercent(usualPercent)
		debug.SetMemoryLimit(limit)
	})
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	paceCollections()
	// Many small objects keep the sweeper behind.
	type link struct{ next *link }
	var small *link
	for range 2 << 20 {
		small = &link{small}
	}
	large := make([]*[4096]byte, smallHeap/4096)
	for round := 0; after.NumGC < before.NumGC+2; round++ {
		if round == 16 {
			t.Fatal("no second collection, with garbage of many times the live heap")
		}
		for i := range large {
			large[i] = new([4096]byte)
		}
		runtime.Gosched() // So that the test does not wait on the system to preempt it.
		runtime.ReadMemStats(&after)
	}
	runtime.KeepAlive(small)
}

func TestGarbageGoesByWhatIsScanned(t *testing.T) {
	for _, c := range []struct {
		name                  string
		live, scanned, wanted int64
	}{
		{"a small heap", 16, 10, 72},
		{"a large input with little else", 200, 20, 7},
		{"the start of a report", 80, 50, 108},
		{"a report", 160, 130, 56},
		{"a very large report", 1000, 900, 900},
		{"a count that is ahead of the live heap", 1000, 4000, 1000},
	} {
		// A whole percentage may be one too many.
		if got := c.live * int64(pace(c.live<<20, c.scanned<<20)) / 100; got < c.wanted || got > c.wanted+c.live/100+1 {
			t.Errorf("%s: %d MiB of garbage, want %d", c.name, got, c.wanted)
		}
	}
	if got := pace(0, 0); got != firstPercent {
		t.Errorf("an empty heap: %d", got)
	}
}
