package explain

import (
	"errors"

	"github.com/whyplan/whyplan/explain/internal/plan"
)

// InputError says why an input cannot be explained, and how to make one that
// can. It never quotes the content of the input.
type InputError struct {
	// Input is the name of the input at fault, if it has one.
	Input string
	// Code is a stable name for the problem, such as "state-file". Input past a
	// limit has the code CodeTooLarge.
	Code string
	// Problem is a sentence that names what the input is.
	Problem string
	// Remedy is a sentence that gives the way out.
	Remedy string
	// Command is the command line that Remedy speaks of, if any.
	Command string
}

// CodeTooLarge is the Code of an InputError for input past a limit.
const CodeTooLarge = plan.TooLarge

func (e *InputError) Error() string {
	message := e.Problem + " " + e.Remedy
	if e.Input != "" {
		message = e.Input + ": " + message
	}
	if e.Command != "" {
		message += "\n  " + e.Command
	}
	return message
}

// named turns a reader's refusal into an InputError, and passes others through.
func named(input string, err error) error {
	var refusal *plan.Refusal
	if !errors.As(err, &refusal) {
		return err
	}
	return &InputError{input, refusal.Code, refusal.Problem, refusal.Remedy, refusal.Command}
}
