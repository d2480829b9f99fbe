package main

import (
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/whyplan/whyplan/cmd/whyplan/internal/gate"
	"github.com/whyplan/whyplan/cmd/whyplan/internal/since"
	"github.com/whyplan/whyplan/explain"
	"github.com/whyplan/whyplan/explain/report"
)

// explainFlags holds the flags of explain, which why, share and comment take too.
// A command calls explain, does its own work, and returns what conclude does.
type explainFlags struct {
	// format is empty in a command that prints the report only on request.
	format         format
	verbose, brief bool
	savedPlan      string
	sources        sourceFlags
	hideValues     bool
	failOn         []string
	allow          []string
	approve        []string
	policy         string
	since          string
	annotations    bool
	codeQuality    string
	maxSize        byteSize
	maxDepth       int

	// makePlan is set by plan, and gives the inputs in place of files.
	makePlan func() ([]explain.Input, error)

	// explain sets these for conclude.
	gate       gate.Gate
	decision   gate.Result
	comparison *since.Comparison
	// part is set by why, and is printed in place of the whole report.
	part *report.Report
}

func (f *explainFlags) register(cmd *cobra.Command) {
	f.maxSize = explain.DefaultMaxBytes
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&f.format, "format", "print the report as `FORMAT`: text, json, markdown or html")
	flags.BoolVar(&f.verbose, "verbose", false, "add the routes and diffs to the text, as in a pipe")
	flags.BoolVar(&f.brief, "brief", false, "leave the routes and diffs out of the text, as on a terminal")
	flags.StringVar(&f.savedPlan, "saved-plan", "", "add the evidence in the `FILE` from plan -out")
	flags.StringVar(&f.sources.source, "source", "", "add the configuration of the root module in `DIR`")
	flags.StringVar(&f.sources.base, "base", "", "compare with the configuration before the change, in `DIR|GIT-REV`")
	flags.StringArrayVar(&f.sources.varFiles, "var-file", nil, "the plan was given the variable `FILE`; repeat it in the same order")
	flags.BoolVar(&f.hideValues, "hide-values", false, "leave no value in the report")
	flags.StringSliceVar(&f.failOn, "fail-on", nil, "exit 2 if `RULE` matches: replace, destroy, data-loss, stale or cause=NAME (repeatable)")
	flags.StringArrayVar(&f.allow, "allow", nil, "let addresses that match `PATTERN` pass --fail-on; * is any text (repeatable)")
	flags.StringSliceVar(&f.approve, "approve", nil, "let the one change with that `FINGERPRINT` pass --fail-on (repeatable)")
	flags.StringVar(&f.policy, "policy", "", "read allowances and ratings of resource types from the YAML `FILE`")
	flags.StringVar(&f.since, "since", "", "say which replacements and destroys are new, gone or unchanged since the JSON `REPORT`")
	flags.BoolVar(&f.annotations, "annotations", f.annotations, "mark the causing lines with GitHub workflow commands, on standard error")
	flags.StringVar(&f.codeQuality, "code-quality", "", "mark the causing lines in a GitLab code quality report, written to `FILE`")
	flags.Var(&f.maxSize, "max-size", "refuse more input than `SIZE`, after decompression")
	flags.IntVar(&f.maxDepth, "max-depth", explain.DefaultMaxDepth, "refuse input that nests deeper than `N`")

	// These fail only for a flag that does not exist.
	formats := []string{string(formatText), string(formatJSON), string(formatMarkdown), string(formatHTML)}
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(gate.Rules(), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.MarkFlagDirname("source")
}

// onlyPrints reports whether each flag that is given is known not to read the report.
// One that is forgotten here costs time, and cannot open a gate.
func onlyPrints(cmd *cobra.Command) bool {
	only := true
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		only = only && slices.Contains([]string{"format", "verbose", "brief", "saved-plan", "source", "base", "var-file", "hide-values", "max-size", "max-depth"}, flag.Name)
	})
	return only
}

