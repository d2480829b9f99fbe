package git

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs git")
	}
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH")}
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %q: %v\n%s", args, err, output)
	}
	return string(output)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// repository has two commits; the second changes envs/prod/main.tf and adds links.
func repository(t *testing.T) string {
	t.Helper()
	top := t.TempDir()
	git(t, top, "init", "-q")
	check(t, os.CopyFS(top, fstest.MapFS{
		"envs/prod/main.tf":         {Data: []byte("first\n")},
		"envs/prod.tf":              {Data: []byte("sorts before the directory in git\n")},
		"modules/größe 1/main.tf":   {Data: []byte("module\n")},
		"modules/größe 1/empty.txt": {},
	}))
	git(t, top, "add", ".")
	git(t, top, "commit", "-qm", "first")
	check(t, os.WriteFile(filepath.Join(top, "envs/prod/main.tf"), []byte("second\n"), 0o600))
	for name, target := range map[string]string{
		"linked": "../../modules/größe 1", "outside.tf": "../../../elsewhere", "dangling.tf": "nothing", "loop.tf": "loop.tf",
	} {
		check(t, os.Symlink(target, filepath.Join(top, "envs/prod", name)))
	}
	git(t, top, "add", ".")
	git(t, top, "commit", "-qm", "second")
	return top
}

func open(t *testing.T, directory, revision string) (*Revision, error) {
	t.Helper()
	dir, err := Find(t.Context(), directory)
	check(t, err)
	return dir.Revision(t.Context(), revision)
}

func TestRevisionIsAFileSystemAndLeavesTheWorkingTreeAlone(t *testing.T) {
	top := repository(t)
	prod := filepath.Join(top, "envs/prod")
	check(t, os.WriteFile(filepath.Join(prod, "main.tf"), []byte("not committed\n"), 0o600))
	if dir, _ := Find(t.Context(), prod); dir.Prefix != "envs/prod" {
		t.Errorf("Prefix = %q, want envs/prod", dir.Prefix)
	}
	revision, err := open(t, prod, "HEAD~1")
	check(t, err)
	check(t, fstest.TestFS(revision, "envs/prod/main.tf", "modules/größe 1/main.tf"))
	if content, _ := fs.ReadFile(revision, "envs/prod/main.tf"); string(content) != "first\n" {
		t.Errorf("main.tf = %q, want that of the first commit", content)
	}
	check(t, revision.Close())
	if status := git(t, top, "status", "--porcelain"); status != " M envs/prod/main.tf\n" {
		t.Errorf("status = %q, want only the edit", status)
	}
}

func TestLinksAreFollowedInsideTheRepositoryOnly(t *testing.T) {
	revision, err := open(t, repository(t), "HEAD")
	check(t, err)
	defer revision.Close()
	for _, name := range []string{"outside.tf", "dangling.tf", "loop.tf", "main.tf/below", "no such 12"} {
		if _, err := revision.Open("envs/prod/" + name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Open(%q) = %v, want not exist", name, err)
		}
	}
	if content, err := fs.ReadFile(revision, "envs/prod/linked/main.tf"); string(content) != "module\n" {
		t.Errorf("through the link: %q, %v", content, err)
	}
}

func TestBadRevisionsSayWhatToDo(t *testing.T) {
	top, shallow := repository(t), t.TempDir()
	git(t, shallow, "clone", "-q", "--depth=1", "file://"+top, ".")
	for _, test := range []struct{ dir, revision, want string }{
		{top, "origin/mian", "no such revision"},
		{top, "^HEAD", "no such revision"},
		{top, "--git-dir", "cannot start with a dash"},
		{shallow, "HEAD~1", "shallow clone"},
	} {
		if _, err := open(t, test.dir, test.revision); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: error = %v, want %q", test.revision, err, test.want)
		}
	}
}
