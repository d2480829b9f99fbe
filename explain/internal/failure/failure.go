// Package failure explains the errors of a failed plan, and connects them to
// the changes behind them. Each error that it recognises has a file here and a
// page in the manual.
package failure

import (
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/report"
)

// The kinds of error that are recognised.
const (
	KindPreventDestroy = "prevent-destroy"
	KindUnknownCount   = "unknown-count"
	KindRemovedType    = "removed-resource-type"
	KindNewerState     = "newer-provider-state"
	KindUnknownValue   = "unknown-value-rejected"
)

// Kinds lists every kind.
func Kinds() []string {
	return []string{KindPreventDestroy, KindUnknownCount, KindRemovedType, KindNewerState, KindUnknownValue}
}

// Explain returns a failure for each distinct error of p. The report must hold
// the replacements of that plan already, with their triggers.
func Explain(p *plan.Plan, planID string, r *report.Report, secrets *redact.Secrets) []report.Failure {
	if len(p.Diagnostics) == 0 {
		return nil
	}
	s := newScene(p, planID, r, secrets)
	var failures []report.Failure
	seen := map[plan.Diagnostic]bool{}
	for _, d := range p.Diagnostics {
		if !seen[d] {
			seen[d], failures = true, append(failures, s.explain(d))
		}
	}
	return failures
}

// problem is an error on its way to becoming a failure.
type problem struct {
	report.Failure
	// text is the summary and the detail on one line.
	text string
	// address is the resource that the error names, as the plan spells it.
	address    string
	references []string
}

func (s *scene) explain(d plan.Diagnostic) report.Failure {
	e := &problem{
		Failure: report.Failure{Plan: s.planID, Summary: s.summary(d.Summary), Detail: s.secrets.Message(d.Detail), Location: s.secrets.Name(d.Location)},
		text:    strings.Join(strings.Fields(d.Summary+" "+d.Detail), " "), address: d.Address, references: strings.Fields(d.References),
	}
	for _, recognise := range []func(*problem) bool{s.preventDestroy, s.unknownCount, s.removedType, s.newerState, s.unknownValue} {
		if recognise(e) {
			break
		}
	}
	e.Address = s.secrets.Name(e.address)
	return e.Failure
}

// fixedSummaries are Terraform's own, and hold nothing from a plan. They stay
// readable when values are hidden.
var fixedSummaries = [...]string{
	"Instance cannot be destroyed", "Invalid count argument", "Invalid for_each argument", "Invalid resource type",
	"Resource instance managed by newer provider version", "Value Conversion Error", "Invalid provider configuration",
	"Unsupported argument", "Unsupported attribute", "Unsupported block type", "Missing required argument", "Invalid index",
	"Invalid reference", "Invalid function argument", "Error in function call", "Invalid value for variable",
	"Invalid value for input variable", "No value for required variable", "Incorrect attribute value type",
	"Reference to undeclared resource", "Reference to undeclared input variable", "Reference to undeclared module",
	"Reference to undeclared local value", "Resource precondition failed", "Resource postcondition failed",
	"Error acquiring the state lock", "Inconsistent dependency lock file", "Module not installed",
	"Provider configuration not present", "Provider produced invalid plan", "Provider produced inconsistent final plan",
	"Provider produced inconsistent result after apply", "Cannot import non-existent remote object",
	"Output refers to sensitive values", "Plugin did not respond", "Request cancelled", "Unsupported Terraform Core version",
}

func (s *scene) summary(text string) report.Text {
	if slices.Contains(fixedSummaries[:], text) {
		return prose.Words(text)
	}
	return s.secrets.Message(text)
}

// anAddress matches an address in a sentence. Its keys may hold spaces.
const anAddress = `((?:[^\s"]|"(?:[^"\\]|\\.)*")+)`

// adopt takes an address from the text of the error, which is more exact than
// one made from the block that the error lies in.
func (e *problem) adopt(match []string) {
	if len(match) < 2 {
		return
	}
	if _, valid := address.Parse(match[1]); valid {
		e.address = match[1]
	}
}
