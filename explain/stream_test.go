package explain_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain"
	"github.com/whyplan/whyplan/explain/internal/plantest"
	"github.com/whyplan/whyplan/explain/report"
)

func streamed(t *testing.T, inputs []explain.Input, options explain.Options) []byte {
	t.Helper()
	stream, err := explain.NewStream(t.Context(), inputs, options)
	check(t, err)
	var out bytes.Buffer
	check(t, stream.WriteJSON(t.Context(), &out))
	return out.Bytes()
}

// holdStream leaves the two encoders their own escapes, and nothing else.
func holdStream(t *testing.T, name string, got []byte, whole *report.Report) {
	t.Helper()
	want, err := json.Marshal(whole, jsontext.AllowInvalidUTF8(true))
	check(t, err)
	if bytes.IndexByte(got, '\n') != len(got)-1 {
		t.Errorf("%s: the stream is not one line", name)
	}
	respelled := jsontext.Value(bytes.Clone(got))
	check(t, respelled.Format())
	if !bytes.Equal(respelled, want) {
		t.Errorf("%s (-whole +stream):\n%s", name, cmp.Diff(string(want), string(respelled)))
	}
}

func TestAStreamIsTheWholeReport(t *testing.T) {
	eachCase(t, func(t *testing.T, c *labelledCase) {
		reports, err := c.reports()
		check(t, err)
		check(t, c.eachCall(func(input string, given []explain.Input, options explain.Options) error {
			holdStream(t, input, streamed(t, given, options), reports[input])
			return nil
		}))
	})
}

// manyChanges has several runs of each list in each plan. Now and then a map has a
// secret for a key, which only the diff shows, and which gets its number there.
func manyChanges() (inputs []explain.Input) {
	for p := range 3 {
		var resources []plantest.Resource
		for i := range 700 {
			before := plantest.Values{"ami": fmt.Sprint("old-", i), "note": "a\u2028<b>"}
			changes := plantest.Values{"ami": fmt.Sprint("new-", i)}
			if i%50 == 0 {
				before["tags"], changes["tags"] = plantest.Values{}, plantest.Values{fmt.Sprintf("ghp_%sx%dx%03d", strings.Repeat("aB3", 10), p, i): "v"}
			}
			resource := plantest.Replace(fmt.Sprint("aws_instance.w", i), before, changes)
			if i%3 == 0 {
				resource.Actions = []string{"update"}
			}
			resources = append(resources, resource)
		}
		inputs = append(inputs, explain.Input{Name: fmt.Sprint("plan", p), Data: plantest.JSON(resources...)})
	}
	return inputs
}

