package main

import (
	"math"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// smallHeap is not worth a collection: while a plan is read, nearly all of it is live.
	smallHeap = 88 << 20
	largeHeap = 188 << 20
	// Go makes its first collection at 4 MiB times the percentage.
	firstPercent = 100 * smallHeap / (4 << 20)
	usualPercent = 100
)

// paceCollections lets garbage grow by a share of what a collection has to scan. The
// usual pace goes by all that is live, and so allows as much again as the input,
// which has no pointers and costs nothing to keep. GOGC or a memory limit overrides this.
func paceCollections() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(firstPercent)
		go keepPace()
	}
}

// keepPace goes by the clock. A cleanup would wait for the sweeper, which gets no turn on one busy core.
func keepPace() {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}, {Name: "/gc/gomemlimit:bytes"}}
	var paced uint64
	for range time.Tick(5 * time.Millisecond) {
		metrics.Read(heap)
		if heap[2].Value.Uint64() < math.MaxInt64 {
			debug.SetGCPercent(usualPercent)
			return
		}
		if live := heap[0].Value.Uint64(); live != paced {
			paced = live
			debug.SetGCPercent(pace(int64(live), int64(heap[1].Value.Uint64())))
		}
	}
}

// pace allows 7 MiB of garbage while collections are quick. As they get dearer, it allows what fills
// a large heap, and at least 56 MiB. Past that it grows to all that is scanned, so that their cost stays linear.
func pace(live, scanned int64) (percent int) {
	scanned = min(scanned, live)
	// rise goes steeply from nothing, at so much scanned, to its top.
	rise := func(from, top int64) int64 { return min(8*(scanned-from), top) }
	garbage := max(smallHeap-live, 7<<20, rise(28<<20, max(largeHeap-live, 56<<20)), rise(144<<20, scanned))
	return int(min(firstPercent, 1+100*garbage/max(live, 1)))
}
