package diff_test

import (
	"strings"
	"testing"

	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// parse reads JSON, in which "?" is unknown and "#x" is a withheld x.
func parse(t testing.TB, text string) value.Value {
	t.Helper()
	v, err := value.FromJSON([]byte(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return withStandIns(v)
}

func withStandIns(v value.Value) value.Value {
	switch {
	case v.Text == "?":
		return value.Value{Kind: value.Unknown}
	case strings.HasPrefix(v.Text, "#") && len(v.Text) == 2:
		return value.Value{Kind: value.Withheld, Text: v.Text}
	}
	for i := range v.Items() {
		v.Items()[i] = withStandIns(v.Items()[i])
	}
	for i := range v.Fields() {
		v.Fields()[i].Value = withStandIns(v.Fields()[i].Value)
	}
	return v
}

// marked puts «» around each marked run.
func marked(text report.Text) string {
	var b strings.Builder
	for _, span := range text {
		if span.Mark {
			span.Text = "«" + span.Text + "»"
		}
		b.WriteString(span.Text)
	}
	return strings.ReplaceAll(b.String(), "»«", "")
}

func render(lines []report.Line) string {
	signs := map[report.Op]string{report.OpKeep: "=", report.OpAdd: "+", report.OpRemove: "-", report.OpChange: "~"}
	var b strings.Builder
	for _, line := range lines {
		words := []string{strings.Repeat("  ", line.Depth) + signs[line.Op]}
		add := func(when bool, word string) {
			if when {
				words = append(words, word)
			}
		}
		add(line.Name != "", line.Name)
		add(line.Opens != "", "<"+string(line.Opens)+">")
		add(line.Before != nil, marked(line.Before))
		add(line.Before != nil && line.After != nil, "->")
		add(line.After != nil, marked(line.After))
		add(line.Note != "", "("+line.Note+")")
		add(line.Forces != "", "FORCES "+line.Forces)
		add(line.Effect, "EFFECT")
		b.WriteString(strings.Join(words, " ") + "\n")
	}
	return b.String()
}

func redacted(before, after value.Value) (redact.Value, redact.Value) {
	return redact.Collect(nil, redact.Sift()).Part(nil, value.Pair{Before: before, After: after})
}

func linesOf(before, after value.Value, options diff.Options) []report.Line {
	was, is := redacted(before, after)
	return diff.Lines(was, is, options)
}

func outputOf(name string, before, after value.Value) []report.Line {
	was, is := redacted(before, after)
	return diff.Output(name, was, is)
}

func shortOf(before, after value.Value) (report.Text, report.Text) {
	return diff.Short(redacted(before, after))
}
