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

func (f *explainFlags) print(ctx context.Context, out io.Writer, whole *report.Report, link string) error {
	guarded := cilog.NewWriter(out)
	if f.format == formatHTML {
		guarded = cilog.NewHTMLWriter(out)
	}
	buffered := bufio.NewWriterSize(guarded, 512<<10)
	draw := func(draft report.Draft) error { return f.draw(buffered, draft, terminalOptions(out), link) }
	var err error
	switch {
	case !f.sources.streams:
		err = draw(report.Draft{Report: whole})
	case f.format == formatJSON:
		err = f.sources.stream.WriteJSON(ctx, buffered)
	default:
		err = f.sources.stream.Draw(ctx, draw)
	}
	return cmp.Or(err, buffered.Flush())
}

// draw writes the report, or the part that why has picked. Only Markdown has room for the gate's decision.
func (f *explainFlags) draw(out io.Writer, whole report.Draft, options terminal.Options, link string) error {
	shown := whole
	if f.part != nil {
		shown = report.Draft{Report: f.part}
	}
	switch f.format {
	case formatText:
		return f.writeText(out, whole, options)
	case formatJSON:
		return writeJSON(out, struct {
			*report.Report
			Since *since.Comparison `json:"since,omitzero"`
		}{shown.Report, f.comparison})
	case formatMarkdown:
		return markdown.WriteDraft(out, shown, markdown.Options{Link: link, Notices: f.notices(whole.Report)})
	case formatHTML:
		return templates.WriteDraft(out, shown)
	default:
		return nil
	}
}

func (f *explainFlags) writeText(out io.Writer, whole report.Draft, options terminal.Options) (err error) {
	options.Brief = f.brief || options.Brief && !f.verbose
	if f.part != nil {
		options.Brief = f.brief
		err = terminal.WriteWhy(out, whole.Report, f.part, options)
	} else {
		err = terminal.WriteDraft(out, whole, options)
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
