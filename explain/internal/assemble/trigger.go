package assemble

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

func (s *section) explain(replacement *trace.Replacement) {
	resource := s.resources[replacement.Change]
	resource.Diff = s.lines(replacement.Change, replacement.Forcing)
	resource.Notes = append(resource.Notes, s.texts(replacement.Notes)...)
	for _, trigger := range replacement.Triggers {
		cause := trigger.Hop.Cause
		resource.Triggers = append(resource.Triggers, report.Trigger{
			Path: s.secrets.Path(trigger.Path).String(), Inferred: replacement.Inferred && len(trigger.Path) > 0,
			Cause: cause.Kind.Cause(), Kind: cause.Kind, Confidence: trigger.Hop.Overall,
			Origin: s.secrets.Name(cause.Origin), Location: s.secrets.Name(cause.Spot.Location()),
			Root: s.join(replacement, trigger).ID, Hop: s.route(trigger.Hop),
		})
	}
}

// route adds the hops of a route that the report does not hold yet, and returns
// the id of the first.
func (s *section) route(first *trace.Hop) string {
	var fresh []*trace.Hop
	for hop := first; hop != nil && s.hopIDs[hop] == ""; hop = hop.Next {
		s.hopIDs[hop], fresh = s.newID("h"), append(fresh, hop)
	}
	for _, hop := range fresh {
		entry := report.Hop{
			ID: s.hopIDs[hop], Subject: s.secrets.Name(hop.Subject), Evidence: s.secrets.Text(hop.Evidence),
			Confidence: hop.Confidence, Next: s.hopIDs[hop.Next],
		}
		if resource := s.resources[hop.Change]; resource != nil {
			entry.Resource = resource.ID
		}
		before, after := s.redacted(hop.Values, hop.Change)
		entry.Before, entry.After = diff.Short(before, after)
		entry.Snippet = s.snippet(hop.Spot, hop.Values, before, after)
		s.out.Hops = append(s.out.Hops, entry)
	}
	return s.hopIDs[first]
}

// redacted hides the secrets in a part of a resource. Its siblings may be what
// shows it to be one, as with the value of a name/value pair, so the whole
// attribute decides.
func (s *section) redacted(values trace.Values, change *plan.Change) (before, after value.Value) {
	if change != nil && isRecomputed(change, values.Path.Attribute()) && hasWithheld(change) {
		values.Before.Sensitive = true
	}
	before, after = s.secrets.Pair(values.Path, values.Before, values.After)
	if change == nil || len(values.Path) < 2 || redact.Hides(before) || redact.Hides(after) {
		return before, after
	}
	parent := values.Path[:len(values.Path)-1]
	old, fresh := change.Before.Value().At(parent), change.After.Value().At(parent)
	if len(old.Fields)+len(fresh.Fields) > widestPair {
		return before, after
	}
	old, fresh = s.secrets.Pair(parent, old, fresh)
	if last := values.Path[len(parent):]; redact.Hides(old.At(last)) || redact.Hides(fresh.At(last)) {
		values.Before.Sensitive, values.After.Sensitive = true, true
		return s.secrets.Pair(values.Path, values.Before, values.After)
	}
	return before, after
}

const widestPair = 20

// snippet hides every literal of an expression whose value is wholly secret.
func (s *section) snippet(spot eval.Spot, raw trace.Values, redacted ...value.Value) *report.Snippet {
	secret := raw.Before.Sensitive || raw.After.Sensitive ||
		slices.ContainsFunc(redacted, func(v value.Value) bool { return v.Kind == value.Withheld })
	return s.secrets.Snippet(spot.Place, spot.Mark, secret)
}
