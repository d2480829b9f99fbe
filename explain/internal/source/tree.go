package source

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// checkout is a directory tree as a user has it.
type checkout struct {
	fsys fs.FS
	root string
	manifest
}

func newCheckout(fsys fs.FS, root string) *checkout {
	c := &checkout{fsys: fsys, root: root}
	var document struct{ Modules []installation }
	if data, err := c.read(rootSite, ".terraform/modules/modules.json"); err == nil && json.Unmarshal(data, &document) == nil {
		c.manifest = newManifest(document.Modules)
	}
	return c
}

func (c *checkout) list(module site) []string {
	if path.IsAbs(module.dir) {
		return nil
	}
	entries, _ := fs.ReadDir(c.fsys, path.Join(c.root, module.dir))
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// read looks before it opens, since a link may lead to a pipe or a device.
func (c *checkout) read(module site, name string) ([]byte, error) {
	name = path.Join(c.root, module.dir, name)
	if info, err := fs.Stat(c.fsys, name); err != nil || !info.Mode().IsRegular() {
		return nil, errUnreadable
	}
	file, err := c.fsys.Open(name)
	if err != nil {
		return nil, errUnreadable
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if err != nil {
		return nil, errUnreadable
	}
	return data, nil
}

// snapshot is the copy in a saved plan, which has a directory for each call.
type snapshot struct {
	members map[string][]byte
	names   map[string][]string
	manifest
}

const snapshotPrefix = "tfconfig/m-"

func newSnapshot(members map[string][]byte) *snapshot {
	s := &snapshot{members: members, names: map[string][]string{}}
	for member := range members {
		if rest, found := strings.CutPrefix(member, snapshotPrefix); found {
			key, name, _ := strings.Cut(rest, "/")
			s.names[key] = append(s.names[key], name)
		}
	}
	var records []installation
	if json.Unmarshal(members["tfconfig/modules.json"], &records) == nil {
		s.manifest = newManifest(records)
	}
	return s
}

func (s *snapshot) list(module site) []string {
	slices.Sort(s.names[module.key])
	return s.names[module.key]
}

func (s *snapshot) read(module site, name string) ([]byte, error) {
	if name != lockFile {
		name = snapshotPrefix + module.key + "/" + name
	}
	if s.members[name] == nil {
		return nil, errUnreadable
	}
	return s.members[name], nil
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }
