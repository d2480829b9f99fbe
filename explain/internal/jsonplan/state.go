package jsonplan

import (
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/value"
)

type stateModule struct {
	Address   address.Module   `json:"address"`
	Resources []*stateResource `json:"resources"`
	Children  []stateModule    `json:"child_modules"`
}

type stateResource struct {
	Address   string              `json:"address"`
	Mode      tfjson.ResourceMode `json:"mode"`
	Index     raw                 `json:"index"`
	Values    raw                 `json:"values"`
	Sensitive raw                 `json:"sensitive_values"`
	DependsOn []address.Name      `json:"depends_on"`
	Tainted   bool                `json:"tainted"`
	Deposed   address.Name        `json:"deposed_key"`
}

func (r *reader) state() error {
	var state struct {
		Values struct {
			Root stateModule `json:"root_module"`
		} `json:"values"`
	}
	if err := r.decode(&state); err != nil {
		return err
	}
	return r.stateModule(&state.Values.Root)
}

func (r *reader) stateModule(module *stateModule) error {
	for _, resource := range module.Resources {
		if resource == nil {
			return errShape
		}
		if err := r.weighIdle(resource.Values, resource.Sensitive, resource.Index); err != nil {
			return err
		}
		object := &plan.Object{
			Address: resource.fullAddress(module.Address), Deposed: resource.Deposed, Tainted: resource.Tainted,
			Values: value.Lazy{JSON: resource.Values, SensitiveMask: resource.Sensitive}, DependsOn: resource.DependsOn,
		}
		object.Instance, _ = address.Parse(object.Address)
		r.plan.State = append(r.plan.State, object)
	}
	for i := range module.Children {
		if err := r.stateModule(&module.Children[i]); err != nil {
			return err
		}
	}
	return r.ctx.Err()
}

// fullAddress mends the addresses of Terraform 0.12, which lack the module, the
// key, and in its first releases the "data." too.
func (s *stateResource) fullAddress(module address.Module) address.Name {
	full := s.Address
	if module == "" || !strings.HasPrefix(full, "module.") {
		if s.Mode == tfjson.DataResourceMode && !strings.HasPrefix(full, "data.") {
			full = "data." + full
		}
		full = string(module.Join(full))
	}
	if len(s.Index) > 0 && !strings.HasSuffix(full, "]") {
		key, _ := value.FromJSON(s.Index)
		for _, step := range readPath(value.OfList(key)) {
			full += step.Key()
		}
	}
	return address.Name(full)
}
