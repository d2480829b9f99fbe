package store

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/semaphore"
)

func TestOperationsTakeTurnsOrAreToldThatItIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &Store{turns: semaphore.NewWeighted(1)}
		s.migrated.Store(true)
		const each = patience * 2 / 7
		var order []int
		results := make([]error, 6)
		for i := range results {
			go func() {
				results[i] = s.attempt(t.Context(), func(context.Context) error {
					order = append(order, i)
					time.Sleep(each)
					return nil
				})
			}()
			synctest.Wait()
		}
		time.Sleep(2 * patience)
		synctest.Wait()
		if !slices.Equal(order, []int{0, 1, 2, 3}) || results[3] != nil || !errors.Is(results[4], ErrBusy) {
			t.Errorf("ran %v, with %v", order, results)
		}
	})
}
