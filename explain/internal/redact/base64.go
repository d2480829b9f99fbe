package redact

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/whyplan/whyplan/explain/internal/diff/align"
)

const (
	shortestBlob = 16
	// largestBlob and largestRatio bound what compressed text may grow to.
	largestBlob  = 4 << 20
	largestRatio = 20
	// gzipStart is how compressed data begins in base64.
	gzipStart = "H4sI"
)

func isBase64(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '/' }

func base64RunAround(text string, start, end int) align.Range {
	accept := isBase64
	if strings.ContainsAny(text[start:end], "-_") {
		accept = func(c byte) bool { return isAlphanumeric(c) || c == '-' || c == '_' }
	}
	for start > 0 && accept(text[start-1]) {
		start--
	}
	return align.Range{Start: start, End: padded(text, skip(text, end, accept))}
}

func padded(text string, end int) int {
	for limit := min(len(text), end+2); end < limit && text[end] == '='; {
		end++
	}
	return end
}

// base64Blobs gives the runs that may be base64, wrapped ones included.
func base64Blobs(text string) []align.Range {
	var blobs []align.Range
	for start := 0; start+shortestBlob <= len(text); start++ {
		end, line, upper := start, start, false
		for ; end < len(text); end++ {
			if c := text[end]; isBase64(c) {
				upper = upper || isUpper(c)
			} else if width := end - line; c == '\n' && (width == 64 || width == 76) {
				line = end + 1
			} else {
				break
			}
		}
		if end = padded(text, end); upper && end-start >= shortestBlob {
			blobs = append(blobs, align.Range{Start: start, End: end})
		}
		start = end
	}
	return blobs
}

// decodeBlob opens base64 that holds text, compressed or not.
func decodeBlob(blob string) (string, bool) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(blob, "=\n"))
	if err != nil || len(data) == 0 {
		return "", false
	}
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return inflate(data)
	}
	return string(data), isText(data)
}

// inflate reports false for data that is damaged or grows too large.
func inflate(data []byte) (string, bool) {
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return "", false
	}
	limit := min(largestBlob, largestRatio*len(data))
	text, err := io.ReadAll(io.LimitReader(reader, int64(limit)))
	return string(text), err == nil && len(text) < limit
}

func isText(data []byte) bool {
	for _, c := range data {
		if c < ' ' && c != '\n' && c != '\r' && c != '\t' {
			return false
		}
	}
	return utf8.Valid(data)
}

// Decoded opens a redacted string that is text in base64 from end to end. Such
// text holds no secret that could be found, or it would have been hidden.
func Decoded(blob string) (string, bool) {
	if len(blob) < shortestBlob || strings.HasPrefix(blob, gzipStart) {
		return "", false
	}
	text, ok := decodeBlob(blob)
	return escape(text), ok && len(base64Blobs(blob)) == 1
}
