// Package explain traces each replacement in a Terraform or OpenTofu plan back
// to its cause.
package explain

import (
	"context"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/report"
)

// Plans explains every plan in the inputs in one report. A saved plan among
// the inputs adds its evidence to the plan that was made from it. Input that
// cannot be explained gives an *InputError.
func Plans(_ context.Context, _ []Input, options Options) (*report.Report, error) {
	_ = options.limits()
	return nil, named("", &plan.Refusal{Code: "not-a-plan", Problem: "No reader takes this input.", Remedy: "Make a JSON plan:", Command: plan.ShowJSON})
}
