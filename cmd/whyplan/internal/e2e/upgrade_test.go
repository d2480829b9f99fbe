package e2e

import (
	"testing"

	"github.com/whyplan/whyplan/explain/report"
)

func TestProviderUpgradeIsBlamedAndPinningUndoesIt(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.load("default-changed/base")
	w.init("lab/1.0.0")
	w.apply()

	w.init("lab/2.0.0")
	w.plan()
	roots := w.explain().Roots
	if len(roots) == 0 {
		t.Fatal("the upgrade has no root cause")
	}
	for _, root := range roots {
		if root.Cause != report.CauseProviderDefault {
			t.Errorf("cause of %s = %s, want provider_default", root.Origin, root.Cause)
		}
	}

	w.init("lab/1.0.0")
	w.plan()
	if left := w.explain().Replacements; len(left) != 0 {
		t.Errorf("%d replacements with the old provider, want none", len(left))
	}
}
