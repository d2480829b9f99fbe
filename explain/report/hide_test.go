package report_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain/report"
)

// fillTexts gives every slice one element, and every Text a value that names its field.
func fillTexts(v reflect.Value, path string) (texts int) {
	switch {
	case v.Type() == reflect.TypeFor[report.Text]():
		v.Set(reflect.ValueOf(report.Text{{Text: "LEAK" + path, Kind: report.SpanValue}, {Text: "LEAK" + path, Kind: report.SpanInvisible}}))
		return 1
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return fillTexts(v.Elem(), path)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		return fillTexts(v.Index(0), path)
	case v.Kind() == reflect.Map:
		element := reflect.New(v.Type().Elem()).Elem()
		texts = fillTexts(element, path)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.Zero(v.Type().Key()), element)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			texts += fillTexts(v.Field(i), path+"."+v.Type().Field(i).Name)
		}
	}
	return texts
}

func TestHideValuesReachesEveryText(t *testing.T) {
	var r report.Report
	texts := fillTexts(reflect.ValueOf(&r).Elem(), "")
	r.HideValues()
	data, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	if _, field, found := strings.Cut(string(data), "LEAK"); found {
		t.Errorf("HideValues misses Report%s", field[:strings.IndexByte(field, '"')])
	}
	if got := strings.Count(string(data), "(hidden)"); got != texts || !r.ValuesHidden {
		t.Errorf("%d of %d texts say that they are hidden; ValuesHidden is %v", got, texts, r.ValuesHidden)
	}
}

func TestHideValuesLeavesOnlyTheShapeOfADiff(t *testing.T) {
	shown := func(text string) report.Text {
		return report.Text{{Text: `"`, Kind: report.SpanValue}, {Text: text, Kind: report.SpanValue, Mark: true}, {Text: "(sensitive)", Kind: report.SpanHidden, Mark: true}}
	}
	hidden, unknown := report.Text{{Text: "(hidden)", Kind: report.SpanHidden}}, report.Text{{Text: "(known after apply)", Kind: report.SpanUnknown}}
	r := report.Report{Replacements: []report.Resource{{Diff: []report.Line{
		{Op: report.OpChange, Name: "policy", Opens: report.ContainerJSON, Forces: "policy", Note: "differs only in order"},
		{Depth: 1, Op: report.OpAdd, Name: "key in the value", After: shown("a")},
		{Op: report.OpAdd, Name: "tags", Opens: report.ContainerObject},
		{Depth: 1, Op: report.OpAdd, Name: "script", Opens: report.ContainerText},
		{Depth: 2, Op: report.OpAdd, After: shown("b")},
		{Depth: 2, Note: "3 more added lines cut for length"},
		{Op: report.OpChange, Name: "id", Before: shown("c"), After: unknown},
	}}}}
	want := []report.Line{
		{Op: report.OpChange, Name: "policy", Before: hidden, After: hidden, Forces: "policy"},
		{Op: report.OpAdd, Name: "tags", Opens: report.ContainerObject},
		{Depth: 1, Op: report.OpAdd, Name: "script", After: hidden},
		{Op: report.OpChange, Name: "id", Before: hidden, After: unknown},
	}
	for range 2 {
		r.HideValues()
		if d := cmp.Diff(want, r.Replacements[0].Diff); d != "" {
			t.Error(d)
		}
	}
}
