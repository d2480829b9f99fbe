package redact

import (
	"math/rand/v2"
	"testing"
)

func TestASimpleWordIsJudgedAsAnyText(t *testing.T) {
	secrets := newSecrets()
	secrets.learn("hunter2hunter2", password)
	secrets.learn("t0ps", password)
	pieces := []string{
		"hunter2hunter2", "t0ps", "password", "token", "ami-", "0a1b2c3d", "9f8e7d6c5b4a", ".atlasv1.", "-----begin", "-p", "mysql", "hooks.slack.com",
		".", "-", "_", "=", ":", "/", " ", "Q", "é", opener,
	}
	for _, format := range tokenFormats {
		pieces = append(pieces, format.prefix, "x7k2m9q4")
	}
	random, judged := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for range 100_000 {
		word := ""
		for range 1 + random.IntN(5) {
			word += pieces[random.IntN(len(pieces))]
		}
		if _, want := (walker{Secrets: secrets}).text(word); isSimpleWord(word) {
			if judged[want]++; secrets.wordHoldsSecret(word) != want {
				t.Fatalf("%q: want %v", word, want)
			}
		}
	}
	if judged[true] < 1000 || judged[false] < 1000 {
		t.Errorf("too few of a kind: %v", judged)
	}
}
