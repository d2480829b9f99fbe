package trace

import (
	"slices"
	"strings"
	"time"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// impure finds a function that gives a new value on every run. Only
// plantimestamp gives one that is known while planning.
func (t *tracer) impure(p part, s survey, explained bool) []*Hop {
	for _, l := range s.impure {
		if p.unknown() || l.function == "plantimestamp" {
			return []*Hop{t.impureHop(p, l, provenIf(!l.Loose && !l.Selector && !l.from.rough))}
		}
	}
	if !explained && s.hidden && t.plan.Timestamp != "" && p.After.Kind == value.String && strings.Contains(p.After.Text, t.plan.Timestamp) {
		return []*Hop{t.impureHop(p, lead{from: s.top, function: "plantimestamp"}, report.Likely)}
	}
	return nil
}

func (t *tracer) impureHop(p part, l lead, confidence report.Confidence) *Hop {
	cause := t.cause(p, report.KindImpureFunction, confidence,
		prose.Say("{} is built with {}, which gives a new value on every run", prose.Code(p.subject()), prose.Code(l.function+"()")))
	evidence := prose.Say("It calls {}.", prose.Code(l.function+"()"))
	if cause.Function = l.function; l.function == "" {
		cause.Summary = prose.Say("{} is built with a function that gives a new value on every run, such as `timestamp()` or `uuid()`", prose.Code(p.subject()))
		evidence = prose.Say("It is unknown, yet nothing that it refers to is.")
		cause.Doubt = prose.Say("A JSON plan does not name functions. The saved plan (`--saved-plan`) does.")
	}
	if l.from.parent != nil {
		cause.Group = address.WithoutKeys(l.from.site.Address())
	}
	t.place(cause, l.from.home(), eval.Spot{Place: l.from.definition.Place, Mark: l.mark})
	return t.routeEnding(p, l, evidence, cause)
}

// doubtRecurrence is for a function that shares an attribute with another cause.
// Without sources, ignore_changes may cover its key, so that it forces nothing.
func (t *tracer) doubtRecurrence(r *plan.Resource, hops []*Hop) {
	isOwnCall := func(hop *Hop) bool { return hop.Cause.Kind == report.KindImpureFunction && hop.Cause.Resource == r }
	if module := t.Planned.Module(r.Module); module != nil && module.FromSource || !slices.ContainsFunc(hops, func(hop *Hop) bool { return !isOwnCall(hop) }) {
		return
	}
	for _, hop := range hops {
		if isOwnCall(hop) {
			hop.Cause.Recurrence = report.RecursUnknown
			hop.Cause.Doubt = t.doubt("If `ignore_changes` covers this key, it changes only as an effect of the other cause.")
		}
	}
}

// unknownFromNowhere explains an unknown value with no unknown input.
func (t *tracer) unknownFromNowhere(p part, definition eval.Definition, s survey) []*Hop {
	generated := slices.ContainsFunc(texts(p.Before), looksGenerated)
	callsOnly := s.hidden && len(s.attributes)+len(s.variables)+len(s.literals)+len(s.unseen) == 0
	if !p.forcing && !callsOnly {
		// An optional argument that is null leaves the value to the provider.
		if hops := t.consequence(p); len(hops) > 0 {
			for _, hop := range hops {
				hop.Confidence, hop.Overall = report.Likely, weaker(hop.Overall, report.Likely)
			}
			return hops
		}
	}
	switch {
	case onlyNulls(s):
		return t.providerComputed(p, definition)
	case s.partial || t.Exhausted() || t.plan.Errored || t.plan.Incomplete || t.plan.Targeted && !callsOnly:
	case callsOnly, s.hidden && (generated || t.allKnown(p, s)):
		return []*Hop{t.impureHop(p, holder(s, nil), report.Likely)}
	}
	return t.undetermined(p, prose.Say("It is unknown, and nothing unknown is seen to feed it. "+
		"The candidates are a function such as `timestamp()`, a part of the configuration that the input does not show, and the provider."))
}

// allKnown reports whether every resource that could feed a part is known.
func (t *tracer) allKnown(p part, s survey) bool {
	if len(s.unseen) > 0 && !t.knowsDependencies(p.resource) {
		return false
	}
	return !slices.ContainsFunc(s.attributes, func(l lead) bool {
		return slices.ContainsFunc(t.instances(l), func(r *plan.Resource) bool { return r.Planned().Has(value.Unknown) })
	})
}

// looksGenerated reports whether text holds what timestamp, uuid or bcrypt give.
func looksGenerated(text string) bool {
	const uuidLength = 36
	for i := range min(len(text), mostTexts) {
		rest := text[i:]
		if len(rest) >= uuidLength && rest[8] == '-' && rest[13] == '-' && isHex(strings.ReplaceAll(rest[:uuidLength], "-", "")) {
			return true
		}
		for _, layout := range []string{time.DateOnly, "20060102"} {
			if len(rest) >= len(layout) && strings.HasPrefix(rest, "20") {
				if _, err := time.Parse(layout, rest[:len(layout)]); err == nil {
					return true
				}
			}
		}
	}
	return strings.HasPrefix(text, "$2a$")
}

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdef") == "" }

func looksHashed(v value.Value) bool {
	const base64SHA256 = 44
	return v.Kind == value.String && (slices.Contains([]int{32, 40, 64, 128}, len(v.Text)) && isHex(v.Text) ||
		len(v.Text) == base64SHA256 && strings.HasSuffix(v.Text, "="))
}

// fromFile blames a file that the expression reads. Files are in no plan and
// evaluation reads none, so this is never proven.
func (t *tracer) fromFile(p part, s survey) []*Hop {
	l, lineEnds := lead{from: s.top}, differsInLineEnds(p.Before, p.After)
	evidence := prose.Say("The values look like the content or the hash of a file.")
	switch {
	case len(s.files) > 0:
		l = s.files[0]
		evidence = prose.Say("It calls {}, and nothing else that feeds it is seen to change.", prose.Code(l.function+"()"))
	case lineEnds, s.hidden && len(s.variables)+len(s.attributes) == 0 && looksHashed(p.Before) && looksHashed(p.After):
	default:
		return nil
	}
	cause := t.cause(p, report.KindFileContent, report.Likely, prose.Say("A file that {} is made from has new content", prose.Code(p.subject())))
	cause.Function, cause.Doubt = l.function, prose.Say("whyplan reads no such file. Its history would tell whether it was edited.")
	if l.function == "abspath" || l.function == "pathexpand" {
		cause.Summary = prose.Say("{} holds an absolute path, which differs from one checkout to another", prose.Code(p.subject()))
		cause.Doubt, cause.Recurrence = nil, report.RecursWithUpstream
	}
	if lineEnds {
		cause.Facts = []report.Text{prose.Say("The values differ only in their line ends, as between checkouts on Windows and elsewhere.")}
		cause.Recurrence = report.RecursWithUpstream
	}
	t.place(cause, l.from.home(), eval.Spot{Place: l.from.definition.Place, Mark: l.mark})
	return []*Hop{t.routeEnding(p, l, evidence, cause)}
}
