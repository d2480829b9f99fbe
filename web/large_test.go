package web_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/whyplan/whyplan/web"
)

type object = map[string]any

// estate makes a large plan from the VPC case: it becomes a counted module, of
// which every nth instance is replaced and the rest do not change.
func estate(tb testing.TB, instances, nth int) []byte {
	var plan object
	check(tb, json.Unmarshal(vpcPlan(tb), &plan))
	var changes []object
	for i := range instances {
		for _, change := range plan["resource_changes"].([]any) {
			changes = append(changes, inModule(change.(object), fmt.Sprintf("module.stack[%d]", i), i%nth == 0))
		}
	}
	call := object{
		"source": "./stack", "module": plan["configuration"].(object)["root_module"],
		"expressions": object{"cidr": object{"references": []string{"var.cidr"}}},
	}
	data, err := json.Marshal(object{
		"format_version": plan["format_version"], "terraform_version": plan["terraform_version"],
		"variables": plan["variables"], "resource_changes": changes,
		"configuration": object{"root_module": object{"module_calls": object{"stack": call}, "variables": object{"cidr": object{}}}},
	}, json.Deterministic(true))
	check(tb, err)
	return data
}

func inModule(resource object, module string, changes bool) object {
	resource = maps.Clone(resource)
	resource["module_address"], resource["address"] = module, module+"."+resource["address"].(string)
	if !changes {
		before := resource["change"].(object)["before"]
		resource["change"] = object{"actions": []string{"no-op"}, "before": before, "after": before}
		delete(resource, "action_reason")
	}
	return resource
}

func (v visitor) isAnalysing() bool { return !v.metric("whyplan_analyses_running 0") }

func TestSmallPlanOvertakesLargeOnes(t *testing.T) {
	s, large := start(t, web.Config{RateLimit: -1}), estate(t, 600, 1)
	const crowd = 3
	var answered atomic.Int32
	var waiting sync.WaitGroup
	for range crowd {
		post := s.beginPost("/api/v1/explain", len(large)).send(large[:len(large)-1])
		waiting.Go(func() {
			if _, err := post.Write(large[len(large)-1:]); err == nil {
				_, _ = post.Read(make([]byte, 1))
			}
			answered.Add(1)
			post.Close()
		})
	}
	v := s.visitor()
	eventually(t, "a large plan is analysed", v.isAnalysing)
	v.post("/api/v1/explain", vpcPlan(t)).is(http.StatusOK, vpcAddress)
	if answered.Load() == crowd {
		t.Error("the small plan waited for all the large ones")
	}
	waiting.Wait()
}

func TestClientThatReadsNothingIsDropped(t *testing.T) {
	s := start(t, web.Config{Timeout: 3 * time.Second, RateLimit: -1})
	v := s.visitor()
	large := v.post("/api/v1/explain", vpcPlan(t)).report()
	large.Roots[0].Summary[0].Text = strings.Repeat("more than the sockets can hold ", 1<<19)
	body := encoded(t, large)
	s.beginPost("/api/v1/explain", len(body)).send(body)
	eventually(t, "the answer is given up", func() bool { return strings.Contains(s.log.String(), `"code":"abandoned"`) })
	if !v.metric("whyplan_upload_memory_bytes 0") {
		t.Error("its memory is still held")
	}
}

func TestAbandonedRequestStopsItsWork(t *testing.T) {
	s, large := start(t, web.Config{RateLimit: -1}), estate(t, 1500, 1)
	v, post := s.visitor(), s.beginPost("/api/v1/explain", len(large)).send(large)
	eventually(t, "the plan is analysed", v.isAnalysing)
	post.Close()
	const logged = `"route":"/api/v1/explain","status":`
	eventually(t, "the request ends", func() bool { return strings.Contains(s.log.String(), logged) })
	// Had the analysis run to its end, the answer would have begun with 200.
	if !strings.Contains(s.log.String(), logged+"499") || !v.metric("whyplan_upload_memory_bytes 0") || v.isAnalysing() {
		t.Errorf("the work went on: %s", &s.log)
	}
}
