package publish

import (
	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

func isListed(change *plan.Change) bool {
	return change.Action() != report.ActionNone || change.Importing || change.PreviousAddress != ""
}

func count(p *plan.Plan) (counts report.Counts) {
	byAction := map[report.Action]*int{
		report.ActionReplace: &counts.Replace, report.ActionDelete: &counts.Delete, report.ActionCreate: &counts.Create,
		report.ActionUpdate: &counts.Update, report.ActionRead: &counts.Read, report.ActionForget: &counts.Forget,
		report.ActionOther: &counts.Other, report.ActionNone: &counts.Unchanged,
	}
	for _, change := range p.Changes {
		if isListed(change) == (change.Action() != report.ActionNone) {
			*byAction[change.Action()]++
		}
		if change.Importing {
			counts.Import++
		}
		if change.PreviousAddress != "" {
			counts.Move++
		}
	}
	counts.Invoke = p.Invocations
	return counts
}

func (s *section) addResources() {
	for _, change := range s.Plan.Changes {
		if !isListed(change) || s.ctx.Err() != nil {
			continue
		}
		resource := s.resources.For(change)
		*resource = s.resource(change, "r")
		resource.Notes = texts(s.secrets, s.Words.Notes(change, s.Traced.Of.For(change)))
		if loss := s.Costs.Losses.For(change); loss != nil {
			resource.Impact = report.Impact{Cost: loss.Cost, Loses: s.secrets.Text(loss.Loses), Guards: texts(s.secrets, loss.Guards)}
			if loss.Loops {
				resource.Recurrence = report.RecursEveryPlan
			}
		}
	}
	s.hops.grow(len(s.Traced.Changes) + len(s.Traced.Others))
	for i := 0; i < len(s.Traced.Changes) && s.ctx.Err() == nil; i++ {
		s.resources.For(s.Traced.Changes[i].Change).Triggers = s.triggers(s.Traced.Changes[i])
	}
	for _, traced := range s.Traced.Others {
		if resource := s.resources.For(traced.Change); resource != nil && s.ctx.Err() == nil {
			resource.Why = s.triggers(traced)
		}
	}
}

// resource starts an entry.
func (s *section) resource(change *plan.Change, prefix string) report.Resource {
	name := s.secrets.Name
	resource := report.Resource{
		ID: s.newID(prefix), Plan: s.id, Address: name(change.Address), Deposed: name(change.Deposed), Module: name(address.Name(change.Module)),
		Block: name(change.Address.Keyless()), Type: name(address.Name(change.Type)), Action: change.Action(), Order: change.Order(),
		MovedFrom: name(change.PreviousAddress), Imported: change.Importing,
	}
	if s.Plan.NoAttributes {
		resource.Order = "" // The JSON log does not give it.
	}
	return resource
}

// addValues adds the diff and the fingerprint.
func (s *section) addValues(change *plan.Change, resource *report.Resource) {
	traced := s.Traced.Of.For(change)
	identity := s.fingerprintOf(change, traced)
	s.jobs.add(func(secrets *redact.Secrets) {
		options := diff.Options{Replace: change.Action() == report.ActionReplace}
		if traced != nil {
			for _, path := range traced.Forcing {
				options.Forcing = append(options.Forcing, secrets.Path(path))
			}
		}
		before, after := secrets.Object(change)
		resource.Diff = diff.Lines(before, after, options)
		if identity != nil {
			resource.Fingerprint = identity.of(secrets, resource, before, after)
		}
	})
}

func (s *section) triggers(traced *trace.Change) (triggers []report.Trigger) {
	for _, trigger := range traced.Triggers {
		cause := trigger.Hop.Cause
		location, inRepository := s.locations(cause)
		triggers = append(triggers, report.Trigger{
			Path: s.secrets.Path(trigger.Path).String(), Inferred: traced.Inferred && len(trigger.Path) > 0,
			Cause: cause.Kind.Cause(), Kind: cause.Kind, Confidence: trigger.Hop.Weakest.Confidence(),
			Origin: s.secrets.Name(cause.Origin), Location: location, RepositoryLocation: inRepository,
			Root: s.rootIDs[trigger.Root], Hop: s.addRoute(trigger.Hop),
		})
	}
	return triggers
}

// addRoute adds the hops of a route that the report does not hold yet, and
// returns the id of the first.
func (s *section) addRoute(first *trace.Hop) string {
	var added []*trace.Hop
	for hop := first; hop != nil && s.hopIDs[hop] == ""; hop = hop.Next {
		s.hopIDs[hop], added = s.newID("h"), append(added, hop)
	}
	for _, hop := range added {
		entry := report.Hop{
			ID: s.hopIDs[hop], Subject: s.secrets.Name(hop.Subject), Evidence: s.secrets.Text(s.Words.Hop(hop)),
			Confidence: hop.Basis.Confidence(), Next: s.hopIDs[hop.Next],
		}
		if entry.Evidence == nil {
			entry.Evidence = report.Text{}
		}
		if hop.Resource != nil && s.resources.For(hop.Resource.Change) != nil {
			entry.Resource = s.resources.For(hop.Resource.Change).ID
		}
		entry.Snippet = s.snippet(hop.Spot, hop.Resource, hop.Pair)
		if hop.Next == nil {
			entry.Next = s.addTrail(hop.Cause, s.Links.Trails[hop.Cause])
		}
		s.hops.add(entry, func(entry *report.Hop) { s.addHopValues(hop, entry) })
	}
	return s.hopIDs[first]
}

func (s *section) addHopValues(hop *trace.Hop, entry *report.Hop) {
	s.jobs.add(func(secrets *redact.Secrets) {
		entry.Before, entry.After = diff.Short(secrets.Part(hop.Resource, hop.Pair))
	})
}

// snippet hides every literal of an expression whose value is wholly secret.
func (s *section) snippet(spot *eval.Spot, r *plan.Resource, raw value.Pair) *report.Snippet {
	if spot == nil || spot.Place.File == nil {
		return nil
	}
	before, after := s.secrets.Part(r, raw)
	if spot.Place.File.Data {
		return s.secrets.Line(spot.Place, after)
	}
	secret := raw.Before.Sensitive || raw.After.Sensitive || before.Tree().Kind == value.Withheld || after.Tree().Kind == value.Withheld
	return s.secrets.Snippet(spot.Place, spot.Mark, secret)
}

// addDrift leaves out the refreshes that only swap one empty form for another.
func (s *section) addDrift() {
	for _, drift := range s.Plan.Drift {
		if s.ctx.Err() == nil && drift.Action() != report.ActionNone && !value.Alike(drift.Before.Value(), drift.After.Value()) {
			s.drift.add(s.resource(drift, "d"), func(entry *report.Resource) {
				s.jobs.add(func(secrets *redact.Secrets) {
					before, after := secrets.Object(drift)
					entry.Diff = diff.Lines(before, after, diff.Options{})
				})
			})
		}
	}
}

func (s *section) addOutputs() {
	for _, output := range s.Plan.Outputs {
		if output.Action() == report.ActionNone {
			continue
		}
		name := s.secrets.Name(output.Name)
		before, after := s.secrets.Part(nil, value.Pair{Path: value.Path{value.Name(string(output.Name))}, Before: output.Before.Value(), After: output.After.Value()})
		entry := report.Output{Plan: s.id, Name: name, Action: output.Action(), Diff: diff.Output(name, before, after)}
		if traced := s.Traced.OfOutput[output]; traced != nil {
			entry.Why = s.triggers(traced)
			for i := range entry.Why {
				entry.Why[i].Path = ""
			}
		}
		s.out.Outputs = append(s.out.Outputs, entry)
	}
}
