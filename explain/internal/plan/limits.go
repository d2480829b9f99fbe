package plan

import (
	"fmt"

	"github.com/whyplan/whyplan/explain/internal/limit"
)

// TooLarge is the Code of a refusal for size or nesting.
const TooLarge = "too-large"

// Limits bounds the work that an input can cause.
type Limits struct {
	// Bytes is the most input to accept, after decompression.
	Bytes int64
	// Depth is the deepest nesting to accept.
	Depth int
	// Values, unless nil, is shared by the JSON plans of one call.
	Values *limit.Meter
	// ReadAhead lets a reader spend another processor, and as much memory again, on a guess.
	ReadAhead bool
}

// Meter allows one unit for so many bytes of the size limit, and some to spare.
func (l Limits) Meter(bytesPerUnit, spare int64) limit.Meter {
	return limit.NewMeter(l.Bytes/bytesPerUnit + spare)
}

// TooDeep refuses an input for its nesting.
func (l Limits) TooDeep() *Refusal {
	return &Refusal{
		Code: TooLarge, Problem: fmt.Sprintf("This input is nested more than %d levels deep.", l.Depth),
		Remedy: "If it is a real plan, raise the limit on depth.",
	}
}

// TooMany refuses an input that exceeds a meter of those things.
func TooMany(meter limit.Meter, things string) *Refusal {
	return &Refusal{
		Code:    TooLarge,
		Problem: fmt.Sprintf("This input holds more than %d %s, which is more than the size limit allows for.", meter.Allowed(), things),
		Remedy:  "Give fewer plans at once, or raise the limit on size.",
	}
}
