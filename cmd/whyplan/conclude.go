package main

import (
	"bytes"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/whyplan/whyplan/cmd/whyplan/internal/cilog"
	"github.com/whyplan/whyplan/cmd/whyplan/internal/git"
	"github.com/whyplan/whyplan/cmd/whyplan/internal/mark"
	"github.com/whyplan/whyplan/explain/report"
	"github.com/whyplan/whyplan/templates/terminal"
)

// conclude writes what the flags ask for, and applies the gate. link is the
// address of the shared report, if there is one.
func (f *explainFlags) conclude(cmd *cobra.Command, explained *report.Report, link string) error {
	err := errors.Join(f.print(cmd.Context(), cmd.OutOrStdout(), explained, link), f.markLines(cmd, explained))
	if f.comparison != nil && (f.format == "" || f.format == formatHTML) {
		cmd.PrintErr(cilog.Escape(terminal.Notice(sinceNotice(sinceReport, f.comparison))))
	}
	for _, notice := range append(gateNotices(f.decision, explained), unmatchedNotices(f.decision)...) {
		cmd.PrintErr(cilog.Escape(terminal.Notice(notice)))
	}
	if !f.decision.Closed() {
		return err
	}
	if err != nil {
		tell(cmd, "%v", err)
	}
	return errGate
}

func (f *explainFlags) markLines(cmd *cobra.Command, explained *report.Report) error {
	if !f.annotations && f.codeQuality == "" {
		return nil
	}
	module := mark.Module{Dir: f.sources.rootModule, Prefix: f.sources.rootModule}
	if dir, err := git.Find(cmd.Context(), f.sources.rootModule); err == nil {
		module.Prefix, module.Top = dir.Prefix, dir.Top
	}
	marks := module.Marks(explained, f.decision)
	if len(marks) == 0 && len(mark.Losses(explained)) > 0 {
		tell(cmd, "no line is marked, because no cause was traced to a line in this checkout. --source and --base may find one")
	}
	if f.annotations {
		cmd.PrintErr(mark.WorkflowCommands(marks))
	}
	if f.codeQuality == "" {
		return nil
	}
	var encoded bytes.Buffer
	if err := errors.Join(writeJSON(&encoded, mark.CodeQuality(marks)), os.WriteFile(f.codeQuality, encoded.Bytes(), 0o666)); err != nil {
		return fileError(f.codeQuality, err)
	}
	return nil
}
