// Package small has a map for what mostly has one or two keys, where Go's takes room for eight.
package small

import "slices"

// Map keeps its entries in the order of their adding. The zero Map is empty.
type Map[K comparable, V any] struct {
	Entries []Entry[K, V]
	// places is nil while the entries are few enough to search.
	places map[K]int
}

// Entry is a key with its value.
type Entry[K comparable, V any] struct {
	Key   K
	Value V
}

const few = 8

func (m *Map[K, V]) place(key K) int {
	if m.places != nil {
		return m.places[key] - 1
	}
	return slices.IndexFunc(m.Entries, func(e Entry[K, V]) bool { return e.Key == key })
}

// Get reports whether the key is there.
func (m *Map[K, V]) Get(key K) (v V, found bool) {
	if i := m.place(key); i >= 0 {
		return m.Entries[i].Value, true
	}
	return v, false
}

// Set adds the key, or gives it another value.
func (m *Map[K, V]) Set(key K, v V) {
	if i := m.place(key); i >= 0 {
		m.Entries[i].Value = v
		return
	}
	if m.Entries = append(m.Entries, Entry[K, V]{key, v}); len(m.Entries) <= few {
		return
	}
	if m.places == nil {
		m.places = map[K]int{}
	}
	for i := len(m.places); i < len(m.Entries); i++ {
		m.places[m.Entries[i].Key] = i + 1
	}
}
