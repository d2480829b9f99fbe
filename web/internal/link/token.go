// Package link holds the secrets of a share link, and seals a report under them.
//
// Everything derives from the token in the address. The store is given an id
// and a sealed report, and from these neither the token nor the key follows.
package link

import (
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
)

// Token is the secret in a link's address: whoever has it can read the report.
type Token string

// NewToken draws a token of at least 128 random bits.
func NewToken() Token { return Token(rand.Text()) }

// ID names the link in the store.
func (t Token) ID() []byte { return t.derive("whyplan link id 1") }

func (t Token) key() []byte { return t.derive("whyplan link key 1") }

// Stored links depend on the purposes, so they can never change.
func (t Token) derive(purpose string) []byte {
	derived, err := hkdf.Key(sha256.New, []byte(t), nil, purpose, sha256.Size)
	if err != nil {
		panic(err) // only a length that HKDF cannot give is an error
	}
	return derived
}

// OwnerToken is the secret that lets a link's creator extend or delete it.
type OwnerToken string

// NewOwnerToken draws a token of at least 128 random bits.
func NewOwnerToken() OwnerToken { return OwnerToken(rand.Text()) }

// Hash is what the store keeps of the token.
func (t OwnerToken) Hash() []byte {
	sum := sha256.Sum256([]byte(t))
	return sum[:]
}

// Matches reports whether hash was made from the token.
func (t OwnerToken) Matches(hash []byte) bool {
	return subtle.ConstantTimeCompare(t.Hash(), hash) == 1
}
