package web_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/go-json-experiment/json"
	"golang.org/x/oauth2"

	"github.com/whyplan/whyplan/web"
)

const clientID, clientSecret = "whyplan", "the-secret-of-the-client"

type idClaims = map[string]any

// identityProvider is a mock that signs in one person at once, and holds its
// client to the secret, to PKCE and to one use of each code.
type identityProvider struct {
	url    string
	person idClaims
	key    *ecdsa.PrivateKey
	codes  sync.Map
	// heard has the query of each authorization request.
	heard logBuffer
}

func newKey(tb testing.TB) *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(tb, err)
	return key
}

func newIdentityProvider(tb testing.TB, person idClaims) *identityProvider {
	p := &identityProvider{person: person, key: newKey(tb)}
	metadata := &oidctest.Server{
		PublicKeys: []oidctest.PublicKey{{PublicKey: p.key.Public(), KeyID: "1", Algorithm: oidc.ES256}},
		Algorithms: []string{oidc.ES256},
	}
	mux := http.NewServeMux()
	mux.Handle("/", metadata)
	mux.HandleFunc("/auth", p.authorize)
	mux.HandleFunc("/token", p.token)
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	p.url = server.URL
	metadata.SetIssuer(p.url)
	return p
}

func (p *identityProvider) config() web.OIDC {
	return web.OIDC{Issuer: p.url, ClientID: clientID, ClientSecret: clientSecret, Domains: []string{"example.com"}, Groups: []string{"platform"}}
}

func (p *identityProvider) authorize(w http.ResponseWriter, r *http.Request) {
	asked, code := r.URL.Query(), rand.Text()
	_, _ = p.heard.Write([]byte(r.URL.RawQuery + "\n"))
	p.codes.Store(code, asked)
	back := url.Values{"code": {code}, "state": {asked.Get("state")}}
	http.Redirect(w, r, asked.Get("redirect_uri")+"?"+back.Encode(), http.StatusFound)
}

func (p *identityProvider) token(w http.ResponseWriter, r *http.Request) {
	stored, _ := p.codes.LoadAndDelete(r.FormValue("code"))
	asked, _ := stored.(url.Values)
	_, secret, _ := r.BasicAuth()
	if secret != clientSecret || asked.Get("code_challenge") != oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) {
		http.Error(w, "invalid_grant", http.StatusBadRequest)
		return
	}
	claims := idClaims{"iss": p.url, "aud": clientID, "sub": "u1", "nonce": asked.Get("nonce"), "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(claims, p.person)
	payload, _ := json.Marshal(claims)
	w.Header().Set("Content-Type", "application/json")
	_ = json.MarshalWrite(w, map[string]string{
		"access_token": "unused", "token_type": "Bearer", "id_token": oidctest.SignIDToken(p.key, "1", oidc.ES256, string(payload)),
	})
}
