// Package limit bounds the work that untrusted input can cause.
package limit

// Meter counts work against an allowance. Each reader, and the evaluator, has its
// own unit and prices its own steps. A Meter is not safe for concurrent use.
type Meter struct{ allowed, spent int64 }

// NewMeter allows that many units.
func NewMeter(allowed int64) Meter { return Meter{allowed: allowed} }

// Spend counts the units, and reports whether all so far fit the allowance.
func (m *Meter) Spend(units int) bool {
	m.spent += int64(units)
	return !m.Exceeded()
}

// TrySpend counts the units only if they fit, so that smaller work can go on.
func (m *Meter) TrySpend(units int) bool { return int64(units) <= m.Left() && m.Spend(units) }

// Left is negative once the allowance is exceeded.
func (m *Meter) Left() int64 { return m.allowed - m.spent }

// Exceeded reports whether more was spent than allowed.
func (m *Meter) Exceeded() bool { return m.spent > m.allowed }

// Spent is the units so far.
func (m *Meter) Spent() int { return int(m.spent) }

// Allowed is the whole allowance.
func (m *Meter) Allowed() int64 { return m.allowed }
