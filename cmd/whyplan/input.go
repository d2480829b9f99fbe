package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"sync"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/whyplan/whyplan/explain"
)

const stdinPath = "-"

// inputReader reads files and standard input, up to one limit for them all.
type inputReader struct {
	stdin     io.Reader
	limit     byteSize
	used      int64
	stdinRead bool
	// leftOut names the files in directories that could have been plans, and are none.
	leftOut []string
}

func (r *inputReader) plans(paths []string) ([]explain.Input, error) {
	if len(paths) == 0 {
		if isTerminal(r.stdin) {
			return nil, errors.New("no plan given. Name a file, or pipe one in:\n  terraform show -json tfplan | whyplan explain")
		}
		paths = []string{stdinPath}
	}
	var inputs []explain.Input
	for _, path := range paths {
		if isDirectory(path) {
			found, err := r.directory(path)
			if err != nil {
				return nil, err
			}
			inputs = append(inputs, found...)
			continue
		}
		data, err := r.read(path)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, explain.Input{Name: inputName(path), Data: data})
	}
	return inputs, nil
}

func (r *inputReader) read(path string) ([]byte, error) {
	data, err := r.readPath(path)
	if err != nil {
		return nil, fileError(inputName(path), err)
	}
	r.used += int64(len(data))
	return data, nil
}

func (r *inputReader) readPath(path string) ([]byte, error) {
	if path == stdinPath {
		if r.stdinRead {
			return nil, errors.New("it can be read only once")
		}
		r.stdinRead = true
		return r.readAll(r.stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return r.readAll(file)
}

// readAll takes one allocation for a regular file, and refuses one that is too
// large without reading it.
func (r *inputReader) readAll(source io.Reader) (data []byte, err error) {
	left, size := int64(r.limit)-r.used, regularSize(source)
	if size > left {
		return nil, r.tooLarge()
	}
	if source = io.LimitReader(source, left+1); size == 0 {
		data, err = io.ReadAll(source)
	} else {
		buffer := bytes.NewBuffer(room(size + bytes.MinRead))
		_, err = buffer.ReadFrom(source)
		data = buffer.Bytes()
	}
	if int64(len(data)) > left {
		return nil, r.tooLarge()
	}
	return data, err
}

// room asks for its pages on every processor. That takes the system longer than to fill them.
func room(size int64) []byte {
	const part = 4 << 20
	data := make([]byte, size)
	var parts sync.WaitGroup
	for pages := range slices.Chunk(data, part) {
		parts.Go(func() {
			for i := 0; i < len(pages); i += os.Getpagesize() {
				pages[i] = 0
			}
		})
	}
	parts.Wait()
	return data[:0]
}

func (r *inputReader) tooLarge() error {
	return fmt.Errorf("the input is larger than the limit of %s. Raise it with --max-size", &r.limit)
}

// regularSize is zero for a pipe or a device, whose size is not known.
func regularSize(source io.Reader) int64 {
	if file, ok := source.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

// fileError names the file once, and not the system call.
func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}

func inputName(path string) string {
	if path == stdinPath {
		return "standard input"
	}
	return path
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// byteSize is a flag that takes a size such as 256MiB.
type byteSize int64

func (s *byteSize) Set(text string) error {
	size, err := humanize.ParseBytes(text)
	if err != nil || size == 0 || size >= math.MaxInt64 {
		return errors.New("want a size such as 512MiB or 1GB")
	}
	*s = byteSize(size)
	return nil
}

func (s *byteSize) String() string { return humanize.IBytes(uint64(*s)) }

func (*byteSize) Type() string { return "size" }
