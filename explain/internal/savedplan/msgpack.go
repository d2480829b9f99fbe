package savedplan

import (
	"math"
	"strconv"
)

type itemKind uint8

const (
	// itemScalar is null, a boolean or a number.
	itemScalar itemKind = iota
	itemString
	itemBinary
	// itemExtension is an unknown value, whatever its type code.
	itemExtension
	itemArray
	itemMap
)

// item is the head of a MessagePack value.
type item struct {
	kind itemKind
	// json is the spelling of a scalar.
	json  string
	bytes []byte
	// count is the number of elements, or of pairs, that follow.
	count uint64
}

// scanner reads MessagePack. go-cty's decoder needs a provider's schema.
type scanner struct {
	data []byte
	// failed is set once the data has run out or made no sense.
	failed bool
}

func (s *scanner) take(length uint64) []byte {
	if length > uint64(len(s.data)) {
		s.failed = true
		return nil
	}
	taken := s.data[:length]
	s.data = s.data[length:]
	return taken
}

func (s *scanner) unsigned(width uint64) (n uint64) {
	for _, b := range s.take(width) {
		n = n<<8 | uint64(b)
	}
	return n
}

// next follows the table of first bytes in the MessagePack specification.
func (s *scanner) next() item {
	switch code := s.unsigned(1); {
	case code <= 0x7f || code >= 0xe0:
		return item{json: strconv.Itoa(int(int8(code)))}
	case code <= 0x8f:
		return item{kind: itemMap, count: code & 0x0f}
	case code <= 0x9f:
		return item{kind: itemArray, count: code & 0x0f}
	case code <= 0xbf:
		return item{kind: itemString, bytes: s.take(code & 0x1f)}
	case code <= 0xc3:
		s.failed = s.failed || code == 0xc1
		return item{json: [...]string{"null", "null", "false", "true"}[code-0xc0]}
	case code <= 0xc6:
		return item{kind: itemBinary, bytes: s.take(s.unsigned(1 << (code - 0xc4)))}
	case code <= 0xc9:
		return item{kind: itemExtension, bytes: s.take(1 + s.unsigned(1<<(code-0xc7)))}
	case code <= 0xd3:
		return item{json: s.number(code)}
	case code <= 0xd8:
		return item{kind: itemExtension, bytes: s.take(1 + 1<<(code-0xd4))}
	case code <= 0xdb:
		return item{kind: itemString, bytes: s.take(s.unsigned(1 << (code - 0xd9)))}
	case code <= 0xdd:
		return item{kind: itemArray, count: s.unsigned(2 << (code - 0xdc))}
	default:
		return item{kind: itemMap, count: s.unsigned(2 << (code - 0xde))}
	}
}

func (s *scanner) number(code uint64) string {
	switch {
	case code == 0xca:
		return spellFloat(float64(math.Float32frombits(uint32(s.unsigned(4)))))
	case code == 0xcb:
		return spellFloat(math.Float64frombits(s.unsigned(8)))
	case code <= 0xcf:
		return strconv.FormatUint(s.unsigned(1<<(code-0xcc)), 10)
	default:
		width := uint64(1) << (code - 0xd0)
		unused := 64 - 8*width
		return strconv.FormatInt(int64(s.unsigned(width)<<unused)>>unused, 10)
	}
}

func spellFloat(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return `"` + strconv.FormatFloat(f, 'g', -1, 64) + `"`
	case size > 1e30 || size < 1e-30:
		return strconv.FormatFloat(f, 'g', -1, 64)
	default:
		return strconv.FormatFloat(f, 'f', -1, 64)
	}
}
