package diff_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/whyplan/whyplan/explain/internal/diff"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

var (
	awkwardNames = []string{"a", "b", "name", "for", "null", "true", "a b", "", "${x}", "größe", "1", "password", "x\n"}
	awkwardTexts = []string{"", "a", "A", "a ", "a\nb\n", "a\r\nc", `"\`, "${x}", "$${x}", "%{if}", "$", `{"a":[1,2]}`, `{"a": [2,1]}`, "[]", "\u202e日本", "\ufdd0", "token=abc1"}
)

func pick[T any](r *rand.Rand, options []T) T { return options[r.IntN(len(options))] }

// randomValue gives only what JSON can hold unless planned is set.
func randomValue(r *rand.Rand, depth int, planned bool) value.Value {
	switch kind := r.IntN(9); {
	case kind < 2 && depth > 0:
		items := make([]value.Value, r.IntN(4))
		for i := range items {
			items[i] = randomValue(r, depth-1, planned)
		}
		return value.OfList(items...)
	case kind < 4 && depth > 0:
		return randomObject(r, depth, planned)
	case kind == 4:
		return pick(r, []value.Value{{Kind: value.Null}, value.OfBool(true), value.OfNumber("-1.5"), value.OfNumber("9007199254740993")})
	case kind == 5 && planned:
		return pick(r, []value.Value{{Kind: value.Unknown}, {Kind: value.Withheld, Text: "1"}, {Kind: value.String, Text: "x", Sensitive: true}})
	default:
		return value.OfString(pick(r, awkwardTexts))
	}
}

func randomObject(r *rand.Rand, depth int, planned bool) value.Value {
	var fields []value.Field
	for _, i := range r.Perm(len(awkwardNames))[:r.IntN(5)] {
		fields = append(fields, value.Field{Name: awkwardNames[i], Value: randomValue(r, depth-1, planned)})
	}
	return value.OfObject(fields...)
}

func mutated(r *rand.Rand, v value.Value) value.Value {
	if r.IntN(5) == 0 {
		return randomValue(r, 2, true)
	}
	v = v.Copy()
	for i := range v.Items() {
		v.Items()[i] = mutated(r, v.Items()[i])
	}
	for i := range v.Fields() {
		v.Fields()[i].Value = mutated(r, v.Fields()[i].Value)
	}
	return v
}

func randomPaths(r *rand.Rand, values ...value.Value) []value.Path {
	var paths []value.Path
	for _, v := range values {
		v.Leaves(func(path value.Path, _ value.Value) {
			if path = path.With(pick(r, []value.Step{value.Name("a"), value.Index(0), value.Index(2)})); r.IntN(4) == 0 {
				paths = append(paths, path[:1+r.IntN(len(path))])
			}
		})
	}
	return paths
}

func TestRandomChangesKeepTheContract(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		before := randomObject(r, 4, true)
		after := mutated(r, before)
		checkContract(t, before, after, randomPaths(r, before, after))
	}
}

func FuzzLines(f *testing.F) {
	f.Add(`{"a":[{"b":"x\ny"}],"password":"1"}`, `{"a":[{"b":"x\nz"},1],"c":"{\"token\":\"abc\"}"}`, uint64(1))
	f.Add(`{"s":"url https://u:a@h x"}`, `{"s":"url https://u:b@h y"}`, uint64(2))
	f.Fuzz(func(t *testing.T, old, fresh string, seed uint64) {
		before, _ := value.FromJSON([]byte(old))
		after, _ := value.FromJSON([]byte(fresh))
		checkContract(t, before, after, randomPaths(rand.New(rand.NewPCG(seed, 0)), before, after))
		checkContract(t, holding("s", value.OfString(old)), holding("s", value.OfString(fresh)), nil)
	})
}

func checkContract(t *testing.T, rawBefore, rawAfter value.Value, forcing []value.Path) {
	t.Helper()
	before, after := redacted(rawBefore, rawAfter)
	options := diff.Options{Replace: true}
	for _, path := range forcing {
		options.Forcing = append(options.Forcing, redact.Path(path))
	}
	lines := diff.Lines(before, after, options)
	fail := func(problem string) {
		t.Helper()
		t.Fatalf("%s\n%s\n%s\n%v\n%s", problem, diff.Literal(before), diff.Literal(after), forcing, render(lines))
	}
	forces, deepest, changed := map[string]int{}, 0, false
	for _, line := range lines {
		forces[line.Forces]++
		if line.Depth < 0 || line.Depth > deepest || line.Effect && line.Forces != "" {
			fail("a line is out of place")
		}
		if deepest = line.Depth; line.Opens != "" {
			deepest++
		}
		changed = changed || line.Op != report.OpKeep
		if !isShowable(line.Name + line.Before.String() + line.After.String()) {
			fail("a line holds a placeholder or a control character")
		}
	}
	for _, path := range forcing {
		if forces[path.String()] != 1 {
			fail("not exactly one line forces " + path.String())
		}
	}
	if !changed && !value.Alike(rawBefore, rawAfter) && rawBefore.Kind == rawAfter.Kind {
		fail("a difference is not shown")
	}
	if old, fresh := diff.Short(before, after); !isShowable(old.String()+fresh.String()) || utf8.RuneCountInString(old.String()) > 600 {
		fail("Short gives " + old.String())
	}
}

func isShowable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsAny(text, "\ufdd0\ufdd1\n\r\x1b\u202e")
}

func TestLiteralsParseToTheSameValue(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		raw := randomValue(r, 3, false)
		_, shown := redacted(value.Value{}, raw)
		if shown.Hides() {
			continue
		}
		code := diff.Literal(shown).String()
		expression, problems := hclsyntax.ParseExpression([]byte(code), "", hcl.InitialPos)
		if problems.HasErrors() {
			t.Fatalf("%s: %v", code, problems)
		}
		parsed, _ := expression.Value(nil)
		data, _ := ctyjson.SimpleJSONValue{Value: parsed}.MarshalJSON()
		if got, _ := value.FromJSON(data); !value.Equal(got, raw) {
			t.Fatalf("%s reads back as %s", code, data)
		}
	}
}
