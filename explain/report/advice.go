package report

// Cost rates what is lost when an object is replaced or destroyed.
type Cost string

// The costs. CostUnknown is for types that nobody has rated: it is not "safe".
const (
	CostDataLoss Cost = "data_loss"
	CostIdentity Cost = "identity"
	CostSecret   Cost = "secret"
	CostAccess   Cost = "access"
	CostUnknown  Cost = "unknown"
	CostRoutine  Cost = "routine"
)

// Costs lists every cost, worst first.
func Costs() []Cost {
	return []Cost{CostDataLoss, CostIdentity, CostSecret, CostAccess, CostUnknown, CostRoutine}
}

// Title is the name of the cost in a label.
func (c Cost) Title() string {
	switch c {
	case CostDataLoss:
		return "Loses data"
	case CostIdentity:
		return "Loses identity or address"
	case CostSecret:
		return "Rotates a secret"
	case CostAccess:
		return "Interrupts access"
	case CostRoutine:
		return "Routine"
	default:
		return "Cost not known"
	}
}

// Impact is what a replacement or a destroy costs.
type Impact struct {
	Cost Cost `json:"cost"`
	// Loses says what is lost, in a sentence.
	Loses Text `json:"loses,omitempty"`
	// Guards says what the old object's own settings will do about it.
	Guards []Text `json:"guards,omitempty"`
}

// Advice is what to do, kept apart from the facts.
type Advice struct {
	// Fixes come best first.
	Fixes []Fix `json:"fixes,omitempty"`
	// Avoid lists what not to try, and why.
	Avoid []Text `json:"avoid,omitempty"`
	// Problems are known provider problems that match. A match is not proof.
	Problems []Problem `json:"problems,omitempty"`
}

// Fix is one way out, made for this plan.
type Fix struct {
	Role    FixRole `json:"role"`
	Summary Text    `json:"summary"`
	// Code is ready to copy, unless it holds a hidden span.
	Code Text `json:"code,omitempty"`
	// Language is "hcl" or "shell".
	Language string `json:"language,omitempty"`
	// Price says what the fix costs.
	Price Text `json:"price,omitempty"`
	// Expect says what the next plan should show.
	Expect Text `json:"expect,omitempty"`
}

// FixRole says how a fix stands to the others.
type FixRole string

// The roles.
const (
	FixBest        FixRole = "fix"
	FixAlternative FixRole = "alternative"
	FixOnce        FixRole = "just_once"
	FixCheck       FixRole = "check"
	FixLastResort  FixRole = "last_resort"
)

// Title is the label of a fix in that role.
func (r FixRole) Title() string {
	switch r {
	case FixAlternative:
		return "Or"
	case FixOnce:
		return "Just once"
	case FixCheck:
		return "Check"
	case FixLastResort:
		return "Last resort"
	default:
		return "Fix"
	}
}

// Problem is a known provider problem.
type Problem struct {
	// ID is the stable name of the problem.
	ID       string `json:"id"`
	Title    string `json:"title"`
	Versions string `json:"versions,omitempty"`
	// Match says what in this plan resembles the problem.
	Match  Text   `json:"match,omitempty"`
	WayOut Text   `json:"way_out"`
	Link   string `json:"link,omitempty"`
}

// Warning tells of harm that the plan does not show.
type Warning struct {
	Plan string `json:"plan"`
	// Kind is the stable name of the warning.
	Kind     string   `json:"kind"`
	Severity Severity `json:"severity"`
	// Resource is the id of the replacement or destroy that it is about.
	Resource string `json:"resource,omitempty"`
	Summary  Text   `json:"summary"`
	Advice   Advice `json:"advice,omitzero"`
}

// Severity says how loud a warning is.
type Severity string

// The severities, loudest first.
const (
	SeverityDanger  Severity = "danger"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)
