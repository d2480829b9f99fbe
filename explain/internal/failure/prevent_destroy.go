package failure

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

var protectedResource = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`Resource (?:instance )?` + anAddress + ` has (?:lifecycle\.)?prevent_destroy`)
})

func (s *scene) preventDestroy(e *problem) bool {
	if !strings.Contains(e.text, "prevent_destroy set") && !strings.Contains(strings.ToLower(e.text), "instance cannot be destroyed") {
		return false
	}
	e.Kind = KindPreventDestroy
	e.adopt(protectedResource().FindStringSubmatch(e.text))
	allow := report.Fix{
		Role:    report.FixLastResort,
		Summary: prose.Say("If the object is meant to go, back up what it holds, take `prevent_destroy` out for one apply, and put it back."),
		Price:   prose.Say("The object is destroyed, with everything in it."),
	}
	switch change := s.changes[e.address]; {
	case change != nil && change.Action() == report.ActionReplace:
		s.protectedReplacement(e)
	case change != nil:
		e.Explanation = prose.Say("The plan destroys {}, and its `prevent_destroy` forbids that.", s.subject(e))
		e.Advice.Fixes = []report.Fix{{
			Role:    report.FixBest,
			Summary: prose.Say("If its index or key changed, keep the object with a `moved` block. If it should leave the state and live on, use a `removed` block with `destroy = false`."),
		}}
	default:
		e.Explanation = prose.Say("The plan would replace or destroy {}, and its `prevent_destroy` forbids that. "+
			"The input does not show that change, so it cannot say why.", s.subject(e))
		e.Advice.Fixes = []report.Fix{{
			Role: report.FixCheck, Language: "shell", Code: s.command("plan -no-color > plan.txt 2>&1", ""),
			Summary: prose.Say("Give the whole output. If it has no changes above the error, as in older releases, take `prevent_destroy` out locally and plan again, without applying."),
			Expect:  prose.Say("The attributes that force the replacement are marked."),
		}}
	}
	e.Advice.Fixes = append(e.Advice.Fixes, allow)
	e.Advice.Avoid = []report.Text{prose.Say("Delete the resource block to get past the error: the protection goes with the block, and the object is destroyed.")}
	return true
}

func (s *scene) protectedReplacement(e *problem) {
	var paths []string
	triggers := s.triggers(e.address)
	for _, trigger := range triggers[:min(len(triggers), 20)] {
		if trigger.Path != "" && !trigger.Inferred && !slices.Contains(paths, trigger.Path) {
			paths = append(paths, trigger.Path)
		}
	}
	if len(triggers) > 0 {
		e.Origin, e.Root = triggers[0].Origin, triggers[0].Root
	}
	e.Explanation = prose.Say("The plan replaces {}, and its `prevent_destroy` forbids that.", s.subject(e))
	if len(paths) > 0 {
		e.Explanation = prose.Say("The change to {} forces the replacement of {}, and its `prevent_destroy` forbids that.", prose.Names(paths, 4), s.subject(e))
	}
	e.Advice.Fixes = []report.Fix{{
		Role:    report.FixBest,
		Summary: prose.Say("Remove the cause of the replacement, as shown for {}. The protection is doing its job.", s.subject(e)),
		Expect:  prose.Say("The plan succeeds and keeps the object."),
	}}
}
