package trace

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/report"
)

//go:embed habits.json
var habitsJSON []byte

// habitTable is what the tracer knows about particular providers.
type habitTable struct {
	WithoutAPI struct {
		Providers []string `json:"providers"`
	} `json:"without_api"`
	Respelled struct {
		LowerCase     []string `json:"lower_case"`
		TrailingSlash []string `json:"trailing_slash"`
	} `json:"respelled"`
	// FaultyUpgrades lists the releases whose state upgrade zeroes an argument.
	FaultyUpgrades []struct {
		Type     string   `json:"type"`
		Argument string   `json:"argument"`
		Versions []string `json:"versions"`
	} `json:"faulty_upgrades"`
	// Expiring types report that they are gone when their time is up.
	Expiring struct {
		Types []string `json:"types"`
	} `json:"expiring"`
	WrongArguments []struct {
		Type     string `json:"type"`
		Argument string `json:"argument"`
		Prefix   string `json:"prefix"`
		Rival    string `json:"rival"`
	} `json:"wrong_arguments"`
	Lookups []struct {
		Kind     report.Kind `json:"kind"`
		Suffixes []string    `json:"suffixes"`
	} `json:"lookups"`
}

var habits = sync.OnceValue(func() (table habitTable) {
	if err := json.Unmarshal(habitsJSON, &table); err != nil {
		panic(err)
	}
	return table
})

// HasAPI reports whether a resource type has a service behind it.
func HasAPI(resourceType string) bool {
	provider, _, _ := strings.Cut(resourceType, "_")
	return !slices.Contains(habits().WithoutAPI.Providers, provider)
}

func zeroedByUpgrade(p part, version string) bool {
	for _, row := range habits().FaultyUpgrades {
		if row.Type == p.resource.Type && row.Argument == p.Path.String() && slices.Contains(row.Versions, version) {
			return isZero(p.Before)
		}
	}
	return false
}

func expires(r *plan.Resource) bool { return slices.Contains(habits().Expiring.Types, r.Type) }

// rivalArgument names the argument that the new value belongs in, if another.
func rivalArgument(p part) string {
	for _, row := range habits().WrongArguments {
		misplaced := func(text string) bool { return strings.HasPrefix(text, row.Prefix) }
		if row.Type == p.resource.Type && row.Argument == p.Path.Attribute() &&
			slices.ContainsFunc(texts(p.After), misplaced) && !slices.ContainsFunc(texts(p.Before), misplaced) {
			return row.Rival
		}
	}
	return ""
}

func lookupKind(dataType string) report.Kind {
	for _, row := range habits().Lookups {
		if slices.ContainsFunc(row.Suffixes, func(suffix string) bool { return strings.HasSuffix(dataType, suffix) }) {
			return row.Kind
		}
	}
	return report.KindLookupChanged
}
