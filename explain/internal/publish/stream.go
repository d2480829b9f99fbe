package publish

import (
	"bytes"
	"cmp"
	"context"
	plainjson "encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/internal/aside"
)

// gap is the place of a list's entries in the JSON of the rest of the report.
type gap struct {
	offset int64
	list   longList
}

// placeholder stands in a gap, since the field of an empty list may be left out.
const placeholder = "0"

// WriteJSON takes the place of Report. It drops each entry that it has written.
func (p *Publisher) WriteJSON(ctx context.Context, w io.Writer) error {
	var gaps []gap
	var marshalers []*json.Marshalers
	for _, l := range p.lists() {
		marshalers = append(marshalers, l.leaveGap(&gaps))
	}
	rest, err := json.Marshal(p.out, jsontext.AllowInvalidUTF8(true), json.WithMarshalers(json.JoinMarshalers(marshalers...)))
	if err != nil {
		return err
	}
	var done int64
	for _, g := range gaps {
		if _, err := w.Write(rest[done:g.offset]); err != nil {
			return err
		}
		if err := g.list.write(ctx, p, w); err != nil {
			return err
		}
		done = g.offset + int64(len(placeholder))
	}
	_, err = w.Write(append(rest[done:], '\n'))
	return err
}

func (l *list[T]) leaveGap(gaps *[]gap) *json.Marshalers {
	return json.MarshalToFunc(func(encoder *jsontext.Encoder, entries *[]T) error {
		if entries != l.entries || len(*entries) == 0 {
			return errors.ErrUnsupported // The library then encodes it as usual.
		}
		err := encoder.WriteToken(jsontext.BeginArray)
		*gaps = append(*gaps, gap{encoder.OutputOffset(), l})
		return cmp.Or(err, encoder.WriteValue([]byte(placeholder)), encoder.WriteToken(jsontext.EndArray))
	})
}

// encoded is a run of entries as a JSON array, and a newline.
type encoded struct {
	array *bytes.Buffer
	err   error
}

var spareArrays = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// encode drops the entries. Package encoding/json is twice as fast at this, but writes
// a nil list as null, so an entry must have none that is always shown.
func encode[T any](run []T) encoded {
	defer clear(run)
	array, _ := spareArrays.Get().(*bytes.Buffer)
	array.Reset()
	encoder := plainjson.NewEncoder(array)
	encoder.SetEscapeHTML(false)
	return encoded{array, encoder.Encode(run)}
}

// write joins the arrays of the runs, without the outer brackets.
func (l *list[T]) write(ctx context.Context, p *Publisher, w io.Writer) error {
	runs := finished(ctx, p, l, func(run []T) encoded { hideValues(p, run); return encode(run) })
	if !p.sequential {
		runs = aside.Ahead(runs)
	}
	start := len("[")
	for run := range runs {
		if run.err != nil {
			return run.err
		}
		entries := bytes.TrimSuffix(run.array.Bytes(), []byte("]\n"))
		entries[0] = ','
		if _, err := w.Write(entries[start:]); err != nil {
			return err
		}
		spareArrays.Put(run.array)
		start = 0
	}
	*l.entries = nil
	return ctx.Err()
}
