package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/report"
)

// anyBytes keeps a file name or a value that is not valid UTF-8 from costing the whole report.
var anyBytes = jsontext.AllowInvalidUTF8(true)

// batchLength is the number of entries of a list that are encoded at once.
const batchLength = 32

// outline is a document whose long lists have only their first entry.
type outline struct {
	bytes.Buffer
	rest []batch
}

// batch is a run of entries that belongs at an offset of the outline.
type batch struct {
	offset  int64
	entries any
}

// writeJSON ends the document with a newline. Nearly all of a large report lies in
// a few lists, whose entries are encoded on all processors and written in order.
func writeJSON(w io.Writer, document any) error {
	var o outline
	shortened := json.JoinMarshalers(shorten[report.Root](&o), shorten[report.Resource](&o), shorten[report.Hop](&o))
	if err := json.MarshalEncode(jsontext.NewEncoder(&o, anyBytes, json.WithMarshalers(shortened)), document); err != nil {
		return err
	}
	return o.complete(w)
}

func shorten[T any](o *outline) *json.Marshalers {
	return json.MarshalToFunc(func(encoder *jsontext.Encoder, list []T) error {
		if len(list) <= batchLength {
			return errors.ErrUnsupported // The library then encodes it as usual.
		}
		if err := cmp.Or(encoder.WriteToken(jsontext.BeginArray), json.MarshalEncode(encoder, &list[0])); err != nil {
			return err
		}
		for entries := range slices.Chunk(list[1:], batchLength) {
			o.rest = append(o.rest, batch{encoder.OutputOffset(), entries})
		}
		return encoder.WriteToken(jsontext.EndArray)
	})
}

// complete writes the outline with the rest of its lists. Each worker takes the next
// batch, encodes it, and waits until the one before it is written.
func (o *outline) complete(w io.Writer) (failure error) {
	var taken atomic.Int64
	var written int64
	turns := make([]chan struct{}, len(o.rest)+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(o.rest)) {
		workers.Go(func() {
			var list bytes.Buffer
			for i := taken.Add(1) - 1; i < int64(len(o.rest)); i = taken.Add(1) - 1 {
				list.Reset()
				err := json.MarshalWrite(&list, o.rest[i].entries, anyBytes)
				<-turns[i]
				if failure = cmp.Or(failure, err); failure == nil {
					_, failure = (&net.Buffers{o.Bytes()[written:o.rest[i].offset], []byte(","), list.Bytes()[1 : list.Len()-1]}).WriteTo(w)
				}
				written = o.rest[i].offset
				close(turns[i+1])
			}
		})
	}
	workers.Wait()
	if failure == nil {
		_, failure = w.Write(o.Bytes()[written:])
	}
	return failure
}
