package web

import (
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/whyplan/whyplan/templates"
	"github.com/whyplan/whyplan/web/internal/link"
)

// ownerCookieName is that of a cookie for each link, under the link's own path.
// So nothing in the store ties one person's links together.
const ownerCookieName = "whyplan_owner"

// keepLink counts the maximum from the link's creation, so that keeping it
// again and again cannot outlast the operator's limit.
func (s *Server) keepLink(c echo.Context) error {
	found, err := s.findOwnLink(c, ownerCookie(c))
	if err != nil {
		return err
	}
	life, err := s.askedExpiry(smallForm(c).Get("expires"))
	if err != nil {
		return err
	}
	now := time.Now()
	found.row.ExpiresAt = now.Add(min(life, found.row.CreatedAt.Add(s.config.MaxExpiry).Sub(now)))
	if err := s.store.SetExpiry(c.Request().Context(), found.row.ID, found.row.ExpiresAt); err != nil {
		return s.storeError(err)
	}
	return s.handOver(c, found)
}

// hideLink makes a new link, because the old one's key may be out already.
func (s *Server) hideLink(c echo.Context) error {
	found, err := s.findOwnLink(c, ownerCookie(c))
	if err != nil {
		return err
	}
	content, err := s.openLink(c, found)
	if err != nil {
		return err
	}
	content.Report.HideValues()
	made, err := sealLink(content, found.row.CreatedAt, found.row.ExpiresAt)
	if err != nil {
		return err
	}
	if err := s.store.Replace(c.Request().Context(), found.row.ID, made.row); err != nil {
		return s.storeError(err)
	}
	s.metrics.linksCreated.Inc()
	s.setOwnerCookie(c, found.token, "", -1)
	return s.handOver(c, made)
}

func (s *Server) deleteLink(c echo.Context) error {
	if err := s.endLink(c, ownerCookie(c)); err != nil {
		return err
	}
	s.setOwnerCookie(c, link.Token(c.Param("token")), "", -1)
	return s.sendPage(c, templates.Message(s.site(c), templates.Notice{
		Title:   "Deleted",
		Problem: "The report is deleted, and its link no longer works for anyone.",
		Remedy:  "Copies that people have downloaded remain theirs.",
	}))
}

// handOver sends the creator to a link, with the cookie that says it is theirs.
func (s *Server) handOver(c echo.Context, held heldLink) error {
	s.setOwnerCookie(c, held.token, held.owner, int(time.Until(held.row.ExpiresAt).Seconds())+1)
	return c.Redirect(http.StatusSeeOther, linkPath(held.token))
}

func (s *Server) setOwnerCookie(c echo.Context, token link.Token, owner link.OwnerToken, maxAge int) {
	c.SetCookie(&http.Cookie{
		Name: ownerCookieName, Value: string(owner), Path: linkPath(token), MaxAge: maxAge,
		HttpOnly: true, Secure: s.isHTTPS(c), SameSite: http.SameSiteLaxMode,
	})
}

func ownerCookie(c echo.Context) link.OwnerToken {
	cookie, err := c.Cookie(ownerCookieName)
	if err != nil {
		return ""
	}
	return link.OwnerToken(cookie.Value)
}

// smallForm reads a URL-encoded form without net/http's parser, which would
// take a multipart one to disk.
func smallForm(c echo.Context) url.Values {
	body, _ := io.ReadAll(io.LimitReader(c.Request().Body, 1<<10))
	form, _ := url.ParseQuery(string(body))
	return form
}
