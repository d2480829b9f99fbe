// Command whyplan explains why a Terraform or OpenTofu plan changes what it does.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/whyplan/whyplan/cmd/whyplan/internal/cilog"
)

// The exit codes. Scripts rely on them.
const (
	exitExplained = 0
	exitFailed    = 1
	exitGate      = 2
)

// errGate ends a command whose gate has already said what it stopped.
var errGate = errors.New("a --fail-on rule matched")

// version is set by the linker in a release.
var version string

func main() {
	paceCollections()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	switch err := root.Execute(); {
	case err == nil:
		return exitExplained
	case errors.Is(err, errGate):
		return exitGate
	default:
		tell(root, "%v", err)
		return exitFailed
	}
}

// tell writes to standard error, which leaves standard output to the report.
func tell(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln(cilog.Escape("whyplan: " + fmt.Sprintf(format, args...)))
}

func newRootCommand() *cobra.Command {
	var showVersion bool
	root := &cobra.Command{
		Use:   "whyplan",
		Short: "Explain why a Terraform or OpenTofu plan replaces, destroys or changes resources",
		Long: `whyplan traces each change in a Terraform or OpenTofu plan back to its
cause, and says how sure it is, what it costs and what to do.`,
		Example: `  whyplan plan
  whyplan explain --base main plans/
  terraform show -json tfplan | whyplan explain`,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !showVersion {
				return cmd.Help()
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "whyplan", releaseName())
			return err
		},
	}
	// Cobra's own flag is worded through text/template, whose calls by reflection make
	// the linker keep every exported method: more than a quarter of the program.
	root.Flags().BoolVarP(&showVersion, "version", "v", false, "version for whyplan")
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		newPlanCommand(),
		newExplainCommand(),
		newWhyCommand(),
		newFixCommand(),
		newCommentCommand(),
		newServeCommand(),
		newShareCommand(),
	)
	return root
}

// usageError points from a mistake on the command line to the command's help.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
}

func releaseName() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
