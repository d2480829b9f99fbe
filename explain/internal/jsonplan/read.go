// Package jsonplan reads the output of `show -json` in one pass. Attribute
// values stay slices of the input until somebody asks for them.
package jsonplan

import (
	"bytes"
	"context"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/whyplan/whyplan/explain/internal/limit"
	"github.com/whyplan/whyplan/explain/internal/plan"
	"github.com/whyplan/whyplan/explain/internal/prose"
	"github.com/whyplan/whyplan/explain/internal/value"
	"github.com/whyplan/whyplan/explain/report"
)

// Read reads the JSON value at the start of data and says how many bytes it
// took. The plan keeps slices of data. Input that is no usable plan gives a
// *plan.Refusal; the count is then set only if the JSON itself was whole.
func Read(ctx context.Context, data []byte, limits plan.Limits) (*plan.Plan, int, error) {
	r := newReader(ctx, data, limits, limits.Meter(bytesPerValue, leastValues))
	if limits.Values != nil && limits.Values.Allowed() > 0 {
		r.values = *limits.Values
	}
	if limits.ReadAhead {
		defer r.readAhead()()
	}
	if err := r.document(); err != nil {
		return nil, 0, r.refuse(err)
	}
	consumed := r.offset()
	if err := r.identify(); err != nil {
		return nil, consumed, err
	}
	if r.finish(); limits.Values != nil {
		*limits.Values = r.values
	}
	return r.plan, consumed, nil
}

type reader struct {
	ctx    context.Context
	limits plan.Limits
	data   []byte
	tokens *jsontext.Decoder
	// shift is the offset in data at which the input of tokens starts.
	shift int
	plan  *plan.Plan

	// values counts what has been charged, and decodeLater takes a finished change.
	values      limit.Meter
	decodeLater func(*plan.Change)
	// readAt gives the reader that has done a section ahead, or nil.
	readAt func(endOfName int) *reader

	// last is the change that was read last, and lastPaths its replace_paths.
	last      *plan.Change
	lastPaths raw

	formatVersion string
	// seen holds the top-level keys.
	seen map[string]bool
	// plansResources is set when planned_values lists any resource.
	plansResources bool
	fragment       bool
	complete       bool
}

func newReader(ctx context.Context, data []byte, limits plan.Limits, values limit.Meter) *reader {
	return &reader{
		ctx: ctx, limits: limits, values: values, plan: &plan.Plan{Evidence: []report.Evidence{report.EvidenceJSON}},
		data: data, tokens: newDecoder(data), last: &plan.Change{}, seen: map[string]bool{}, readAt: func(int) *reader { return nil },
	}
}

// newDecoder reads from a bytes.Buffer, so that it hands out slices of data in place of copies.
func newDecoder(data []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (r *reader) offset() int { return r.shift + int(r.tokens.InputOffset()) }

// raw is a JSON value that shares its bytes with the input.
type raw []byte

func (r *raw) UnmarshalJSONFrom(tokens *jsontext.Decoder) error {
	data, err := tokens.ReadValue()
	*r = raw(data[:len(data):len(data)])
	return err
}

func (r *reader) document() error {
	send, wait := decodeAhead()
	defer wait()
	r.decodeLater = send
	if r.tokens.PeekKind() != '{' {
		if err := r.tokens.SkipValue(); err != nil {
			return err
		}
	} else if err := r.members(r.section); err != nil {
		return err
	}
	if len(r.seen) == 0 || r.seen["address"] && r.seen["change"] {
		return r.extract(r.data[:r.offset()])
	}
	return nil
}

// extract reads what jq leaves of a plan: one resource change, or a list of them.
func (r *reader) extract(data []byte) error {
	var entries []changeEntry
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		data = append(append([]byte("["), data...), ']')
	}
	if !bytes.Contains(data, []byte(`"actions"`)) || json.Unmarshal(data, &entries, r.tokens.Options()) != nil {
		return nil //nolint:nilerr // Other JSON is named and refused by identify.
	}
	for i := range entries {
		change, err := r.change(&entries[i])
		if err != nil {
			return err
		}
		r.plan.Changes, r.fragment = append(r.plan.Changes, change), true
	}
	return nil
}

