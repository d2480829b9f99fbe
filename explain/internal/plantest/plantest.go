// Package plantest writes small JSON plans for tests, of resource types that
// need a cloud account and so have no real plan among the cases.
package plantest

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
)

// Values holds the attributes of an object.
type Values = map[string]any

// Unknown stands for a top-level attribute that is known only after apply.
const Unknown = "(known after apply)"

// Resource is one instance and its change.
type Resource struct {
	Address, Deposed string
	Actions          []string
	Before           Values
	// Changes holds the attributes that differ. In a replacement they force it.
	Changes   Values
	Sensitive []string
	DependsOn []string
}

// Replace destroys and then creates.
func Replace(address string, before, changes Values) Resource {
	return Resource{Address: address, Actions: []string{"delete", "create"}, Before: before, Changes: changes}
}

// CreateFirst is a replacement with create_before_destroy.
func CreateFirst(address string, before, changes Values) Resource {
	return Resource{Address: address, Actions: []string{"create", "delete"}, Before: before, Changes: changes}
}

// Destroy is a plain destroy.
func Destroy(address string, before Values) Resource {
	return Resource{Address: address, Actions: []string{"delete"}, Before: before}
}

// Keep is a resource without a change.
func Keep(address string, values Values, dependsOn ...string) Resource {
	return Resource{Address: address, Actions: []string{"no-op"}, Before: values, DependsOn: dependsOn}
}

// JSON writes the plan as show -json does, without a configuration.
func JSON(resources ...Resource) []byte {
	var changes, state []Values
	for _, r := range resources {
		instance, _ := address.Parse(r.Address)
		changes = append(changes, Values{"address": r.Address, "mode": "managed", "type": instance.Type, "deposed": r.Deposed, "change": r.change()})
		state = append(state, Values{
			"address": r.Address, "mode": "managed", "type": instance.Type, "deposed_key": r.Deposed, "values": r.Before, "depends_on": r.DependsOn,
		})
	}
	data, err := json.Marshal(Values{
		"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": Values{}, "resource_changes": changes,
		"prior_state": Values{"values": Values{"root_module": Values{"resources": state}}},
	})
	if err != nil {
		panic(err)
	}
	return data
}

func (r Resource) change() Values {
	after, unknown, sensitive := maps.Clone(r.Before), Values{}, Values{}
	var forcing [][]string
	for _, name := range slices.Sorted(maps.Keys(r.Changes)) {
		if after[name] = r.Changes[name]; reflect.DeepEqual(after[name], Unknown) {
			delete(after, name)
			unknown[name] = true
		}
		if len(r.Actions) > 1 {
			forcing = append(forcing, []string{name})
		}
	}
	for _, name := range r.Sensitive {
		sensitive[name] = true
	}
	if slices.Equal(r.Actions, []string{"delete"}) {
		after = nil
	}
	return Values{
		"actions": r.Actions, "before": r.Before, "after": after, "after_unknown": unknown,
		"before_sensitive": sensitive, "after_sensitive": sensitive, "replace_paths": forcing,
	}
}
