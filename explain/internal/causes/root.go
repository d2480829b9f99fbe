package causes

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/fix"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/stacks"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/report"
)

// Root is what is said of a root cause.
type Root struct {
	// Summary shows values. It may be called on any goroutine.
	Summary func(*redact.Secrets) prose.Text
	Doubt   prose.Text
	Facts   []prose.Text
	Missing []report.Evidence
	Advice  fix.Advice
	Fork    *Fork
}

// Recurrence says how soon a root returns. loops is set if applying its changes
// brings them back, and the trail into other stacks may be nil.
func (w *Writer) Recurrence(root *trace.Root, loops bool, trail *stacks.Trail) (soonest report.Recurrence) {
	switch {
	case trail != nil:
		return report.RecursWithUpstream
	case loops:
		return report.RecursEveryPlan
	}
	for _, cause := range root.Causes {
		soonest = MoreFrequent(soonest, w.explain(cause).recurrence)
	}
	return soonest
}

// Root speaks for all of a root's causes through the surest of them. Its advice
// depends on the worst cost among the changes, and on whether they return.
func (w *Writer) Root(root *trace.Root, worst report.Cost, recurrence report.Recurrence) Root {
	first := w.explain(root.Causes[0])
	words := Root{Summary: first.sentence, Facts: slices.Concat(w.siblings(root), first.facts), Doubt: first.doubt, Missing: first.missing}
	if call, external := w.plan.Config.ExternalCall(first.Module); external && first.Written.Place.File != nil {
		words.Facts = append(words.Facts, say("The line, {}, is inside {}, which is installed from elsewhere: only its call is yours to edit.",
			code(first.Written.Location()), code(call.Address())))
	}
	if first.isProven() && root.Basis().Confidence() != report.Proven {
		words.Doubt = say("That much is certain. That these changes follow from it is only the best reading.")
		_, words.Missing = w.nextEvidence()
	}
	if rivals := root.Rivals(); len(rivals) > 0 {
		words.Summary = func(*redact.Secrets) prose.Text {
			return say("One of the reads {} is put off until apply, and feeds this. The input does not show which.", prose.Names(append([]address.Name{root.Origin()}, rivals...), maxFacts))
		}
		words.Facts = append([]prose.Text{first.sentence(w.secrets)}, words.Facts...)
	}
	a, k := &adviser{Writer: w, root: root, first: first.Cause, worst: worst}, w.kinds[first.Kind]
	switch words.Fork = a.fork(); {
	case words.Fork != nil:
	case worst != report.CostRoutine && worst != "":
		k.advise(a)
	case recurrence == report.RecursEveryPlan && k.stop != "":
		a.Offer(fix.Fix{Summary: say("If it is not meant to change on every apply, " + k.stop + ".")})
	}
	words.Advice = a.Advice
	for _, cause := range root.Causes {
		delete(w.explained, cause)
	}
	return words
}

// Remedies gives the fixes for a root whatever its cost. What the same patch fixes
// changes only what each fix expects; isPatched may be nil.
func (w *Writer) Remedies(root *trace.Root, worst report.Cost, isPatched func(trace.Trigger) bool) []fix.Fix {
	a := &adviser{Writer: w, root: root, first: root.Causes[0], worst: worst, isPatched: isPatched}
	w.kinds[a.first.Kind].advise(a)
	return a.Fixes
}

// siblings states the causes that lie in other attributes of the same origin.
// Other instances show in the tree already.
func (w *Writer) siblings(root *trace.Root) (facts []prose.Text) {
	const maxStated, maxListed = 3, 12
	seen := map[string]bool{root.Causes[0].Attribute.Path.String(): true}
	var paths []string
	for _, cause := range root.Causes {
		if path := cause.Attribute.Path.String(); !seen[path] && cause.Origin == cause.Resource.Address {
			seen[path], paths = true, append(paths, path)
			if len(paths) <= maxStated {
				facts = append(facts, w.explain(cause).sentence(w.secrets))
			}
		}
	}
	if len(paths) > maxStated {
		return []prose.Text{say("The same holds for {}.", prose.Names(paths, maxListed))}
	}
	return facts
}

// MoreFrequent returns the recurrence that comes back sooner.
func MoreFrequent(a, b report.Recurrence) report.Recurrence {
	order := []report.Recurrence{report.RecursOnce, report.RecursUnknown, report.RecursWithUpstream, report.RecursEveryPlan}
	if slices.Index(order, a) >= slices.Index(order, b) {
		return a
	}
	return b
}

// adviser gathers the fixes for one root, best first.
type adviser struct {
	*Writer
	fix.Advice
	root  *trace.Root
	first *trace.Cause
	worst report.Cost
	// isPatched tells the triggers that are fixed along with this root. It is nil in a report.
	isPatched func(trace.Trigger) bool
}

// check offers something to look at before any fix.
func (a *adviser) check(format string, parts ...prose.Text) {
	a.Offer(fix.Fix{Role: report.FixCheck, Summary: say(format, parts...)})
}

// expect says what the next plan shows once the root is cured.
func (a *adviser) expect() prose.Text { return a.outcome("", nil) }

// expectIf is expect under a condition.
func (a *adviser) expectIf(condition string) prose.Text { return a.outcome(condition, nil) }

// outcome is for a fix that may cure some causes of other roots too.
func (a *adviser) outcome(condition string, cures func(*trace.Cause) bool) prose.Text {
	isOther := func(trigger trace.Trigger) bool {
		return trigger.Root != a.root && (cures == nil || !cures(trigger.Hop.Cause))
	}
	remains := func(trigger trace.Trigger) bool {
		return isOther(trigger) && (a.isPatched == nil || !a.isPatched(trigger))
	}
	var cured, shared, left []address.Name
	destroys, fate := a.root.Destroys(), "replaced"
	if len(a.root.Changes) == 0 {
		fate = "destroyed"
	} else if len(destroys) > 0 {
		fate = "replaced or destroyed"
	}
	for _, change := range slices.Concat(a.root.Changes, destroys) {
		switch {
		case slices.ContainsFunc(change.Triggers, remains):
			left = append(left, change.Address)
		case slices.ContainsFunc(change.Triggers, isOther):
			shared = append(shared, change.Address)
		default:
			cured = append(cured, change.Address)
		}
	}
	if condition == "" && a.first.Basis.Confidence() != report.Proven {
		condition = "this is the cause"
	}
	if condition != "" {
		condition = ", if " + condition
	}
	var outcome prose.Text
	if len(cured) == 1 {
		outcome = say("{} is no longer "+fate+condition+".", code(cured[0]))
	} else {
		outcome = prose.More(len(cured), "{} resources are no longer "+fate+condition+".")
	}
	if len(shared)+len(left) == 0 {
		return outcome
	}
	return prose.Sentences(outcome,
		sayOf(shared, "{} has another cause, which the patch fixes too.", "{} have other causes, which the patch fixes too."),
		sayOf(left, "{} is still "+fate+", until its other cause is fixed too.", "{} are still "+fate+", until their other causes are fixed too."))
}

// sayOf says nothing of no resource.
func sayOf(names []address.Name, one, several string) prose.Text {
	switch len(names) {
	case 0:
		return nil
	case 1:
		return say(one, code(names[0]))
	default:
		return say(several, prose.Names(names, maxNamed))
	}
}
