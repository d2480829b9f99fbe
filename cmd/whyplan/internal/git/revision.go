package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const maxObjectBytes = 64 << 20

// Revision is the files of one commit, from the top of the repository, as a
// file system. It follows symbolic links that stay inside the repository.
// Submodules are missing from it.
type Revision struct {
	commit string
	lsTree func(tree string) (string, error)

	mu       sync.Mutex
	catFile  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

// Revision starts a git process, which Close ends.
func (d Dir) Revision(ctx context.Context, revision string) (*Revision, error) {
	commit, err := d.resolve(ctx, revision)
	if err != nil {
		return nil, err
	}
	r := &Revision{commit: commit, catFile: d.command(ctx, "cat-file", "--batch", "--follow-symlinks")}
	r.lsTree = func(tree string) (string, error) { return d.output(ctx, "ls-tree", "-z", "-l", "--full-tree", tree) }
	if r.requests, err = r.catFile.StdinPipe(); err != nil {
		return nil, err
	}
	answers, err := r.catFile.StdoutPipe()
	if err != nil {
		return nil, err
	}
	r.answers = bufio.NewReader(answers)
	return r, r.catFile.Start()
}

// Close ends the git process.
func (r *Revision) Close() error {
	return errors.Join(r.requests.Close(), r.catFile.Wait())
}

// Open implements fs.FS.
func (r *Revision) Open(name string) (fs.File, error) {
	opened, err := r.open(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return opened, nil
}

func (r *Revision) open(name string) (fs.File, error) {
	if !fs.ValidPath(name) || strings.ContainsAny(name, "\r\n\x00") { // a request is one line
		return nil, fs.ErrInvalid
	}
	found, err := r.fetch(name)
	if err != nil {
		return nil, err
	}
	if found.kind == "blob" {
		return &file{info{path.Base(name), int64(len(found.content)), fileMode}, bytes.NewReader(found.content)}, nil
	}
	if found.kind != "tree" {
		return nil, fs.ErrNotExist
	}
	listing, err := r.lsTree(found.id)
	return &directory{info{path.Base(name), 0, directoryMode}, entries(listing)}, err
}

type object struct {
	id, kind string
	content  []byte
}

// fetch reads one answer: "ID KIND SIZE" or, for a link that leads nowhere,
// "PROBLEM SIZE", each with that many bytes and a newline; or a single line
// that ends in a word such as "missing".
func (r *Revision) fetch(name string) (object, error) {
	if name == "." {
		name = ""
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, err := fmt.Fprintf(r.requests, "%s:%s\n", r.commit, name); err != nil {
		return object{}, err
	}
	line, err := r.answers.ReadString('\n')
	header := strings.Fields(line)
	if err != nil || len(header) < 2 {
		return object{}, errors.New("git cat-file stopped answering")
	}
	size, err := strconv.Atoi(header[len(header)-1])
	if err != nil {
		return object{}, fs.ErrNotExist
	}
	if size > maxObjectBytes {
		_, err := r.answers.Discard(size + 1)
		return object{}, errors.Join(errors.New("file too large"), err)
	}
	content := make([]byte, size+1)
	_, err = io.ReadFull(r.answers, content)
	return object{header[0], header[1], content[:size]}, err
}

// entries parses the records "MODE KIND ID SIZE\tNAME" of ls-tree.
func entries(listing string) []fs.DirEntry {
	var found []fs.DirEntry
	for record := range strings.SplitSeq(listing, "\x00") {
		head, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(head)
		if len(fields) != 4 || fields[1] == "commit" {
			continue
		}
		entry := info{name: name, mode: fileMode}
		entry.size, _ = strconv.ParseInt(fields[3], 10, 64) // "-" for a directory
		switch fields[0] {
		case "040000":
			entry.mode = directoryMode
		case "120000":
			entry.mode |= fs.ModeSymlink
		}
		found = append(found, fs.FileInfoToDirEntry(entry))
	}
	slices.SortFunc(found, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return found
}
