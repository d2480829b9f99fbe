package signin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
)

// Policy lets in whoever has one of the domains or one of the groups.
type Policy struct {
	Domains []string
	Groups  []string
	// GroupsClaim names the claim of the ID token that lists a person's groups.
	GroupsClaim string
}

const google = "https://accounts.google.com"

// claims are those of an ID token. Providers disagree on their types.
type claims map[string]any

// admit returns the name to show for a person who is allowed in.
func (p Policy) admit(issuer string, identity *oidc.IDToken) (string, error) {
	var person claims
	if err := identity.Claims(&person); err != nil {
		return "", err
	}
	domain, groups := person.domain(issuer), person.list(p.GroupsClaim)
	inDomain := domain != "" && slices.ContainsFunc(p.Domains, func(allowed string) bool {
		return strings.EqualFold(strings.TrimPrefix(allowed, "@"), domain)
	})
	inGroup := slices.ContainsFunc(p.Groups, func(allowed string) bool { return slices.Contains(groups, allowed) })
	if !inDomain && !inGroup {
		return "", fmt.Errorf("%w: its verified domain is %q, and the claim %q lists %d groups", ErrNotAllowed, domain, p.GroupsClaim, len(groups))
	}
	return cmp.Or(person.text("email"), person.text("preferred_username"), identity.Subject), nil
}

// domain is empty unless the provider vouches for it.
func (c claims) domain(issuer string) string {
	if issuer == google {
		// A private Google account can have a company's address, and outlive it.
		return c.text("hd")
	}
	email, verified := c.text("email"), c["email_verified"] == true || c["email_verified"] == "true"
	at := strings.LastIndexByte(email, '@')
	// Case folding would take the Kelvin sign for a k.
	if !verified || at < 0 || strings.ContainsFunc(email[at:], func(c rune) bool { return c > '~' }) {
		return ""
	}
	return email[at+1:]
}

func (c claims) text(name string) string {
	text, _ := c[name].(string)
	return text
}

// list also takes a single string, which some providers send for one group.
func (c claims) list(name string) []string {
	items, ok := c[name].([]any)
	if !ok {
		items = []any{c[name]}
	}
	var list []string
	for _, item := range items {
		if text, _ := item.(string); text != "" {
			list = append(list, text)
		}
	}
	return list
}
