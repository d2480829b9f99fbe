// Package static embeds the stylesheet, the script and the sample plans.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"strings"
	"sync"
	"time"
)

//go:embed *.css *.js *.svg samples
var files embed.FS

// The names under which the joined stylesheets and scripts are served.
const (
	Stylesheet = "whyplan.css"
	Script     = "whyplan.js"
)

const prefix = "/static/"

type asset struct {
	content []byte
	hash    string
}

var assets = sync.OnceValue(func() map[string]func() asset {
	lazily := func(names ...string) func() asset { return sync.OnceValue(func() asset { return join(names...) }) }
	all := map[string]func() asset{
		Stylesheet: lazily("base.css", "home.css", "report.css", "causes.css", "diff.css", "manual.css"),
		Script:     lazily("copy.js", "upload.js", "filter.js", "navigate.js"),
	}
	names, _ := fs.Glob(files, "*.*") // Only a malformed pattern fails.
	for _, name := range names {
		all[name] = lazily(name)
	}
	return all
})

func find(name string) (asset, bool) {
	if load := assets()[name]; load != nil {
		return load(), true
	}
	return asset{}, false
}

func join(names ...string) asset {
	var content []byte
	for _, name := range names {
		content = append(content, embedded(name)...)
	}
	// Browsers hash an inline element after turning its line ends into LF.
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	sum := sha256.Sum256(content)
	return asset{content, hex.EncodeToString(sum[:6])}
}

func embedded(name string) []byte {
	content, err := files.ReadFile(name)
	if err != nil {
		panic(err) // The names are constants of this package.
	}
	return content
}

// URL returns the address of an asset. It changes when the content does.
func URL(name string) string {
	found, _ := find(name)
	return prefix + name + "?v=" + found.hash
}

// Content returns the text of an asset.
func Content(name string) string {
	found, _ := find(name)
	return string(found.content)
}

// Handler serves the assets under /static/.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, prefix)
		found, ok := find(name)
		if !ok {
			http.NotFound(w, r)
			return
		}
		caching := "no-cache"
		if r.URL.Query().Get("v") == found.hash {
			caching = "public, max-age=31536000, immutable"
		}
		w.Header().Set("Cache-Control", caching)
		w.Header().Set("ETag", `W/"`+found.hash+`"`)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(found.content))
	})
}
