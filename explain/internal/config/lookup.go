package config

import (
	"strconv"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/address"
)

// Module returns the module of a module instance, or nil.
func (r *Revision) Module(instance string) *Module {
	if r == nil {
		return nil
	}
	module := r.Root
	for _, step := range address.Calls(instance) {
		if module == nil || module.Calls[step.Name] == nil {
			return nil
		}
		module = module.Calls[step.Name].Module
	}
	return module
}

// Call returns the block behind a step of a module address, or nil.
func (r *Revision) Call(step address.Call) *Call {
	if parent := r.Module(step.Parent); parent != nil {
		return parent.Calls[step.Name]
	}
	return nil
}

// Resource returns the block of a resource instance, or nil.
func (r *Revision) Resource(instance address.Instance) *Resource {
	if module := r.Module(instance.Module); module != nil {
		return module.Resources[instance.Block]
	}
	return nil
}

// IsLocalSource reports whether a module's source is a directory beside its caller.
func IsLocalSource(source string) bool {
	source = strings.ReplaceAll(source, `\`, "/")
	return source == "." || source == ".." || strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../")
}

// String gives file:line, or "" for nowhere.
func (p Place) String() string {
	if p.File == nil {
		return ""
	}
	return p.File.Name + ":" + strconv.Itoa(p.Range.Start.Line)
}
