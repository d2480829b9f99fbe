package source

import (
	"bytes"
	"io"
	"io/fs"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/whyplan/whyplan/explain/internal/config"
)

// SyntaxCache holds parsed files. Stacks share modules, and most files of a base
// are those of the sources.
type SyntaxCache map[syntaxKey]parsedFile

// syntaxKey has the name because ranges carry it.
type syntaxKey struct{ name, content string }

type parsedFile struct {
	body   *hclsyntax.Body
	tokens int
}

// parseOnce charges as much for a file in the cache as for any other, so that an
// answer does not depend on the other plans.
func (p *parser) parseOnce(source *config.File, top shape) (*hclsyntax.Body, error) {
	if p.cache == nil || source.JSON {
		return p.parse(source, top)
	}
	key, before := syntaxKey{source.Name, string(source.Bytes)}, p.tokens.Left()
	if known, found := (*p.cache)[key]; found {
		if !p.bytes.Spend(len(source.Bytes)) || !p.spend(known.tokens) {
			return nil, errTooLarge
		}
		return known.body, nil
	}
	body, err := p.parse(source, top)
	if err == nil {
		(*p.cache)[key] = parsedFile{body, int(before - p.tokens.Left())}
	}
	return body, err
}

// parseAnew gives syntax that nothing shares. It spares a small file that is known to be
// safe the checks, which cost as much as the parsing.
func (p *parser) parseAnew(source *config.File) (*hclsyntax.Body, error) {
	const smallFile = 16 << 10
	if p.cache == nil || len(source.Bytes) > smallFile {
		return p.parse(source, shape{})
	}
	if _, err := p.parseOnce(source, shape{}); err != nil {
		return nil, err
	}
	return parsePieces(source, nil)
}

// Cached gives a file system that asks another for each thing once, and only while it holds turn.
func Cached(files fs.FS, turn *sync.Mutex) fs.FS {
	return &cachedFS{files, turn, answers[fs.FileInfo]{}, answers[fs.FileInfo]{}, answers[[]fs.DirEntry]{}, answers[[]byte]{}}
}

type cachedFS struct {
	files       fs.FS
	turn        *sync.Mutex
	stat, lstat answers[fs.FileInfo]
	entries     answers[[]fs.DirEntry]
	contents    answers[[]byte]
}

type answer[T any] struct {
	value T
	err   error
}

type answers[T any] map[string]answer[T]

func (a answers[T]) get(c *cachedFS, name string, ask func(fs.FS, string) (T, error)) (T, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	known, found := a[name]
	if !found {
		known.value, known.err = ask(c.files, name)
		a[name] = known
	}
	return known.value, known.err
}

func (c *cachedFS) Stat(name string) (fs.FileInfo, error) { return c.stat.get(c, name, fs.Stat) }

func (c *cachedFS) Lstat(name string) (fs.FileInfo, error) {
	return c.lstat.get(c, name, fs.Lstat)
}

func (c *cachedFS) ReadLink(name string) (string, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	return fs.ReadLink(c.files, name)
}

func (c *cachedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	return c.entries.get(c, name, fs.ReadDir)
}

func (c *cachedFS) Open(name string) (fs.File, error) {
	info, err := c.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largestFile {
		c.turn.Lock()
		defer c.turn.Unlock()
		return c.files.Open(name)
	}
	data, err := c.contents.get(c, name, readRegular)
	if err != nil {
		return nil, err
	}
	return cachedFile{bytes.NewReader(data), info}, nil
}

type cachedFile struct {
	io.Reader
	info fs.FileInfo
}

func (f cachedFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (cachedFile) Close() error { return nil }
