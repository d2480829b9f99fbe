package redact

import (
	"bytes"
	"hash/maphash"

	"github.com/go-json-experiment/json/jsontext"
)

// sieve tells which raw JSON values are worth decoding. Most of a plan is
// unchanged resources that hold no secret, and that repeat the same strings.
type sieve struct {
	secrets  *Secrets
	seen     map[uint64]struct{}
	verdicts *memo
	// clean, unless it is nil, hears of the strings that hold no secret.
	clean *memo
}

// The verdicts on a string.
const (
	namesSecret = 1 << iota
	holdsSecret
	// A random string is secret only under a name that allows it.
	isRandom
	namesRandom
)

func newSieve(s *Secrets) *sieve {
	return &sieve{secrets: s, seen: map[uint64]struct{}{}, verdicts: newMemo(fewStrings)}
}

// isNew reports whether these bytes come for the first time.
func (s *sieve) isNew(data, mask []byte) bool {
	sum := maphash.Bytes(s.verdicts.seed, data) ^ maphash.Bytes(s.verdicts.seed, mask)>>1
	_, seen := s.seen[sum]
	s.seen[sum] = struct{}{}
	return !seen
}

// suspects reports whether valid JSON may hold something that looks secret.
func (s *sieve) suspects(data []byte) bool {
	for key := uint8(0); ; {
		start := bytes.IndexByte(data, '"')
		if start < 0 {
			return false
		}
		end := stringEnd(data, start)
		verdict := s.verdict(data[start:end])
		data = data[end:]
		if verdict&holdsSecret != 0 || verdict&namesSecret != 0 && !assignsNothing(data) || verdict&isRandom != 0 && key&namesRandom != 0 {
			return true
		}
		if rest := bytes.TrimLeft(data, " "); len(rest) > 0 && rest[0] == ':' {
			key = verdict
		}
	}
}

func stringEnd(data []byte, start int) int {
	for i := start + 1; i < len(data); i++ {
		switch data[i] {
		case '"':
			return i + 1
		case '\\':
			i++
		}
	}
	return len(data)
}

func assignsNothing(rest []byte) bool {
	rest, isKey := bytes.CutPrefix(rest, []byte(":"))
	rest = bytes.TrimLeft(rest, " ")
	return isKey && hasAnyPrefix(string(rest[:min(2, len(rest))]), "nu", "tr", "fa", `""`, "[]", "{}")
}

func (s *sieve) verdict(quoted []byte) uint8 {
	return s.verdicts.recall(maphash.Bytes(s.verdicts.seed, quoted), func() uint8 { return s.judge(quoted) })
}

func (s *sieve) judge(quoted []byte) (verdict uint8) {
	var buffer [128]byte
	unescaped, _ := jsontext.AppendUnquote(buffer[:0], quoted)
	text := string(unescaped)
	if g := gradeOfLabel(text); g >= ifOdd || text == "-p" || text == "-a" {
		verdict |= namesSecret
	} else if g != harmless || isPayload(text) {
		verdict |= namesRandom
	}
	if looksRandom(text) {
		verdict |= isRandom
	}
	if s.secrets.holdsSecret(text, 0) || text == "Secret" {
		verdict |= holdsSecret
	} else if s.clean != nil {
		s.clean.foresee(text)
	}
	return verdict
}
