package redact

import (
	"strings"

	"github.com/whyplan/whyplan/explain/internal/value"
)

// objectContext is what an object as a whole says about its members.
type objectContext struct {
	secrets *Secrets
	// own is the grade of the object's name, and label that of the name in a
	// pair such as {name = "DB_PASSWORD", value = "x"}.
	own, label grade
	// manifest is set for a Kubernetes Secret.
	manifest bool
	// pointer is set for an object that names a secret and its version.
	pointer bool
}

func (s *Secrets) contextOf(object value.Value, g grade) objectContext {
	context := objectContext{secrets: s, own: g}
	paired := false
	for i := range object.Fields() {
		field := &object.Fields()[i]
		switch field.Name {
		case "kind":
			context.manifest = field.Value.Text == "Secret"
		case "version", "items", "default_mode":
			context.pointer = true
		}
		paired = paired || strings.HasSuffix(field.Name, "alue") || strings.HasSuffix(field.Name, "alues")
	}
	for i := 0; paired && i < len(object.Fields()); i++ {
		if field := &object.Fields()[i]; isLabel(field.Name) {
			context.label = max(context.label, gradeOfLabel(field.Value.Text))
		}
	}
	return context
}

func (c objectContext) grade(field *value.Field) grade {
	switch {
	case c.manifest && (field.Name == "data" || field.Name == "stringData"):
		return everything
	case c.own == everything:
		return password
	case c.pointer && field.Name == "secret" && field.Value.Kind == value.String:
		return ifRandom
	case c.label != harmless && isPayload(field.Name):
		return max(c.label, gradeWithin(c.own, field.Name))
	case c.own < ifOdd:
		return gradeAmong(c.own, c.secrets.gradeOf(field.Name), field.Name)
	case len(field.Value.Fields()) > 0 || len(field.Value.Items()) > 0 && len(field.Value.Items()[0].Fields()) > 0:
		// Blocks below a secret's block are about its replication, rotation and so on.
		return gradeWithin(ifOdd, field.Name)
	default:
		return gradeWithin(c.own, field.Name)
	}
}

// listContext is what earlier elements say about later ones.
type listContext struct {
	// option is how the program in a command line takes a password.
	option string
	// flag is the grade that the last element gives to this one.
	flag grade
	// settings holds the Helm settings, such as env[0].value, that another
	// setting has given a secret's name.
	settings map[string]bool
}

// next grades an element. It must be given every element, in order.
func (c *listContext) next(item *value.Value) grade {
	if item.Kind == value.Object {
		return c.setting(item.Get("name").Text, item.Get("value").Text)
	}
	g := c.flag
	if strings.HasPrefix(item.Text, "-") {
		g = harmless
	}
	if c.flag = gradeOfFlag(item.Text); c.option != "" && item.Text == c.option {
		c.flag = password
	} else if c.option == "-p" && strings.HasPrefix(item.Text, c.option) {
		g = password
	}
	if option := passwordOption(item.Text); option != "" {
		c.option = option
	}
	return g
}

func (c *listContext) setting(name, text string) grade {
	if prefix, found := strings.CutSuffix(name, ".name"); found && gradeOfLabel(text) >= credential {
		if c.settings == nil {
			c.settings = map[string]bool{}
		}
		c.settings[prefix+".value"] = true
	}
	if c.settings[name] {
		return credential
	}
	return harmless
}

// gradeOfPath grades the value that a path leads to.
func (s *Secrets) gradeOfPath(path value.Path) grade {
	g := harmless
	for _, step := range path {
		switch {
		case step.IsIndex:
		case g < ifOdd:
			g = gradeAmong(g, s.gradeOf(step.Name), step.Name)
		default:
			g = gradeWithin(g, step.Name)
		}
	}
	return g
}
