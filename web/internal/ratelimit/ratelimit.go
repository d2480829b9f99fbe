// Package ratelimit limits the requests of each client. Unlike echo's limiter
// it groups IPv6 addresses, bounds its table, and says how long to wait.
package ratelimit

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxClients bounds the table. Clients beyond it share one allowance.
const maxClients = 100_000

// Limiter is safe for concurrent use.
type Limiter struct {
	perMinute int

	mu      sync.Mutex
	clients map[netip.Prefix]*rate.Limiter
	pruned  time.Time
}

// New allows each client perMinute requests a minute, at once or spread out.
func New(perMinute int) *Limiter {
	return &Limiter{perMinute: perMinute, clients: map[netip.Prefix]*rate.Limiter{}}
}

// Wait returns zero and counts a request, or how long the client has to wait.
func (l *Limiter) Wait(client netip.Addr, now time.Time) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.prune(now)
	turn := l.allowance(network(client)).ReserveN(now, 1)
	wait := turn.DelayFrom(now)
	if wait > 0 {
		turn.CancelAt(now)
	}
	return wait
}

func (l *Limiter) allowance(key netip.Prefix) *rate.Limiter {
	if l.clients[key] == nil && len(l.clients) >= maxClients {
		key = netip.Prefix{}
	}
	if l.clients[key] == nil {
		l.clients[key] = rate.NewLimiter(rate.Limit(l.perMinute)/60, l.perMinute)
	}
	return l.clients[key]
}

// prune forgets only allowances that are full again, so nobody gains by it.
func (l *Limiter) prune(now time.Time) {
	if now.Sub(l.pruned) < time.Minute {
		return
	}
	l.pruned = now
	maps.DeleteFunc(l.clients, func(_ netip.Prefix, allowance *rate.Limiter) bool {
		return allowance.TokensAt(now) >= float64(l.perMinute)
	})
}

// network takes a /64 for one client, as one machine can have all of it.
func network(client netip.Addr) netip.Prefix {
	client = client.Unmap().WithZone("")
	return netip.PrefixFrom(client, min(client.BitLen(), 64)).Masked()
}
