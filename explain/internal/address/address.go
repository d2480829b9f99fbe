// Package address takes Terraform's addresses and references apart. An address
// is kept as the string that Terraform prints, which is also its identity.
package address

import (
	"strconv"
	"strings"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// Instance is the address of a resource instance, in parts.
type Instance struct {
	// Module is the module instance, with keys; empty for the root module.
	Module string
	// Data is set for a data source.
	Data bool
	Type string
	// Block is the address within the module, without a key: data.TYPE.NAME or
	// TYPE.NAME.
	Block string
	// Key is the instance key with its brackets, or empty.
	Key string
}

// Parse splits the address of a resource instance. It reports false for text
// that is not one, and still gives its best reading.
func Parse(address string) (Instance, bool) {
	var instance Instance
	rest := address
	for strings.HasPrefix(rest, "module.") {
		end := len("module.") + segmentEnd(rest[len("module."):])
		if end == len(rest) {
			return Instance{Block: address}, false
		}
		rest = rest[end+1:]
		instance.Module = address[:len(address)-len(rest)-1]
	}
	instance.Block, instance.Key = cutKey(rest)
	name, isData := strings.CutPrefix(instance.Block, "data.")
	if !isData && strings.Count(name, ".") == 2 {
		name = strings.TrimPrefix(name, "ephemeral.")
	}
	instance.Data = isData
	instance.Type, name, _ = strings.Cut(name, ".")
	return instance, value.IsIdentifier(instance.Type) && value.IsIdentifier(name) && segmentEnd(instance.Key) == len(instance.Key)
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

func cutKey(s string) (name, key string) {
	if at := strings.IndexByte(s, '['); at >= 0 {
		return s[:at], s[at:]
	}
	return s, ""
}

// Join puts an address inside a module instance.
func Join(module, relative string) string {
	if module == "" {
		return relative
	}
	return module + "." + relative
}

// Call is one step of a module instance's address.
type Call struct {
	// Parent is the module instance that makes the call.
	Parent string
	Name   string
	// Key is the instance key with its brackets, or empty.
	Key string
}

// Calls splits the address of a module instance, outermost call first.
func Calls(module string) []Call {
	var calls []Call
	for rest := module; strings.HasPrefix(rest, "module."); {
		parent := strings.TrimSuffix(module[:len(module)-len(rest)], ".")
		rest = rest[len("module."):]
		end := segmentEnd(rest)
		name, key := cutKey(rest[:end])
		calls = append(calls, Call{parent, name, key})
		rest = rest[min(end+1, len(rest)):]
	}
	return calls
}

// Last returns the call that makes a module instance; false for the root.
func Last(module string) (Call, bool) {
	calls := Calls(module)
	if len(calls) == 0 {
		return Call{}, false
	}
	return calls[len(calls)-1], true
}

// WithoutKeys removes every instance key from an address.
func WithoutKeys(address string) string {
	if !strings.Contains(address, "[") {
		return address
	}
	var b strings.Builder
	for address != "" {
		end := segmentEnd(address)
		name, _ := cutKey(address[:end])
		if b.Len() > 0 {
			b.WriteByte('.')
		}
		b.WriteString(name)
		address = address[min(end+1, len(address)):]
	}
	return b.String()
}

// Within reports whether an address lies in a module or in one below it. A
// module address without a key covers all its instances.
func Within(address, module string) bool {
	rest, found := strings.CutPrefix(address, module)
	return module == "" || found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// KeyStep reads an instance key with its brackets.
func KeyStep(key string) (value.Step, bool) {
	if steps := Steps(key); len(steps) == 1 {
		return steps[0], true
	}
	return value.Step{}, false
}

// Steps splits a reference such as a.b["c"][0] into its steps. It stops at the
// first thing that is not a fixed step.
func Steps(reference string) value.Path {
	var steps value.Path
	for rest := reference; rest != ""; {
		if rest[0] != '[' {
			rest = strings.TrimPrefix(rest, ".")
			end := strings.IndexAny(rest, ".[")
			if end < 0 {
				end = len(rest)
			}
			if end == 0 {
				break
			}
			steps, rest = append(steps, nameOrIndex(rest[:end])), rest[end:]
			continue
		}
		step, length := bracketed(rest)
		if length == 0 {
			break
		}
		steps, rest = append(steps, step), rest[length:]
	}
	return steps
}

func nameOrIndex(word string) value.Step {
	if word[0] >= '0' && word[0] <= '9' {
		if i, err := strconv.Atoi(word); err == nil {
			return value.Index(i)
		}
	}
	return value.Name(word)
}

func bracketed(s string) (step value.Step, length int) {
	if quoted, err := strconv.QuotedPrefix(s[1:]); err == nil && strings.HasPrefix(s[1+len(quoted):], "]") {
		name, _ := strconv.Unquote(quoted)
		if strings.Contains(name, "{") {
			name = strings.ReplaceAll(strings.ReplaceAll(name, "$${", "${"), "%%{", "%{")
		}
		return value.Name(name), len(quoted) + 2
	}
	digits, _, closed := strings.Cut(s[1:], "]")
	if i, err := strconv.Atoi(digits); closed && err == nil {
		return value.Index(i), len(digits) + 2
	}
	return value.Step{}, 0
}
