package web

import (
	"github.com/labstack/echo/v4"

	"github.com/whyplan/whyplan/templates"
)

func (s *Server) home(c echo.Context) error {
	return s.sendPage(c, templates.Home(s.site(c), templates.Form{}))
}

// submit sends the browser on to the report's own link. If there can be none,
// it answers with the report itself.
func (s *Server) submit(c echo.Context) error {
	u, err := s.readUpload(c)
	if err != nil {
		return err
	}
	content, err := s.analyse(c, u)
	if err != nil {
		return s.returnForm(c, u, classify(err))
	}
	if s.store == nil {
		return s.sendPage(c, templates.Report(s.site(c), content.Report, templates.Unlinked(content.Uploaded, nil)))
	}
	made, err := s.createLink(c, content, min(browserExpiry, s.config.MaxExpiry))
	if err != nil {
		failed := classify(err)
		c.Set(failureKey, failed)
		return s.sendPage(c, templates.Report(s.site(c), content.Report, templates.Unlinked(content.Uploaded, &failed.notice)))
	}
	return s.handOver(c, made)
}

// returnForm gives a paste back to its sender, and to nobody else: like every
// page, it is marked no-store.
func (s *Server) returnForm(c echo.Context, u *upload, failed *requestError) error {
	if failed.status == statusAbandoned {
		return failed
	}
	failed.record(c)
	form := templates.Form{Paste: string(u.paste), HideValues: u.hideValues, Error: &failed.notice}
	return s.sendPageAs(c, failed.status, templates.Home(s.site(c), form))
}
