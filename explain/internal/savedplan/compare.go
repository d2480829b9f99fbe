package savedplan

import (
	"bytes"
	"hash/maphash"
	"strconv"

	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/totals"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// compare says how two plans differ, without quoting either, or gives "".
func compare(shown, saved *plan.Plan) string {
	switch {
	case isJSON(shown) && shown.ToolVersion != "" && shown.ToolVersion != saved.ToolVersion:
		return "they were made by different releases"
	case isJSON(shown) && shown.Timestamp != "" && saved.Timestamp != "" && shown.Timestamp != saved.Timestamp:
		return "they were made at different times"
	case !sameActions(shown, saved), totals.Of(saved.Changes).Destroy < shown.StatedDestroys:
		return "they plan different actions"
	case isJSON(shown) && !sameValues(shown, saved):
		return "they plan different values"
	default:
		return ""
	}
}

// sameActions lets the shown plan lack what it may have lost or never printed.
func sameActions(shown, saved *plan.Plan) bool {
	type step struct {
		address string
		deposed bool
		action  report.Action
	}
	unmatched := map[step]int{}
	count := func(p *plan.Plan, each int) {
		for _, change := range p.Changes {
			if change.Action() != report.ActionNone && !isEphemeral(change) && (isJSON(shown) || !change.Deferred) {
				unmatched[step{string(change.Address), change.Deposed != "", change.Action()}] += each
			}
		}
	}
	count(saved, 1)
	count(shown, -1)
	for s, lacking := range unmatched {
		mayLack := shown.Incomplete || !isJSON(shown) && (shown.Errored || s.action == report.ActionRead)
		if lacking < 0 || lacking > 0 && !mayLack {
			return false
		}
	}
	return true
}

func sameValues(shown, saved *plan.Plan) bool {
	byObject := make(map[[2]string]*plan.Change, len(saved.Changes))
	for _, change := range saved.Changes {
		byObject[[2]string{string(change.Address), string(change.Deposed)}] = change
	}
	seed := maphash.MakeSeed()
	same := func(a, b value.Lazy) bool {
		return bytes.Equal(a.JSON, b.JSON) || digest(seed, decode(value.Lazy{JSON: a.JSON})) == digest(seed, decode(value.Lazy{JSON: b.JSON}))
	}
	for _, change := range shown.Changes {
		other := byObject[[2]string{string(change.Address), string(change.Deposed)}]
		if !isEphemeral(change) && (other == nil || !same(change.Before, other.Before) || !same(change.After, other.After)) {
			return false
		}
	}
	return true
}

// digest is blind to what a lost schema can change: the order of a set, and
// whether a number is stored as a string. An unknown value, which is null or
// left out here, counts for nothing.
func digest(seed maphash.Seed, v value.Value) (sum uint64) {
	if v.IsScalar() {
		if number, err := strconv.ParseFloat(v.Text, 64); err == nil {
			v.Text = strconv.FormatFloat(number, 'g', -1, 64)
		}
		return maphash.String(seed, v.Text)
	}
	add := func(name string, member value.Value) {
		if inner := digest(seed, member); inner != 0 {
			sum += maphash.Comparable(seed, [2]uint64{maphash.String(seed, name), inner})
		}
	}
	for _, element := range v.Items() {
		add("", element)
	}
	for _, member := range v.Fields() {
		add(member.Name, member.Value)
	}
	return sum
}
