package web

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
)

// failureKey is where a request's context keeps its *requestError.
const failureKey = "failure"

// observe logs and counts each request by its route. The address itself is
// never logged, since it may hold the key to a report.
func (s *Server) observe(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		s.metrics.inFlight.Inc()
		defer s.metrics.inFlight.Dec()
		err := next(c)
		halfSent := err != nil && c.Response().Committed
		if err != nil {
			c.Error(err)
		}
		s.logRequest(c, time.Since(start))
		if halfSent {
			panic(http.ErrAbortHandler) // half a report must not pass for a whole one
		}
		return nil
	}
}

func (s *Server) logRequest(c echo.Context, took time.Duration) {
	method, route, status := knownMethod(c.Request().Method), cmp.Or(c.Path(), "unknown"), c.Response().Status
	s.metrics.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
	s.metrics.duration.WithLabelValues(route).Observe(took.Seconds())
	level, fields := slog.LevelInfo, []any{
		"method", method, "route", route, "status", status,
		"ms", took.Milliseconds(), "bytes", c.Response().Size, "client", c.RealIP(),
	}
	if isPublic(c) {
		level = slog.LevelDebug
	}
	if user := s.user(c); user != "" {
		fields = append(fields, "user", user)
	}
	if failed, ok := c.Get(failureKey).(*requestError); ok {
		fields = append(fields, "code", failed.code)
		if failed.cause != nil {
			fields = append(fields, "error", failed.cause.Error())
		}
		if failed.status >= http.StatusInternalServerError {
			level = slog.LevelError
		}
	}
	s.config.Logger.Log(c.Request().Context(), level, "request", fields...)
}

// knownMethod keeps a client's inventions out of the labels of metrics.
func knownMethod(method string) string {
	switch method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodDelete:
		return method
	default:
		return "other"
	}
}

// survivePanic logs where a panic happened. It logs the value only if the
// runtime made it, because any other may quote a plan.
func survivePanic(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) (err error) {
		defer func() {
			switch value := recover().(type) {
			case nil:
			case runtime.Error:
				err = errors.Join(value, errors.New(string(debug.Stack())))
			default:
				err = fmt.Errorf("panic with a %T\n%s", value, debug.Stack())
			}
		}()
		return next(c)
	}
}
