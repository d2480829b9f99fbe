package web

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/whyplan/whyplan/templates"
)

const (
	day   = 24 * time.Hour
	week  = 7 * day
	month = 30 * day

	// browserExpiry is the life of a link that nobody has asked to keep.
	browserExpiry = time.Hour
	apiExpiry     = month
)

// ParseExpiry reads a length of time such as 30d, 2w or 12h.
func ParseExpiry(text string) (time.Duration, error) {
	length, err := time.ParseDuration(text)
	for suffix, unit := range map[string]time.Duration{"d": day, "w": week} {
		if digits, ok := strings.CutSuffix(text, suffix); ok {
			var count uint64
			count, err = strconv.ParseUint(digits, 10, 13) // 13 bits of weeks cannot overflow
			length = time.Duration(count) * unit
		}
	}
	if err != nil || length < time.Second {
		return 0, errors.New("want a length of time such as 30d, 2w or 12h")
	}
	return length, nil
}

// formatExpiry is the reverse of ParseExpiry.
func formatExpiry(length time.Duration) string {
	switch {
	case length%day == 0:
		return strconv.Itoa(int(length/day)) + "d"
	case length%time.Hour == 0:
		return strconv.Itoa(int(length/time.Hour)) + "h"
	default:
		return length.String()
	}
}

// askedExpiry reads the life that a request wants for a link.
func (s *Server) askedExpiry(text string) (time.Duration, error) {
	if text == "" {
		return min(apiExpiry, s.config.MaxExpiry), nil
	}
	length, err := ParseExpiry(text)
	if err != nil || length > s.config.MaxExpiry {
		return 0, badExpiry(s.config.MaxExpiry)
	}
	return length, nil
}

// keepChoices offers a day, a week and a month, as far as the operator allows.
func keepChoices(longest time.Duration) []templates.KeepChoice {
	var choices []templates.KeepChoice
	for _, usual := range []time.Duration{day, week, month} {
		if length := min(usual, longest); length > browserExpiry {
			choices = append(choices, templates.KeepChoice{Value: formatExpiry(length), Length: length})
		}
	}
	return slices.Compact(choices)
}
