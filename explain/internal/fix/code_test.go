package fix

import (
	"math/rand/v2"
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/value"
)

func TestTheQuickChecksAgreeWithHCL(t *testing.T) {
	pieces := []string{"a", "b-1", "_", "null", "9", "é", ".c", ".", "[0]", "[007]", `["x y/z"]`, `[""]`, `["${a}"]`, `["`, `"]`, "[", "]", " ", "\n", "-"}
	random, quick := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		name := ""
		for range 1 + random.IntN(4) {
			name += pieces[random.IntN(len(pieces))]
		}
		if isPlainReference(address.Name(name)) {
			if quick++; !isTraversal(address.Name(name)) {
				t.Fatalf("%q is no reference in HCL", name)
			}
		}
		if want := value.IsIdentifier(name) && hclsyntax.ValidIdentifier(name); IsIdentifier(name) != want {
			t.Fatalf("IsIdentifier(%q) is not %v", name, want)
		}
	}
	if quick < 1000 {
		t.Errorf("only %d names took the quick way", quick)
	}
}
