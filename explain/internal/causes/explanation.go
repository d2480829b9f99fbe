package causes

import (
	"context"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/trace"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// explanation is the wording of one cause, which its kind fills in.
type explanation struct {
	*Writer
	*trace.Cause
	// summary lacks its full stop, since the old and the new value may follow.
	summary prose.Text
	// hasValues is set when the summary holds them already.
	hasValues bool
	// ending says why the route ends at the cause.
	ending     prose.Text
	facts      []prose.Text
	doubt      prose.Text
	missing    []report.Evidence
	recurrence report.Recurrence
}

// Prepare words the causes of the roots, which will all be needed, before their costs are known.
func (w *Writer) Prepare(ctx context.Context, roots []*trace.Root) {
	w.explained = make(map[*trace.Cause]*explanation, len(roots))
	for i := 0; i < len(roots) && ctx.Err() == nil; i++ {
		for _, cause := range roots[i].Causes {
			w.explain(cause)
		}
	}
}

func (w *Writer) explain(cause *trace.Cause) *explanation {
	e := w.explained[cause]
	if e == nil {
		e = &explanation{Writer: w, Cause: cause}
		e.include(cause)
		e.complete()
		w.explained[cause] = e
	}
	return e
}

// include fills in the wording of a cause: the explanation's own, or one inside it.
func (e *explanation) include(cause *trace.Cause) {
	outer, k := e.Cause, e.kinds[cause.Kind]
	e.Cause, e.recurrence = cause, k.recurs
	k.explain(e)
	e.Cause = outer
}

func (e *explanation) subject() prose.Text { return code(e.Subject()) }

func (e *explanation) isProven() bool { return e.Basis.Confidence() == report.Proven }

func (e *explanation) states(format string, parts ...prose.Text) { e.summary = say(format, parts...) }

func (e *explanation) ends(format string, parts ...prose.Text) { e.ending = say(format, parts...) }

func (e *explanation) adds(format string, parts ...prose.Text) {
	e.facts = append(e.facts, say(format, parts...))
}

// admits says what else it could be, and names the evidence that would tell.
func (e *explanation) admits(alternatives string, missing ...report.Evidence) {
	e.doubt, e.missing = say(alternatives), missing
}

// doubts is admits for a doubt that the next best input would settle.
func (e *explanation) doubts(alternatives string) {
	settles, missing := e.nextEvidence()
	both := [2]string{alternatives, settles}
	if e.doubted[both] == nil {
		e.doubted[both] = prose.Sentences(say(alternatives), say(settles))
	}
	e.doubt, e.missing = e.doubted[both], missing
}

func (w *Writer) nextEvidence() (string, []report.Evidence) {
	switch config := w.plan.Config; {
	case w.plan.Predates("0.12"):
		return "The configuration would tell, as Terraform 0.11 has no JSON plan.", nil
	case config == nil && slices.Contains(w.plan.Evidence, report.EvidenceJSON):
		return "The saved plan would tell, as this JSON lacks the configuration.", []report.Evidence{report.EvidenceSavedPlan}
	case config == nil:
		return "The JSON plan, from `show -json`, has the references and the drift that would tell.", []report.Evidence{report.EvidenceJSON}
	case config.Pasted:
		return "The diff of this change, pasted beside the plan, or the JSON plan would tell.", []report.Evidence{report.EvidenceJSON}
	case config.Root.Damaged:
		return "Sources that can be read whole would tell.", []report.Evidence{report.EvidenceSource}
	case !config.Root.FromSource:
		return "The saved plan and the revision before this change would tell.", []report.Evidence{report.EvidenceSavedPlan, report.EvidenceBase}
	case w.plan.Base == nil:
		return "The revision before this change would tell.", []report.Evidence{report.EvidenceBase}
	default:
		return "The revision and the variables of the last apply would tell.", nil
	}
}

// addsProviderUpgrade reports whether there is one to tell of.
func (e *explanation) addsProviderUpgrade() bool {
	from, to, upgraded := e.plan.ProviderUpgrade(e.Resource)
	if upgraded {
		_, name, _ := strings.Cut(e.Resource.Change.Provider, "/")
		e.adds("The provider {} went from {} to {}.", code(name), code(from), code(to))
	}
	return upgraded
}

func (e *explanation) noDrift() prose.Text {
	if e.plan.AllDrift {
		return say("The refresh changed nothing here.")
	}
	return say("This plan does not record what the refresh changed.")
}

// sentence completes the summary with the values that show the cause.
func (e *explanation) sentence(secrets *redact.Secrets) prose.Text {
	was, is := secrets.Part(e.Resource, e.Shown)
	before, after := diff.Short(was, is)
	switch {
	// An approval holds for one commit only if the summary shows that a secret is involved.
	case e.hasValues && !was.Hides() && !is.Hides(), before == nil && after == nil, value.Equal(e.Shown.Before, e.Shown.After):
		return say("{}.", e.summary)
	case before == nil:
		return say("{}: now {}.", e.summary, prose.Quote(after))
	case after == nil:
		return say("{}: it was {}.", e.summary, prose.Quote(before))
	default:
		return say("{}: {} → {}.", e.summary, prose.Quote(before), prose.Quote(after))
	}
}
