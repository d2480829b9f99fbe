package web

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
)

// healthPatience is within the second that most probes allow.
const healthPatience = 500 * time.Millisecond

// health answers 200 even when the database is down: plans are still explained,
// so a balancer must not take every replica away.
func (s *Server) health(c echo.Context) error {
	return c.JSON(http.StatusOK, struct {
		Status string `json:"status"`
		Store  string `json:"store"`
	}{"ok", s.storeHealth(c.Request().Context())})
}

func (s *Server) storeHealth(ctx context.Context) string {
	if s.store == nil {
		return "off"
	}
	ctx, cancel := context.WithTimeout(ctx, healthPatience)
	defer cancel()
	if _, err := s.store.Used(ctx); err != nil {
		return "unavailable"
	}
	return "ok"
}
