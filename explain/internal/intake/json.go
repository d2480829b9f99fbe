package intake

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/internal/jsonplan"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/textplan"
)

const jsonSpace = " \t\r\n"

// readJSON reads ahead only once, since each time all that is left of the input is searched.
func (s *search) readJSON(ctx context.Context, data []byte) (*plan.Plan, int, error) {
	limits := s.limits
	s.limits.ReadAhead = false
	return jsonplan.Read(ctx, data, limits)
}

// leadingJSON reads the JSON plans at the very start of an input, in place.
// They may be concatenated, or be the elements of an array as from jq -s.
func (s *search) leadingJSON(ctx context.Context, data []byte) (rest []byte, refusal *plan.Refusal, err error) {
	isArray := hasMagic(bytes.TrimLeft(data, jsonSpace+byteOrderMark), "[")
	for len(s.plans) <= maxPlans {
		start := bytes.TrimLeft(data, jsonSpace+"[,"+byteOrderMark)
		if bytes.Count(data[:len(data)-len(start)], []byte("[")) > s.limits.Depth {
			return nil, nil, s.limits.TooDeep()
		}
		if isArray && len(start) == 0 && len(s.plans) > 0 {
			s.damaged = &plan.Refusal{
				Code: jsonplan.CodeCutOff, Problem: "This list of JSON plans is cut off: it ends before its last bracket, so plans may be missing.",
				Remedy: "Write the plans to a file, and give that:", Command: plan.ShowJSON,
			}
		}
		if !hasMagic(start, "{") || firstKey(start) == "@level" {
			break
		}
		p, consumed, err := s.readJSON(ctx, start)
		if err != nil {
			if refusal, err = sortError(err); refusal != nil && (refusal.Code == jsonplan.CodeEncrypted || refusal.Code == jsonplan.CodeRemotePlan) {
				s.refused = refusal
			}
			if refusal != nil && refusal.Code == jsonplan.CodeCutOff && len(s.plans) > 0 {
				s.damaged = refusal
			}
			return data, refusal, err
		}
		s.plans, data = append(s.plans, p), start[consumed:]
	}
	return data, nil, nil
}

// firstKey returns the name of the first member of the object that data opens.
func firstKey(data []byte) string {
	const longestKey = 24
	rest, quoted := bytes.CutPrefix(bytes.TrimLeft(data[1:], jsonSpace), []byte(`"`))
	key, _, closed := bytes.Cut(rest[:min(len(rest), longestKey)], []byte(`"`))
	if !quoted || !closed {
		return ""
	}
	return string(key)
}

// nextPlan finds an object that begins like a plan, as Terraform writes it or
// as sorting and filtering with jq leave it. A key that other JSON has as well
// counts only at the start of a line.
func nextPlan(text []byte) int {
	for at := 0; ; at++ {
		next := bytes.IndexByte(text[at:], '{')
		if next < 0 {
			return -1
		}
		at += next
		switch firstKey(text[at:]) {
		case "format_version", "resource_changes", "planned_values", "applyable", "encrypted_data":
			// A plan whose start is cut off still holds a whole state.
			if !bytes.HasSuffix(bytes.TrimRight(text[:at], jsonSpace), []byte(`"prior_state":`)) {
				return at
			}
		case "terraform_version", "checks", "complete", "configuration", "errored", "output_changes", "prior_state", "resource_drift", "variables":
			if at == 0 || text[at-1] == '\n' {
				return at
			}
		}
	}
}

// embeddedJSON reads the JSON plans among other text, and returns that text.
func (s *search) embeddedJSON(ctx context.Context, text []byte) (others []byte, broken *plan.Refusal, err error) {
	for len(s.plans) <= maxPlans {
		at := nextPlan(text)
		if at < 0 {
			break
		}
		others, text = append(others, text[:at]...), text[at:]
		p, consumed, err := s.readJSON(ctx, text)
		refusal, err := sortError(err)
		if err != nil {
			return nil, nil, err
		}
		if refusal != nil {
			if consumed = valueLength(text); consumed > 0 {
				s.refused, text = cmp.Or(s.refused, refusal), text[consumed:]
				continue
			}
			if refusal.Code == jsonplan.CodeInvalidJSON {
				p, consumed = s.rejoined(ctx, text)
			}
		}
		if p == nil {
			broken = refusal
			break
		}
		s.plans, text = append(s.plans, p), text[consumed:]
		others = append(others, "\n"+textplan.JSONPlan+"\n"...)
	}
	if others == nil {
		return text, broken, nil
	}
	return append(others, text...), broken, nil
}

// rejoined reads JSON that a console has wrapped in the middle of its strings,
// and says how much of the text it took.
func (s *search) rejoined(ctx context.Context, text []byte) (p *plan.Plan, consumed int) {
	isLineEnd := func(b byte) bool { return b == '\n' || b == '\r' }
	joined := slices.DeleteFunc(slices.Clone(text), isLineEnd)
	p, left, err := s.readJSON(ctx, joined)
	if err != nil || nextPlan(joined[left:]) >= 0 {
		return nil, 0
	}
	for ; left > 0; consumed++ {
		if !isLineEnd(text[consumed]) {
			left--
		}
	}
	return p, consumed
}

func valueLength(text []byte) int {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if decoder.SkipValue() != nil {
		return 0
	}
	return int(decoder.InputOffset())
}
