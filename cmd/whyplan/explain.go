package main

import (
	"github.com/spf13/cobra"

	"github.com/whyplan/whyplan/explain"
	"github.com/whyplan/whyplan/explain/report"
)

func newExplainCommand() *cobra.Command {
	flags := explainFlags{format: formatText}
	cmd := &cobra.Command{
		Use:   "explain [flags] FILE...",
		Short: "Explain the replacements in one or more plans",
		Long: `Explain why each resource in a plan is replaced.

A FILE is the output of "terraform show -json", a saved plan, plan text or a CI
log. Its format is told by content. "-" or a pipe reads standard input.

Exit status: 0 if the plan was explained, even a failed plan; 1 if it could not
be; 2 if a --fail-on rule matched.`,
		Example: `  # Explain a plan
  terraform plan -out=tfplan
  terraform show -json tfplan > plan.json
  whyplan explain plan.json

  # Prove the cause, and point at the line that this branch edited
  whyplan explain --saved-plan tfplan --base origin/main plan.json

  # Write one HTML file to attach to a review
  whyplan explain --format html plan.json > report.html

  # Stop a pipeline that would lose data
  whyplan explain --fail-on data-loss plan.json`,
		RunE: func(cmd *cobra.Command, files []string) error {
			explained, err := flags.explain(cmd, files)
			if err != nil {
				return err
			}
			return flags.conclude(cmd, explained, "")
		},
	}
	flags.register(cmd)
	return cmd
}

// explainFlags holds the flags of explain, which share and comment take too.
// A command calls explain, does its own work, and returns what conclude does.
type explainFlags struct {
	// format is empty in a command that prints the report only on request.
	format     format
	savedPlan  string
	hideValues bool
	maxSize    byteSize
	maxDepth   int
}

func (f *explainFlags) register(cmd *cobra.Command) {
	f.maxSize = explain.DefaultMaxBytes
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&f.format, "format", "print the report as `FORMAT`: text, json, markdown or html")
	flags.StringVar(&f.savedPlan, "saved-plan", "", "add the evidence in the `FILE` from plan -out")
	flags.BoolVar(&f.hideValues, "hide-values", false, "leave no value in the report")
	flags.Var(&f.maxSize, "max-size", "refuse more input than `SIZE`, after decompression")
	flags.IntVar(&f.maxDepth, "max-depth", explain.DefaultMaxDepth, "refuse input that nests deeper than `N`")
}

// explain reads the files and the evidence that the flags name.
func (f *explainFlags) explain(cmd *cobra.Command, files []string) (*report.Report, error) {
	options := explain.Options{HideValues: f.hideValues, MaxBytes: int64(f.maxSize), MaxDepth: f.maxDepth}
	reader := inputReader{stdin: cmd.InOrStdin(), limit: f.maxSize}
	inputs, err := reader.plans(files)
	if err != nil {
		return nil, err
	}
	if f.savedPlan != "" {
		if options.SavedPlan, err = reader.read(f.savedPlan); err != nil {
			return nil, err
		}
	}
	return explain.Plans(cmd.Context(), inputs, options)
}

// conclude writes what the flags ask for, and applies the gate. link is the
// address of the shared report, if there is one.
func (f *explainFlags) conclude(cmd *cobra.Command, explained *report.Report, link string) error {
	if f.format == "" {
		return nil
	}
	return f.format.write(cmd.OutOrStdout(), explained, link)
}
