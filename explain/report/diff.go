package report

// Line is one line of a structural diff. A diff is a tree flattened in
// depth-first order: a line that opens a container is followed by its members,
// one level deeper, and no line closes it.
//
// A line without Name, Opens, Before and After stands for lines that were left
// out, and its Note says what they were.
type Line struct {
	Depth int `json:"depth,omitzero"`
	Op    Op  `json:"op,omitempty"`
	// Name is an attribute or a key. Elements and lines of text have none.
	Name  string    `json:"name,omitempty"`
	Opens Container `json:"opens,omitempty"`
	// Before is set for OpRemove and OpChange. After is set for OpAdd, OpChange
	// and OpKeep. A line that opens a container has neither, except for an
	// After that says what the whole container becomes.
	Before Text `json:"before,omitempty"`
	After  Text `json:"after,omitempty"`
	// Forces is the Path of the triggers that this line explains. Each trigger
	// with a path has exactly one such line.
	Forces string `json:"forces,omitempty"`
	// Effect is set on lines that change only because of the replacement.
	Effect bool `json:"effect,omitzero"`
	// Note is whyplan's own remark, such as "differs only in case".
	Note string `json:"note,omitempty"`
}

// Op is what happens on a line.
type Op string

// The operations.
const (
	OpKeep   Op = ""
	OpAdd    Op = "add"
	OpRemove Op = "remove"
	OpChange Op = "change"
)

// Container is a kind of value that has members.
type Container string

// The containers. ContainerJSON is a string that holds JSON, and
// ContainerText a string of several lines.
const (
	ContainerObject Container = "object"
	ContainerList   Container = "list"
	ContainerJSON   Container = "json"
	ContainerText   Container = "text"
)
