package ratelimit

import (
	"net/netip"
	"testing"
	"time"
)

func TestAllowancePerClient(t *testing.T) {
	limiter, start := New(2), time.Now()
	for i, step := range []struct {
		client      string
		after, wait time.Duration
	}{
		{"192.0.2.1", 0, 0},
		{"::ffff:192.0.2.1", 0, 0},
		{"192.0.2.1", 0, 30 * time.Second},
		{"192.0.2.2", 0, 0},
		{"2001:db8::1", 0, 0},
		{"2001:db8::2", 0, 0},
		{"2001:db8::3", 0, 30 * time.Second},
		{"2001:db8:0:1::1", 0, 0},
		{"192.0.2.1", 20 * time.Second, 10 * time.Second},
		{"192.0.2.1", 31 * time.Second, 0},
	} {
		wait := limiter.Wait(netip.MustParseAddr(step.client), start.Add(step.after))
		if wait.Round(time.Second) != step.wait {
			t.Errorf("step %d, %s: wait %v, want %v", i, step.client, wait, step.wait)
		}
	}
}

func TestTableIsBounded(t *testing.T) {
	limiter, now, client := New(1), time.Now(), netip.MustParseAddr("10.0.0.0")
	for range maxClients + 100 {
		client = client.Next()
		limiter.Wait(client, now)
	}
	if len(limiter.clients) > maxClients+1 {
		t.Errorf("%d clients are remembered", len(limiter.clients))
	}
	if limiter.Wait(client, now.Add(2*time.Minute)); len(limiter.clients) != 1 {
		t.Errorf("%d idle clients are remembered", len(limiter.clients)-1)
	}
}
