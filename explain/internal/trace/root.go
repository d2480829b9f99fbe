package trace

import (
	"cmp"
	"slices"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/experiment"
	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/moves"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/report"
)

// Root gathers the causes that one fix would cure, and what follows from them.
type Root struct {
	// Causes are of one kind, but for an index shift beside its edit. The first is the surest, and speaks for all.
	Causes []*Cause
	// Changes holds the replacements, and Others every other change.
	Changes, Others []*Change
	// Surest is the basis of the surest route, which the root is no surer than.
	Surest Basis
	// Parent maps a change to the replacement that drags it along, if one does.
	Parent map[*plan.Resource]*plan.Resource
}

// Origin is where the routes end, or the block or type that they share.
func (r *Root) Origin() address.Name {
	first := r.Causes[0]
	if slices.ContainsFunc(r.Causes, func(cause *Cause) bool { return cause.Origin != first.Origin }) && first.Group != "" {
		return first.Group
	}
	return first.Origin
}

// Basis is what the root as a whole rests on.
func (r *Root) Basis() Basis { return min(r.Causes[0].Basis, r.Surest) }

// Rivals names the other deferred reads that the changes may follow from, if no
// route is sure of its own.
func (r *Root) Rivals() (rivals []address.Name) {
	for _, change := range r.Direct() {
		for _, trigger := range change.Triggers {
			if trigger.Root == r && len(trigger.Hop.Rivals) == 0 {
				return nil
			} else if trigger.Root == r {
				rivals = append(rivals, limit.First(trigger.Hop.Rivals, maxOrigins)...)
			}
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(rivals))), func(name address.Name) bool { return name.Keyless() == r.Origin().Keyless() })
}

// Destroys lists the objects that the root destroys.
func (r *Root) Destroys() []*Change {
	return slices.DeleteFunc(slices.Clone(r.Others), func(change *Change) bool { return change.Action() != report.ActionDelete })
}

// Direct lists the changes that no other one drags along.
func (r *Root) Direct() []*Change {
	return slices.DeleteFunc(slices.Clone(r.Changes), func(change *Change) bool { return r.Parent[change.Resource] != nil })
}

// rootKey is equal for causes that one fix would cure.
type rootKey struct {
	kind  report.Kind
	group address.Name
	// edit stands in for the group where one is found outside the resource's own
	// block, and attribute tells the causes in a resource apart that replace nothing.
	edit      *experiment.Edit
	attribute string
}

func keyOf(cause *Cause) rootKey {
	if shift, isShift := cause.Detail.(Shift); isShift && cause.Base == BaseDiffers {
		cause = shift.Inner // The same edit may change other things than it shifts.
	}
	key := rootKey{kind: cause.Kind, group: cause.Group}
	if facts, _ := cause.Detail.(Edit); facts.Found != nil && (facts.Found.File != "" || cause.Origin != cause.Resource.Address) {
		key.group, key.edit = "", facts.Found
	} else if cause.Origin == cause.Resource.Address && !cause.Resource.Data && cause.Kind != report.KindModuleVersion && cause.Group != "" {
		key.attribute = cause.Attribute.Path.Attribute()
	}
	return key
}

// grouper gives each trigger its root.
type grouper struct {
	roots  []*Root
	byKey  map[rootKey]*Root
	listed map[*Cause]bool
	// needed holds the root of each new object that something else takes a value from.
	needed map[*plan.Resource]*Root
}

func (g *grouper) rootAt(key rootKey) *Root {
	root := g.byKey[key]
	if root == nil {
		root = &Root{}
		g.byKey[key], g.roots = root, append(g.roots, root)
	}
	return root
}

func (g *grouper) list(root *Root, cause *Cause) {
	if !g.listed[cause] {
		g.listed[cause], root.Causes = true, append(root.Causes, cause)
	}
	if cause.Kind == report.KindNewDependency {
		g.needed[cause.Resource] = root
	}
}

func (g *grouper) replacement(change *Change, trigger *Trigger) {
	exact := keyOf(trigger.Hop.Cause)
	whole := exact
	whole.attribute = ""
	trigger.Root = g.rootAt(whole)
	g.byKey[exact] = trigger.Root
	g.list(trigger.Root, trigger.Hop.Cause)
	trigger.Root.add(change, trigger.Hop)
	trigger.Root.Surest = max(trigger.Root.Surest, trigger.Hop.Weakest)
}

// other lets a change join the root of a replacement without speaking for it,
// unless it is a destroy: a root's fixes are for what it loses.
func (g *grouper) other(change *Change, trigger *Trigger, moved *moves.Moves) {
	cause, object := trigger.Hop.Cause, change.Resource
	if rename := moved.RenameOf[object]; rename != nil {
		object = rename.To
	}
	root := g.needed[object]
	if root == nil || cause.Kind != report.KindAddedBlock && cause.Kind != report.KindRename {
		root = g.rootAt(keyOf(cause))
		if len(root.Causes) == 0 || change.Action() == report.ActionDelete || len(root.Changes) == 0 && root.Others[0].Action() != report.ActionDelete {
			g.list(root, cause)
		}
	}
	if len(root.Changes) == 0 {
		root.Surest = max(root.Surest, trigger.Hop.Weakest)
	}
	if trigger.Root = root; len(root.Others) == 0 || root.Others[len(root.Others)-1] != change {
		root.Others = append(root.Others, change)
	}
}

func groupRoots(result *Result, moved *moves.Moves) []*Root {
	g := grouper{byKey: make(map[rootKey]*Root, 2*len(result.Changes)), listed: make(map[*Cause]bool, len(result.Changes)), needed: map[*plan.Resource]*Root{}}
	for _, change := range result.Changes {
		for i := range change.Triggers {
			g.replacement(change, &change.Triggers[i])
		}
	}
	for _, change := range result.Others {
		for i := range change.Triggers {
			g.other(change, &change.Triggers[i], moved)
		}
	}
	for _, root := range g.roots {
		slices.SortStableFunc(root.Causes, func(a, b *Cause) int {
			return cmp.Or(trueFirst(a.Kind == report.KindCountShift, b.Kind == report.KindCountShift), a.Basis.compare(b.Basis), trueFirst(root.Parent[a.Resource] == nil, root.Parent[b.Resource] == nil))
		})
	}
	return g.roots
}

// add gives the change the first other replacement on its route as its parent.
func (r *Root) add(change *Change, first *Hop) {
	parent := r.Parent[change.Resource]
	if len(r.Changes) == 0 || r.Changes[len(r.Changes)-1] != change {
		r.Changes = append(r.Changes, change)
	}
	for hop := first; parent == nil && hop != nil && hop.Cause == first.Cause; hop = hop.Next {
		if hop.Resource != nil && hop.Resource != change.Resource && hop.Resource.Action() == report.ActionReplace {
			parent = hop.Resource
		}
	}
	if parent != nil {
		if r.Parent == nil {
			r.Parent = map[*plan.Resource]*plan.Resource{}
		}
		r.Parent[change.Resource] = parent
	}
}
