package signin

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"time"

	"github.com/go-json-experiment/json"
)

// jar makes cookies that a browser can neither read nor change.
type jar struct {
	cipher cipher.AEAD
	secure bool
}

// envelope holds the expiry, since a cookie's own is up to the browser.
type envelope[T any] struct {
	Expires int64 `json:"expires"`
	Value   T     `json:"value"`
}

func newJar(secret, scope string, secure bool) (jar, error) {
	key, err := hkdf.Key(sha256.New, []byte(secret), nil, "whyplan cookies "+scope, 32)
	if err != nil {
		return jar{}, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return jar{}, err
	}
	sealer, err := cipher.NewGCMWithRandomNonce(block)
	return jar{sealer, secure}, err
}

// write binds the value to the name, so that one cookie cannot pass for another.
func write[T any](j jar, w http.ResponseWriter, name, path string, life time.Duration, value T) error {
	plain, err := json.Marshal(envelope[T]{time.Now().Add(life).Unix(), value})
	if err != nil {
		return err
	}
	sealed := j.cipher.Seal(nil, nil, plain, []byte(name))
	j.set(w, name, path, base64.RawURLEncoding.EncodeToString(sealed), int(life.Seconds()))
	return nil
}

func read[T any](j jar, r *http.Request, name string) (value T, ok bool) {
	cookie, err := r.Cookie(name)
	if err != nil {
		return value, false
	}
	sealed, err := base64.RawURLEncoding.DecodeString(cookie.Value)
	if err != nil {
		return value, false
	}
	var opened envelope[T]
	plain, err := j.cipher.Open(nil, nil, sealed, []byte(name))
	if err != nil || json.Unmarshal(plain, &opened) != nil || time.Now().Unix() >= opened.Expires {
		return value, false
	}
	return opened.Value, true
}

func (j jar) drop(w http.ResponseWriter, name, path string) { j.set(w, name, path, "", -1) }

func (j jar) set(w http.ResponseWriter, name, path, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Path: path, Value: value, MaxAge: maxAge,
		HttpOnly: true, Secure: j.secure, SameSite: http.SameSiteLaxMode,
	})
}
