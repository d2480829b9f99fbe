package redact

import (
	"strings"
)

func isLower(c byte) bool        { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool        { return c >= 'A' && c <= 'Z' }
func isDigit(c byte) bool        { return c >= '0' && c <= '9' }
func isLetter(c byte) bool       { return isLower(c | 0x20) }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isHex(c byte) bool          { return isDigit(c) || c >= 'a' && c <= 'f' || c >= 'A' && c <= 'F' }
func isBlank(c byte) bool        { return c == ' ' || c == '\t' }
func isQuote(c byte) bool        { return c == '"' || c == '\'' }

const digits = "0123456789"

func hasBothCases(text string) bool { return hasAny(text, isLower) && hasAny(text, isUpper) }

// isNamePart accepts the characters of a setting's name, and of most tokens.
func isNamePart(c byte) bool { return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' }

// skip returns the first offset from i on whose byte is not accepted.
func skip(text string, i int, accept func(byte) bool) int {
	for i < len(text) && accept(text[i]) {
		i++
	}
	return i
}

// skipBack returns the start of the accepted bytes that end at i.
func skipBack(text string, i int, accept func(byte) bool) int {
	for i > 0 && accept(text[i-1]) {
		i--
	}
	return i
}

func hasAny(text string, accept func(byte) bool) bool {
	for i := range len(text) {
		if accept(text[i]) {
			return true
		}
	}
	return false
}

func consistsOf(text string, accept func(byte) bool) bool { return skip(text, 0, accept) == len(text) }

// isSecret judges a whole value by the grade of its name.
func isSecret(g grade, text string) bool {
	switch {
	case g == harmless || text == "" || isSetting(text) || isTemplate(text):
		return false
	case g <= ifOdd:
		return looksSecret(g, text) && !isReference(text)
	case g == encryptionKey:
		return !isUUID(text) && isSecret(credential, text)
	case g == credential:
		return !isReference(text) && (len(text) >= shortestCopy || !consistsOf(text, isDigit))
	default:
		return !hasAnyPrefix(text, "arn:", "projects/", "/run/", "@Microsoft.KeyVault(")
	}
}

// looksSecret asks the less of a value, the more its name suggests.
func looksSecret(g grade, text string) bool {
	switch {
	case isGenerated(text):
		return true
	case g == ifGenerated:
		return looksChosen(text) && isUnlikeNames(text)
	default:
		return looksRandom(text) || looksChosen(text) || g == ifOdd && looksOdd(text)
	}
}

// isSetting accepts the words that switch something on or off.
func isSetting(text string) bool {
	if len(text) > 24 {
		return false
	}
	switch strings.ToLower(text) {
	case "true", "false", "yes", "no", "on", "off", "0", "1", "null", "none", "nil", "~", "enabled", "disabled", "required", "optional", "auto", "all",
		"default", "{}", "[]", "aws_iam", "custom", "cognito_user_pools", "jwt", "minutes", "hours", "days", "seconds", "bearer", "basic":
		return true
	default:
		return false
	}
}

// isTemplate accepts text that stands for a value which is filled in later, or
// which was hidden before it reached us.
func isTemplate(text string) bool {
	if name, found := strings.CutPrefix(text, "$"); found && name != "" && !isDigit(name[0]) {
		if consistsOf(name, func(c byte) bool { return isUpper(c) || c == '_' }) {
			return true
		}
	}
	return hasAnyPrefix(text, "${", "$${", "$(", "{{", "%{", "<%", "(sensitive", "(known after", "<sensitive>", "<computed>") && hasAnySuffix(text, "}", ")", ">") ||
		consistsOf(text, func(c byte) bool { return c == '*' })
}

// isReference accepts text that says where a secret is kept.
func isReference(text string) bool {
	if hasAnyPrefix(text, "arn:", "projects/", "/subscriptions/", "alias/", "mrk-", "vault:", "ref+", "op://", "secretsmanager:", "ssm:", "@Microsoft.KeyVault(") {
		return true
	}
	if hasAnyPrefix(text, "AKIA", "ASIA") && len(text) == 20 {
		return true
	}
	if hasAnyPrefix(text, "https://", "http://") {
		_, address, _ := strings.Cut(text, "://")
		host, path, _ := strings.Cut(address, "/")
		return strings.HasSuffix(host, ".vault.azure.net") || !strings.ContainsAny(host, "@?") && consistsOf(path, isPathPart)
	}
	return hasAnyPrefix(text, "/", "./", "~/") && strings.Count(text, "/") > 1 && consistsOf(text, isPathPart)
}

func isPathPart(c byte) bool { return isLower(c) || strings.IndexByte("/._-~:", c) >= 0 }

// looksRandom accepts a generated key: long, unbroken, and switching between
// letters and digits more often than a name does.
func looksRandom(text string) bool {
	if len(text) < 20 || isUUID(text) {
		return false
	}
	switches, breaks := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '-' || c == '_' || c == '/':
			breaks++
		case !isBase64(c) && c != '=' && c != '%':
			return false
		case i > 0 && isAlphanumeric(text[i-1]) && (isDigit(c) != isDigit(text[i-1]) || isUpper(c) && isLower(text[i-1])):
			switches++
		}
	}
	return switches*4 >= len(text) && breaks*8 <= len(text) && !isResourceID(text)
}

// looksOdd accepts a word that is spelt like no name, path, constant or number.
func looksOdd(text string) bool {
	if len(text) < 8 || strings.ContainsAny(text, " /:.,") || isUUID(text) || isResourceID(text) {
		return false
	}
	switches := 0
	for i := 1; i < len(text); i++ {
		if isAlphanumeric(text[i-1]) && isAlphanumeric(text[i]) && isDigit(text[i-1]) != isDigit(text[i]) {
			switches++
		}
	}
	return switches >= 2 || !consistsOf(text, isNamePart) || hasBothCases(text) && !consistsOf(text, isLetter)
}

// isPlain accepts what could be a word or an identifier in a configuration.
func isPlain(text string) bool {
	return len(text) > 0 && len(text) <= 20 && isLetter(text[0]) && consistsOf(text[1:], func(c byte) bool { return isLower(c) || c == '_' || c == '-' })
}

// isCommon accepts values that turn up by chance, so that finding one elsewhere
// does not show a copy.
func isCommon(text string) bool {
	if len(text) > 24 {
		return false
	}
	switch strings.ToLower(text) {
	case "password", "secret", "postgres", "postgresql", "administrator", "username", "database", "production", "staging", "development", "localhost",
		"127.0.0.1", "0.0.0.0", "0.0.0.0/0", "example", "example.com", "terraform", "kubernetes", "private", "public", "internal", "external", "standard",
		"master", "primary", "service", "system", "string", "opaque", "ubuntu", "ec2-user", "latest", "active", "mariadb", "mongodb", "rabbitmq", "elastic",
		"grafana", "oracle", "require", "disable", "application/json", "2012-10-17", "securestring", "warning", "backend", "frontend", "server", "client":
		return true
	default:
		return isSetting(text) || isRegion(text) || len(text) < 8 && consistsOf(text, func(c byte) bool { return isDigit(c) || c == '.' })
	}
}

func isRegion(text string) bool {
	return hasAnyPrefix(text, "us-", "eu-", "ap-", "sa-", "ca-", "me-", "af-", "europe-", "asia-") &&
		strings.ContainsAny(text[len(text)-2:], "123456789") && isPlain(strings.TrimRight(text[:len(text)-1], "123456789"))
}
