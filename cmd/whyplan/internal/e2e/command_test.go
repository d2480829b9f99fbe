package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

// binaryDir outlives the single tests, which share one build.
var binaryDir string

func TestMain(m *testing.M) {
	var err error
	if binaryDir, err = os.MkdirTemp("", "whyplan-e2e"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binaryDir)
	m.Run()
}

var buildWhyplan = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(binaryDir, "whyplan")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	if output, err := exec.Command("go", "build", "-o", binary, "../..").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return binary, nil
})

// result is what a program printed, and how it ended.
type result struct {
	stdout, stderr string
	exit           int
}

// exec runs a program in the workspace, with nothing of the test's own
// environment, so that no real token or host can reach it.
func (w *workspace) exec(program string, args ...string) result {
	w.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(w.t.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = w.dir, w.env, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		w.t.Fatalf("%s: %v", program, err)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// run returns the output of a program that must succeed.
func (w *workspace) run(program string, args ...string) string {
	w.t.Helper()
	done := w.exec(program, args...)
	if done.exit != 0 {
		w.t.Fatalf("%s %q: exit %d\n%s%s", filepath.Base(program), args, done.exit, done.stdout, done.stderr)
	}
	return done.stdout
}

func whyplanBinary(t *testing.T) string {
	t.Helper()
	binary, err := buildWhyplan()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// missing skips a test that lacks a tool, except in CI, which installs them all.
func missing(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("needs %s", what)
	}
	t.Skipf("needs %s; see docs/development.md", what)
}
