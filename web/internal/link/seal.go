package link

import (
	"bytes"
	"compress/gzip"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/report"
)

// Format is the version of what Seal makes: JSON, then gzip, then AES-256-GCM
// with the nonce in front. Open must read every earlier version for ever.
const Format = 1

// Content is what a link holds.
type Content struct {
	// Uploaded is set when the report was made elsewhere than on this server.
	Uploaded bool           `json:"uploaded,omitzero"`
	Report   *report.Report `json:"report"`
}

// Seal compresses and encrypts the content.
func (t Token) Seal(content Content) ([]byte, error) {
	var packed bytes.Buffer
	compressor, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(json.MarshalWrite(compressor, content, jsontext.AllowInvalidUTF8(true)), compressor.Close()); err != nil {
		return nil, err
	}
	sealer, err := t.cipher()
	if err != nil {
		return nil, err
	}
	return sealer.Seal(nil, nil, packed.Bytes(), []byte{Format}), nil
}

// Packed is content that is decrypted but still compressed, so that the caller
// can find room for it first.
type Packed []byte

// Open decrypts what Seal made.
func (t Token) Open(format int, sealed []byte) (Packed, error) {
	if format != Format {
		return nil, fmt.Errorf("the link is stored in format %d, which a later release wrote", format)
	}
	opener, err := t.cipher()
	if err != nil {
		return nil, err
	}
	return opener.Open(nil, nil, sealed, []byte{Format})
}

// Size is the length of the content's JSON, which ends a gzip stream.
func (p Packed) Size() int64 { return int64(binary.LittleEndian.Uint32(p[len(p)-4:])) }

// Unpack does not validate the report again: the cipher vouches for it, and a
// stricter later release must still open it.
func (p Packed) Unpack() (Content, error) {
	var content Content
	plain, err := gzip.NewReader(bytes.NewReader(p))
	if err != nil {
		return content, err
	}
	if json.UnmarshalRead(plain, &content) != nil || content.Report == nil {
		return content, errors.New("the stored report does not decode") // the decoder's error would quote it
	}
	return content, nil
}

func (t Token) cipher() (cipher.AEAD, error) {
	block, err := aes.NewCipher(t.key())
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}
