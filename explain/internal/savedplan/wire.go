package savedplan

import (
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// field is one field of a protobuf message: an integer, or else bytes.
type field struct {
	number  protowire.Number
	integer uint64
	bytes   []byte
}

func eachField(message []byte, visit func(field) error) error {
	for len(message) > 0 {
		number, kind, tagLength := protowire.ConsumeTag(message)
		if tagLength < 0 || kind == protowire.StartGroupType {
			return errMalformed
		}
		f := field{number: number}
		var length int
		switch message = message[tagLength:]; kind {
		case protowire.VarintType:
			f.integer, length = protowire.ConsumeVarint(message)
		case protowire.BytesType:
			f.bytes, length = protowire.ConsumeBytes(message)
		default:
			length = protowire.ConsumeFieldValue(number, kind, message)
		}
		if length < 0 {
			return errMalformed
		}
		if err := visit(f); err != nil {
			return err
		}
		message = message[length:]
	}
	return nil
}

// pair reads the first two fields of a message, as a map entry has them.
func pair(message []byte) (first, second []byte, err error) {
	err = eachField(message, func(f field) error {
		switch f.number {
		case 1:
			first = f.bytes
		case 2:
			second = f.bytes
		}
		return nil
	})
	return first, second, err
}

// path stops at the key of a set's element, which no path can follow without a
// schema.
func (r *reader) path(message []byte) (value.Path, error) {
	var path value.Path
	stopped := false
	err := eachField(message, func(f field) error {
		name, key, err := pair(f.bytes)
		if err != nil || stopped {
			return err
		}
		step, follows := value.Name(string(name)), true
		if key != nil {
			lazy, err := r.value(key, "")
			if err != nil {
				return err
			}
			step, follows = stepOf(lazy.Value())
		}
		if stopped = !follows || len(path) >= r.limits.Depth; !stopped {
			path = append(path, step)
		}
		return r.spend(stepSize)
	})
	return path, err
}
