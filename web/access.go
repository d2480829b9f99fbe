package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/whyplan/whyplan/templates"
	"github.com/whyplan/whyplan/web/internal/signin"
)

func (s *Server) prepareAccess(ctx context.Context) (err error) {
	if s.tokens, err = signin.NewTokens(s.config.APITokens); err != nil || !s.config.OIDC.wanted() {
		return err
	}
	oidc := s.config.OIDC
	s.provider, err = signin.NewProvider(ctx, signin.Config{
		Issuer: oidc.Issuer, ClientID: oidc.ClientID, ClientSecret: oidc.ClientSecret,
		Scopes: oidc.Scopes, SessionSecret: oidc.SessionSecret, BaseURL: s.config.BaseURL,
		Policy: signin.Policy{Domains: oidc.Domains, Groups: oidc.Groups, GroupsClaim: cmp.Or(oidc.GroupsClaim, "groups")},
	})
	return err
}

func (s *Server) requireAccess(next echo.HandlerFunc) echo.HandlerFunc {
	if s.provider == nil && len(s.tokens) == 0 {
		return next
	}
	return func(c echo.Context) error {
		if isPublic(c) || c.Path() == signin.CallbackPath || s.user(c) != "" || s.tokens.Admit(c.Request()) {
			return next(c)
		}
		return s.askToSignIn(c)
	}
}

// user is the name of the person who is signed in, if any.
func (s *Server) user(c echo.Context) string {
	if s.provider == nil {
		return ""
	}
	name, _ := s.provider.User(c.Request())
	return name
}

func (s *Server) askToSignIn(c echo.Context) error {
	challenge := func(scheme string) { c.Response().Header().Set("WWW-Authenticate", scheme+` realm="whyplan"`) }
	switch {
	case isProgram(c):
		challenge("Bearer")
		return errNoAPIToken
	case s.provider == nil:
		challenge("Basic")
		return errNoPassword
	case c.Request().Method != http.MethodGet || isBackground(c.Request()):
		challenge("Bearer")
		return errSignedOut
	}
	address, err := s.provider.Start(c.Response(), c.Request())
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusFound, address)
}

// isBackground is true of what a browser fetches by itself, such as an icon,
// which cannot finish a sign-in.
func isBackground(r *http.Request) bool {
	destination := r.Header.Get("Sec-Fetch-Dest")
	return destination != "" && destination != "document"
}

func (s *Server) finishSignIn(c echo.Context) error {
	page, err := s.provider.Finish(c.Response(), c.Request())
	switch {
	case err == nil:
		return c.Redirect(http.StatusSeeOther, page)
	case errors.Is(err, signin.ErrStale):
		return errStaleSignIn
	case errors.Is(err, signin.ErrNotAllowed):
		return errNotAllowed.because(err)
	default:
		return errProviderFailed.because(err)
	}
}

// signOut shows a page, since a redirect to any other would sign in again.
func (s *Server) signOut(c echo.Context) error {
	s.provider.SignOut(c.Response())
	site := s.site(c)
	site.User, site.Account = "", nil
	return s.sendPage(c, templates.Message(site, templates.Notice{
		Title:   "Signed out",
		Problem: "You are signed out of whyplan in this browser.",
		Remedy:  "You may still be signed in to your identity provider.",
	}))
}
