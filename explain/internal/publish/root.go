package publish

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/causes"
	"github.com/whyplan/whyplan/explain/report"
)

func (s *section) addRoots(trees []tree) {
	for _, t := range trees {
		if s.ctx.Err() != nil {
			return
		}
		list := &s.out.Roots
		if len(t.members) == 0 {
			list = &s.out.OtherRoots
		}
		*list = append(*list, s.root(t))
		root := &(*list)[len(*list)-1]
		s.placeInRepository(t.Causes[0], root)
		for _, change := range slices.Concat(t.Changes, t.Others) {
			if resource := s.resources[change.Change]; resource != nil {
				resource.Recurrence = causes.MoreFrequent(resource.Recurrence, recurrenceOf(resource.Action, root))
			}
		}
	}
}

// recurrenceOf is the root's, but an object is destroyed only once.
func recurrenceOf(action report.Action, root *report.Root) report.Recurrence {
	if action == report.ActionDelete || action == report.ActionForget {
		return report.RecursOnce
	}
	return root.Recurrence
}

func (s *section) root(t tree) report.Root {
	first := t.Causes[0]
	words := s.Words.Root(t.Root, t.worst, s.Costs.Loops(t.Root))
	words.Advice.Avoid, words.Advice.Problems = append(s.Costs.Avoid(t.Root), words.Advice.Avoid...), s.Problems[t.Root]
	s.Words.AddTrail(&words, first, s.Links.Trails[first], t.worst)
	root := report.Root{
		ID: s.rootIDs[t.Root], Plan: s.id, Cause: first.Kind.Cause(), Kind: first.Kind, Confidence: t.Basis().Confidence(),
		Origin: s.secrets.Name(t.Origin()), Snippet: s.snippet(first.Spot, first.Resource, first.Shown),
		Summary: s.text(words.Summary), Facts: s.texts(words.Facts), Doubt: s.text(words.Doubt), Missing: words.Missing,
		Cost: t.worst, Recurrence: words.Recurrence, Advice: s.advice(words.Advice), Fork: s.fork(words.Fork),
	}
	for _, m := range t.members {
		member := report.Member{Resource: m.resource.ID, Depth: m.depth, Repeat: m.repeat}
		if m.parent != nil {
			member.Parent = m.parent.ID
		}
		root.Members = append(root.Members, member)
	}
	return root
}
