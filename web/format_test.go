package web_test

import (
	"net/http"
	"os"
	"strconv"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/whyplan/whyplan/web"
	"github.com/whyplan/whyplan/web/internal/store"
	"github.com/whyplan/whyplan/web/internal/storetest"
)

// The files testdata/format-1.* hold links as the first release stored them.
// Never make them again: people's databases will not be made again either.
func TestLinksOfTheFirstFormatStillWork(t *testing.T) {
	var links []struct {
		Token       string `json:"token"`
		DeleteToken string `json:"delete_token"`
		Shows       string `json:"shows"`
		Report      any    `json:"report"`
	}
	if check(t, json.Unmarshal(fixture(t, "format-1.json"), &links)); len(links) == 0 {
		t.Fatal("no links")
	}
	storetest.Each(t, func(t *testing.T, database string) {
		if store.IsPostgres(database) {
			storetest.Exec(t, storetest.Connect(t, database), string(fixture(t, "format-1.sql")))
		} else {
			check(t, os.WriteFile(database, fixture(t, "format-1.db"), 0o600))
		}
		v := start(t, web.Config{Database: database}).visitor()
		for _, link := range links {
			var downloaded any
			v.get("/r/"+link.Token).is(http.StatusOK, link.Shows)
			v.get("/r/" + link.Token + "/report.json").is(http.StatusOK).decode(&downloaded)
			wantKept(t, "report", link.Report, downloaded)
			v.do(http.MethodDelete, "/api/v1/reports/"+link.Token, nil, "Authorization", "Bearer "+link.DeleteToken).is(http.StatusNoContent)
		}
		v.share("", vpcPlan(t))
	})
}

func fixture(tb testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	check(tb, err)
	return data
}

// wantKept lets a later release add fields, but not lose or change one.
func wantKept(t *testing.T, path string, stored, got any) {
	switch stored := stored.(type) {
	case object:
		fields, _ := got.(object)
		for name, value := range stored {
			wantKept(t, path+"."+name, value, fields[name])
		}
	case []any:
		items, _ := got.([]any)
		if len(items) != len(stored) {
			t.Fatalf("%s has %d items, want %d", path, len(items), len(stored))
		}
		for i, item := range stored {
			wantKept(t, path+"["+strconv.Itoa(i)+"]", item, items[i])
		}
	default:
		if got != stored {
			t.Fatalf("%s is %v, want %v", path, got, stored)
		}
	}
}
