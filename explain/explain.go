// Package explain traces each replacement in a Terraform or OpenTofu plan back
// to its cause.
package explain

import (
	"context"
	"encoding/json"
	"fmt"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/assemble"
	"github.com/whyplan/whyplan/explain/report"
)

// Plans explains every plan in the inputs in one report. A saved plan among
// the inputs adds its evidence to the plan that was made from it. Input that
// cannot be explained gives an *InputError.
func Plans(ctx context.Context, inputs []Input, options Options) (*report.Report, error) {
	plans, err := read(ctx, inputs, options)
	if err != nil {
		return nil, err
	}
	return assemble.Report(ctx, plans, assemble.Options{HideValues: options.HideValues, Ratings: options.Ratings})
}

// Plan explains a plan that is decoded already. Decoding with terraform-json
// loses whether planning failed, some nested blocks and the last digits of
// large numbers, so prefer Plans where the bytes are at hand.
func Plan(ctx context.Context, decoded *tfjson.Plan, options Options) (*report.Report, error) {
	data, err := json.Marshal(decoded)
	if err != nil {
		return nil, fmt.Errorf("encoding the plan: %w", err)
	}
	return Plans(ctx, []Input{{Name: "plan", Data: data}}, options)
}
