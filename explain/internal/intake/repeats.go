package intake

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/jsonplan"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// withoutRepeats drops what a log says twice: the text of a plan that it also
// has as JSON, and errors that a wrapper prints again at the end.
func withoutRepeats(plans []*plan.Plan) []*plan.Plan {
	if len(plans) == 1 {
		return plans
	}
	inJSON := map[string][]*plan.Plan{}
	for _, p := range plans {
		if isJSON(p) {
			key := outline(p)
			inJSON[key] = append(inJSON[key], p)
		}
	}
	printed := map[plan.Diagnostic]bool{}
	return slices.DeleteFunc(plans, func(p *plan.Plan) bool {
		repeat := p.Name == "" && len(p.Changes) == 0 && len(p.Diagnostics) > 0
		for _, diagnostic := range p.Diagnostics {
			repeat = repeat && printed[diagnostic]
			printed[diagnostic] = printed[diagnostic] || p.Name != ""
		}
		if isJSON(p) || repeat {
			return repeat
		}
		key := outline(p)
		if len(inJSON[key]) == 0 {
			return false
		}
		twin := inJSON[key][0]
		inJSON[key] = inJSON[key][1:]
		twin.Diagnostics, twin.Errored = p.Diagnostics, twin.Errored || p.Errored
		twin.Targeted = twin.Targeted || p.Targeted
		return true
	})
}

func isJSON(p *plan.Plan) bool { return slices.Contains(p.Evidence, report.EvidenceJSON) }

// outline is what every format of one plan agrees on.
func outline(p *plan.Plan) string {
	lines := []string{p.Name}
	for _, change := range p.Changes {
		if action := change.Action(); action != report.ActionNone && !change.Data {
			lines = append(lines, string(action)+" "+change.Address)
		}
	}
	slices.Sort(lines[1:])
	return strings.Join(lines, "\n")
}

// noteRefused keeps a part that could not be read from going unmentioned.
func (s *search) noteRefused() {
	if s.refused == nil {
		return
	}
	last := s.plans[len(s.plans)-1]
	last.Incomplete = last.Incomplete || s.refused.Code != jsonplan.CodeStateFile
	last.Notes = append(last.Notes, prose.Say("Another part of the input was left out. {}", prose.Words(s.refused.Problem)))
}
