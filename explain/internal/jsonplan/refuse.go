package jsonplan

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	goversion "github.com/hashicorp/go-version"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/whyplan/whyplan/explain/internal/plan"
)

// The codes of this reader's refusals.
const (
	CodeCutOff      = "cut-off"
	CodeInvalidJSON = "invalid-json"
	CodeMalformed   = "malformed-plan"
	CodeStateFile   = "state-file"
	CodeEncrypted   = "encrypted-plan"
	CodeRemotePlan  = "remote-plan"
	CodeStream      = "json-stream"
	CodeNewerFormat = "newer-format"
	CodeOtherJSON   = "other-json"
)

var (
	errShape  = errors.New("not in the shape of a plan")
	errValues = errors.New("too many values")
	errDepth  = errors.New("nested too deeply")
)

const makeAgain = "Make a JSON plan, and give the whole file:"

// refuse gives only a position, as the decoder's own message quotes the input.
func (r *reader) refuse(err error) error {
	var syntax *jsontext.SyntacticError
	switch {
	case r.ctx.Err() != nil:
		return r.ctx.Err()
	case errors.Is(err, errDepth) || errors.As(err, &syntax) && strings.Contains(syntax.Err.Error(), "max depth"):
		return r.limits.TooDeep()
	case errors.Is(err, errValues):
		return plan.TooMany(r.values, "values")
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return refusal(CodeCutOff, "This JSON is cut off: it ends before its last bracket, so changes may be missing.",
			"Terminals and logs cut long lines. Write the plan to a file, and give that:")
	case errors.As(err, &syntax):
		return refusal(CodeInvalidJSON, "This is not valid JSON: it breaks at "+position(r.data, r.shift+int(syntax.ByteOffset))+
			". It may have been cut off, wrapped or edited.", makeAgain)
	case r.seen["format_version"] && !supported(r.formatVersion):
		return r.identify()
	default:
		return refusal(CodeMalformed, "This JSON does not have the shape of a plan near "+position(r.data, r.offset())+".", makeAgain)
	}
}

func position(data []byte, offset int) string {
	before := data[:min(offset, len(data))]
	line := bytes.Count(before, []byte("\n")) + 1
	return "line " + strconv.Itoa(line) + ", column " + strconv.Itoa(len(before)-bytes.LastIndexByte(before, '\n'))
}

func refusal(code, problem, remedy string) *plan.Refusal {
	return &plan.Refusal{Code: code, Problem: problem, Remedy: remedy, Command: plan.ShowJSON}
}

// identify names the look-alikes. A state passes terraform-json's validation as
// an empty plan, which would read as "safe".
func (r *reader) identify() error {
	isPlan := r.fragment || r.seen["resource_changes"] || r.seen["planned_values"]
	switch {
	case r.seen["verdict"] && r.seen["replacements"]:
		return refusal(CodeOtherJSON, "This is a whyplan report, not a plan.", makeAgain)
	case r.seen["format_version"] && !supported(r.formatVersion):
		return &plan.Refusal{
			Code: CodeNewerFormat, Problem: "This plan is in a JSON format newer than version 1, or in none that whyplan knows.",
			Remedy: "Update whyplan, or give the plan's text:", Command: "terraform show -no-color tfplan > plan.txt",
		}
	case isPlan:
		return nil
	case r.seen["encrypted_data"]:
		return &plan.Refusal{
			Code: CodeEncrypted, Problem: "This is an encrypted OpenTofu plan or state.",
			Remedy: "Where the key is configured, write the plan as JSON:", Command: "tofu show -json tfplan > plan.json",
		}
	case r.seen["remote_plan_format"]:
		return &plan.Refusal{
			Code: CodeRemotePlan, Problem: "This file only points to a run in HCP Terraform; the plan is not in it.",
			Remedy: "While signed in, fetch the plan as JSON:", Command: "terraform show -json tfplan > plan.json",
		}
	case r.seen["@message"] || r.seen["@level"]:
		return refusal(CodeStream, "This is the log of plan -json, which has no attributes.", "Save the plan and show it as JSON:")
	case r.seen["lineage"] || r.seen["format_version"] && (r.seen["values"] || len(r.seen) == 1):
		return refusal(CodeStateFile, "This is a state, not a plan: it says what exists, not what will change.",
			"Without a plan file, show -json prints the state. Save a plan and show that:")
	default:
		return refusal(CodeOtherJSON, "This is JSON, but not a Terraform or OpenTofu plan.", makeAgain)
	}
}

func supported(formatVersion string) bool {
	version, err := goversion.NewVersion(formatVersion)
	if err != nil {
		return false
	}
	constraint, err := goversion.NewConstraint(tfjson.PlanFormatVersionConstraints)
	return err == nil && constraint.Check(version)
}

// checkDepth takes valid JSON. Counting brackets settles nearly every value
// without a scan.
func (r *reader) checkDepth(values ...[]byte) error {
	for _, data := range values {
		shallow := len(data) <= 2*r.limits.Depth ||
			bytes.Count(data, []byte("{"))+bytes.Count(data, []byte("[")) <= r.limits.Depth
		if !shallow && depth(data) > r.limits.Depth {
			return errDepth
		}
	}
	return nil
}

func depth(data []byte) (deepest int) {
	level, quoted := 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			level++
			deepest = max(deepest, level)
		case c == '}' || c == ']':
			level--
		}
	}
	return deepest
}
