package view

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/whyplan/whyplan/explain/report"
)

// The labels and sentences that the renderers share.
const (
	ValuesHidden = "Values are hidden in this report."
	NotProof     = "A match, not proof."
	FillIn       = "Fill in the hidden part before you use this."
	NoCause      = "cause not traced"
	OpenQuestion = "Open question"
	// Drift is the Word of what has happened outside Terraform.
	Drift = "drift"

	ErrorLabel    = "Error"
	RenameLabel   = "Renamed without a moved block"
	DoubtLabel    = "Not certain"
	AdviceLabel   = "What to do"
	ProblemLabel  = "Known problem"
	AvoidLabel    = "Careful"
	PriceLabel    = "Cost"
	ExpectLabel   = "Then"
	LossesLabel   = "Loses data"
	HarmlessLabel = "Harmless"
	InferredLabel = "inferred"
)

// Counted gives "Outputs (3)".
func Counted(title string, n int) string { return title + " (" + Number(n) + ")" }

var knownKinds = report.Kinds()

// KindTitle names a kind. One from a later release goes by its cause.
func KindTitle(cause report.Cause, kind report.Kind) string {
	if slices.Contains(knownKinds, kind) {
		return kind.Title()
	}
	return cause.Title()
}

// Reading names the kind of cause that an answer stands for, and says if it returns.
func Reading(answer report.Answer) string {
	title := strings.ToLower(KindTitle(answer.Cause, answer.Kind))
	if recurs := Recurs(answer.Recurrence); recurs != "" {
		return title + ", " + strings.ToLower(recurs)
	}
	return title
}

var evidenceFlags = map[report.Evidence]string{
	report.EvidenceSavedPlan: "--saved-plan", report.EvidenceSource: "--source", report.EvidenceBase: "--base",
}

// DoubtWithFlags is the doubt for a reader on the command line, who gives the
// missing evidence by flags.
func (c *Cause) DoubtWithFlags() report.Text {
	doubt, lead := slices.Clone(c.Doubt()), " Add "
	for _, evidence := range c.Missing() {
		if flag := evidenceFlags[evidence]; flag != "" {
			doubt, lead = append(doubt, report.Span{Text: lead}, report.Span{Text: flag, Kind: report.SpanCode}), " and "
		}
	}
	if len(doubt) > len(c.Doubt()) {
		doubt = append(doubt, report.Span{Text: "."})
	}
	return doubt
}

// FollowsFrom links an error to its cause, or else to its origin, if it has either.
func (x *Index) FollowsFrom(failure report.Failure) report.Text {
	origin := report.Span{Text: failure.Origin, Kind: report.SpanCode}
	root, hasRoot := x.Roots[failure.Root]
	switch {
	case hasRoot:
		origin.Text = root.Origin
		return report.Text{{Text: "Follows from cause " + Number(root.Number) + ": "}, origin}
	case failure.Origin != "":
		return report.Text{{Text: "Follows from "}, origin}
	default:
		return nil
	}
}

// Avoid makes a whole sentence of an entry of Advice.Avoid. Under a mere label,
// a reader who skims would take it for an order.
func Avoid(action report.Text) report.Text {
	text := append(report.Text{{Text: "Do not "}}, action...)
	if len(action) > 0 && action[0].Kind == report.SpanProse {
		_, size := utf8.DecodeRuneInString(action[0].Text)
		text[1].Text = strings.ToLower(action[0].Text[:size]) + action[0].Text[size:]
	}
	return text
}
