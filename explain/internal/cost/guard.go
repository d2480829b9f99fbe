package cost

import (
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/redact"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// readGuards reads the old values, because a destroy acts on the old object.
func (a *assessor) readGuards(loss *Loss) {
	if loss.survives || loss.change.Data {
		return
	}
	var read, unseen []string
	before := loss.change.Before.Value()
	for _, guard := range loss.profile.guards {
		for _, setting := range guard.Settings {
			if slices.Contains(read, setting) {
				continue
			}
			if a.readGuard(loss, guard, setting) {
				read = append(read, setting)
			} else if before.Partial && !guard.Types.Match("") && !slices.Contains(unseen, setting) && isHidden(before, setting) {
				unseen = append(unseen, setting)
			}
		}
	}
	if len(unseen) > 0 {
		loss.Guards = append(loss.Guards, prose.Say("The input does not show {}, which can change what the destroy does.", prose.Names(unseen, mostNamed)))
	}
}

func isHidden(object value.Value, setting string) bool {
	return object.At(address.Steps(setting)).Kind == value.Absent
}

func (a *assessor) readGuard(loss *Loss, guard *guardRow, setting string) bool {
	change := loss.change
	if name := topName(setting); change.Before.Value().Get(name).Kind == value.Absent && change.After.Value().Get(name).Kind == value.Absent {
		return false
	}
	path := address.Steps(setting)
	old, fresh := change.Before.Value().At(path), change.After.Value().At(path)
	var text report.Text
	switch {
	case !guard.holds(old) && (!guard.Blocks || !guard.holds(fresh)) || redact.Hides(a.shown(change, path)):
		return false
	case !guard.holds(old):
		text = prose.Say("{} is set only on the new object, so it does not protect the old one.", prose.Code(setting))
	case guard.Blocks && fresh.IsScalar() && !guard.holds(fresh):
		text = prose.Say("{} is {}, so {}. Changing it in this plan does not help: the destroy uses the old value.",
			prose.Code(setting), a.short(change, path), prose.Say(guard.Says))
	default:
		text = prose.Say("{} is {}, so {}.", prose.Code(setting), a.short(change, path), prose.Say(guard.Says))
		loss.survives = loss.survives || guard.Keeps
	}
	loss.Guards = append(loss.Guards, text)
	return true
}

func (g *guardRow) holds(v value.Value) bool {
	if g.Is == "" {
		return v.IsScalar() && !v.IsEmpty()
	}
	return v.IsScalar() && v.Text == g.Is
}

// topName spares the parsing of a path that the object cannot have.
func topName(setting string) string {
	for i, c := range setting {
		if c == '.' || c == '[' {
			return setting[:i]
		}
	}
	return setting
}
