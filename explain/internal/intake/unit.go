package intake

import (
	"cmp"
	"context"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/stream"
	"github.com/whyplan/whyplan/explain/internal/textplan"
)

// unit reads the output of one run, or of several in a row. A log can hold
// every format at once.
func (s *search) unit(ctx context.Context, text []byte) error {
	text, broken, err := s.embeddedJSON(ctx, text)
	if err != nil {
		return err
	}
	found := len(s.plans)
	if stream.Holds(text) {
		if err := s.keep(stream.Read(ctx, text, s.limits)); err != nil {
			return err
		}
	}
	if err := s.keep(textplan.Read(ctx, text, s.limits)); err != nil {
		return err
	}
	switch {
	case broken == nil:
	case len(s.plans) == found:
		s.damaged = cmp.Or(s.damaged, broken)
	default:
		s.refused = cmp.Or(s.refused, broken)
	}
	return nil
}

func (s *search) keep(plans []*plan.Plan, err error) error {
	refusal, err := sortError(err)
	s.plans, s.refused = append(s.plans, plans...), cmp.Or(s.refused, refusal)
	return err
}
