package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/whyplan/whyplan/explain/report"
)

const (
	// deepest is the level at which indentation stops.
	deepest = 8
	// TreeRows is about how many rows of a tree show on a page and in a comment.
	TreeRows = 14
	// lossRows is how many losses of data are all named at the top.
	lossRows = 10
	// fewestLike is the number of like rows from which all but one are folded.
	fewestLike = 4
)

// Node is a row of a tree or a list: an effect with what it drags along, or,
// where Effect is nil, a fold over its Children.
type Node struct {
	Effect   *Effect
	Children []*Node
	// Facts are those that no row above has said.
	Facts []report.Text
	// Remarks follow the address.
	Remarks report.Text
	// Summary says what a fold holds, and Cost is the worst cost in it.
	Summary report.Text
	Cost    report.Cost

	// above is the node that holds this one, and level counts the nodes above.
	above *Node
	level int
}

// Label is the summary of a fold as a string.
func (n *Node) Label() string { return Visible(n.Summary.String()) }

// Losses lists what loses data, in the order of its causes.
func (x *Index) Losses() []*Node {
	var rows []row
	effects := slices.DeleteFunc(x.Homes(), func(e *Effect) bool { return e.harm != harmData })
	for _, effect := range effects {
		rows = append(rows, row{effect: effect})
	}
	if len(rows) > lossRows {
		rows = foldLike(effects)
	}
	shown := Head(rows, lossRows)
	return append(list(shown), overflow(rows[len(shown):])...)
}

// Tree nests about that many of the worst effects, and folds the rest. So a fold
// hides nothing worse than a row in sight, even where that folds a row's parent.
func (c *Cause) Tree(room int) []*Node {
	rows := foldLike(c.Effects)
	shown := Head(rows, room)
	t := tree{top: &Node{}, rows: make(map[*Effect]row, len(shown)), nodes: make(map[*Effect]*Node, len(shown))}
	for _, r := range shown {
		t.rows[r.effect] = r
	}
	for _, r := range shown {
		t.place(r.effect)
	}
	nodes := slices.Concat(t.top.Children, overflow(rows[len(shown):]))
	new(teller).annotate(nodes)
	return nodes
}

// Overflows reports whether Tree folds more than like instances.
func (c *Cause) Overflows(room int) bool {
	rows := foldLike(c.Effects)
	return len(Head(rows, room)) < len(rows)
}

type tree struct {
	top *Node
	// rows holds what is in sight, and nodes what of that has been placed.
	rows  map[*Effect]row
	nodes map[*Effect]*Node
}

// place hangs an effect under its nearest ancestor in sight. Since the worst are
// placed first, the branch that leads to the worst comes first.
func (t *tree) place(effect *Effect) *Node {
	if effect == nil {
		return t.top
	}
	if t.nodes[effect] != nil {
		return t.nodes[effect]
	}
	ancestor := effect.parent
	for ancestor != nil && t.rows[ancestor].effect == nil {
		ancestor = ancestor.parent
	}
	above := t.place(ancestor)
	if above.level == deepest {
		above = above.above
	}
	nodes := t.rows[effect].nodes()
	node := nodes[0]
	node.above, node.level = above, above.level+1
	if above.Effect != effect.parent {
		node.Remarks = report.Text{{Text: "after "}, {Text: Address(effect.parent.Resource), Kind: report.SpanCode}}
	}
	t.nodes[effect], above.Children = node, append(above.Children, nodes...)
	return node
}

func (t *teller) annotate(nodes []*Node) {
	for _, node := range nodes {
		if effect := node.Effect; effect != nil {
			own := effect.Remarks()
			if len(own) > 0 && len(node.Remarks) > 0 {
				own = append(own, report.Span{Text: ", "})
			}
			node.Remarks = append(own, node.Remarks...)
			if effect.Home == effect {
				node.Facts = t.facts(effect.Resource)
			}
		}
		t.annotate(node.Children)
	}
}

// row is an effect that stands for the like ones too.
type row struct {
	effect *Effect
	like   []*Effect
}

func (r row) nodes() []*Node {
	nodes := []*Node{{Effect: r.effect}}
	if len(r.like) == 0 {
		return nodes
	}
	fold := &Node{Cost: r.effect.Cost(), Summary: report.Text{
		{Text: "and " + Number(len(r.like)) + " more instances of "}, {Text: cmp.Or(r.effect.Block, r.effect.Address), Kind: report.SpanCode},
	}}
	if slices.ContainsFunc(r.like, func(e *Effect) bool { return e.plan != r.effect.plan }) {
		fold.Summary = append(fold.Summary, report.Span{Text: " across stacks"})
	}
	for _, effect := range r.like {
		fold.Children = append(fold.Children, &Node{Effect: effect})
	}
	return append(nodes, fold)
}

func list(rows []row) (nodes []*Node) {
	for _, r := range rows {
		nodes = append(nodes, r.nodes()...)
	}
	return nodes
}

// overflow folds rows under a label such as "and 21 more: 15 replaced, 6 updated".
func overflow(rows []row) []*Node {
	if len(rows) == 0 {
		return nil
	}
	var effects []*Effect
	for _, r := range rows {
		effects = append(append(effects, r.effect), r.like...)
	}
	var parts []string
	for _, group := range byDeed(effects) {
		part := Number(len(group)) + " " + group[0].Deed.Done
		if IsOutput(group[0].Resource) {
			part = Count(len(group), "output", "outputs")
		}
		parts = append(parts, part)
	}
	label := "and " + Number(len(effects)) + " more: " + strings.Join(parts, ", ")
	if len(parts) == 1 {
		label = "and " + strings.Replace(parts[0], " ", " more ", 1)
	}
	return []*Node{{Children: list(rows), Summary: report.Text{{Text: label}}, Cost: effects[0].Cost()}}
}

// likeness keeps an effect out of a fold whose first row would misrepresent it.
type likeness struct {
	cause                  *Cause
	block, guards, changes string
	deed                   Deed
	harm                   harm
}

func likenessOf(e *Effect) likeness {
	like := likeness{cause: e.Cause, block: cmp.Or(e.Block, e.Address), guards: guardsOf(e.Resource), deed: e.Deed, harm: e.harm}
	if e.forcing > 0 {
		return like
	}
	var changes strings.Builder
	for _, changed := range e.changed() {
		changes.WriteString(changed.name() + gist(changed.lines))
	}
	like.changes = changes.String()
	return like
}

func foldLike(effects []*Effect) (rows []row) {
	if len(effects) == 1 {
		return []row{{effect: effects[0]}}
	}
	groups, likenesses := map[likeness][]*Effect{}, make([]likeness, len(effects))
	for i, effect := range effects {
		likenesses[i] = likenessOf(effect)
		groups[likenesses[i]] = append(groups[likenesses[i]], effect)
	}
	for i, effect := range effects {
		switch like := groups[likenesses[i]]; {
		case len(like) < fewestLike:
			rows = append(rows, row{effect: effect})
		case like[0] == effect:
			rows = append(rows, row{effect, like[1:]})
		}
	}
	return rows
}

// Head returns the items that are shown before a fold. It never leaves a
// single item over, which would take as much room as the fold.
func Head[T any](items []T, most int) []T {
	if len(items) <= most+1 {
		return items
	}
	return slices.Clip(items[:most])
}
