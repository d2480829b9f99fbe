// Package redact finds the secrets in plans, and takes them out of values,
// names, errors and source code before anything is compared or written.
//
// In a redacted value, a secret that was a whole value is value.Withheld, and a
// secret inside a string is a placeholder that Parts finds. Both carry serial
// numbers, so that two of them can be compared. The numbers say nothing about
// the secret and are never shown.
package redact

import (
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/whyplan/whyplan/explain/internal/address"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/report"
)

// Label is what a reader sees in place of a secret.
const Label = "(sensitive)"

// Secrets is what Collect found, and the numbers that it has given out.
type Secrets struct {
	*collected
	// exact and loose number the secrets that were hidden in values, and named
	// those that were hidden in names.
	exact, loose, named serials
	void                bool
}

type collected struct {
	known matcher
	// places holds the arguments whose literals are secret, however short.
	// sources holds each argument that was shown, since a large one is shown many times.
	sources map[sourceKey]source
	places  map[placeKey]bool
	// grades and clean remember what was decided about names and strings.
	grades, clean *memo
}

func newSecrets() *Secrets {
	return &Secrets{collected: &collected{sources: map[sourceKey]source{}, places: map[placeKey]bool{}, grades: newMemo(fewStrings)}}
}

// Apart lends the secrets to work on any goroutine, which must show no snippet. What
// it redacts is numbered afresh, and can be compared with nothing else. Apart reports
// false if the work hid part of a name: those numbers are shown, so the result is void.
func (s *Secrets) Apart(work func(*Secrets)) bool {
	lent := &Secrets{collected: s.collected}
	work(lent)
	return lent.named == nil && !lent.void
}

// Void has Apart report false, for work that finds it needs its turn.
func (s *Secrets) Void() { s.void = true }

// Name hides the secrets in an address, a key or a file name. They are numbered,
// so that two names stay apart.
func (s *Secrets) Name(name address.Name) string { return s.name(string(name)) }

func (s *Secrets) name(name string) string {
	if name == "" || s.isClean(name) {
		return name
	}
	return s.nameAt(name, 0)
}

func (s *Secrets) nameAt(name string, layer int) string {
	if found := s.findInName(name, layer); len(found) > 0 {
		return replace(name, found, func(text string) string { return text }, s.numbered)
	}
	return name
}

func (s *Secrets) findInName(name string, layer int) []finding {
	return merged(slices.DeleteFunc(s.find(name, layer), func(f finding) bool {
		// A secret that is a plain word is not copied by a block of that name.
		return f.plain && !strings.Contains(name[:f.Start], `["`)
	}))
}

const numberedLabel = "(sensitive "

func (s *Secrets) numbered(secret string) string {
	return numberedLabel + strconv.Itoa(s.named.of(secret)) + ")"
}

func unnumbered(string) string { return Label }

// Text hides the secrets in the code and value spans of a sentence. One without any is shared, not copied.
func (s *Secrets) Text(raw prose.Text) report.Text {
	if len(raw) == 0 {
		return nil
	}
	// Go converts a pointer to a span, but not a slice of them without a copy.
	text := unsafe.Slice((*report.Span)(unsafe.SliceData(raw)), len(raw))
	var redacted report.Text
	done := 0
	for i, span := range text {
		if parts, hides := s.span(span); hides {
			redacted, done = append(append(redacted, text[done:i]...), parts...), i+1
		}
	}
	if done == 0 {
		return text
	}
	return append(redacted, text[done:]...)
}

// span also reports whether the parts differ from the whole.
func (s *Secrets) span(whole report.Span) (report.Text, bool) {
	var found []finding
	label := unnumbered
	switch {
	case whole.Kind == report.SpanCode && !s.isClean(whole.Text):
		found, label = s.findInName(whole.Text, 0), s.numbered
	case whole.Kind == report.SpanValue:
		// A span may be any part of a value, so its shape says little.
		found = merged(s.known.find(whole.Text, nil))
	}
	if len(found) == 0 {
		return nil, whole.Kind == report.SpanValue && whole.Text == ""
	}
	return spansOf(whole, found, label), true
}

// Message quotes an error without its secrets.
func (s *Secrets) Message(message string) report.Text {
	message = strings.ToValidUTF8(message, "\uFFFD")
	return spansOf(report.Span{Text: message, Kind: report.SpanValue}, merged(append(s.findInValue(message, 0), rejectedValues(message)...)), unnumbered)
}

func spansOf(whole report.Span, found []finding, label func(secret string) string) report.Text {
	var text report.Text
	add := func(part string, kind report.SpanKind) {
		if part != "" {
			text = append(text, report.Span{Text: part, Kind: kind, Mark: whole.Mark})
		}
	}
	at := 0
	for _, f := range found {
		add(whole.Text[at:f.Start], whole.Kind)
		add(label(f.Of(whole.Text)), report.SpanHidden)
		at = f.End
	}
	add(whole.Text[at:], whole.Kind)
	return text
}
