package trace

import (
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/whyplan/whyplan/explain/internal/eval"
	"github.com/whyplan/whyplan/explain/internal/intake"
	"github.com/whyplan/whyplan/explain/internal/moves"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/explain/testdata"
)

func indexes(t *testing.T, data []byte) (all []*plan.Index) {
	t.Helper()
	read, _ := intake.Read(t.Context(), "", data, intake.NewBudget(plan.Limits{Bytes: 1 << 26, Depth: 200}))
	for _, p := range read.Plans {
		all = append(all, plan.NewIndex(p))
	}
	return all
}

// ties has groups of five replacements. The second could come from either of two variables,
// of which the first has blamed one. The third follows the fourth, and the last stands by itself.
func ties(groups int) []byte {
	var variables, changes, blocks []string
	for i := range groups {
		variables = append(variables, fmt.Sprintf(`"x%d":{"value":"new"},"y%[1]d":{"value":"new"}`, i))
		for j, expression := range []string{`"references":["var.y#"]`, `"references":["var.x#","var.y#"]`, `"references":["a_b.r#_3.zone"]`, `"constant_value":"new"`, `"constant_value":"new"`} {
			name := fmt.Sprintf("a_b.r%d_%d", i, j)
			changes = append(changes, `{"address":"`+name+`","change":{"actions":["delete","create"],"before":{"zone":"old"},"after":{"zone":"new"},"replace_paths":[["zone"]]}}`)
			blocks = append(blocks, `{"address":"`+name+`","expressions":{"zone":{`+strings.ReplaceAll(expression, "#", fmt.Sprint(i))+`}}}`)
		}
	}
	return fmt.Appendf(nil, `{"format_version":"1.2","variables":{%s},"resource_changes":[%s],"configuration":{"root_module":{"resources":[%s]}}}`,
		strings.Join(variables, ","), strings.Join(changes, ","), strings.Join(blocks, ","))
}

// adopted offers each change its trace alone, holds the result to that in turn, and lists those that it took.
func adopted(t *testing.T, name string, index *plan.Index) (taken []string) {
	t.Helper()
	moved := moves.Find(t.Context(), index)
	inTurn, helped := newTracer(t.Context(), index, eval.New(t.Context(), index), moved), newTracer(t.Context(), index, eval.New(t.Context(), index), moved)
	for _, change := range slices.Concat(inTurn.changesBy(report.ActionReplace), inTurn.changesBy(report.ActionUpdate)) {
		r := index.Of(change)
		done := helped.helper().traceAlone(r)
		got := helped.adoptOrTrace(r, done)
		if !reflect.DeepEqual(got, inTurn.change(r)) || !reflect.DeepEqual(helped.past.blamed, inTurn.past.blamed) {
			t.Errorf("%s: %s has another trace than in its turn", name, r.Address)
		}
		if done != nil && done.visit == helped.visits[r] {
			taken = append(taken, string(r.Address))
		}
	}
	return taken
}

func TestATraceAloneCountsOnlyWhereItsTurnGivesTheSame(t *testing.T) {
	if taken := adopted(t, "ties", indexes(t, ties(1))[0]); !slices.Equal(taken, []string{"a_b.r0_4"}) {
		t.Errorf("took %v, want only the last", taken)
	}
	count := 0
	for _, file := range slices.Concat(testdata.Glob("plan.json"), testdata.Glob("plan.txt")) {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, index := range indexes(t, data) {
			count += len(adopted(t, file, index))
		}
	}
	if count < 100 {
		t.Errorf("took only %d traces", count)
	}
}

func TestHelpersChangeNoTrace(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	index := indexes(t, ties(1000))[0]
	traced := func(helpers int) *Result {
		return Plan(t.Context(), index, eval.New(t.Context(), index), moves.Find(t.Context(), index), helpers)
	}
	if got, want := traced(7), traced(0); len(want.Changes) != 5000 || !reflect.DeepEqual(got.Changes, want.Changes) {
		t.Errorf("the %d traces differ with helpers", len(want.Changes))
	}
}
