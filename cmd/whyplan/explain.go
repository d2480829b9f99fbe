package main

import (
	"github.com/spf13/cobra"
)

func newExplainCommand() *cobra.Command {
	flags := explainFlags{format: formatText}
	cmd := &cobra.Command{
		Use:   "explain [flags] FILE|DIR...",
		Short: "Explain the changes in one or more plans",
		Long: `Explain what a plan loses, and why each resource in it changes. A terminal gets
the short answer, and a pipe or a file gets the routes and diffs too.

A FILE is the output of "terraform show -json", a saved plan, plan text or a CI
log. Its format is told by content. "-" or a pipe reads standard input. A DIR
stands for the plans below it, and each gets the sources of its own stack.

Exit status: 0 if the plan was explained, even a failed plan; 1 if it could not
be; 2 if a --fail-on rule matched.`,
		Example: `  # Explain a plan
  terraform plan -out=tfplan
  terraform show -json tfplan > plan.json
  whyplan explain plan.json

  # Prove the cause, and point at the line that this branch edited
  whyplan explain --saved-plan tfplan --base origin/main plan.json

  # The same for every stack of a repository
  whyplan explain --base origin/main plans/

  # Write one HTML file to attach to a review
  whyplan explain --format html plan.json > report.html

  # Stop a pipeline that would lose data
  whyplan explain --fail-on data-loss plan.json`,
		RunE: func(cmd *cobra.Command, files []string) error {
			flags.sources.streams = onlyPrints(cmd)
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
