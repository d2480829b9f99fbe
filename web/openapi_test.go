package web_test

import (
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/labstack/echo/v4"
	"go.yaml.in/yaml/v3"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/web"
	"github.com/whyplan/whyplan/web/internal/storetest"
)

// routes lists those of a server with everything turned on.
func routes(tb testing.TB) []*echo.Route {
	server, err := web.New(tb.Context(), web.Config{BaseURL: "http://whyplan.test", OIDC: newIdentityProvider(tb, nil).config()})
	check(tb, err)
	defer server.Close()
	return server.Routes()
}

type openAPI struct {
	Paths      map[string]map[string]any
	Components struct{ Schemas map[string]*schema }
}

type schema struct {
	Ref        string `yaml:"$ref"`
	Required   []string
	Enum       []string
	Properties map[string]*schema
	Items      *schema
}

func readOpenAPI(tb testing.TB) (document openAPI) {
	text, err := os.ReadFile("../docs/openapi.yaml")
	check(tb, err)
	check(tb, yaml.Unmarshal(text, &document))
	return document
}

func TestOpenAPIListsEveryRoute(t *testing.T) {
	var served, documented []string
	parameter := regexp.MustCompile(`:(\w+)`)
	for _, route := range routes(t) {
		if route.Method != http.MethodHead {
			path := strings.Replace(parameter.ReplaceAllString(route.Path, "{$1}"), "*", "{file}", 1)
			served = append(served, path+" "+strings.ToLower(route.Method))
		}
	}
	for path, item := range readOpenAPI(t).Paths {
		delete(item, "parameters")
		for method := range item {
			documented = append(documented, path+" "+method)
		}
	}
	slices.Sort(served)
	slices.Sort(documented)
	if diff := cmp.Diff(served, documented); diff != "" {
		t.Errorf("-served +documented:\n%s", diff)
	}
}

func TestOpenAPIDescribesTheAnswers(t *testing.T) {
	document, v := readOpenAPI(t), start(t, web.Config{Database: storetest.SQLite(t)}).visitor()
	for name, got := range map[string]answer{
		"Report": v.post("/api/v1/explain", vpcPlan(t)),
		"Link":   v.post("/api/v1/reports", vpcPlan(t)),
		"Error":  v.post("/api/v1/explain", nil),
		"Health": v.get("/healthz"),
	} {
		var value any
		got.decode(&value)
		document.conforms(t, name, document.Components.Schemas[name], value)
	}
	var causes []string
	for _, cause := range report.Causes() {
		causes = append(causes, string(cause))
	}
	if diff := cmp.Diff(causes, document.Components.Schemas["Trigger"].Properties["cause"].Enum); diff != "" {
		t.Errorf("causes:\n%s", diff)
	}
}

// conforms checks required fields and enumerations. Fields may be added.
func (d openAPI) conforms(t *testing.T, path string, s *schema, value any) {
	if name, ok := strings.CutPrefix(s.Ref, "#/components/schemas/"); ok {
		s = d.Components.Schemas[name]
	}
	object, _ := value.(map[string]any)
	for _, field := range s.Required {
		if object[field] == nil {
			t.Errorf("%s lacks %s: it has %v", path, field, slices.Sorted(maps.Keys(object)))
		}
	}
	for field, inner := range s.Properties {
		if object[field] != nil {
			d.conforms(t, path+"."+field, inner, object[field])
		}
	}
	if list, _ := value.([]any); s.Items != nil {
		for _, item := range list {
			d.conforms(t, path+"[]", s.Items, item)
		}
	}
	if text, _ := value.(string); s.Enum != nil && !slices.Contains(s.Enum, text) {
		t.Errorf("%s is %v, not one of %v", path, value, s.Enum)
	}
}
