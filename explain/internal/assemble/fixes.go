package assemble

import (
	"github.com/whyplan/whyplan/explain/internal/advice"
)

// suggest adds what to do about each root, and the replacements in disguise.
func (s *section) suggest() {
	adviser := advice.New(s.ctx, s.plan, s.traced.Index, s.secrets, s.redacted)
	for _, r := range s.roots {
		if s.ctx.Err() != nil {
			return
		}
		given := adviser.Advise(s.brief(r))
		r.Advice.Fixes, r.Advice.Avoid = append(r.Advice.Fixes, given.Fixes...), append(r.Advice.Avoid, given.Avoid...)
	}
	for _, rename := range adviser.Renames() {
		rename.Plan = s.id
		s.out.Renames = append(s.out.Renames, rename)
	}
	for _, warning := range adviser.Shifts() {
		warning.Plan = s.id
		s.out.Warnings = append(s.out.Warnings, warning)
	}
}

func (s *section) brief(r *root) advice.Root {
	brief := advice.Root{Causes: r.causes, Replacements: r.replacements, Recurrence: r.Recurrence}
	for _, replacement := range r.replacements {
		if cost := s.resources[replacement.Change].Impact.Cost; badness(cost) < badness(brief.Cost) {
			brief.Cost = cost
		}
		if r.parent[replacement.Change] == nil {
			brief.Direct = append(brief.Direct, replacement)
		}
	}
	return brief
}