// explain reads the files and the evidence that the flags name.
func (f *explainFlags) explain(cmd *cobra.Command, files []string) (*report.Report, error) {
	reader := &inputReader{stdin: cmd.InOrStdin(), limit: f.maxSize}
	rules, err := f.rules(cmd)
	if err != nil {
		return nil, usageError(cmd, err)
	}
	approvals, err := gate.ParseApprovals(f.approve)
	if err != nil {
		return nil, usageError(cmd, err)
	}
	policy, err := readOptional(reader, f.policy, gate.ParsePolicy)
	if err != nil {
		return nil, err
	}
	earlier, err := readOptional(reader, f.since, explain.ReadReport)
	if err != nil {
		return nil, err
	}
	explained, err := f.analyse(cmd, reader, files, policy.Ratings)
	if err != nil {
		return nil, refusal(cmd, err, rules)
	}
	for _, pattern := range f.allow {
		policy.Allow = append(policy.Allow, gate.Allowance{Address: pattern})
	}
	f.gate = gate.Gate{Rules: rules, Allow: policy.Allow, Now: time.Now(), Approvals: approvals}
	f.decision = f.gate.Check(explained)
	if earlier != nil {
		f.comparison = since.Compare(since.Take(earlier), since.Take(explained))
	}
	return explained, nil
}

func (f *explainFlags) rules(cmd *cobra.Command) (rules []gate.Rule, err error) {
	if f.verbose && f.brief {
		return nil, errors.New("give either --verbose or --brief")
	}
	if f.maxDepth < 1 {
		return nil, errors.New("--max-depth must be at least 1")
	}
	if cmd.Flags().Changed("fail-on") && len(f.failOn) == 0 { // an unset variable must not open the gate
		f.failOn = []string{""}
	}
	for _, text := range f.failOn {
		rule, err := gate.ParseRule(text)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	return rules, nil
}

// readOptional gives the zero value when no file is named. The file does not
// count towards the limit of the plans.
func readOptional[T any](reader *inputReader, path string, parse func([]byte) (T, error)) (parsed T, err error) {
	if path == "" {
		return parsed, nil
	}
	data, err := reader.readPath(path)
	if err == nil {
		parsed, err = parse(data)
	}
	if err != nil {
		err = fileError(inputName(path), err)
	}
	return parsed, err
}

func (f *explainFlags) analyse(cmd *cobra.Command, reader *inputReader, files []string, ratings map[string]report.Cost) (*report.Report, error) {
	options := explain.Options{HideValues: f.hideValues, Ratings: ratings, MaxBytes: int64(f.maxSize), MaxDepth: f.maxDepth}
	read := func() ([]explain.Input, error) { return reader.plans(files) }
	if f.makePlan != nil {
		read = f.makePlan
	}
	inputs, err := read()
	if err != nil {
		return nil, err
	}
	if f.savedPlan != "" {
		if options.SavedPlan, err = reader.read(f.savedPlan); err != nil {
			return nil, err
		}
	}
	reader.tellLeftOut(cmd)
	f.sources.acrossStacks = f.sources.acrossStacks || slices.Contains(f.failOn, string(gate.RuleStale))
	f.sources.locate(append([]string{f.savedPlan}, files...))
	return f.sources.explain(cmd, inputs, options)
}

// refusal names the flags that give what the engine asks for. A plan that is
// cut off closes any gate, whether or not enough of it is left to read.
func refusal(cmd *cobra.Command, err error, rules []gate.Rule) error {
	refused, ok := errors.AsType[*explain.InputError](err)
	switch {
	case ok && refused.Code == explain.CodeTooLarge:
		return errors.Join(err, errors.New("--max-size and --max-depth set the limits"))
	case ok && refused.Code == "base-without-source":
		return errors.Join(err, errors.New("--saved-plan FILE or --source DIR gives them"))
	case ok && refused.Code == "cut-off" && len(rules) > 0:
		tell(cmd, "%v", err)
		tell(cmd, "A plan that is cut off passes no --fail-on rule.")
		return errGate
	default:
		return err
	}
}
