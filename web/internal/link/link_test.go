package link_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/web/internal/link"
)

func TestOnlyItsTokenOpensASealedReport(t *testing.T) {
	token, verdict := link.NewToken(), strings.Repeat("One replacement. ", 100)
	content := link.Content{Uploaded: true, Report: &report.Report{Verdict: verdict}}
	sealed, err := token.Seal(content)
	if err != nil {
		t.Fatal(err)
	}
	if len(sealed) > len(verdict)/4 || bytes.Contains(sealed, []byte("replacement")) {
		t.Errorf("the report is not compressed and encrypted: %q", sealed)
	}
	packed, err := token.Open(link.Format, sealed)
	if err != nil {
		t.Fatal(err)
	}
	opened, err := packed.Unpack()
	if diff := cmp.Diff(content, opened, cmpopts.EquateEmpty()); err != nil || diff != "" {
		t.Errorf("opened with %v:\n%s", err, diff)
	}
	if size := int(packed.Size()); size < len(verdict) || size > len(verdict)+200 {
		t.Errorf("size = %d for a verdict of %d", size, len(verdict))
	}
	for name, other := range map[string]link.Token{"another token": link.NewToken(), "the stored id": link.Token(token.ID())} {
		if _, err := other.Open(link.Format, sealed); err == nil {
			t.Errorf("%s opens the report", name)
		}
	}
	if _, err := token.Open(link.Format+1, sealed); err == nil {
		t.Error("a later format was opened")
	}
	sealed[len(sealed)/2] ^= 1
	if _, err := token.Open(link.Format, sealed); err == nil {
		t.Error("a changed report was opened")
	}
}

func TestTokensHaveAtLeast128Bits(t *testing.T) {
	const bitsPerCharacter = 5 // base 32
	token, owner := link.NewToken(), link.NewOwnerToken()
	if len(token)*bitsPerCharacter < 128 || len(owner)*bitsPerCharacter < 128 || token == link.NewToken() {
		t.Errorf("weak tokens: %s, %s", token, owner)
	}
}
