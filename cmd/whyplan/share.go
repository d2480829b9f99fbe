package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/whyplan/whyplan/cmd/whyplan/internal/shareclient"
	"github.com/whyplan/whyplan/explain/report"
)

func newShareCommand() *cobra.Command {
	var command shareCommand
	cmd := &cobra.Command{
		Use:   "share --server URL [flags] FILE...",
		Short: "Explain a plan here, and upload only the report for a link",
		Long: `Explain and redact a plan on this machine, upload the report, and print its link.
The plan itself is never sent.

A server with sign-in needs one of its API tokens in WHYPLAN_API_TOKEN.
With --format, the report goes to standard output and the link to standard error.`,
		Example: `  # Get a link that lasts a week
  whyplan share --server https://whyplan.example.com --expires 7d plan.json

  # Share the causes, but no value
  terraform show -json tfplan | whyplan share --server https://whyplan.example.com --hide-values`,
		RunE: command.run,
	}
	command.share.register(cmd)
	cmd.Flags().StringVar(&command.receipt, "receipt", "", "write the link, its expiry and the token that deletes it to `FILE`, as JSON")
	command.explain.register(cmd)
	return cmd
}

type shareCommand struct {
	explain explainFlags
	share   shareFlags
	receipt string
}

func (c *shareCommand) run(cmd *cobra.Command, files []string) error {
	if c.share.server == "" {
		return usageError(cmd, errors.New("name the server with --server or WHYPLAN_SERVER"))
	}
	explained, err := c.explain.explain(cmd, files)
	if err != nil {
		return err
	}
	link, err := c.share.upload(cmd.Context(), explained)
	if err != nil {
		return c.unshared(cmd, explained, err)
	}
	out := cmd.OutOrStdout()
	if c.explain.format != "" {
		out = cmd.ErrOrStderr()
	}
	fmt.Fprintln(out, link.URL)
	fmt.Fprintln(cmd.ErrOrStderr(), "The link expires on", link.ExpiresAt.Local().Format(time.DateOnly+" at 15:04 MST")+".")
	if err := c.writeReceipt(link); err != nil {
		return err
	}
	return c.explain.conclude(cmd, explained, link.URL)
}

// unshared still gives the explanation and applies the gate. Standard output
// stays empty for a script that expects a link there.
func (c *shareCommand) unshared(cmd *cobra.Command, explained *report.Report, cause error) error {
	if c.explain.format == "" {
		c.explain.format = formatText
		cmd.SetOut(cmd.ErrOrStderr())
	}
	if err := c.explain.conclude(cmd, explained, ""); err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "whyplan:", cause)
		return err
	}
	return cause
}

// writeReceipt keeps the delete token out of the logs of CI.
func (c *shareCommand) writeReceipt(link shareclient.Link) error {
	if c.receipt == "" {
		return nil
	}
	file, err := os.OpenFile(c.receipt, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return fileError(c.receipt, err)
	}
	return errors.Join(writeJSON(file, link), file.Close())
}

// shareFlags holds the flags that share and comment need to get a link.
type shareFlags struct {
	// server is empty when none is named.
	server  string
	expires string
}

func (f *shareFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.server, "server", "", "upload the report to the whyplan server at `URL` (or WHYPLAN_SERVER)")
	flags.StringVar(&f.expires, "expires", "", "keep the link for `TIME`, such as 12h or 7d (default 30d, or the server's maximum)")
	f.server = os.Getenv("WHYPLAN_SERVER")
}

func (f *shareFlags) upload(ctx context.Context, explained *report.Report) (shareclient.Link, error) {
	var link shareclient.Link
	client, err := shareclient.New(f.server, os.Getenv("WHYPLAN_API_TOKEN"))
	if err == nil {
		link, err = client.Upload(ctx, explained, f.expires)
	}
	if err != nil {
		return link, fmt.Errorf("the report was not shared: %w", err)
	}
	return link, nil
}
