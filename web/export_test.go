package web

import "github.com/labstack/echo/v4"

// Routes lets tests hold every route to a rule.
func (s *Server) Routes() []*echo.Route { return s.router.Routes() }

// Handle adds a route, so that tests can provoke faults which no input does.
func (s *Server) Handle(path string, handler echo.HandlerFunc) { s.router.GET(path, handler) }
