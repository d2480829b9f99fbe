package templates

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"io"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/static"
)

// WriteFile writes a report as one HTML file that needs nothing else. It holds
// its stylesheet, its script, and the pages of the manual that it links to.
func WriteFile(w io.Writer, r *report.Report) error { return WriteDraft(w, report.Draft{Report: r}) }

// WriteDraft is WriteFile for a draft, and asks for each part when it gets there.
func WriteDraft(w io.Writer, draft report.Draft) error {
	return newPage(draft, nil).file(static.Content(static.Stylesheet), static.Content(static.Script)).Render(context.Background(), w)
}

// filePolicy admits the file's own stylesheet and script, and nothing else.
func filePolicy(style, script string) string {
	return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + hashSource(style) + "; script-src " + hashSource(script)
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
