package textplan

import "strings"

// mask is what GitHub Actions prints in place of each line of a secret. When the
// secret is JSON, that hides every brace in the log.
const mask = "***"

// unmasked gives a line of a resource its braces back.
func unmasked(l line, top *container) line {
	text, remark, _ := strings.Cut(l.text, " # ")
	switch {
	case strings.HasSuffix(text, " "+mask), text == mask && (l.sign != "" || top.shape != object):
		text = strings.TrimSuffix(text, mask) + "{"
	case strings.HasPrefix(text, mask) && !strings.HasPrefix(text, mask+mask):
		text = "}" + text[len(mask):]
	default:
		l.text = strings.Replace(l.text, "= "+mask+mask, "= {}", 1)
		return l
	}
	if l.text = text; remark != "" {
		l.text += " # " + remark
	}
	return l
}
