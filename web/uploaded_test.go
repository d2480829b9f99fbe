package web_test

import (
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/whyplan/whyplan/web"
)

// Whatever passes validation must render, so this holds the two to each other.
func TestDamagedReportIsRefusedOrRendered(t *testing.T) {
	v, random := start(t, web.Config{RateLimit: -1}).visitor(), rand.New(rand.NewPCG(1, 2))
	original := v.submit("/api/v1/explain",
		part{"plan", "a", caseFile(t, "cascade-two-roots", "plan.json")},
		part{"plan", "b", caseFile(t, "renamed-without-moved", "plan.json")},
		part{"plan", "c", caseFile(t, "failed-unknown-value", "plan.txt")},
	).is(http.StatusOK)
	statuses := map[int]int{}
	for range 200 {
		var document object
		original.decode(&document)
		damage(document, random)
		body, err := json.Marshal(document, json.Deterministic(true))
		check(t, err)
		got := v.post("/", body)
		if statuses[got.status]++; got.status != http.StatusOK && got.status != http.StatusBadRequest {
			t.Fatalf("status %d for %s\n%s", got.status, body, &v.log)
		}
	}
	if statuses[http.StatusOK] == 0 || statuses[http.StatusBadRequest] == 0 {
		t.Errorf("statuses = %v, want some of each", statuses)
	}
}

// damage removes a few fields, or gives them the value of another of the same name.
func damage(document object, random *rand.Rand) {
	holders := map[string][]object{}
	collectFields(document, holders)
	names := slices.Sorted(maps.Keys(holders))
	for range 1 + random.IntN(3) {
		name := names[random.IntN(len(names))]
		to, from := holders[name][random.IntN(len(holders[name]))], holders[name][random.IntN(len(holders[name]))]
		if random.IntN(2) == 0 {
			delete(to, name)
		} else {
			to[name] = from[name]
		}
	}
}

func collectFields(value any, holders map[string][]object) {
	switch value := value.(type) {
	case object:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			holders[name] = append(holders[name], value)
			collectFields(value[name], holders)
		}
	case []any:
		for _, item := range value {
			collectFields(item, holders)
		}
	}
}
