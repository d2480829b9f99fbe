// Package address types Terraform's addresses and references. An address is
// kept as the text that Terraform prints, which is also its identity.
package address

import (
	"strings"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// Name is raw text that names something: an address, an attribute of one, or a
// place in a file. A key in it may be a secret, so it is not a string: package
// redact makes the string that a report may hold.
type Name string

// At names a part of the thing.
func (n Name) At(path value.Path) Name { return n + Name(path.Suffix()) }

// Keyless removes every instance key.
func (n Name) Keyless() Name {
	rest := string(n)
	if !strings.Contains(rest, "[") {
		return n
	}
	var b strings.Builder
	b.Grow(len(rest))
	for rest != "" {
		end := segmentEnd(rest)
		name, _ := cutKey(rest[:end])
		if b.Len() > 0 {
			b.WriteByte('.')
		}
		b.WriteString(name)
		rest = rest[min(end+1, len(rest)):]
	}
	return Name(b.String())
}

// Key is an instance key with its brackets, or empty.
type Key string

// KeyOf writes a step as an instance key.
func KeyOf(step value.Step) Key { return Key(step.Key()) }

// Step reads the key. It reports false when there is none.
func (k Key) Step() (value.Step, bool) {
	if steps := Steps(string(k)); len(steps) == 1 {
		return steps[0], true
	}
	return value.Step{}, false
}

// Instance is the address of a resource instance, in parts.
type Instance struct {
	Module Module
	// Data is set for a data source.
	Data bool
	Type string
	// Block is the address within the module, without a key: data.TYPE.NAME or
	// TYPE.NAME.
	Block string
	Key   Key
	// Keyless is the address of the block in the configuration, which all its
	// instances in all instances of its module share.
	Keyless Name
}

// Parse splits the address of a resource instance. It reports false for text
// that is not one, and still gives its best reading.
func Parse[S ~string](text S) (Instance, bool) {
	var instance Instance
	whole, rest := string(text), string(text)
	for strings.HasPrefix(rest, "module.") {
		end := len("module.") + segmentEnd(rest[len("module."):])
		if end == len(rest) {
			return Instance{Block: whole, Keyless: Name(whole).Keyless()}, false
		}
		rest = rest[end+1:]
		instance.Module = Module(whole[:len(whole)-len(rest)-1])
	}
	instance.Block, instance.Key = cutKey(rest)
	instance.Keyless = Name(whole[:len(whole)-len(instance.Key)]).Keyless()
	name, isData := strings.CutPrefix(instance.Block, "data.")
	if !isData && strings.Count(name, ".") == 2 {
		name = strings.TrimPrefix(name, "ephemeral.")
	}
	instance.Data = isData
	instance.Type, name, _ = strings.Cut(name, ".")
	return instance, value.IsIdentifier(instance.Type) && value.IsIdentifier(name) && segmentEnd(string(instance.Key)) == len(instance.Key)
}

// segmentEnd finds the first dot outside a quoted key.
func segmentEnd(s string) int {
	quoted := false
	for i := 0; i < len(s); i++ {
		switch {
		case quoted && s[i] == '\\':
			i++
		case s[i] == '"':
			quoted = !quoted
		case s[i] == '.' && !quoted:
			return i
		}
	}
	return len(s)
}

func cutKey(s string) (string, Key) {
	if at := strings.IndexByte(s, '['); at >= 0 {
		return s[:at], Key(s[at:])
	}
	return s, ""
}

// Level is one block on the way to a resource instance: a module call, or the
// resource's own.
type Level struct {
	Module Module
	// Block is module.NAME, or the block of the resource.
	Block string
	Key   Key
}

// Address names the block in its module instance, without its key.
func (l Level) Address() Name { return l.Module.Join(l.Block) }

// Levels lists the blocks on the way to the instance, outermost first.
func (i Instance) Levels() (levels []Level) {
	for _, call := range i.Module.Calls() {
		levels = append(levels, Level{call.Parent, call.Block(), call.Key})
	}
	return append(levels, Level{i.Module, i.Block, i.Key})
}

const outputPrefix = "output."

// OfOutput lets an output of the root module stand where a resource instance does.
func OfOutput(name Name) Instance {
	return Instance{Block: outputPrefix + string(name), Keyless: outputPrefix + name}
}

// Output gives the name of the output that the instance stands for, if it does.
func (i Instance) Output() (string, bool) {
	name, found := strings.CutPrefix(i.Block, outputPrefix)
	return name, found && i.Type == ""
}
