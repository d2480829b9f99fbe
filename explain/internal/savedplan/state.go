package savedplan

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

// stateFile is version 4 of the state format.
type stateFile struct {
	Version   int             `json:"version"`
	Resources []stateResource `json:"resources"`
}

type stateResource struct {
	Module    string          `json:"module"`
	Mode      string          `json:"mode"`
	Type      string          `json:"type"`
	Name      string          `json:"name"`
	Instances []stateInstance `json:"instances"`
}

type stateInstance struct {
	Key          jsontext.Value `json:"index_key"`
	Status       string         `json:"status"`
	Deposed      string         `json:"deposed"`
	Attributes   jsontext.Value `json:"attributes"`
	Sensitive    jsontext.Value `json:"sensitive_attributes"`
	Dependencies []address.Name `json:"dependencies"`
}

// states allows for the lack of a previous state, which came with 0.15.3.
func (r *reader) states(members map[string][]byte) (err error) {
	if r.plan.State, err = r.state(members[stateMember]); errors.Is(err, errMalformed) {
		r.note("The state in the saved plan is damaged, so the answers of data sources are missing from it.")
	} else if err != nil {
		return err
	}
	if previous, listed := members[previousMember]; listed {
		if r.plan.Previous, err = r.state(previous); errors.Is(err, errMalformed) {
			r.note("The previous state in the saved plan is damaged, so the earlier answers of data sources are missing.")
		} else if err != nil {
			return err
		}
	}
	r.numbers = newNumberPlaces(r.plan.State, r.plan.Previous)
	return nil
}

// state gives a slice that is not nil, unless there is an error.
func (r *reader) state(data []byte) ([]*plan.Object, error) {
	const knownVersion = 4
	var file stateFile
	err := json.Unmarshal(data, &file, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true),
		json.WithUnmarshalers(json.JoinUnmarshalers(meter[stateResource](r), meter[stateInstance](r))))
	if exhausted := r.spend(0); exhausted != nil {
		return nil, exhausted
	} else if err != nil || file.Version != knownVersion {
		return nil, errMalformed
	}
	objects := []*plan.Object{}
	for _, resource := range file.Resources {
		parts := addressParts{module: resource.Module, data: resource.Mode == "data", kind: resource.Type, name: resource.Name}
		for i := range resource.Instances {
			object, err := r.object(parts, &resource.Instances[i])
			if err != nil {
				return nil, err
			}
			objects = append(objects, object)
		}
	}
	return objects, nil
}

// meter pays for each T before it is decoded in the ordinary way.
func meter[T any](r *reader) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(*jsontext.Decoder, *T) error {
		if err := r.spend(entrySize); err != nil {
			return err
		}
		return errors.ErrUnsupported
	})
}

func (r *reader) object(parts addressParts, instance *stateInstance) (*plan.Object, error) {
	for _, raw := range []*jsontext.Value{&instance.Attributes, &instance.Key} {
		if err := unwrap(raw, r.limits.Depth); err != nil {
			return nil, err
		}
	}
	if step, keyed := stepOf(decode(value.Lazy{JSON: instance.Key})); keyed {
		parts.key = &step
	}
	object := &plan.Object{
		Address: r.address(parts), Deposed: address.Name(instance.Deposed), Tainted: instance.Status == "tainted", DependsOn: instance.Dependencies,
		Values: value.Lazy{JSON: instance.Attributes, SensitiveMask: maskOf(r.statePaths(instance.Sensitive), len(instance.Attributes))},
	}
	object.Instance, _ = address.Parse(object.Address)
	return object, r.spend(len(object.Address))
}

// statePaths reads steps such as {"type": "get_attr", "value": "a"}, and
// {"type": "index", "value": {"value": 0, "type": "number"}}.
func (r *reader) statePaths(raw []byte) []value.Path {
	var paths []value.Path
	for _, steps := range decode(value.Lazy{JSON: raw}).Items() {
		var path value.Path
		for _, entry := range steps.Items() {
			key := entry.Get("value")
			if key.Kind == value.Object {
				key = key.Get("value")
			}
			step, follows := stepOf(key)
			if !follows || len(path) >= r.limits.Depth {
				break
			}
			path = append(path, step)
		}
		paths = append(paths, path)
	}
	return paths
}

// driftBetween works out what plans before Terraform 1.1 do not store.
func driftBetween(previous, refreshed []*plan.Object) []*plan.Change {
	current := make(map[string]*plan.Object, len(refreshed))
	for _, object := range refreshed {
		if object.Deposed == "" {
			current[string(object.Address)] = object
		}
	}
	var drift []*plan.Change
	for _, old := range previous {
		change := &plan.Change{Address: old.Address, Instance: old.Instance, Before: old.Values}
		switch now := current[string(old.Address)]; {
		case old.Data || old.Deposed != "" || now != nil && bytes.Equal(old.Values.JSON, now.Values.JSON):
			continue
		case now == nil:
			change.Actions, change.After = tfjson.Actions{tfjson.ActionDelete}, value.Lazy{JSON: []byte("null")}
		default:
			change.Actions, change.After = tfjson.Actions{tfjson.ActionUpdate}, now.Values
		}
		drift = append(drift, change)
	}
	return drift
}
