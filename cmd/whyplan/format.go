package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/report"
)

// format is the flag that chooses how a report is printed.
type format string

const (
	formatText     format = "text"
	formatJSON     format = "json"
	formatMarkdown format = "markdown"
	formatHTML     format = "html"
)

func (f *format) Set(name string) error {
	switch format(name) {
	case formatText, formatJSON, formatMarkdown, formatHTML:
		*f = format(name)
		return nil
	default:
		return errors.New("want text, json, markdown or html")
	}
}

func (f *format) String() string { return string(*f) }

func (*format) Type() string { return "format" }

func (f *format) write(out io.Writer, explained *report.Report, _ string) error {
	buffered := bufio.NewWriterSize(out, 64<<10)
	var err error
	switch *f {
	case formatJSON:
		err = writeJSON(buffered, explained)
	default:
		err = fmt.Errorf("--format %s is not available", *f)
	}
	return errors.Join(err, buffered.Flush())
}

// writeJSON ends the document with a newline. A file name or a value that is
// not valid UTF-8 must not cost the whole report.
func writeJSON(w io.Writer, document any) error {
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true)), document)
}
