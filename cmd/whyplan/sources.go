package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/whyplan/whyplan/cmd/whyplan/internal/git"
	"github.com/whyplan/whyplan/explain"
	"github.com/whyplan/whyplan/explain/report"
)

// sourceFlags finds the configuration that was planned, and the one before it.
type sourceFlags struct {
	source, base string
	varFiles     []string
	// inferredBases come from CI, best first. Nobody asked for them, so failing
	// to use them is no error.
	inferredBases []string
	// acrossStacks asks for each plan's stack, with or without a base.
	acrossStacks bool
	// patcher, if set, is given the patcher for the report.
	patcher *explain.Patcher
	// streams is set if nothing reads the report but its format. The engine then leaves
	// it in stream, and gives a report with nothing but the plans.
	streams bool
	stream  *explain.Stream

	// rootModule is where the locations of a single plan start; locate sets it.
	rootModule string
	// searches is set when the engine is to find the stack of even a single plan.
	searches bool
}

// locate finds the root module: --source, or else the current directory, or
// else the directory of a plan file, whichever first holds configuration.
func (f *sourceFlags) locate(planFiles []string) {
	f.rootModule, f.searches = cmp.Or(f.source, "."), f.source == ""
	if f.source != "" {
		return
	}
	if slices.ContainsFunc(planFiles, isDirectory) {
		f.acrossStacks = true
		return
	}
	for _, file := range append([]string{"."}, planFiles...) {
		if dir := filepath.Dir(file); file != "" && holdsConfiguration(os.DirFS(dir), ".") && !isAboveUnits(dir) {
			f.rootModule, f.searches = dir, false
			return
		}
	}
}

// explain adds the sources, the base and the history to the options, and calls the
// engine. Only that can tell how many plans there are, so it gets the root module for
// one, and the repository for several.
func (f *sourceFlags) explain(cmd *cobra.Command, inputs []explain.Input, options explain.Options) (*report.Report, error) {
	if cmd.Flags().Changed("base") {
		f.inferredBases = nil
	}
	if f.source+f.base == "" && len(f.varFiles)+len(f.inferredBases) == 0 && !f.acrossStacks && f.patcher == nil {
		return f.callEngine(cmd.Context(), inputs, options)
	}
	if err := f.addRootModule(&options); err != nil {
		return nil, err
	}
	dir, outsideGit := git.Find(cmd.Context(), f.rootModule)
	if f.source == "" {
		options.Repository = repositoryAround(dir, outsideGit == nil)
	}
	if isDirectory(f.base) {
		if err := f.addBaseDirectory(&options); err != nil {
			return nil, fmt.Errorf("--base %w", err)
		}
	} else if revision, err := f.baseRevision(cmd, dir, outsideGit); err != nil {
		return nil, err
	} else if revision != nil {
		defer revision.Close() // every read has reported its own error
		addBaseRevision(cmd, &options, dir, revision)
	}
	explained, err := f.callEngine(cmd.Context(), inputs, options)
	if refused, ok := errors.AsType[*explain.InputError](err); ok && refused.Code == "several-plans" && options.SavedPlan == nil {
		err = errors.Join(err, errors.New("without --source and --var-file, each plan gets the sources of its own stack"))
	}
	if err == nil && f.base != "" && !f.acrossStacks && f.searches && len(explained.Plans) == 1 && explained.Plans[0].Stack == "" && options.Base == nil {
		return nil, fmt.Errorf("--base %s: the plan's stack cannot be told. Run in the root module, or name that with --source", f.base)
	}
	return explained, err
}

func (f *sourceFlags) callEngine(ctx context.Context, inputs []explain.Input, options explain.Options) (explained *report.Report, err error) {
	switch {
	case f.patcher != nil:
		explained, *f.patcher, err = explain.Fixes(ctx, inputs, options)
		return explained, err
	case f.streams:
		if f.stream, err = explain.NewStream(ctx, inputs, options); err != nil {
			return nil, err
		}
		return &report.Report{Plans: f.stream.Plans}, nil
	default:
		return explain.Plans(ctx, inputs, options)
	}
}

func (f *sourceFlags) addRootModule(options *explain.Options) (err error) {
	source := f.rootModule
	if f.searches {
		source = ""
	}
	if options.Source, err = directoryTree(source); err != nil {
		return fmt.Errorf("--source %w", err)
	}
	for _, name := range f.varFiles {
		path, err := varFilePath(source, name)
		if err != nil {
			return fmt.Errorf("--var-file %w", fileError(name, err))
		}
		options.VarFiles = append(options.VarFiles, path)
	}
	return nil
}

// repositoryAround takes the current directory for the top, outside of git.
func repositoryAround(dir git.Dir, inGit bool) *explain.Repository {
	if !inGit {
		return &explain.Repository{Source: os.DirFS(".")}
	}
	repository := &explain.Repository{Source: os.DirFS(dir.Top)}
	if here, err := realPath("."); err == nil {
		start, _ := filepath.Rel(dir.Top, here)
		repository.Dir = filepath.ToSlash(start)
	}
	return repository
}

// addBaseDirectory takes the directory for an older copy of the root module, or else
// of the whole repository.
func (f *sourceFlags) addBaseDirectory(options *explain.Options) (err error) {
	isModule := holdsConfiguration(os.DirFS(f.base), ".")
	if f.searches && (f.acrossStacks || !isModule) {
		options.Repository.Base = os.DirFS(f.base)
		return nil
	}
	options.Repository = nil // It has no base, so several plans are refused.
	options.Base, err = directoryTree(f.base)
	reachAsFar(options.Base, options.Source)
	return err
}

// baseRevision gives nil where none was asked for, and none of CI's can be read.
func (f *sourceFlags) baseRevision(cmd *cobra.Command, dir git.Dir, outsideGit error) (revision *git.Revision, err error) {
	open := func(name string) (*git.Revision, error) {
		if outsideGit != nil {
			return nil, fmt.Errorf("no repository can be read: %w", outsideGit)
		}
		return dir.Revision(cmd.Context(), name)
	}
	if f.base != "" {
		if revision, err = open(f.base); err != nil {
			return nil, fmt.Errorf("--base %s: it is not a directory, and %w", f.base, err)
		}
		return revision, nil
	}
	for _, name := range f.inferredBases {
		if revision, err = open(name); err == nil {
			return revision, nil
		}
	}
	if err != nil && (outsideGit == nil || !f.searches) {
		tell(cmd, "going on without the base revision, so no edit can be proven: %v", err)
	}
	return nil, nil
}

// addBaseRevision gives no base to a root module that is newer than the revision.
func addBaseRevision(cmd *cobra.Command, options *explain.Options, dir git.Dir, revision *git.Revision) {
	options.History = dir.History(cmd.Context(), revision)
	if options.Repository != nil {
		options.Repository.Base = revision
	}
	switch {
	case options.Source == nil:
	case holdsConfiguration(revision, dir.Prefix):
		options.Base = &explain.Tree{FS: revision, Dir: dir.Prefix, Top: "."}
	default:
		tell(cmd, "going on without the base revision: it has no configuration in %s", dir.Prefix)
	}
}