func (r *reader) section(name string) error {
	r.seen[name] = true
	switch name {
	case "format_version":
		return r.text(&r.formatVersion)
	case "terraform_version":
		return r.text(&r.plan.ToolVersion)
	case "timestamp":
		return r.text(&r.plan.Timestamp)
	case "errored":
		return r.decode(&r.plan.Errored)
	case "complete":
		return r.decode(&r.complete)
	case "variables":
		return r.variables()
	case "planned_values":
		planned, err := r.tokens.ReadValue()
		r.plansResources = bytes.Contains(planned, []byte(`"schema_version"`))
		return err
	case "resource_changes":
		return r.changes(&r.plan.Changes)
	case "resource_drift":
		return r.changes(&r.plan.Drift)
	case "deferred_changes":
		return r.deferredChanges()
	case "output_changes":
		return r.members(r.output)
	case "relevant_attributes":
		return r.relevantAttributes()
	case "prior_state":
		return r.takeOr(r.state)
	case "configuration":
		return r.takeOr(r.configuration)
	case "action_invocations":
		return r.invocations()
	default:
		return r.tokens.SkipValue()
	}
}

func (r *reader) decode(into any) error { return json.UnmarshalDecode(r.tokens, into) }

// text reads a scalar of any type as text, because other JSON documents use
// the same keys with other types.
func (r *reader) text(into *string) error {
	v, err := r.tree()
	*into = v.Text
	return err
}

func (r *reader) tree() (value.Value, error) {
	data, err := r.tokens.ReadValue()
	if err != nil {
		return value.Value{}, err
	}
	if err := r.weigh(data); err != nil {
		return value.Value{}, err
	}
	return value.FromJSON(data)
}

// members calls read for each member of an object; read consumes the value.
func (r *reader) members(read func(name string) error) error {
	return r.container('{', '}', func() error {
		name, err := r.tokens.ReadToken()
		if err != nil {
			return err
		}
		return read(name.String())
	})
}

func (r *reader) elements(read func() error) error { return r.container('[', ']', read) }

func (r *reader) container(opener, closer jsontext.Kind, read func() error) error {
	token, err := r.tokens.ReadToken()
	switch {
	case err != nil || token.Kind() == 'n':
		return err
	case token.Kind() != opener:
		return errShape
	case r.tokens.StackDepth() > r.limits.Depth:
		return errDepth
	}
	for r.tokens.PeekKind() != closer {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		if err := read(); err != nil {
			return err
		}
	}
	_, err = r.tokens.ReadToken()
	return err
}

func (r *reader) finish() {
	p := r.plan
	p.Tool = r.tool()
	p.AllDrift = (r.formatVersion != "0.1" || r.seen["resource_drift"]) && !r.fragment
	p.Targeted = p.Targeted || r.seen["complete"] && !r.complete && !p.Errored
	if p.Errored {
		p.Notes = append(p.Notes, prose.Say("Planning failed, so these changes are only a part. "+
			"A JSON plan does not hold the error; the text output of `plan` does."))
	}
	if r.fragment || r.plansResources && !r.seen["resource_changes"] && !r.seen["resource_drift"] && !r.seen["prior_state"] {
		p.Incomplete = true
		p.Notes = append(p.Notes, prose.Say("This is an extract from a JSON plan, so other changes may be missing. "+
			"The whole output of `show -json` has them, and the references that lead to causes."))
	}
}

// tool goes by the default registry, as both tools write "terraform_version".
func (r *reader) tool() string {
	if r.seen["applyable"] {
		return "Terraform"
	}
	for _, change := range r.plan.Changes {
		switch {
		case strings.HasPrefix(change.Provider, "registry.opentofu.org/"):
			return "OpenTofu"
		case strings.HasPrefix(change.Provider, "registry.terraform.io/"):
			return "Terraform"
		}
	}
	if strings.HasPrefix(r.plan.ToolVersion, "0.") {
		return "Terraform"
	}
	return ""
}
