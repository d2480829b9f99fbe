package advice

import (
	_ "embed"
	"encoding/json"
	"sync"
)

//go:embed knowledge.json
var knowledgeFile []byte

// facts is what advice knows about providers.
type facts struct {
	// Names holds the paths at which objects keep their own name.
	Names struct{ Paths []string }
	// Cosmetic holds the attributes that never tell two objects apart.
	Cosmetic struct{ Attributes []string }
	// Successors pairs the prefixes of types that manage the same objects.
	Successors []struct{ Old, New string }
}

var knowledge = sync.OnceValue(func() *facts {
	known := new(facts)
	if err := json.Unmarshal(knowledgeFile, known); err != nil {
		panic(err)
	}
	return known
})
