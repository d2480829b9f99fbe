package stream_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/stream"
)

const log = `{"@level":"info","type":"version","tofu":"1.9.1"}
{"@level":"info","type":"resource_drift","change":{"resource":{"addr":"demo_db.a"},"action":"update"}}
{"type":"planned_change","change":{"resource":{"addr":"demo_db.a"},"action":"replace","reason":"tainted"},"@level":"info"}
{
  "@level": "info", "type": "planned_change",
  "change": {"resource": {"addr": "module.m.demo_db.b[0]"}, "action": "replace", "reason": "replace_triggered_by"}
}
{"@level":"warn","type":"diagnostic","diagnostic":{"severity":"warning","summary":"Resource targeting is in effect"}}
{"@level":"info","type":"change_summary","changes":{"add":2,"change":0,"remove":2}}
`

func summarise(t *testing.T, text string) []string {
	t.Helper()
	plans, err := stream.Read(t.Context(), []byte(text), plan.Limits{Bytes: 1 << 20, Depth: 200})
	if err != nil || len(plans) != 1 {
		t.Fatalf("got %d plans and error %v", len(plans), err)
	}
	p := plans[0]
	lines := []string{fmt.Sprint(p.Tool, " ", p.ToolVersion, " targeted=", p.Targeted, " incomplete=", p.Incomplete, " drift=", len(p.Drift))}
	for _, c := range p.Changes {
		lines = append(lines, fmt.Sprint(c.Address, " ", c.Action(), " ", c.Reason))
	}
	return lines
}

func TestRead(t *testing.T) {
	const first, second = "demo_db.a replace replace_because_tainted", "module.m.demo_db.b[0] replace replace_by_triggers"
	const whole, incomplete = "OpenTofu 1.9.1 targeted=true incomplete=false drift=1", "OpenTofu 1.9.1 targeted=true incomplete=true drift=1"
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"whole":             {log, []string{whole, first, second}},
		"a damaged message": {strings.Replace(log, `"tainted"`, `"tain`, 1), []string{incomplete, second}},
		"cut off":           {log[:len(log)-20], []string{incomplete, first, second}},
	} {
		if diff := cmp.Diff(test.want, summarise(t, test.text)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
