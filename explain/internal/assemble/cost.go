package assemble

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/cost"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/problems"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// rate rates what is replaced or destroyed, and warns of what the plan hides.
func (s *section) rate() {
	assessment := cost.Assess(s.ctx, s.plan, s.traced, s.secrets, s.options.Ratings)
	for change, loss := range assessment.Losses {
		if resource := s.resources[change]; resource != nil {
			if resource.Impact = loss.Impact; loss.Loops {
				resource.Recurrence = report.RecursEveryPlan
			}
		}
	}
	for _, warning := range assessment.Warnings {
		if resource := s.resources[warning.Change]; resource != nil {
			warning.Plan, warning.Resource = s.id, resource.ID
			s.out.Warnings = append(s.out.Warnings, warning.Warning)
		}
	}
	for _, r := range s.roots {
		s.weigh(r, assessment.Losses)
	}
	s.matchRoots()
}

// weigh carries over to a root what its members' losses mean for it.
func (s *section) weigh(r *root, losses map[*plan.Change]*cost.Loss) {
	// All of a root's members inherit its recurrence, so all its causes must loop.
	if !slices.ContainsFunc(r.causes, func(cause *trace.Cause) bool { loss := losses[changeOf(cause)]; return loss == nil || !loss.Loops }) {
		r.Recurrence = report.RecursEveryPlan
	}
	for _, replacement := range r.replacements {
		if loss := losses[replacement.Change]; loss != nil && loss.Shared {
			r.Advice.Avoid = append(r.Advice.Avoid, prose.Say(
				"Add `create_before_destroy` to {}: destroying the old object would take away what the new one has just made.",
				prose.Code(s.resources[replacement.Change].Block)))
			return
		}
	}
}

// matchRoots shows each known problem once for a root, and once for a resource
// that has several roots.
func (s *section) matchRoots() {
	matcher := problems.NewMatcher(s.plan, s.secrets)
	for _, replacement := range s.traced.Replacements {
		var shown []string
		for _, trigger := range replacement.Triggers {
			match, found := matcher.Trigger(replacement.Change, trigger)
			r := s.rootOf[rootKey{trigger.Hop.Cause.Kind, trigger.Hop.Cause.Group}]
			if s.ctx.Err() != nil || !found || r == nil || slices.Contains(shown, match.ID) {
				continue
			}
			shown = append(shown, match.ID)
			if !slices.ContainsFunc(r.Advice.Problems, func(p report.Problem) bool { return p.ID == match.ID }) {
				r.Advice.Problems = append(r.Advice.Problems, matcher.Describe(match))
			}
		}
	}
}

// matchFailures adds a known problem to the first error that resembles it. There
// is a failure for each distinct diagnostic, in their order.
func (s *section) matchFailures(failures []report.Failure) {
	matcher := problems.NewMatcher(s.plan, s.secrets)
	seen, shown := map[plan.Diagnostic]bool{}, map[string]bool{}
	for _, diagnostic := range s.plan.Diagnostics {
		if seen[diagnostic] || len(seen) == len(failures) || s.ctx.Err() != nil {
			continue
		}
		advice := &failures[len(seen)].Advice
		seen[diagnostic] = true
		if match, found := matcher.Failure(diagnostic); found && !shown[match.ID] {
			shown[match.ID], advice.Problems = true, append(advice.Problems, matcher.Describe(match))
		}
	}
}
