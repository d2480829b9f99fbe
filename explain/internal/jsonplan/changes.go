package jsonplan

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

type changeEntry struct {
	Address         address.Name        `json:"address"`
	PreviousAddress address.Name        `json:"previous_address"`
	Mode            tfjson.ResourceMode `json:"mode"`
	Type            string              `json:"type"`
	Provider        string              `json:"provider_name"`
	Deposed         address.Name        `json:"deposed"`
	Reason          tfjson.ActionReason `json:"action_reason"`
	Change          changeBody          `json:"change"`
}

type changeBody struct {
	Actions         tfjson.Actions `json:"actions"`
	Before          raw            `json:"before"`
	After           raw            `json:"after"`
	AfterUnknown    raw            `json:"after_unknown"`
	BeforeSensitive raw            `json:"before_sensitive"`
	AfterSensitive  raw            `json:"after_sensitive"`
	ReplacePaths    raw            `json:"replace_paths"`
	Importing       *struct{}      `json:"importing"`
}

func (r *reader) changes(into *[]*plan.Change) error {
	var entry changeEntry
	return r.elements(func() error {
		entry = changeEntry{}
		if err := r.decode(&entry); err != nil {
			return err
		}
		change, err := r.change(&entry)
		if err == nil {
			*into = append(*into, change)
			if r.values.Spent() < mostDecodedAhead {
				r.decodeLater(change)
			}
		}
		return err
	})
}

func (r *reader) change(entry *changeEntry) (*plan.Change, error) {
	body := &entry.Change
	if entry.Address == "" || len(body.Actions) == 0 {
		return nil, errShape
	}
	instance, _ := address.Parse(entry.Address)
	instance.Type = cmp.Or(entry.Type, instance.Type)
	instance.Data = instance.Data || entry.Mode == tfjson.DataResourceMode
	change := &plan.Change{
		Address: entry.Address, Instance: instance, Deposed: entry.Deposed, Provider: entry.Provider,
		Actions: body.Actions, Reason: entry.Reason, Importing: body.Importing != nil,
	}
	if entry.PreviousAddress != entry.Address {
		change.PreviousAddress = entry.PreviousAddress
	}
	change.Before, change.After = body.sides()
	if err := r.checkBody(body); err != nil {
		return nil, err
	}
	// Neighbours mostly change alike, and then share what says how.
	if slices.Equal(body.Actions, r.last.Actions) {
		change.Actions = r.last.Actions
	}
	if change.ReplacePaths = r.last.ReplacePaths; !bytes.Equal(body.ReplacePaths, r.lastPaths) {
		change.ReplacePaths = readPaths(body.ReplacePaths)
	}
	r.last, r.lastPaths = change, body.ReplacePaths
	return change, nil
}

// readPaths takes valid JSON.
func readPaths(data raw) (paths []value.Path) {
	all, _ := value.FromJSON(data)
	for _, steps := range all.Items() {
		if path := readPath(steps); len(path) > 0 {
			paths = append(paths, slices.Clip(path))
		}
	}
	return slices.Clip(paths)
}

func (b *changeBody) sides() (before, after value.Lazy) {
	return value.Lazy{JSON: b.Before, SensitiveMask: b.BeforeSensitive},
		value.Lazy{JSON: b.After, UnknownMask: b.AfterUnknown, SensitiveMask: b.AfterSensitive}
}

func (r *reader) checkBody(b *changeBody) error {
	if b.Actions.NoOp() && b.Importing == nil {
		return r.weighIdle(b.Before, b.After, b.AfterUnknown, b.BeforeSensitive, b.AfterSensitive, b.ReplacePaths)
	}
	return r.weigh(b.Before, b.After, b.AfterUnknown, b.BeforeSensitive, b.AfterSensitive, b.ReplacePaths)
}

// readPath stops at a step that is itself a collection: that is the key of a
// set element, which no path can follow without a schema.
func readPath(steps value.Value) value.Path {
	if steps.Kind == value.String {
		return address.Steps(steps.Text)
	}
	var path value.Path
	for _, step := range steps.Items() {
		index, err := strconv.Atoi(step.Text)
		switch {
		case step.Kind == value.String:
			path = append(path, value.Name(step.Text))
		case step.Kind == value.Number && err == nil:
			path = append(path, value.Index(index))
		default:
			return path
		}
	}
	return path
}

func (r *reader) deferredChanges() error {
	return r.elements(func() error {
		var deferred struct {
			Change changeEntry `json:"resource_change"`
		}
		if err := r.decode(&deferred); err != nil {
			return err
		}
		change, err := r.change(&deferred.Change)
		if err != nil {
			return err
		}
		change.Deferred, r.plan.Targeted = true, true
		r.plan.Changes = append(r.plan.Changes, change)
		return nil
	})
}

func (r *reader) output(name string) error {
	var body changeBody
	if err := r.decode(&body); err != nil {
		return err
	}
	output := &plan.Output{Name: address.Name(name), Actions: body.Actions}
	output.Before, output.After = body.sides()
	r.plan.Outputs = append(r.plan.Outputs, output)
	return r.checkBody(&body)
}

func (r *reader) variables() error {
	r.plan.Variables = map[string]value.Value{}
	return r.members(func(name string) error {
		variable, err := r.tree()
		r.plan.Variables[name] = variable.Get("value")
		return err
	})
}

func (r *reader) relevantAttributes() error {
	return r.elements(func() error {
		entry, err := r.tree()
		r.plan.Relevant = append(r.plan.Relevant, plan.Attribute{
			Address: address.Name(entry.Get("resource").Text), Path: readPath(entry.Get("attribute")),
		})
		return err
	})
}

// invocations are only counted, so that a plan that runs actions and changes
// nothing does not read as doing nothing.
func (r *reader) invocations() error {
	return r.elements(func() error {
		r.plan.Invocations++
		return r.tokens.SkipValue()
	})
}
