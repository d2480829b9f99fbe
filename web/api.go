package web

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/whyplan/whyplan/web/internal/link"
	"github.com/whyplan/whyplan/web/internal/signin"
)

func (s *Server) apiExplain(c echo.Context) error {
	content, err := s.analyseBody(c)
	if err != nil {
		return err
	}
	return s.sendJSON(c, http.StatusOK, content.Report)
}

// apiShare gives the explanation with the error if it cannot be saved.
func (s *Server) apiShare(c echo.Context) error {
	if s.store == nil {
		return errStoringOff
	}
	life, err := s.askedExpiry(c.QueryParam("expires"))
	if err != nil {
		return err
	}
	content, err := s.analyseBody(c)
	if err != nil {
		return err
	}
	made, err := s.createLink(c, content, life)
	if err != nil {
		return s.sendUnsaved(c, classify(err), content)
	}
	address := s.origin(c) + linkPath(made.token)
	c.Response().Header().Set("Location", address)
	return s.sendJSON(c, http.StatusCreated, struct {
		URL         string          `json:"url"`
		DeleteToken link.OwnerToken `json:"delete_token"`
		ExpiresAt   time.Time       `json:"expires_at"`
	}{address, made.owner, made.row.ExpiresAt.UTC()})
}

func (s *Server) sendUnsaved(c echo.Context, failed *requestError, content link.Content) error {
	failed.record(c)
	document := failed.document()
	document.Error.Message = "The plan was explained, but the report could not be saved. " + document.Error.Message
	document.Report = content.Report
	return s.sendJSON(c, failed.status, document)
}

func (s *Server) apiDelete(c echo.Context) error {
	if err := s.endLink(c, link.OwnerToken(signin.Bearer(c.Request()))); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (s *Server) analyseBody(c echo.Context) (link.Content, error) {
	u, err := s.readUpload(c)
	if err == nil && c.QueryParams().Has(hideField) {
		err = u.askToHide(c.QueryParam(hideField))
	}
	if err != nil {
		return link.Content{}, err
	}
	return s.analyse(c, u)
}
