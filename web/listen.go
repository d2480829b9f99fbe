package web

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"
)

const (
	headerTimeout = 10 * time.Second
	idleTimeout   = 2 * time.Minute
	maxHeaders    = 64 << 10
)

// Serve answers requests until ctx ends, and then finishes those in flight.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	whole := 3 * s.config.Timeout // upload, analysis and download
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: min(headerTimeout, s.config.Timeout),
		ReadTimeout:       s.config.Timeout,
		WriteTimeout:      whole,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaders,
		ErrorLog:          slog.NewLogLogger(s.config.Logger.Handler(), slog.LevelWarn),
	}
	stopped := make(chan error, 1)
	go func() { stopped <- server.Serve(listener) }()
	select {
	case err := <-stopped:
		return err
	case <-ctx.Done():
	}
	s.config.Logger.Info("stopping once the requests in flight are answered")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), whole)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		return fmt.Errorf("requests were cut off: %w", errors.Join(err, server.Close()))
	}
	return nil
}
