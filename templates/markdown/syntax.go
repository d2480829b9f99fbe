package markdown

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/internal/view"
)

// These bounds keep every section far smaller than a comment.
const (
	valueBytes = 160
	nameBytes  = 400
	lineBytes  = 1200
	listBytes  = 6000
	linkBytes  = 1000
)

const foldEnd = "</details>\n\n"

// foldStart takes whyplan's own words. The blank line ends the HTML block, so
// that what follows is read as Markdown.
func foldStart(summary string) string { return "<details><summary>" + summary + "</summary>\n\n" }

func paragraph(text string) string {
	if text == "" {
		return ""
	}
	return text + "\n\n"
}

// join leaves out the empty parts.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// labelled is empty when the text is.
func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return "**" + label + ":** " + text
}

func code(name string) string { return inline(report.Text{{Text: name, Kind: report.SpanCode}}) }

func words(prose string) string { return inline(report.Text{{Text: prose}}) }

// inline gives one line. Prose is whyplan's own, but it is not trusted either:
// any word that a forge could act on is set as code too. Escaping would not do,
// because GitHub finds mentions and links after it has removed the escapes.
func inline(text report.Text) string {
	var out, pending strings.Builder
	flush := func() {
		out.WriteString(codeSpan(pending.String()))
		pending.Reset()
	}
	for _, span := range shortened(text) {
		if span.Kind != report.SpanProse {
			pending.WriteString(span.Text)
			continue
		}
		for word := range strings.SplitAfterSeq(span.Text, " ") {
			if active := strings.TrimRight(word, " .,;:"); !inert(active) {
				pending.WriteString(active)
				word = word[len(active):]
			}
			if word != "" {
				flush()
				out.WriteString(word)
			}
		}
	}
	flush()
	return strings.TrimSpace(out.String())
}

func inert(word string) bool {
	return !strings.Contains(strings.ToLower(word), "www.") && !strings.HasPrefix(word, "-") &&
		!strings.ContainsFunc(word, func(r rune) bool {
			return r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`.,;'"()?-`, r)
		})
}

// shortened makes text visible and bounds it. It cuts each span by itself, so
// that the marked part of a long value stays.
func shortened(text report.Text) (short report.Text) {
	room := lineBytes
	for _, span := range text {
		most := room
		switch span.Kind {
		case report.SpanProse:
		case report.SpanCode:
			most = nameBytes
		default:
			most = valueBytes
		}
		if room <= 0 {
			return append(short, report.Span{Text: "…", Kind: span.Kind})
		}
		span.Text = clip(view.Visible(clip(span.Text, most)), most)
		short, room = append(short, span), room-len(span.Text)
	}
	return short
}

// clip cuts out the middle.
func clip(text string, most int) string {
	if len(text) <= most+len("…") {
		return text
	}
	return strings.ToValidUTF8(text[:most/2], "") + "…" + strings.ToValidUTF8(text[len(text)-most/2:], "")
}

func codeSpan(content string) string {
	if content == "" {
		return ""
	}
	delimiter := delimiter(content, 1)
	if strings.Trim(content, "` ") != content {
		content = " " + content + " "
	}
	return delimiter + content + delimiter
}

// delimiter is a run of backticks that the content cannot close.
func delimiter(content string, least int) string {
	run := 0
	for _, r := range content {
		if r != '`' {
			run = 0
			continue
		}
		run++
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// fence indents the block by one space, which Markdown takes off again. That
// way no line starts with the slash of a GitLab quick action.
func fence(language string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	body := " " + strings.Join(lines, "\n ") + "\n"
	delimiter := " " + delimiter(body, 3)
	return delimiter + language + "\n" + body + delimiter + "\n\n"
}

// block shows text of several lines, and says what it cuts.
func block(language string, text report.Text) string {
	var lines []string
	for _, line := range view.Lines(text) {
		lines = append(lines, line.String())
	}
	shown := leading(lines)
	switch {
	case len(shown) == len(lines):
		return fence(language, lines)
	case len(shown) == 0:
		shown = []string{clip(lines[0], lineBytes)}
	}
	return fence(language, shown) + paragraph("This is cut short here, so copy it from the full report.")
}

// leading returns the first lines that fit in listBytes.
func leading(lines []string) []string {
	room := listBytes
	for i, line := range lines {
		if room -= len(line) + 1; room < 0 {
			return lines[:i]
		}
	}
	return lines
}

// list renders the first items, and counts the rest.
func list[T any](items []T, most int, render func(T) string) string {
	var lines []string
	for _, item := range view.Head(items, most) {
		lines = append(lines, "- "+render(item))
	}
	lines = leading(lines)
	if rest := len(items) - len(lines); rest > 0 {
		lines = append(lines, "- and "+view.Number(rest)+" more")
	}
	return paragraph(strings.Join(lines, "\n"))
}

// link is empty unless the address is on the web.
func link(label, address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" || len(address) > linkBytes {
		return ""
	}
	escape := strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", `\`, "%5C", "`", "%60")
	return "[" + label + "](" + escape.Replace(parsed.String()) + ")"
}
