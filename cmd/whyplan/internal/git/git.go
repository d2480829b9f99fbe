// Package git reads a revision from a repository's objects. It never touches
// the working tree or the index.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"strings"
)

// Dir is a directory inside a working tree.
type Dir struct {
	path string
	// Prefix is the directory's path from the top of the working tree, with
	// forward slashes; "." at the top.
	Prefix string
}

// Find returns an error if the directory is not in a working tree.
func Find(ctx context.Context, directory string) (Dir, error) {
	dir := Dir{path: directory}
	prefix, err := dir.output(ctx, "rev-parse", "--show-prefix")
	dir.Prefix = path.Clean(strings.TrimSuffix(prefix, "\n"))
	return dir, err
}

// resolve returns the id of the commit that a revision names.
func (d Dir) resolve(ctx context.Context, revision string) (string, error) {
	if strings.HasPrefix(revision, "-") {
		return "", errors.New("a revision cannot start with a dash")
	}
	commit, err := d.output(ctx, "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	if err == nil && !strings.HasPrefix(commit, "^") { // git echoes the negation in "^main"
		return strings.TrimSpace(commit), nil
	}
	if shallow, _ := d.output(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true\n" {
		return "", errors.New("this shallow clone does not hold that revision. Fetch it with git fetch, " +
			"or clone deeper: fetch-depth: 0 in GitHub Actions, GIT_DEPTH: 0 in GitLab CI")
	}
	return "", errors.New("this repository has no such revision. Check its spelling, or run git fetch")
}

func (d Dir) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = d.path
	return cmd
}

func (d Dir) output(ctx context.Context, args ...string) (string, error) {
	output, err := d.command(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = fmt.Errorf("git: %s", bytes.TrimPrefix(bytes.TrimSpace(exit.Stderr), []byte("fatal: ")))
	}
	return string(output), err
}
