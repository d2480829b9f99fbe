package web

import (
	"context"
	"time"
)

const sweepInterval = time.Minute

func (s *Server) startSweeping(ctx context.Context) {
	ctx, s.stopSweeping = context.WithCancel(ctx)
	s.sweeping.Go(func() {
		for {
			s.sweep(ctx)
			select {
			case <-time.After(sweepInterval):
			case <-ctx.Done():
				return
			}
		}
	})
}

func (s *Server) sweep(ctx context.Context) {
	swept, err := s.store.Sweep(ctx)
	if swept > 0 {
		s.config.Logger.Info("swept expired links", "count", swept)
	}
	if err != nil {
		if ctx.Err() == nil {
			s.metrics.storeFailures.Inc()
			s.config.Logger.Error("the database is not available; plans are explained, but not saved", "error", err.Error())
		}
		return
	}
	if used, err := s.store.Used(ctx); err == nil {
		s.metrics.storedBytes.Set(float64(used))
	}
}
