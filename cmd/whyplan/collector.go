package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// firstAt16MiB lets a small plan finish without a collection, which would add a tenth to its time.
	firstAt16MiB = 400
	usualPercent = 100
	leastGarbage = 12 << 20
)

// paceCollections lets garbage grow by a share of what a collection has to scan. The
// usual pace goes by all that is live, and so allows as much again as the input,
// which has no pointers and costs nothing to keep. GOGC or a memory limit overrides this.
func paceCollections() {
	if os.Getenv("GOGC") == "" {
		setPace(firstAt16MiB)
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

func pace(live, scanned int64) (percent int) {
	scanned = min(scanned, live)
	garbage := max(leastGarbage, min(3*scanned-64<<20, 80<<20), scanned/2)
	return int(min(firstAt16MiB, 1+100*garbage/max(live, 1)))
}
