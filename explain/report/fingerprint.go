package report

import (
	"crypto/sha256"
	"encoding/binary"
)

// Fingerprint hashes the parts into the form of Resource.Fingerprint: ten small
// letters and digits. It starts with a letter and a digit, so that it reads as
// neither a word nor a number.
func Fingerprint(parts ...string) string {
	const letters, digits = "abcdefghijklmnopqrstuvwxyz", "0123456789"
	encoded := make([]byte, 0, 512)
	for _, part := range parts {
		encoded = append(binary.AppendUvarint(encoded, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(encoded)
	rest := binary.BigEndian.Uint64(sum[:])
	var fingerprint [10]byte
	for i := range fingerprint {
		alphabet := [...]string{letters, digits, letters + digits}[min(i, 2)]
		fingerprint[i], rest = alphabet[rest%uint64(len(alphabet))], rest/uint64(len(alphabet))
	}
	return string(fingerprint[:])
}
