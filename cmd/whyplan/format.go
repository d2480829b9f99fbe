package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/term"

	"github.com/whyplan/whyplan/cmd/whyplan/internal/cilog"
	"github.com/whyplan/whyplan/cmd/whyplan/internal/since"
	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates"
	"github.com/whyplan/whyplan/templates/markdown"
	"github.com/whyplan/whyplan/templates/terminal"
)

// widestText keeps prose readable in a wide terminal.
const widestText = 120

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

// print writes the report. Only Markdown has room for the gate's decision.
func (f *explainFlags) print(ctx context.Context, out io.Writer, whole *report.Report, link string) error {
	explained := cmp.Or(f.part, whole)
	guarded := cilog.NewWriter(out)
	if f.format == formatHTML {
		guarded = cilog.NewHTMLWriter(out)
	}
	buffered := bufio.NewWriterSize(guarded, 512<<10)
	var err error
	switch f.format {
	case formatText:
		err = f.writeText(buffered, whole, terminalOptions(out))
	case formatJSON:
		err = f.writeJSON(ctx, buffered, explained)
	case formatMarkdown:
		err = markdown.Write(buffered, explained, markdown.Options{Link: link, Notices: f.notices(whole)})
	case formatHTML:
		err = templates.WriteFile(buffered, explained)
	}
	return cmp.Or(err, buffered.Flush())
}

func (f *explainFlags) writeJSON(ctx context.Context, out io.Writer, explained *report.Report) error {
	if f.sources.streams {
		return f.sources.stream.WriteJSON(ctx, out)
	}
	return writeJSON(out, struct {
		*report.Report
		Since *since.Comparison `json:"since,omitzero"`
	}{explained, f.comparison})
}

func (f *explainFlags) writeText(out io.Writer, whole *report.Report, options terminal.Options) (err error) {
	options.Brief = f.brief || options.Brief && !f.verbose
	if f.part != nil {
		options.Brief = f.brief
		err = terminal.WriteWhy(out, whole, f.part, options)
	} else {
		err = terminal.Write(out, whole, options)
	}
	if f.comparison != nil {
		fmt.Fprint(out, "\n", terminal.Notice(sinceNotice(sinceReport, f.comparison)))
	}
	return err
}

// terminalOptions follows the conventions of NO_COLOR and CLICOLOR_FORCE.
func terminalOptions(out io.Writer) (options terminal.Options) {
	if file, ok := out.(*os.File); ok && isTerminal(file) {
		width, _, _ := term.GetSize(int(file.Fd()))
		options = terminal.Options{Color: os.Getenv("TERM") != "dumb" && showsColor(file), Width: min(width, widestText), Brief: true}
	}
	forced := cmp.Or(os.Getenv("CLICOLOR_FORCE"), "0") != "0"
	options.Color = (options.Color || forced) && os.Getenv("NO_COLOR") == ""
	return options
}

// writeJSON ends the document with a newline. A file name or a value that is
// not valid UTF-8 must not cost the whole report.
func writeJSON(w io.Writer, document any) error {
	return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true)), document)
}
