package small_test

import (
	"math/rand/v2"
	"testing"

	"github.com/whyplan/whyplan/explain/internal/small"
)

func TestAgreesWithAMapAndKeepsTheOrder(t *testing.T) {
	var got small.Map[int, int]
	want, random := map[int]int{}, rand.New(rand.NewPCG(1, 2))
	for step := range 200 {
		key := random.IntN(40)
		wanted, isThere := want[key]
		if v, found := got.Get(key); v != wanted || found != isThere {
			t.Fatalf("step %d: got %d and %v, want %d and %v", step, v, found, wanted, isThere)
		}
		want[key] = step
		if got.Set(key, step); len(got.Entries) != len(want) || !isThere && got.Entries[len(want)-1].Key != key {
			t.Fatalf("step %d: the entries are %v", step, got.Entries)
		}
	}
}
