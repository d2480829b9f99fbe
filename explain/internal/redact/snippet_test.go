package redact_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"

	"github.com/whyplan/whyplan/explain/internal/config"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/report"
)

func placeOf(argument string) config.Place {
	const above = "locals {\n  "
	file := &config.File{Name: "main.tf", Bytes: []byte(above + argument + "\n}\n"), JSON: strings.HasPrefix(argument, `"`)}
	return config.Place{File: file, Range: hcl.Range{Start: hcl.Pos{Line: 2, Byte: len(above)}, End: hcl.Pos{Byte: len(above) + len(argument)}}}
}

func rangeOf(place config.Place, text string) hcl.Range {
	start := strings.Index(string(place.File.Bytes), text)
	return hcl.Range{Start: hcl.Pos{Byte: start}, End: hcl.Pos{Byte: start + len(text)}}
}

func code(snippet *report.Snippet) string {
	return strings.ReplaceAll(snippet.Code.String(), redact.Label, "█")
}

func TestSnippets(t *testing.T) {
	s := knowing(t, "kn0wn-s3cret", `q"uoted-s3cret`)
	for _, c := range [][2]string{
		{"tags = {\n    # was hunter2\n    a = \"x\" // note\n    b = /* old */ 1\n  }", "tags = {\n\n  a = \"x\"\n  b = 1\n}"},
		{`name = "a # b"`, `name = "a # b"`},
		{`password = "x"`, `password = "█"`},
		{`password = var.env == "prod" ? var.password : "abc"`, `password = var.env == "prod" ? var.password : "█"`},
		{`password = data.vault.db.data["password"]`, `password = data.vault.db.data["password"]`},
		{`password = "${var.prefix}abc"`, `password = "${var.prefix}█"`},
		{`password = lookup(var.logins, var.env, "fallback")`, `password = lookup(var.logins, var.env, "█")`},
		{`private_key = file("${path.module}/id.pem")`, `private_key = file("${path.module}/id.pem")`},
		{`input = "use kn0wn-s3cret now"`, `input = "use █ now"`},
		{`input = "q\u0022uoted-s3cret"`, `input = "█"`},
		{`input = sensitive("ab")`, `input = sensitive("█")`},
		{`url = "postgres://${var.user}:abc@${var.host}/app"`, `url = "postgres://${var.user}:█@${var.host}/app"`},
		{`url = "postgres://app:${var.password}@db/app"`, `url = "postgres://app:${var.password}@db/app"`},
		{`env = [{ value = "ab", name = "DB_PASSWORD" }, { name = "MODE", value = "fast" }]`, `env = [{ value = "█", name = "DB_PASSWORD" }, { name = "MODE", value = "fast" }]`},
		{`settings = jsonencode({ retries = 5, "client_secret" = "ab" })`, `settings = jsonencode({ retries = 5, "client_secret" = "█" })`},
		{`args = ["--token", "ab", "--port", "80"]`, `args = ["--token", "█", "--port", "80"]`},
		{"user_data = <<-EOT\n    # script\n    export API_TOKEN=ab\n    echo ${var.x}\n  EOT", "user_data = <<-EOT\n  # script\n  export API_TOKEN=█\n  echo ${var.x}\nEOT"},
		{"key = <<EOT\n-----BEGIN PRIVATE KEY-----\nMIIE\nvQIB\n-----END PRIVATE KEY-----\nEOT", "key = <<EOT\n-----BEGIN PRIVATE KEY-----\n█\n-----END PRIVATE KEY-----\nEOT"},
		{"body = <<EOT\n{\"value\": \"ab\",\n \"name\": \"DB_PASSWORD\", \"x\": \"${var.x}\"}\nEOT", "body = <<EOT\n{\"value\": \"█\",\n\"name\": \"DB_PASSWORD\", \"x\": \"${var.x}\"}\nEOT"},
		{`"password": "ab"`, `"password": "█"`},
		{`"tags": {"//": "was hunter2", "token": "a\/b", "n": "${var.n}"}`, `"tags": {"//": "", "token": "█", "n": "${var.n}"}`},
		{`resource "random_password" "db"`, `resource "random_password" "db"`},
		{`password = "cut`, `password = "█`},
	} {
		if got := code(s.Snippet(placeOf(c[0]), hcl.Range{}, false)); got != c[1] {
			t.Errorf("\n got %q\nwant %q", got, c[1])
		}
	}
}

func TestSnippetSpans(t *testing.T) {
	place := placeOf(`name = "web-${var.env}"`)
	want := &report.Snippet{File: "main.tf", Line: 2, Code: report.Text{
		{Text: `name = "`, Kind: report.SpanCode}, {Text: "web-", Kind: report.SpanValue}, {Text: "${", Kind: report.SpanCode},
		{Text: "var.env", Kind: report.SpanCode, Mark: true}, {Text: `}"`, Kind: report.SpanCode},
	}}
	if d := cmp.Diff(want, knowing(t).Snippet(place, rangeOf(place, "var.env"), false)); d != "" {
		t.Error(d)
	}
	if got := code(knowing(t).Snippet(placeOf(`a = [1, true, "x${var.y}"]`), hcl.Range{}, true)); got != `a = [█, █, "█${var.y}"]` {
		t.Errorf("with literals hidden: %s", got)
	}
}

func TestLongSnippetsAreCutAroundTheMark(t *testing.T) {
	var b strings.Builder
	for i := range 100 {
		fmt.Fprintf(&b, "    concat(%s var.v%d, %[1]s),\n", strings.Repeat("local.x, ", 100), i)
	}
	place := placeOf("a = [\n" + b.String() + "  ]")
	snippet := knowing(t).Snippet(place, rangeOf(place, "var.v50"), false)
	lines := strings.Split(code(snippet), "\n")
	if at := 53 - snippet.Line; len(lines) > 13 || at < 0 || !strings.Contains(lines[at], "var.v50") || len(lines[at]) > 200 {
		t.Errorf("from line %d:\n%s", snippet.Line, code(snippet))
	}
}

func FuzzSnippet(f *testing.F) {
	f.Add("a = <<-EOT\n  x ${b} # c\n  EOT", 3, 9)
	f.Add(`"a": {"password": "x", "b": [1]}`, 0, 0)
	f.Add(`a = { for k, v in f("x") : k => "%{if v}y%{endif}" /* z */ }`, -1, 900)
	s := knowing(f, "kn0wn-s3cret")
	f.Fuzz(func(t *testing.T, argument string, start, end int) {
		snippet := s.Snippet(placeOf(argument+" kn0wn-s3cret"), hcl.Range{Start: hcl.Pos{Byte: start}, End: hcl.Pos{Byte: end}}, false)
		if got := code(snippet); !utf8.ValidString(got) || strings.Contains(got, "kn0wn-s3cret") {
			t.Errorf("got %q", got)
		}
	})
}
