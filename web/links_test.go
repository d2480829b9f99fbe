package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/web"
	"github.com/whyplan/whyplan/web/internal/storetest"
)

const day = 24 * time.Hour

func wantExpiry(tb testing.TB, got time.Time, life time.Duration) {
	tb.Helper()
	if left := time.Until(got); (left - life).Abs() > time.Minute {
		tb.Errorf("the link has %v left, want %v", left, life)
	}
}

func (a answer) expiresIn(life time.Duration) answer {
	a.tb.Helper()
	shown := regexp.MustCompile(`<time datetime="([^"]+)"`).FindStringSubmatch(a.is(http.StatusOK).body)
	if shown == nil {
		a.tb.Fatal("the page shows no expiry")
	}
	at, err := time.Parse(time.RFC3339, shown[1])
	check(a.tb, err)
	wantExpiry(a.tb, at, life)
	return a
}

func (a answer) withoutToolbar() string {
	return regexp.MustCompile(`(?s)<section class="share".*?</section>`).ReplaceAllString(a.body, "")
}

func TestCreatorKeepsAndDeletesALink(t *testing.T) {
	storetest.Each(t, func(t *testing.T, database string) {
		s := start(t, web.Config{Database: database})
		creator, colleague := s.visitor(), s.visitor()
		mine := creator.submit("/", paste(vpcPlan(t))).is(http.StatusOK, vpcAddress, "Keep and share", "a day", "a week", "a month").expiresIn(time.Hour)
		theirs := colleague.get(mine.path).is(http.StatusOK, s.url+mine.path).lacks("Keep and share", "/delete", "/hide")
		if diff := cmp.Diff(mine.withoutToolbar(), theirs.withoutToolbar()); diff != "" {
			t.Errorf("a colleague sees another report:\n%s", diff)
		}
		colleague.submit("/", paste(vpcPlan(t))).is(http.StatusOK) // owning one link gives no right to another
		for _, action := range []string{"/keep", "/hide", "/delete"} {
			colleague.post(mine.path+action, []byte("expires=7d")).is(http.StatusForbidden, "Only the creator")
		}
		colleague.get(mine.path).expiresIn(time.Hour)
		creator.post(mine.path+"/keep", []byte("expires=7d")).is(http.StatusOK, "Kept for 7 days")
		colleague.get(mine.path).expiresIn(7 * day)
		creator.post(mine.path+"/delete", nil).is(http.StatusOK, "Deleted")
		colleague.get(mine.path).is(http.StatusNotFound)
	})
}

func TestHidingValuesMakesANewLink(t *testing.T) {
	storetest.Each(t, func(t *testing.T, database string) {
		s := start(t, web.Config{Database: database})
		creator, colleague := s.visitor(), s.visitor()
		old := creator.submit("/", paste(vpcPlan(t))).is(http.StatusOK, vpcValue)
		creator.post(old.path+"/keep", []byte("expires=1d"))
		hidden := creator.post(old.path+"/hide", nil).is(http.StatusOK, vpcAddress, "Keep and share").lacks(vpcValue, "/hide").expiresIn(day)
		colleague.get(old.path).is(http.StatusNotFound)
		colleague.get(hidden.path+"/report.json").is(http.StatusOK, `"values_hidden":true`).lacks(vpcValue)
	})
}

func TestAPILinks(t *testing.T) {
	storetest.Each(t, func(t *testing.T, database string) {
		v, plan := start(t, web.Config{Database: database}).visitor(), vpcPlan(t)
		made, other := v.share("", plan), v.share("?expires=12h", plan)
		wantExpiry(t, made.ExpiresAt, 30*day)
		wantExpiry(t, other.ExpiresAt, 12*time.Hour)
		if diff := cmp.Diff(v.post("/api/v1/explain", plan).report(), v.get(made.path()+"/report.json").has("Content-Disposition", "attachment").report()); diff != "" {
			t.Errorf("the download differs from the report:\n%s", diff)
		}
		v.get(made.path()+"/report.html").is(http.StatusOK, vpcAddress).has("Content-Disposition", "attachment").lacks("/static/", made.token())
		address := "/api/v1/reports/" + made.token()
		for _, wrong := range []string{"", "Bearer ", "Bearer " + made.token(), "Bearer " + other.DeleteToken} {
			v.do(http.MethodDelete, address, nil, "Authorization", wrong).is(http.StatusForbidden, "not-owner")
		}
		v.do(http.MethodDelete, address, nil, "Authorization", "Bearer "+made.DeleteToken).is(http.StatusNoContent)
		v.do(http.MethodDelete, address, nil, "Authorization", "Bearer "+made.DeleteToken).is(http.StatusNotFound)
		v.get(other.path()).is(http.StatusOK)
	})
}

