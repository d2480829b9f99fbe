package signin

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// The ways in which a sign-in fails without a fault of the identity provider.
var (
	ErrStale      = errors.New("the sign-in was not started in this browser, or too long ago")
	ErrNotAllowed = errors.New("the account is not allowed in")
)

const (
	sessionCookie = "whyplan_session"
	sessionLife   = 12 * time.Hour
	// Each attempt has its own cookie, so that several tabs can sign in at once.
	attemptCookie = "whyplan_signin_"
	attemptLife   = 10 * time.Minute
	// maxReturnLength keeps an attempt within the size of a cookie.
	maxReturnLength = 2000
)

// attempt is a sign-in that has been started. ReturnTo can hold a link's
// token, so it stays in the cookie and the identity provider never sees it.
type attempt struct {
	Nonce    string `json:"nonce"`
	Verifier string `json:"verifier"`
	ReturnTo string `json:"return_to"`
}

// User returns the name of the person who is signed in.
func (p *Provider) User(r *http.Request) (name string, ok bool) {
	return read[string](p.cookies, r, sessionCookie)
}

// SignOut ends the session in this browser.
func (p *Provider) SignOut(w http.ResponseWriter) { p.cookies.drop(w, sessionCookie, "/") }

// Start begins a sign-in that ends at the page which r asks for, and returns
// the address to send the browser to.
func (p *Provider) Start(w http.ResponseWriter, r *http.Request) (string, error) {
	state := rand.Text()
	started := attempt{Nonce: rand.Text(), Verifier: oauth2.GenerateVerifier(), ReturnTo: localAddress(r.URL)}
	err := write(p.cookies, w, attemptCookie+state, CallbackPath, attemptLife, started)
	return p.oauth.AuthCodeURL(state, oidc.Nonce(started.Nonce), oauth2.S256ChallengeOption(started.Verifier)), err
}

// Finish takes the identity provider's answer, starts a session, and returns
// the page that was first asked for.
func (p *Provider) Finish(w http.ResponseWriter, r *http.Request) (string, error) {
	answer := r.URL.Query()
	name := attemptCookie + answer.Get("state")
	started, ok := read[attempt](p.cookies, r, name)
	if !ok {
		return "", ErrStale
	}
	p.cookies.drop(w, name, CallbackPath)
	if code := answer.Get("error"); code == "access_denied" {
		return "", ErrNotAllowed
	} else if code != "" {
		return "", fmt.Errorf("the identity provider answered %.40q", code)
	}
	identity, err := p.redeem(r, answer.Get("code"), started)
	if err != nil {
		return "", err
	}
	user, err := p.policy.admit(p.issuer, identity)
	if err != nil {
		return "", err
	}
	return started.ReturnTo, write(p.cookies, w, sessionCookie, "/", sessionLife, user)
}

func (p *Provider) redeem(r *http.Request, code string, started attempt) (*oidc.IDToken, error) {
	ctx := oidc.ClientContext(r.Context(), p.client)
	tokens, err := p.oauth.Exchange(ctx, code, oauth2.VerifierOption(started.Verifier))
	if refused, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The body of the refusal may repeat the code or the client's secret.
		return nil, fmt.Errorf("the identity provider refused the code: %s %.40q", refused.Response.Status, refused.ErrorCode)
	} else if err != nil {
		return nil, err
	}
	raw, _ := tokens.Extra("id_token").(string)
	identity, err := p.verifier.Verify(ctx, raw)
	if err == nil && identity.Nonce != started.Nonce {
		return nil, errors.New("the ID token was issued for another sign-in")
	}
	return identity, err
}

// localAddress never gives an address that a browser takes for another host.
func localAddress(asked *url.URL) string {
	address := asked.RequestURI()
	if !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.Contains(address, `\`) || len(address) > maxReturnLength {
		return "/"
	}
	return address
}
