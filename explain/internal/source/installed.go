package source

import (
	"net/url"
	"path"
	"strings"

	goversion "github.com/hashicorp/go-version"

	"github.com/whyplan/whyplan/explain/internal/config"
)

// installation is an entry of modules.json.
type installation struct{ Key, Source, Version, Dir string }

type manifest map[string]installation

func newManifest(records []installation) manifest {
	m := make(manifest, len(records))
	for _, record := range records {
		m[record.Key] = record
	}
	return m
}

func (m manifest) installed(key string) (installation, bool) {
	record, found := m[key]
	return record, found
}

// answers reports false when init plainly last ran for another source or version.
func (i installation) answers(call *config.Call) bool {
	if source := constantText(call.Source); source != "" && !sameSource(source, i.Source) {
		return false
	}
	constraint, errConstraint := goversion.NewConstraint(constantText(call.Version))
	version, errVersion := goversion.NewVersion(i.Version)
	return errConstraint != nil || errVersion != nil || constraint.Check(version)
}

// sameSource allows for what init adds to a source: the default registry, a
// protocol, and the long form of a GitHub or SSH address.
func sameSource(written, recorded string) bool {
	a, refA := bareSource(written)
	b, refB := bareSource(recorded)
	return refA == refB && (strings.HasSuffix(a, b) || strings.HasSuffix(b, a) || isBucket(a) && isBucket(b))
}

// isBucket finds the addresses that init rewrites beyond recognition.
func isBucket(location string) bool {
	return strings.Contains(location, ".amazonaws.com/") || strings.Contains(location, ".googleapis.com/")
}

func bareSource(source string) (location, ref string) {
	location, rawQuery, _ := strings.Cut(slashed(source), "?")
	query, _ := url.ParseQuery(rawQuery)
	for _, prefix := range []string{"::", "://", "@"} {
		if _, rest, found := strings.Cut(location, prefix); found {
			location = rest
		}
	}
	parts := strings.FieldsFunc(strings.ToLower(location), func(r rune) bool { return r == '/' || r == ':' })
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(part, ".git")
	}
	return path.Clean("/" + strings.Join(parts, "/")), query.Get("ref")
}
