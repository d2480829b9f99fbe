//go:build linux

package main

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
)

// shape is a kind of large input. Those without write come from big-plan.
type shape struct {
	name  string
	write func(w io.Writer, size int) error
}

var shapes = []shape{
	{name: "estate"}, {name: "chain"}, {name: "lattice"},
	{"text", planText}, {"saved-plan", savedPlan}, {"set", largeSet}, {"string", largeString}, {"secrets", manySecrets},
}

// repeat writes head, then an item for each index with commas or nothing between, then tail.
func repeat(w io.Writer, head, between, tail string, count int, item func(i int) string) error {
	_, err := io.WriteString(w, head)
	for i := 0; i < count && err == nil; i++ {
		if _, err = io.WriteString(w, item(i)); err == nil && i < count-1 {
			_, err = io.WriteString(w, between)
		}
	}
	if err == nil {
		_, err = io.WriteString(w, tail)
	}
	return err
}

// The text and the saved plan are chains of this length, each with an edit at its head.
const chainLength = 10

func planText(w io.Writer, size int) error {
	totals := fmt.Sprintf("\nPlan: %d to add, 0 to change, %[1]d to destroy.\n", size)
	return repeat(w, "Terraform will perform the following actions:\n\n", "\n", totals, size, func(i int) string {
		name := fmt.Sprintf(`"id-%06d" -> (known after apply)`, i-1)
		if i%chainLength == 0 {
			name = `"old" -> "new"`
		}
		return fmt.Sprintf("  # demo_thing.r%d must be replaced\n-/+ resource \"demo_thing\" \"r%[1]d\" {\n"+
			"      ~ id   = \"id-%06[1]d\" -> (known after apply)\n      ~ name = %s # forces replacement\n    }\n", i, name)
	})
}

func oldName(i int) string {
	if i%chainLength == 0 {
		return "old"
	}
	return fmt.Sprintf("id-%06d", i-1)
}

func savedPlan(w io.Writer, size int) error {
	state := func(w io.Writer) error {
		return repeat(w, `{"version":4,"resources":[`, ",", "]}", size, func(i int) string {
			return fmt.Sprintf(`{"mode":"managed","type":"demo_thing","name":"r%d","instances":[{"attributes":{"id":"id-%06[1]d","name":%q}}]}`, i, oldName(i))
		})
	}
	source := func(w io.Writer) error {
		return repeat(w, "", "\n", "\n", size, func(i int) string {
			name := fmt.Sprintf("lower(demo_thing.r%d.id)", i-1)
			if i%chainLength == 0 {
				name = `"new"`
			}
			return fmt.Sprintf("resource \"demo_thing\" \"r%d\" {\n  name = %s\n}", i, name)
		})
	}
	archive := zip.NewWriter(w)
	for name, write := range map[string]func(io.Writer) error{
		"tfplan":                func(w io.Writer) error { return repeat(w, number(1, 3)+field(14, "1.15.5"), "", "", size, savedChange) },
		"tfstate":               state,
		"tfstate-prev":          state,
		"tfconfig/m-/main.tf":   source,
		"tfconfig/modules.json": func(w io.Writer) error { return repeat(w, `[{"Key":"","Dir":"."}]`, "", "", 0, nil) },
	} {
		member, err := archive.Create(name)
		if err == nil {
			err = write(member)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func field(n protowire.Number, content string) string {
	return string(protowire.AppendString(protowire.AppendTag(nil, n, protowire.BytesType), content))
}

func number(n protowire.Number, v uint64) string {
	return string(protowire.AppendVarint(protowire.AppendTag(nil, n, protowire.VarintType), v))
}

// savedChange is one replacement, with its values in MessagePack.
func savedChange(i int) string {
	const unknown, deleteThenCreate, cannotUpdate = "\xd4\x00\x00", 6, 3
	text := func(s string) string { return "\xd9" + string(rune(len(s))) + s }
	object := func(id, name string) string { return field(2, field(1, "\x82"+text("id")+id+text("name")+name)) }
	name := unknown
	if i%chainLength == 0 {
		name = text("new")
	}
	change := number(1, deleteThenCreate) + object(text(fmt.Sprintf("id-%06d", i)), text(oldName(i))) + object(unknown, name)
	return field(3, field(13, fmt.Sprint("demo_thing.r", i))+field(9, change)+field(11, field(1, field(1, "name")))+number(12, cannotUpdate))
}

const (
	replacedHead = `{"format_version":"1.2","resource_changes":[{"address":"demo_thing.one","change":{"actions":["delete","create"],` +
		`"replace_paths":[["body"]],"before":{"body":`
	replacedMiddle = `},"after":{"body":`
	replacedTail   = `}}}]}`
)

// largeSet changes one field in a tenth of the elements, and reverses their order.
func largeSet(w io.Writer, size int) error {
	element := func(i, port int) string { return fmt.Sprintf(`{"name":"rule-%d","port":%d,"protocol":"tcp"}`, i, port) }
	if err := repeat(w, replacedHead+"[", ",", "]", size, func(i int) string { return element(i, 80) }); err != nil {
		return err
	}
	return repeat(w, replacedMiddle+"[", ",", "]"+replacedTail, size, func(i int) string { return element(size-1-i, 80+max(0, 1-i%10)) })
}

// largeString has 100 bytes for each unit of size, and changes every tenth line.
func largeString(w io.Writer, size int) error {
	line := func(i int, word string) string {
		return fmt.Sprintf("%06d %s%s", i, word, strings.Repeat(" and so on", 9))
	}
	if err := repeat(w, replacedHead+`"`, `\n`, `"`, size, func(i int) string { return line(i, "old") }); err != nil {
		return err
	}
	return repeat(w, replacedMiddle+`"`, `\n`, `"`+replacedTail, size, func(i int) string { return line(i, []string{"new", "old"}[min(1, i%10)]) })
}

// manySecrets marks a secret in each resource, and copies its neighbour's unmarked.
func manySecrets(w io.Writer, size int) error {
	secret := func(i int) string { return fmt.Sprintf("s%xq", (i+1)*2654435761) }
	return repeat(w, `{"format_version":"1.2","resource_changes":[`, ",", "]}", size, func(i int) string {
		return fmt.Sprintf(`{"address":"demo_thing.r%d","change":{"actions":["update"],"before":{"held":%q,"note":"none"},`+
			`"after":{"held":%[2]q,"note":"sees %s here"},"before_sensitive":{"held":true},"after_sensitive":{"held":true}}}`, i, secret(i), secret((i+1)%size))
	})
}
