package failure

import (
	"regexp"
	"sync"

	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// Providers word this error as they like. The UUID is what the older plugin SDK
// hands a provider in place of an unknown value.
var rejectsUnknown = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)unknown(?: values?)? (?:is|are) not (?:\w+ )?(?:supported|allowed)|received unknown value|74D93920-ED28-|` +
		`value (?:is|was) (?:unknown|not (?:yet )?known)|(?:must|has to) be known|(?:cannot|can't|must not) be unknown|` +
		`(?:cannot|can't|does not|doesn't) (?:handle|support|accept) (?:an )?unknown`)
})

// Terraform's own errors that use the same words.
var coreOnUnknown = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:Provider (?:produced|returned)|Invalid (?:import|count|for_each|provider|dynamic|function|template|value for))`)
})

func (s *scene) unknownValue(e *problem) bool {
	if !rejectsUnknown().MatchString(e.text) || coreOnUnknown().MatchString(e.text) {
		return false
	}
	source, change := s.blame(e)
	e.Kind = KindUnknownValue
	e.Explanation = prose.Say("While planning {}, the provider refused a value that is known only after apply. {}", s.subject(e), source)
	e.Advice.Fixes = append(s.withoutReplacement(e, change), report.Fix{
		Role: roleAfter(change), Language: "shell", Code: s.command("init -upgrade", ""),
		Summary: prose.Say("Look for a provider release that accepts unknown values here, allow it in the version constraint, and install it."),
		Price:   prose.Say("That cures only the error. Whatever made the value unknown is still in the plan, so read it before you apply."),
	})
	if change == nil {
		e.Advice.Fixes = append(e.Advice.Fixes, report.Fix{
			Role:    report.FixCheck,
			Summary: prose.Say("See what {} refers to, and whether one of those is being replaced. An unwanted replacement upstream is the usual reason why this appears in a configuration that used to work.", s.subject(e)),
		})
	}
	e.Advice.Fixes = append(e.Advice.Fixes, s.applyFirst(change)...)
	e.Advice.Avoid = []report.Text{prose.Say("Taint {} or ignore its changes: that can get past the error, but leaves what made the value unknown.", s.subject(e))}
	return true
}
