package intake

import (
	"cmp"
	"context"
)

// unit reads the output of one run, or of several in a row.
func (s *search) unit(ctx context.Context, text []byte) error {
	_, broken, err := s.embeddedJSON(ctx, text)
	s.damaged = cmp.Or(s.damaged, broken)
	return err
}
