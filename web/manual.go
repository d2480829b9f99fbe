package web

import (
	"github.com/labstack/echo/v4"

	"github.com/whyplan/whyplan/templates"
)

func (s *Server) manualIndex(c echo.Context) error {
	return s.sendPage(c, templates.ManualIndex(s.site(c)))
}

func (s *Server) manualPage(c echo.Context) error {
	page, ok := templates.Manual(s.site(c), c.Param("kind"))
	if !ok {
		return errNoPage
	}
	return s.sendPage(c, page)
}
