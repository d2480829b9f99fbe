// Package docs embeds the manual: one page of Markdown for each kind of cause,
// warning and failure.
package docs

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed causes/*.md
var manual embed.FS

// Page returns the Markdown of the page with that name.
func Page(name string) ([]byte, bool) {
	page, err := manual.ReadFile("causes/" + name + ".md")
	return page, err == nil
}

// Pages lists the names of the pages in alphabetical order.
func Pages() []string {
	names, _ := fs.Glob(manual, "causes/*.md") // Only a malformed pattern fails.
	for i, path := range names {
		names[i] = strings.TrimSuffix(strings.TrimPrefix(path, "causes/"), ".md")
	}
	return names
}
