package redact

import (
	"strings"
)

// tokenFormat is a kind of token that its issuer starts with a fixed prefix.
type tokenFormat struct {
	prefix string
	// rest is the least number of characters after the prefix.
	rest int
}

// tokenFormats leaves out ids that are no use alone, such as AWS access key ids.
var tokenFormats = [...]tokenFormat{
	{"ghp_", 16}, {"gho_", 16}, {"ghu_", 16}, {"ghs_", 16}, {"ghr_", 16}, {"github_pat_", 16}, // GitHub
	{"glpat-", 16}, {"glrt-", 16}, {"gldt-", 16}, {"glptt-", 16}, {"GR1348941", 16}, // GitLab
	{"xoxb-", 10}, {"xoxp-", 10}, {"xoxa-", 10}, {"xoxs-", 10}, {"xoxr-", 10}, {"xapp-", 16}, // Slack
	{"sk_live_", 10}, {"sk_test_", 10}, {"rk_live_", 10}, {"rk_test_", 10}, {"whsec_", 16}, // Stripe
	{"sk-ant-", 16}, {"sk-proj-", 16}, {"sk-", 40}, {"hf_", 30}, // model providers
	{"AIza", 30}, {"ya29.", 20}, {"GOCSPX-", 16}, // Google
	{"hvs.", 20}, {"hvb.", 20}, {"hvr.", 20}, // Vault
	{"npm_", 30}, {"pypi-AgE", 30}, {"dckr_pat_", 16}, {"AKCp", 40}, // package registries
	{"dop_v1_", 30}, {"doo_v1_", 30}, // DigitalOcean
	{"glsa_", 20}, {"glc_", 30}, {"NRAK-", 20}, {"sntrys_", 20}, // monitoring
	{"SG.", 40}, {"shpat_", 20}, {"shpss_", 20}, {"dapi", 32}, {"tskey-", 16}, {"dp.st.", 20}, {"ATATT", 30},
	{"AGE-SECRET-KEY-", 20},
}

var startsToken = func() (starts [256]bool) {
	for _, format := range tokenFormats {
		starts[format.prefix[0]] = true
	}
	return starts
}()

const shortestToken = 15

// tokens looks for a well-known token at the start of each part of a word.
func (s *scanner) tokens(start, end int) {
	for i := start; end-i >= shortestToken; i = skip(s.text, i, isAlphanumeric) + 1 {
		escaped := i > 0 && s.text[i-1] == '\\' && i == start
		if isToken(s.text[i:end], i == start) {
			s.add(i, end, credential)
			return
		} else if escaped && isToken(s.text[i+1:end], true) {
			s.add(i+1, end, credential)
			return
		}
	}
	if strings.Contains(s.text[start:end], ".atlasv1.") {
		s.add(start, end, credential)
	}
}

func isToken(word string, first bool) bool {
	if strings.HasPrefix(word, "eyJ") && first {
		// A JSON web token: its header and claims are both JSON objects.
		return strings.Contains(word, ".eyJ")
	}
	if !startsToken[word[0]] {
		return false
	}
	for i := range tokenFormats {
		format := &tokenFormats[i]
		if word[0] != format.prefix[0] || !strings.HasPrefix(word, format.prefix) || len(word) < len(format.prefix)+format.rest {
			continue
		}
		// Short prefixes also start ordinary names.
		if format.rest < 30 || looksRandom(strings.ReplaceAll(word[len(format.prefix):][:format.rest], ".", "")) {
			return true
		}
	}
	return false
}
