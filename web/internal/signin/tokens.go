package signin

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// TokenHeader carries an API token where Authorization is needed for another.
const TokenHeader = "X-API-Key"

// Tokens holds hashes of the API tokens, so that the time which a comparison
// takes tells nothing about them.
type Tokens [][sha256.Size]byte

// NewTokens refuses a token that is short enough to guess.
func NewTokens(tokens []string) (Tokens, error) {
	hashes := make(Tokens, len(tokens))
	for i, token := range tokens {
		if token = strings.TrimSpace(token); len(token) < minSecretLength {
			return nil, fmt.Errorf("API token %d is shorter than %d characters. Make one with: openssl rand -hex 24", i+1, minSecretLength)
		}
		hashes[i] = sha256.Sum256([]byte(token))
	}
	return hashes, nil
}

// Admit looks for a token as a bearer's, in TokenHeader, and as the password of
// basic authentication, which is how a browser can send one.
func (t Tokens) Admit(r *http.Request) bool {
	_, password, _ := r.BasicAuth()
	return slices.ContainsFunc([]string{Bearer(r), r.Header.Get(TokenHeader), password}, func(offered string) bool {
		return slices.Contains(t, sha256.Sum256([]byte(offered)))
	})
}

// Bearer returns the request's bearer token, or "".
func Bearer(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}
