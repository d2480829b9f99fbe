package publish

import (
	"strconv"
	"time"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/causes"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/functions"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/stacks"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// locations gives the line to edit, from the root module and from the top of the
// repository. It lies in another stack if a trail has found the edit there.
func (s *section) locations(cause *trace.Cause) (location, inRepository string) {
	in, spot, written := s.Plan.Plan, *cause.Spot, cause.Spot.Location()
	if end := s.Links.Trails[cause].End(); end != nil && end.Edit != nil && end.Plan.InRepository(end.Edit.Spot.Place.File) != "" {
		in, spot = end.Plan, end.Edit.Spot
		written = s.fromHere(in, spot) + address.Name(":"+strconv.Itoa(spot.Line()))
	}
	return s.secrets.Name(written), s.secrets.Name(in.RepositoryLocation(spot.Place.File, spot.Line()))
}

// fromHere names the file of another stack from this one's root module.
func (s *section) fromHere(other *plan.Plan, spot eval.Spot) address.Name {
	return address.Name(functions.Relative(string(s.Plan.Stack), other.InRepository(spot.Place.File)))
}

// placeInRepository completes a root with its place in the repository and its commit.
func (s *section) placeInRepository(first *trace.Cause, root *report.Root) {
	root.Location, root.RepositoryLocation = s.locations(first)
	root.Commit = s.commit(first.Commit)
	if end := s.Links.Trails[first].End(); end != nil && end.Edit != nil {
		root.Commit, root.Snippet = s.commit(end.Commit), nil
		// Only a plan of that stack says which of its arguments are secret.
		if end.Reproduced || len(end.Plan.Changes) > 0 {
			root.Snippet = s.upstreamSnippet(first, end.Plan, end.Edit.Spot)
		}
	}
}

// upstreamSnippet shows no line of a data file, as no value of this plan vouches for it.
func (s *section) upstreamSnippet(cause *trace.Cause, in *plan.Plan, spot eval.Spot) *report.Snippet {
	if in.InRepository(spot.Place.File) == "" || spot.Place.File.Data {
		return nil
	}
	snippet := s.snippet(&spot, cause.Resource, cause.Shown)
	if snippet != nil {
		snippet.File = s.secrets.Name(s.fromHere(in, spot))
	}
	return snippet
}

// addTrail adds a hop for each stack that a trail enters, and gives the id of the first.
func (s *section) addTrail(cause *trace.Cause, trail *stacks.Trail) string {
	if trail == nil || s.trailIDs[trail] != "" {
		return s.trailIDs[trail]
	}
	hop := report.Hop{
		ID: s.newID("h"), Subject: s.secrets.Name(trail.Plan.Stack + ": output." + trail.Output), Evidence: s.secrets.Text(causes.TrailStep(trail)),
		Confidence: report.Likely, Snippet: s.upstreamSnippet(cause, trail.Plan, trail.Spot), Next: s.addTrail(cause, trail.Next),
	}
	if trail.Reproduced {
		hop.Confidence = report.Proven
	}
	s.trailIDs[trail] = s.hops.add(hop, func(*report.Hop) {}).ID
	return hop.ID
}

func (p *Publisher) commit(raw *plan.Commit) *report.Commit {
	if raw == nil {
		return nil
	}
	commit := &report.Commit{
		ID: p.secrets.Name(address.Name(raw.ID)), Subject: p.secrets.Message(raw.Subject), Author: p.secrets.Name(address.Name(raw.Author)),
	}
	if !raw.Date.IsZero() {
		commit.Date = raw.Date.Format(time.DateOnly)
	}
	return commit
}

// addStaleInputs adds a warning for each, and lists them.
func (s *section) addStaleInputs() (inputs []report.StaleInput) {
	for _, stale := range s.Links.Stale[s.Plan] {
		input := report.StaleInput{Stack: s.secrets.Name(stale.Stack), Output: s.secrets.Name(stale.Output)}
		for _, user := range stale.Users {
			input.UsedBy = append(input.UsedBy, s.secrets.Name(user))
		}
		summary, advice := s.Words.Stale(stale)
		warning := report.Warning{Plan: s.id, Kind: stacks.KindStaleInput, Severity: report.SeverityWarning, Summary: s.secrets.Text(summary), Advice: adviceOf(s.secrets, advice)}
		if len(stale.Forced) > 0 {
			warning.Severity = report.SeverityDanger
		}
		inputs, s.out.Warnings = append(inputs, input), append(s.out.Warnings, warning)
	}
	return inputs
}

// markSharedEdits leaves out renames and shifts, whose moved blocks differ by stack.
func (p *Publisher) markSharedEdits() {
	type edit struct {
		location string
		kind     report.Kind
	}
	first := map[edit]*report.Root{}
	for _, roots := range [][]report.Root{p.out.Roots, p.out.OtherRoots} {
		for i := range roots {
			root := &roots[i]
			key := edit{root.RepositoryLocation, root.Kind}
			switch lead := first[key]; {
			case root.RepositoryLocation == "" || root.Cause != report.CauseConfig || root.Confidence != report.Proven:
			case root.Kind == report.KindRename || root.Kind == report.KindCountShift:
			case lead == nil:
				first[key] = root
			case lead.Plan != root.Plan:
				if lead.SharedEdit == "" {
					lead.SharedEdit = p.newID("e")
				}
				root.SharedEdit = lead.SharedEdit
			}
		}
	}
}

// stale is the verdict's sentence on plans that will not hold.
func stale(plans []report.Plan) string {
	count := 0
	for _, p := range plans {
		count += min(1, len(p.StaleInputs))
	}
	if count == 0 {
		return ""
	}
	return prose.Count(count, "plan is", "plans are") + " stale, so more may change than is shown."
}
