package textplan

import (
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// markEchoes marks the output of a terraform_data whose input is sensitive.
// Terraform prints that copy in clear, and others may have copied it in turn.
func markEchoes(p *plan.Plan) {
	for _, change := range p.Changes {
		before := change.Before.Value()
		if change.Type != "terraform_data" || before.Get("input").Kind != value.Withheld {
			continue
		}
		for i := range before.Fields() {
			if before.Fields()[i].Name == "output" {
				before.Fields()[i].Value.Sensitive = true
			}
		}
	}
}
