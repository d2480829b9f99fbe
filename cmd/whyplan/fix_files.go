package main

import (
	"context"
	"path/filepath"

	"github.com/whyplan/whyplan/cmd/whyplan/internal/git"
	"github.com/whyplan/whyplan/cmd/whyplan/internal/worktree"
	"github.com/whyplan/whyplan/explain"
)

// keepPatcher has explain read the sources, and leave a patcher where the result points.
func (f *sourceFlags) keepPatcher() *explain.Patcher {
	f.patcher = new(explain.Patcher)
	return f.patcher
}

// onDisk finds the files of a patch.
func (f *sourceFlags) onDisk(ctx context.Context, patch explain.Patch) (files []worktree.File, err error) {
	start := f.rootModule
	if patch.FromTop {
		start = f.top(ctx)
	}
	if start, err = realPath(start); err != nil {
		return nil, err
	}
	for _, file := range patch.Files {
		files = append(files, worktree.File{Path: filepath.Join(start, filepath.FromSlash(file.Name)), PatchedFile: file})
	}
	return files, nil
}

// top is that of the repository, or outside one the current directory.
func (f *sourceFlags) top(ctx context.Context) string {
	if dir, err := git.Find(ctx, f.rootModule); err == nil {
		return dir.Top
	}
	return "."
}
