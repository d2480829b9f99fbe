// Package publish is the one exit of the engine: it alone fills a report, and
// gives the parts their ids and their order. Raw names, sentences and values have
// types that a report cannot hold, so each passes the redactor here.
package publish

import (
	"context"
	"slices"
	"strconv"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/causes"
	"github.com/whyplan/whyplan/explain/internal/cost"
	"github.com/whyplan/whyplan/explain/internal/failure"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/moves"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/stacks"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// Section is all that the engine has found of one plan.
type Section struct {
	Plan     *plan.Index
	Moves    *moves.Moves
	Traced   *trace.Result
	Words    *causes.Writer
	Costs    cost.Assessment
	Problems map[*trace.Root][]fix.Problem
	Failures []failure.Failure
	// Links holds what the plans have to do with each other.
	Links *stacks.Links
	// Notes are facts about the analysis itself.
	Notes []prose.Text
}

// Publisher builds one report.
type Publisher struct {
	secrets *redact.Secrets
	out     *report.Report
	// issued counts the ids with each prefix.
	issued map[string]int
	// places tells the plans apart in fingerprints, by their ids.
	places map[string]string

	roots, otherRoots            list[report.Root]
	replacements, changes, drift list[report.Resource]
	hops                         list[report.Hop]
	// jobs holds those of the run that is being filled in.
	jobs       jobs
	sequential bool
	isDraft    bool
}

// New starts a report. A sequential publisher leaves the other processors alone.
func New(secrets *redact.Secrets, sequential bool) *Publisher {
	out := &report.Report{FormatVersion: report.FormatVersion}
	roots := func(entries *[]report.Root) list[report.Root] {
		return list[report.Root]{entries: entries, id: func(root *report.Root) string { return root.ID }}
	}
	resources := func(entries *[]report.Resource) list[report.Resource] {
		return list[report.Resource]{entries: entries, id: func(resource *report.Resource) string { return resource.ID }}
	}
	return &Publisher{
		secrets: secrets, out: out, issued: map[string]int{}, sequential: sequential,
		roots: roots(&out.Roots), otherRoots: roots(&out.OtherRoots),
		replacements: resources(&out.Replacements), changes: resources(&out.Changes), drift: resources(&out.Drift),
		hops: list[report.Hop]{entries: &out.Hops, id: func(hop *report.Hop) string { return hop.ID }},
	}
}

// section publishes the part of the report that covers one plan.
type section struct {
	*Publisher
	Section
	ctx context.Context
	id  string

	// resources holds the entry of each change that the report lists.
	resources plan.ByChange[*report.Resource]
	rootIDs   map[*trace.Root]string
	hopIDs    map[*trace.Hop]string
	trailIDs  map[*stacks.Trail]string

	causeDigests map[*trace.Cause]string
}

// Add publishes a plan, and gives the ids of its roots.
func (p *Publisher) Add(ctx context.Context, found Section) map[*trace.Root]string {
	traced := len(found.Traced.Changes) + len(found.Traced.Others)
	s := &section{
		Publisher: p, Section: found, ctx: ctx, id: p.newID(""),
		resources: plan.NewByChange[*report.Resource](found.Plan), rootIDs: make(map[*trace.Root]string, len(found.Traced.Roots)),
		hopIDs:       make(map[*trace.Hop]string, traced),
		trailIDs:     map[*stacks.Trail]string{},
		causeDigests: make(map[*trace.Cause]string, len(found.Traced.Roots)),
	}
	for _, root := range s.Traced.Roots {
		s.rootIDs[root] = s.newID("c")
	}
	trees := s.arrange()
	s.addResources()
	if ctx.Err() != nil {
		return nil
	}
	s.addWarnings()
	s.addRoots(trees)
	s.addDrift()
	s.addOutputs()
	s.addRenames()
	s.addFailures()
	s.out.Plans = append(s.out.Plans, report.Plan{
		ID: s.id, Name: s.secrets.Name(address.Name(s.Plan.Name)), Tool: s.Plan.Tool, ToolVersion: s.secrets.Name(address.Name(s.Plan.ToolVersion)),
		Evidence: s.Plan.Evidence, Errored: s.Plan.Errored, Incomplete: s.Plan.Incomplete, Targeted: s.Plan.Targeted,
		Stack: s.secrets.Name(s.Plan.Stack), StaleInputs: s.addStaleInputs(), Counts: count(s.Plan.Plan), Notes: texts(s.secrets, slices.Concat(s.Plan.Notes, s.Notes)),
	})
	return s.rootIDs
}

// Outline ends the adding, and gives the plans. All but the long lists is then final.
func (p *Publisher) Outline(hideValues bool) []report.Plan {
	order := []report.Severity{report.SeverityDanger, report.SeverityWarning, report.SeverityNote}
	slices.SortStableFunc(p.out.Warnings, func(x, y report.Warning) int {
		return slices.Index(order, x.Severity) - slices.Index(order, y.Severity)
	})
	p.places = places(p.out.Plans)
	p.markSharedEdits()
	p.out.Verdict = verdict(p.out)
	if hideValues {
		p.out.HideValues()
	}
	return p.out.Plans
}

func (p *Publisher) newID(prefix string) string {
	p.issued[prefix]++
	return prefix + strconv.Itoa(p.issued[prefix])
}

// addWarnings adds those of the costs, and the index shifts that no root tells of.
func (s *section) addWarnings() {
	for _, w := range s.Costs.Warnings {
		s.out.Warnings = append(s.out.Warnings, report.Warning{
			Plan: s.id, Kind: w.Kind, Severity: w.Severity, Resource: s.resources.For(w.Change).ID, Summary: s.secrets.Text(w.Summary), Advice: adviceOf(s.secrets, w.Advice),
		})
	}
	told := map[*moves.Shift]bool{}
	for _, root := range s.Traced.Roots {
		isAdvised := s.Costs.Worst(root) != report.CostRoutine
		for _, cause := range root.Causes {
			shift := s.Moves.ShiftOf[cause.Resource]
			if cause.Kind == report.KindCountShift && (isAdvised || cause.Resource.Keyless == shift.Members[0].Keyless) {
				told[shift] = true
			}
		}
	}
	for _, shift := range s.Moves.Shifts {
		if !told[shift] {
			summary, advice := s.Words.Shift(shift)
			s.out.Warnings = append(s.out.Warnings, report.Warning{
				Plan: s.id, Kind: string(report.KindCountShift), Severity: report.SeverityWarning, Summary: s.secrets.Text(summary), Advice: adviceOf(s.secrets, advice),
			})
		}
	}
}

func (s *section) addRenames() {
	for _, rename := range s.Moves.Renames {
		evidence, advice := s.Words.Rename(rename)
		s.out.Renames = append(s.out.Renames, report.Rename{
			Plan: s.id, From: s.secrets.Name(rename.From.Address), To: s.secrets.Name(rename.To.Address),
			Confidence: trace.Inferred.Confidence(), Evidence: s.secrets.Text(evidence), Advice: adviceOf(s.secrets, advice),
		})
	}
}

func (s *section) addFailures() {
	for _, f := range s.Failures {
		summary := s.secrets.Message(f.Summary)
		if f.HasFixedSummary() {
			summary = s.secrets.Text(prose.Words(f.Summary))
		}
		s.out.Failures = append(s.out.Failures, report.Failure{
			Plan: s.id, Address: s.secrets.Name(f.Address), Origin: s.secrets.Name(f.Origin), Root: s.rootIDs[f.Root], Kind: f.Kind,
			Summary: summary, Detail: s.secrets.Message(f.Detail), Location: s.secrets.Name(f.Location),
			Explanation: s.secrets.Text(f.Explanation), Advice: adviceOf(s.secrets, f.Advice),
		})
	}
}
