package address_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/value"
)

func TestAnyKeySurvivesAnAddress(t *testing.T) {
	pieces := []string{`"`, `\`, ".", "[", "]", "${", "%{", "$", "module.", "a", " ", "\n", "\u202e", "日", "0"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		key := ""
		for range random.IntN(5) {
			key += pieces[random.IntN(len(pieces))]
		}
		step := value.Name(key)
		full := "module.m" + step.Key() + ".module.n[0].data.x_y.z" + step.Key()
		want := address.Instance{Module: "module.m" + step.Key() + ".module.n[0]", Data: true, Type: "x_y", Block: "data.x_y.z", Key: step.Key()}
		got, ok := address.Parse(full)
		if diff := cmp.Diff(want, got); !ok || diff != "" {
			t.Fatalf("%s: %s", full, diff)
		}
		if back, _ := address.KeyStep(got.Key); back != step || address.WithoutKeys(full) != "module.m.module.n.data.x_y.z" {
			t.Fatalf("%s: got key %q and block %s", full, back.Name, address.WithoutKeys(full))
		}
	}
}
