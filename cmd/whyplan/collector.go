package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// smallHeap is not worth a collection: while a plan is read, nearly all of it is live.
	smallHeap = 96 << 20
	// Go makes its first collection at 4 MiB times the percentage.
	firstPercent = 100 * smallHeap / (4 << 20)
	usualPercent = 100
)

// paceCollections lets garbage grow by a share of what a collection has to scan. The
// usual pace goes by all that is live, and so allows as much again as the input,
// which has no pointers and costs nothing to keep. GOGC or a memory limit overrides this.
func paceCollections() {
	if os.Getenv("GOGC") == "" {
		setPace(firstPercent)
	}
}

func setPace(percent int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}, {Name: "/gc/gomemlimit:bytes"}}
		if metrics.Read(heap); heap[2].Value.Uint64() < math.MaxInt64 {
			debug.SetGCPercent(usualPercent)
		} else {
			setPace(pace(int64(heap[0].Value.Uint64()), int64(heap[1].Value.Uint64())))
		}
	}, struct{}{})
}

// pace allows 12 MiB of garbage while collections are quick, and up to 76 MiB as they
// get dearer. Past that it grows with the heap, so that their cost stays linear.
func pace(live, scanned int64) (percent int) {
	scanned = min(scanned, live)
	garbage := max(smallHeap-live, 12<<20, min(3*scanned-64<<20, 76<<20), scanned-64<<20)
	return int(min(firstPercent, 1+100*garbage/max(live, 1)))
}
