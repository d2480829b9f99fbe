package publish

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/causes"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

func (s *section) addRoots(trees []tree) {
	for _, t := range trees {
		if s.ctx.Err() != nil {
			return
		}
		in := &s.roots
		if len(t.members) == 0 {
			in = &s.otherRoots
		}
		traced := t.Root
		root := in.add(s.root(t), func(entry *report.Root) { s.addWords(traced, entry) })
		s.placeInRepository(t.Causes[0], root)
		for _, change := range slices.Concat(t.Changes, t.Others) {
			if resource := s.resources.For(change.Change); resource != nil {
				resource.Recurrence = causes.MoreFrequent(resource.Recurrence, recurrenceOf(resource.Action, root))
			}
		}
	}
	if s.Words.CanWordApart() {
		s.Words.Forget()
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
	root := report.Root{
		ID: s.rootIDs[t.Root], Plan: s.id, Cause: first.Kind.Cause(), Kind: first.Kind, Confidence: t.Basis().Confidence(),
		Origin: s.secrets.Name(t.Origin()), Snippet: s.snippet(first.Spot, first.Resource, first.Shown),
		Cost: t.worst, Recurrence: s.Words.Recurrence(t.Root, s.Costs.Loops(t.Root), s.Links.Trails[first]),
		Members: make([]report.Member, 0, len(t.members)),
	}
	if first.Readings != nil {
		root.Fork = &report.Fork{}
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

// addWords words a root in its turn, unless a job can.
func (s *section) addWords(traced *trace.Root, root *report.Root) {
	if !s.Words.CanWordApart() {
		s.jobs.add(s.word(s.Words, traced, root))
		return
	}
	s.jobs.add(func(secrets *redact.Secrets) {
		if secrets == s.secrets {
			s.word(s.Words, traced, root)(secrets)
		} else if !s.Words.Apart(s.ctx, secrets, func(lent *causes.Writer) { s.word(lent, traced, root)(secrets) }) {
			secrets.Void()
		}
	})
}

// word gives the job that redacts the words.
func (s *section) word(writer *causes.Writer, traced *trace.Root, root *report.Root) job {
	words := writer.Root(traced, root.Cost, root.Recurrence)
	words.Advice.Avoid, words.Advice.Problems = append(s.Costs.Avoid(traced), words.Advice.Avoid...), s.Problems[traced]
	writer.AddTrail(&words, traced.Causes[0], s.Links.Trails[traced.Causes[0]], root.Cost)
	return func(secrets *redact.Secrets) {
		root.Summary, root.Facts, root.Doubt, root.Missing = secrets.Text(words.Summary(secrets)), texts(secrets, words.Facts), secrets.Text(words.Doubt), words.Missing
		if root.Advice = adviceOf(secrets, words.Advice); root.Fork != nil {
			*root.Fork = forkOf(secrets, words.Fork)
		}
	}
}
