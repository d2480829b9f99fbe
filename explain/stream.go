package explain

import (
	"context"
	"errors"
	"io"

	"github.com/whyplan/whyplan/explain/internal/publish"
	"github.com/whyplan/whyplan/explain/report"
)

// Stream is a report that is put into words as it is written. It can be written
// once, by either method. What was written before an error is not to be used.
type Stream struct {
	// Plans is that field of the report.
	Plans     []report.Plan
	publisher *publish.Publisher
}

// NewStream is Plans for a caller that only writes the report out. Where much
// changes, that takes far less time. The inputs must not change until the report
// is written; the sources and the history are not asked again.
func NewStream(ctx context.Context, inputs []Input, options Options) (*Stream, error) {
	publisher, plans, err := outline(ctx, inputs, options, nil)
	if err != nil {
		return nil, err
	}
	return &Stream{plans, publisher}, nil
}

// WriteJSON writes the report and a newline, and never holds it whole.
func (s *Stream) WriteJSON(ctx context.Context, w io.Writer) error {
	return s.once(func(p *publish.Publisher) error { return p.WriteJSON(ctx, w) })
}

// Draw lends a draft of the report to a renderer, such as markdown.WriteDraft. Secrets
// in names are numbered as they are met, so their numbers may differ from those in the JSON.
func (s *Stream) Draw(ctx context.Context, draw func(report.Draft) error) error {
	return s.once(func(p *publish.Publisher) error { return p.Draw(ctx, draw) })
}

func (s *Stream) once(write func(*publish.Publisher) error) error {
	publisher := s.publisher
	if publisher == nil {
		return errors.New("the report has been written already")
	}
	s.publisher = nil
	return write(publisher)
}
