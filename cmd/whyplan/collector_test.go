package main

import "testing"

func TestGarbageGoesByWhatIsScanned(t *testing.T) {
	for _, c := range []struct {
		name                  string
		live, scanned, wanted int64
	}{
		{"a small heap", 16, 10, 80},
		{"a large input with little else", 200, 20, 12},
		{"a report", 120, 110, 76},
		{"a very large report", 1000, 900, 836},
		{"a count that is ahead of the live heap", 1000, 4000, 936},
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
