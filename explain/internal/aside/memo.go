package aside

import "sync"

// Memo remembers a value for each key, for any goroutine. The zero Memo is empty.
type Memo[K comparable, V any] struct{ known sync.Map }

// Get may compute a value more than once, but gives every caller the same.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	found, isKnown := m.known.Load(key)
	if !isKnown {
		found, _ = m.known.LoadOrStore(key, compute())
	}
	v, _ := found.(V)
	return v
}
