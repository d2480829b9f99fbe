package savedplan

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// unwrap turns each dynamic value, {"value": V, "type": T}, into V. No other
// object has these keys in that order, since keys are otherwise sorted.
func unwrap(raw *jsontext.Value, deepest int) error {
	if len(*raw) == 0 {
		return nil
	}
	lenient := []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}
	if err := raw.Compact(lenient...); err != nil {
		return errMalformed
	}
	if !bytes.Contains(*raw, []byte(wrapperStart)) && bytes.Count(*raw, []byte("{"))+bytes.Count(*raw, []byte("[")) <= deepest {
		return nil
	}
	u := unwrapper{data: *raw, tokens: jsontext.NewDecoder(bytes.NewBuffer(*raw), lenient...)}
	for u.tokens.StackDepth() <= deepest {
		if err := u.step(); errors.Is(err, io.EOF) {
			return u.finish(raw, lenient)
		} else if err != nil {
			return errMalformed
		}
	}
	return errDepth
}

const wrapperStart, wrapperType = `{"value":`, `,"type":`

type unwrapper struct {
	data   []byte
	tokens *jsontext.Decoder
	// open holds the offset of each open object, and cuts the ranges to remove.
	open []int
	cuts [][2]int
}

func (u *unwrapper) step() error {
	at := int(u.tokens.InputOffset())
	const afterFirstMember = 2
	if kind, read := u.tokens.StackIndex(u.tokens.StackDepth()); kind == '{' && read == afterFirstMember {
		if start := u.open[len(u.open)-1]; bytes.HasPrefix(u.data[start:], []byte(wrapperStart)) && bytes.HasPrefix(u.data[at:], []byte(wrapperType)) {
			if err := errors.Join(u.tokens.SkipValue(), u.tokens.SkipValue()); err != nil {
				return errMalformed
			}
			u.cuts = append(u.cuts, [2]int{start, start + len(wrapperStart)}, [2]int{at, int(u.tokens.InputOffset()) + len("}")})
		}
	}
	token, err := u.tokens.ReadToken()
	switch token.Kind() {
	case '{':
		u.open = append(u.open, int(u.tokens.InputOffset())-1)
	case '}':
		u.open = u.open[:len(u.open)-1]
	default:
	}
	return err
}

func (u *unwrapper) finish(raw *jsontext.Value, options []jsontext.Options) error {
	for _, cut := range u.cuts {
		for i := cut[0]; i < cut[1]; i++ {
			u.data[i] = ' '
		}
	}
	if raw.Compact(options...) != nil {
		return errMalformed
	}
	return nil
}