func TestALargeReportIsTheSameOnAnyNumberOfProcessors(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	inputs := manyChanges()
	for _, hide := range []bool{false, true} {
		whole, err := explain.Plans(t.Context(), inputs, explain.Options{HideValues: hide, Sequential: true})
		check(t, err)
		check(t, whole.Validate())
		got := streamed(t, inputs, explain.Options{HideValues: hide})
		holdStream(t, fmt.Sprint("hide ", hide), got, whole)
		for text, want := range map[string]bool{"ghp_": false, "(sensitive 42)": true, "(sensitive 43)": false, "old-": !hide, `"fingerprint"`: !hide} {
			if bytes.Contains(got, []byte(text)) != want {
				t.Errorf("hide %v: holds %s: %v", hide, text, !want)
			}
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAStreamStopsAtAnErrorAndIsWrittenOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for want, fail := range map[error]func() error{
		io.ErrClosedPipe: func() error { return io.ErrClosedPipe },
		context.Canceled: func() error { cancel(); return nil },
	} {
		stream, err := explain.NewStream(t.Context(), manyChanges()[:1], explain.Options{})
		check(t, err)
		var out bytes.Buffer
		during := map[error]context.Context{io.ErrClosedPipe: t.Context(), context.Canceled: ctx}[want]
		err = stream.WriteJSON(during, writerFunc(func(p []byte) (int, error) {
			if out.Write(p); out.Len() > 10_000 {
				return len(p), fail()
			}
			return len(p), nil
		}))
		if !errors.Is(err, want) || jsontext.Value(out.Bytes()).IsValid() {
			t.Errorf("got %v and %d bytes, want %v and no whole document", err, out.Len(), want)
		}
		if stream.WriteJSON(t.Context(), io.Discard) == nil {
			t.Error("it was written twice")
		}
	}
}

// oneAtATime stands for a caller's files and history, which are closed after NewStream.
type oneAtATime struct {
	t     *testing.T
	files fs.FS
	busy  *atomic.Bool
}

func (o oneAtATime) call() {
	if o.busy.Swap(true) {
		o.t.Error("a call came during another, or too late")
	}
	for range 100 {
		runtime.Gosched()
	}
	o.busy.Store(false)
}

func (o oneAtATime) Open(name string) (fs.File, error) {
	o.call()
	return o.files.Open(name)
}

func (o oneAtATime) Commit(source, _ explain.Line) (*explain.Commit, error) {
	o.call()
	return &explain.Commit{ID: "abc1234", Subject: "Edit " + source.File}, nil
}

func TestStacksTakeTurnsAtTheCallersFilesAndHistory(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	const stacks = 24
	files := map[string]string{}
	var inputs []explain.Input
	for i := range stacks {
		stack := fmt.Sprint("s", i)
		files[stack+"/main.tf"] = strings.Replace(oneResource, "var.value", `var.value == "" ? "" : file("value.txt")`, 1)
		files[stack+"/value.txt"] = stack + "-«old|new»"
		inputs = append(inputs, explain.Input{Stack: stack, Name: stack, Data: planOfValue(`"`+stack+`-old"`, `"`+stack+`-new"`)})
	}
	base, source := revisions(files)
	busy := new(atomic.Bool)
	now, was := oneAtATime{t, source, busy}, oneAtATime{t, base, busy}
	stream, err := explain.NewStream(t.Context(), inputs, explain.Options{Repository: &explain.Repository{Source: now, Base: was}, History: now})
	check(t, err)
	busy.Store(true)
	var out bytes.Buffer
	check(t, stream.WriteJSON(t.Context(), &out))
	if got := bytes.Count(out.Bytes(), []byte("abc1234")); got != stacks {
		t.Errorf("%d causes have their commit, want %d", got, stacks)
	}
}

// To tell the blocks apart takes evaluation, for which a root that is worded apart has little budget.
func TestAFixIsTheSameHoweverLargeTheBlocks(t *testing.T) {
	fixes := func(entries int) []report.Fix {
		rules := func(ports, other, zone string) string {
			ports = fmt.Sprintf(ports, "["+strings.Repeat("80,", entries)+"443]")
			return fmt.Sprintf(`{"rule":[{"ports":%s,"zone":%s},{"ports":%[1]s,"zone":%[3]s}]}`, ports, other, zone)
		}
		applied, drifted := rules("%s", `"other"`, `"applied"`), rules("%s", `"other"`, `"drifted"`)
		data := fmt.Appendf(nil, `{"format_version":"1.2","variables":{"zone":{"value":"applied"}},
			"resource_drift":[{"address":"a_b.c","change":{"actions":["update"],"before":%s,"after":%s}}],
			"resource_changes":[{"address":"a_b.c","change":{"actions":["delete","create"],"before":%[2]s,"after":%[1]s,"replace_paths":[["rule",1,"zone"]]}}],
			"configuration":{"root_module":{"variables":{"zone":{}},"resources":[{"address":"a_b.c","expressions":%[3]s}]}}}`,
			applied, drifted, rules(`{"constant_value":%s}`, `{"references":["var.zone"]}`, `{"constant_value":"other"}`))
		r, err := explain.Plans(t.Context(), []explain.Input{{Data: data}}, explain.Options{})
		check(t, err)
		return r.Roots[0].Advice.Fixes
	}
	if diff := cmp.Diff(fixes(1), fixes(5000)); diff != "" {
		t.Error(diff)
	}
}
