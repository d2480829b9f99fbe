package failure

import (
	"regexp"
	"strings"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

var protectedResource = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`Resource (?:instance )?` + anAddress + ` has (?:lifecycle\.)?prevent_destroy`)
})

func (p *partialPlan) preventDestroy(f *Failure) bool {
	if !strings.Contains(f.text, "prevent_destroy set") && !strings.Contains(strings.ToLower(f.text), "instance cannot be destroyed") {
		return false
	}
	f.Kind = KindPreventDestroy
	f.adopt(protectedResource().FindStringSubmatch(f.text))
	allow := fix.Fix{
		Role:    report.FixLastResort,
		Summary: prose.Say("If the object is meant to go, back up what it holds, take `prevent_destroy` out for one apply, and put it back."),
		Price:   prose.Say("The object is destroyed, with everything in it."),
	}
	switch r := p.Find(f.Address); {
	case r != nil && r.Action() == report.ActionReplace:
		f.protectedReplacement(p.traced.Of.For(r.Change))
	case r != nil && r.Change != nil:
		f.Explanation = prose.Say("The plan destroys {}, and its `prevent_destroy` forbids that.", f.subject())
		f.Advice.Fixes = []fix.Fix{{
			Role:    report.FixBest,
			Summary: prose.Say("If its index or key changed, keep the object with a `moved` block. If it should leave the state and live on, use a `removed` block with `destroy = false`."),
		}}
	default:
		f.Explanation = prose.Say("The plan would replace or destroy {}, and its `prevent_destroy` forbids that. "+
			"The input does not show that change, so it cannot say why.", f.subject())
		f.Advice.Fixes = []fix.Fix{{
			Role: report.FixCheck, Code: p.write.Command("plan -no-color > plan.txt 2>&1", ""),
			Summary: prose.Say("Give the whole output. If it has no changes above the error, as in older releases, take `prevent_destroy` out locally and plan again, without applying."),
			Expect:  prose.Say("The attributes that force the replacement are marked."),
		}}
	}
	f.Advice.Offer(allow)
	f.Advice.Dont("Delete the resource block to get past the error: the protection goes with the block, and the object is destroyed.")
	return true
}

func (f *Failure) protectedReplacement(change *trace.Change) {
	var paths []string
	for _, path := range change.Forcing {
		paths = append(paths, path.String())
	}
	f.Origin, f.Root = change.Triggers[0].Hop.Cause.Origin, change.Triggers[0].Root
	f.Explanation = prose.Say("The plan replaces {}, and its `prevent_destroy` forbids that.", f.subject())
	if len(paths) > 0 && !change.Inferred {
		f.Explanation = prose.Say("The change to {} forces the replacement of {}, and its `prevent_destroy` forbids that.", prose.Names(paths, 4), f.subject())
	}
	f.Advice.Fixes = []fix.Fix{{
		Role:    report.FixBest,
		Summary: prose.Say("Remove the cause of the replacement, as shown for {}. The protection is doing its job.", f.subject()),
		Expect:  prose.Say("The plan succeeds and keeps the object."),
	}}
}
