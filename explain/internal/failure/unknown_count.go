package failure

import (
	"regexp"
	"strings"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// The same summary also heads errors about types and sensitive values, so the
// detail decides.
var unknownRepetition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`The "?(count|for_each)"? .{0,120}cannot be determined until apply|value of '(count)' cannot be computed`)
})

func (s *scene) unknownCount(e *problem) bool {
	match := unknownRepetition().FindStringSubmatch(e.text)
	if match == nil {
		return false
	}
	argument := match[1] + match[2]
	source, change := s.blame(e)
	e.Kind = KindUnknownCount
	e.Explanation = prose.Say("The {} of {} depends on a value that is known only after apply, so its instances cannot be planned. {}", prose.Code(argument), s.subject(e), source)
	rewrite := prose.Say("Make `count` depend only on the configuration: count the inputs that the objects are made from, or pass a separate true or false in place of testing an id against null.")
	if strings.HasPrefix(argument, "for") {
		rewrite = prose.Say("Give `for_each` a map whose keys come from the configuration, and put the unknown values in its values.")
	}
	e.Advice.Fixes = append(s.withoutReplacement(e, change), report.Fix{
		Role: roleAfter(change), Summary: rewrite, Price: prose.Say("Instances whose keys change need `moved` blocks, or they are destroyed and created again."),
	})
	e.Advice.Fixes = append(e.Advice.Fixes, s.applyFirst(change)...)
	e.Advice.Avoid = []report.Text{prose.Say("Add `depends_on`: it orders the apply, and makes nothing known sooner.")}
	return true
}

// withoutReplacement advises curing the cause, when that is a replacement.
func (s *scene) withoutReplacement(e *problem, upstream *plan.Change) []report.Fix {
	if upstream == nil || upstream.Action() != report.ActionReplace {
		return nil
	}
	return []report.Fix{{
		Role:    report.FixBest,
		Summary: prose.Say("If {} is not meant to be replaced, remove the cause of that replacement first.", s.name(upstream.Address)),
		Expect:  prose.Say("Its attributes stay known, and {} can be planned.", s.subject(e)),
	}}
}

func roleAfter(upstream *plan.Change) report.FixRole {
	if upstream != nil && upstream.Action() == report.ActionReplace {
		return report.FixAlternative
	}
	return report.FixBest
}

// applyFirst advises two applies. A deferred read is not a target itself.
func (s *scene) applyFirst(upstream *plan.Change) []report.Fix {
	if upstream == nil || upstream.Data {
		return nil
	}
	fix := report.Fix{
		Role: report.FixOnce, Language: "shell", Code: s.command("apply -target=", upstream.Address),
		Summary: prose.Say("Apply the change to {} by itself, then plan again.", s.name(upstream.Address)),
	}
	if upstream.Action() == report.ActionReplace {
		fix.Role, fix.Price = report.FixLastResort, prose.Say("This destroys {}, before you have seen what follows from that.", s.name(upstream.Address))
	}
	return []report.Fix{fix}
}
