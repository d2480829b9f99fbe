//go:build linux

package web_test

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/whyplan/whyplan/web/internal/storetest"
)

const (
	loadClients = 64
	loadTime    = 20 * time.Second
	// pause is what a client that was refused waits, which is less than it is asked to.
	pause = time.Second
)

// BenchmarkLoad runs 64 clients without a pause against a real process, and
// fails on any answer but success or a deliberate refusal.
func BenchmarkLoad(b *testing.B) {
	binary, small, large := buildWhyplan(b), vpcPlan(b), estate(b, 2000, 10)
	for _, run := range []struct {
		name         string
		database     func(testing.TB) string
		largeSenders int
	}{
		{"sqlite", storetest.SQLite, 0},
		{"postgres", storetest.Postgres, 0},
		{"sqlite-large", storetest.SQLite, 16},
	} {
		b.Run(run.name, func(b *testing.B) {
			s, process := startProcess(b, binary, run.database(b))
			l := newLoad(s)
			l.during(loadTime, loadClients, func(client int) {
				if client < run.largeSenders {
					l.request("large", http.MethodPost, "/api/v1/explain", large, "", http.StatusOK)
				} else {
					l.lifeOfALink(small)
				}
			})
			check(b, process.Process.Signal(syscall.SIGTERM))
			check(b, process.Wait())
			l.report(b)
			b.ReportMetric((process.ProcessState.UserTime() + process.ProcessState.SystemTime()).Seconds(), "server-CPU-s")
			b.ReportMetric(float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
		})
	}
}

// BenchmarkSmallBesideLarge compares the wait for one small plan on an idle
// server with that on one which has eight large plans to get through.
func BenchmarkSmallBesideLarge(b *testing.B) {
	s, _ := startProcess(b, buildWhyplan(b), storetest.SQLite(b))
	l, small, large := newLoad(s), vpcPlan(b), estate(b, 2000, 10)
	b.Logf("small: %d bytes; large: %d bytes", len(small), len(large))
	for name, clients := range map[string]int{"idle": 1, "busy": 9} {
		l.during(loadTime/2, clients, func(client int) {
			if client > 0 {
				l.request("large", http.MethodPost, "/api/v1/explain", large, "", http.StatusOK)
				return
			}
			l.request(name, http.MethodPost, "/api/v1/explain", small, "", http.StatusOK)
			time.Sleep(20 * time.Millisecond)
		})
	}
	l.report(b)
	b.ReportMetric(l.percentile("busy", 50)/l.percentile("idle", 50), "busy/idle")
}

// load collects how long each kind of request took.
type load struct {
	*site
	client *http.Client

	mu      sync.Mutex
	took    map[string][]time.Duration
	refused int
}

func newLoad(s *site) *load {
	transport := &http.Transport{MaxIdleConnsPerHost: loadClients}
	return &load{site: s, client: &http.Client{Transport: transport}, took: map[string][]time.Duration{}}
}

func (l *load) during(length time.Duration, clients int, step func(client int)) {
	ctx, cancel := context.WithTimeout(l.tb.Context(), length)
	defer cancel()
	var running sync.WaitGroup
	for client := range clients {
		running.Go(func() {
			for ctx.Err() == nil && !l.tb.Failed() {
				step(client)
			}
		})
	}
	running.Wait()
	l.client.CloseIdleConnections()
}

func (l *load) lifeOfALink(plan []byte) {
	l.request("explain", http.MethodPost, "/api/v1/explain", plan, "", http.StatusOK)
	var made receipt
	if json.Unmarshal(l.request("share", http.MethodPost, "/api/v1/reports", plan, "", http.StatusCreated), &made) == nil {
		l.request("view", http.MethodGet, made.path(), nil, "", http.StatusOK)
		l.request("delete", http.MethodDelete, "/api/v1/reports/"+made.token(), nil, made.DeleteToken, http.StatusNoContent)
	}
}

// request returns the body of an answer with the status wanted, or else nil.
func (l *load) request(kind, method, path string, body []byte, bearer string, want int) []byte {
	request, _ := http.NewRequestWithContext(l.tb.Context(), method, l.url+path, bytes.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+bearer)
	start := time.Now()
	response, err := l.client.Do(request)
	if err != nil {
		l.tb.Errorf("%s: %v", kind, err)
		return nil
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	switch {
	case err == nil && response.StatusCode == want:
		l.count(func() { l.took[kind] = append(l.took[kind], time.Since(start)) })
		return answer
	case err == nil && response.StatusCode == http.StatusServiceUnavailable && bytes.Contains(answer, []byte("using all the room")):
		l.count(func() { l.refused++ })
		time.Sleep(pause)
	default:
		l.tb.Errorf("%s: status %d, %v: %.200s", kind, response.StatusCode, err, answer)
	}
	return nil
}

func (l *load) count(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

// percentile is in milliseconds.
func (l *load) percentile(kind string, percent int) float64 {
	sorted := slices.Sorted(slices.Values(l.took[kind]))
	return sorted[len(sorted)*percent/100].Seconds() * 1000
}

func (l *load) report(b *testing.B) {
	answered := 0
	for _, kind := range slices.Sorted(maps.Keys(l.took)) {
		answered += len(l.took[kind])
		b.Logf("%-8s %6d answers, median %7.1f ms, 99th percentile %7.1f ms", kind, len(l.took[kind]), l.percentile(kind, 50), l.percentile(kind, 99))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(answered), "answers")
	b.ReportMetric(float64(l.refused), "refusals")
}
