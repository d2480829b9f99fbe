// Package providers holds what whyplan knows of particular providers. The facts
// are rows in data/*.json, each with its source; docs/providers.md describes them.
package providers

import (
	"cmp"
	"embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/whyplan/whyplan/explain/internal/aside"
	"github.com/whyplan/whyplan/explain/internal/schema"
	"github.com/whyplan/whyplan/explain/report"
)

// A file is named after the first word of its types. anyProvider holds the rows
// that apply to the types of every provider.
//
//go:embed data/*.json
var files embed.FS

const anyProvider = "any"

// table is one file.
type table struct {
	Ratings     []RatingRow   `json:"ratings"`
	Guards      []Guard       `json:"guards"`
	Shared      []Shared      `json:"shared"`
	Unique      []Unique      `json:"unique"`
	Parents     []Parent      `json:"parents"`
	Traits      []traitRow    `json:"traits"`
	Arguments   []Argument    `json:"arguments"`
	Problems    []Problem     `json:"problems"`
	Conventions ConventionSet `json:"conventions"`
}

// tables parses each file when it is first needed.
var tables = sync.OnceValue(func() map[string]func() *table {
	entries, _ := files.ReadDir("data") // The directory is embedded.
	loaders := make(map[string]func() *table, len(entries))
	for _, entry := range entries {
		loaders[strings.TrimSuffix(entry.Name(), ".json")] = sync.OnceValue(func() *table { return load(entry.Name()) })
	}
	return loaders
})

func load(name string) *table {
	data, err := files.ReadFile("data/" + name)
	loaded := new(table)
	if err == nil {
		err = json.Unmarshal(data, loaded, json.RejectUnknownMembers(true))
	}
	if err != nil {
		panic(name + ": " + err.Error())
	}
	return loaded
}

// Conventions returns what holds across providers.
func Conventions() *ConventionSet { return &tables()[anyProvider]().Conventions }

// Link returns the link of the known problem with that id, or "" if there is none.
func Link(id string) string {
	for _, t := range tables() {
		if i := slices.IndexFunc(t().Problems, func(p Problem) bool { return p.ID == id }); i >= 0 {
			return t().Problems[i].Link
		}
	}
	return ""
}

// Profile is all that the tables say of one type. Any pointer may be nil.
type Profile struct {
	Rating    *RatingRow
	Shared    *Shared
	Unique    *Unique
	Parent    *Parent
	Guards    []*Guard
	Arguments []*Argument
	Problems  []*Problem
	// Family is the same for types that manage the same objects.
	Family string
	// Lookup is the kind of cause when a data source of the type answers anew, and
	// Answer matches a value that is made from its answer.
	Lookup report.Kind
	Answer *Pattern

	name    string
	traits  []Trait
	schemas aside.Memo[string, *schema.Resource]
}

// Is reports whether the type has a trait.
func (p *Profile) Is(trait Trait) bool { return slices.Contains(p.traits, trait) }

// HasAPI reports whether there is a service behind the type.
func (p *Profile) HasAPI() bool { return !p.Is(withoutAPI) }

// Profiles holds those that one plan has needed.
type Profiles struct{ byType aside.Memo[string, *Profile] }

var versionSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_v\d+(beta\d+)?$`) })

// Of returns the profile of a type.
func (all *Profiles) Of(resourceType string) *Profile {
	return all.byType.Get(resourceType, func() *Profile { return newProfile(resourceType) })
}

func newProfile(resourceType string) *Profile {
	p := &Profile{
		Family: versionSuffix().ReplaceAllString(resourceType, ""), Lookup: report.KindLookupChanged,
		name: resourceType,
	}
	provider, _, _ := strings.Cut(resourceType, "_")
	if own := tables()[provider]; own != nil && provider != anyProvider {
		p.add(own(), resourceType)
	}
	p.add(tables()[anyProvider](), resourceType)
	// A guess from the name is only for types that the tables do not know.
	if p.Shared != nil && p.Shared.Guess && p.Rating != nil {
		p.Shared = nil
	}
	if p.Unique != nil && p.Unique.Guess && p.Rating != nil {
		p.Unique = nil
	}
	return p
}

// add keeps what the profile has, so the first row to match wins.
func (p *Profile) add(t *table, name string) {
	p.Rating, p.Shared = first(p.Rating, t.Ratings, name), first(p.Shared, t.Shared, name)
	p.Unique, p.Parent = first(p.Unique, t.Unique, name), first(p.Parent, t.Parents, name)
	p.Guards, p.Arguments = append(p.Guards, matching(t.Guards, name)...), append(p.Arguments, matching(t.Arguments, name)...)
	p.Problems = append(p.Problems, matching(t.Problems, name)...)
	for _, r := range matching(t.Traits, name) {
		p.traits, p.Lookup, p.Answer = append(p.traits, r.Is...), cmp.Or(r.Lookup, p.Lookup), cmp.Or(p.Answer, r.Answer)
		if r.Successor != "" {
			p.Family = r.Successor + strings.TrimPrefix(name, strings.TrimSuffix(r.Types[0], "*"))
		}
	}
}

type anyRow interface{ covers(name string) bool }

func matching[R anyRow](rows []R, name string) (found []*R) {
	for i := range rows {
		if rows[i].covers(name) {
			found = append(found, &rows[i])
		}
	}
	return found
}

func first[R anyRow](found *R, rows []R, name string) *R {
	return cmp.Or(found, cmp.Or(matching(rows, name)...))
}