func TestMissingExpiredAndDeletedLookTheSame(t *testing.T) {
	storetest.Each(t, func(t *testing.T, database string) {
		v, db := start(t, web.Config{Database: database}).visitor(), storetest.Connect(t, database)
		expired, deleted := v.share("?expires=1h", vpcPlan(t)), v.share("", vpcPlan(t))
		storetest.Exec(t, db, `UPDATE links SET expires_at = expires_at - 3601`)
		v.do(http.MethodDelete, "/api/v1/reports/"+deleted.token(), nil, "Authorization", "Bearer "+deleted.DeleteToken).is(http.StatusNoContent)
		for _, suffix := range []string{"", "/report.json", "/report.html"} {
			missing := v.get("/r/NEVERHANDEDOUT" + suffix).is(http.StatusNotFound)
			for _, gone := range []receipt{expired, deleted} {
				if got := v.get(gone.path() + suffix).is(http.StatusNotFound); got.body != missing.body {
					t.Errorf("%s differs from a link that never was: %s", got.path, got.body)
				}
			}
		}
		start(t, web.Config{Database: database})
		eventually(t, "the expired row is swept", func() bool {
			var rows int
			check(t, db.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM links`).Scan(&rows))
			return rows == 0
		})
	})
}

func TestOperatorsMaximum(t *testing.T) {
	database := storetest.SQLite(t)
	v, plan := start(t, web.Config{Database: database, MaxExpiry: 3 * day}).visitor(), vpcPlan(t)
	wantExpiry(t, v.share("", plan).ExpiresAt, 3*day)
	for _, expires := range []string{"4d", "1w", "0d", "-1h", "soon", "1.5d", "99999999999999d"} {
		v.post("/api/v1/reports?expires="+expires, plan).is(http.StatusBadRequest, "at most 3d")
	}
	page := v.submit("/", paste(plan)).is(http.StatusOK, "For a day", "For 3 days").lacks("a week", "a month")
	v.post(page.path+"/keep", []byte("expires=7d")).is(http.StatusBadRequest)
	storetest.Exec(t, storetest.Connect(t, database), `UPDATE links SET created_at = created_at - 2*86400`)
	v.post(page.path+"/keep", []byte("expires=3d")).expiresIn(day)
}

func TestOperatorForcesHiddenValues(t *testing.T) {
	database, plan := storetest.SQLite(t), vpcPlan(t)
	open := start(t, web.Config{Database: database}).visitor()
	strict := start(t, web.Config{Database: database, HideValues: true}).visitor()
	earlier := open.share("", plan)
	claiming := open.post("/api/v1/explain", plan).report()
	claiming.ValuesHidden = true
	strict.get(earlier.path()).is(http.StatusOK, vpcAddress).lacks(vpcValue)
	strict.post("/api/v1/explain?hide_values=false", plan).is(http.StatusOK, vpcAddress).lacks(vpcValue)
	for _, body := range [][]byte{plan, encoded(t, claiming)} {
		open.get(strict.share("", body).path()+"/report.json").is(http.StatusOK, vpcAddress).lacks(vpcValue)
	}
}

func TestStoringOff(t *testing.T) {
	v := start(t, web.Config{}).visitor()
	v.submit("/", paste(vpcPlan(t))).is(http.StatusOK, vpcAddress).lacks("/r/", "could not be saved")
	v.post("/api/v1/reports", vpcPlan(t)).is(http.StatusForbidden, "stores no reports")
	v.get("/r/ANYTHING").is(http.StatusNotFound)
}

func encoded(tb testing.TB, r report.Report) []byte {
	data, err := json.Marshal(r)
	check(tb, err)
	return data
}

func TestUploadedReportBringsNoMarkupOrLink(t *testing.T) {
	v := start(t, web.Config{Database: storetest.SQLite(t)}).visitor()
	const markup, elsewhere = `"><img src=x onerror=alert(1)>`, "https://elsewhere.example/"
	r, text := v.post("/api/v1/explain", vpcPlan(t)).report(), report.Text{{Text: markup}}
	r.Verdict, r.Plans[0].Name, r.Plans[0].Tool = markup, markup, markup
	r.Replacements[0].Address, r.Replacements[0].Module, r.Hops[0].Subject = markup, markup, markup
	r.Roots[0].Summary, r.Roots[0].Location = text, markup
	r.Roots[0].Advice.Problems = []report.Problem{{ID: "made-up", Title: markup, WayOut: text, Link: elsewhere}}
	made := v.share("", encoded(t, r))
	v.get(made.path()).is(http.StatusOK, "onerror", "made elsewhere").lacks("<img src=x", elsewhere)
	v.get(made.path()+"/report.html").is(http.StatusOK, "onerror").lacks("<img src=x", elsewhere)
	r.Hops[0].Next = r.Hops[0].ID
	v.post("/api/v1/reports", encoded(t, r)).is(http.StatusBadRequest, "invalid-report", "circle").lacks("onerror")
}

func TestTwoReplicasServeEachOthersLinks(t *testing.T) {
	config := web.Config{Database: storetest.Postgres(t)}
	one, two := start(t, config), start(t, config)
	creator := one.visitor()
	page := creator.submit("/", paste(vpcPlan(t)))
	two.visitor().get(page.path).is(http.StatusOK, vpcAddress)
	creator.at(two).post(page.path+"/keep", []byte("expires=1d")).is(http.StatusOK)
	one.visitor().get(page.path).expiresIn(day)

	made := two.visitor().share("", vpcPlan(t))
	two.stop()
	creator.get(made.path()).is(http.StatusOK, vpcAddress)
	creator.do(http.MethodDelete, strings.Replace(made.path(), "/r/", "/api/v1/reports/", 1), nil, "Authorization", "Bearer "+made.DeleteToken).is(http.StatusNoContent)
}
