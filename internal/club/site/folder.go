package site

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"ldb/internal/game/boardpage"

	"github.com/rogpeppe/go-internal/robustio"
)

// listFile says which files of a folder ldb has written.
const listFile = ".ldb-site"

// A list is what [listFile] holds.
type list struct {
	State string            `json:"state"` // of the club that the pages show; empty if some are still to come
	Files map[string]string `json:"files"` // each with a digest of what it was made from
}

// A folder is where the pages go. ldb leaves alone whatever else is in it.
type folder struct {
	dir      string
	old, now list
}

func digest(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

// openFolder refuses one that has someone else's site.
func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir, now: list{Files: map[string]string{}}}
	data, _ := os.ReadFile(filepath.Join(dir, listFile))
	_ = json.Unmarshal(data, &f.old) // without it, everything is written anew
	return f, cmp.Or(f.checkOurs(Front), f.checkOurs(styleFile))
}

// signs are what each kind of ldb's files holds, in any version. A page has the footer.
var signs = map[string]string{styleFile: "--felt", boardpage.Name: boardpage.Title}

// checkOurs refuses a name that another's file has. Those of the matches are named by ids, which nobody else uses.
func (f *folder) checkOurs(name string) error {
	sign, listed := signs[name]
	if !listed {
		sign = footer
	}
	data, err := os.ReadFile(filepath.Join(f.dir, name))
	if err == nil && path.Dir(name) != recordDir && !bytes.Contains(data, []byte(sign)) {
		return fmt.Errorf("%s has a %s that ldb has not written: move it, or choose another folder", f.dir, name)
	}
	return nil
}

// keeps reports whether a file is there already, made from something. It then stays.
func (f *folder) keeps(name, source string) bool {
	if _, err := os.Stat(filepath.Join(f.dir, name)); err != nil || f.old.Files[name] != source {
		return false
	}
	f.now.Files[name] = source
	return true
}

// spares lets a file stay until it is written anew.
func (f *folder) spares(name string) { f.keeps(name, f.old.Files[name]) }

func (f *folder) has(name string) bool { return f.now.Files[name] != "" }

// put writes a file, unless it is unchanged.
func (f *folder) put(name string, data []byte) error {
	if f.keeps(name, digest(data)) {
		return nil
	}
	return f.putFrom(name, digest(data), data)
}

func (f *folder) putFrom(name, source string, data []byte) error {
	if err := f.checkOurs(name); err != nil {
		return err
	}
	f.now.Files[name] = source
	return f.replace(name, data)
}

// replace never shows a reader half a file.
func (f *folder) replace(name string, data []byte) error {
	path := filepath.Join(f.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil { //nolint:gosec // a web server must read them
		return err
	}
	draft := fmt.Sprintf("%s.%d.new", path, os.Getpid())
	defer os.Remove(draft)
	if err := os.WriteFile(draft, data, 0o644); err != nil { //nolint:gosec // likewise
		return err
	}
	return robustio.Rename(draft, path)
}

// close removes the files that ldb wrote before and has no more use for, and notes the others.
func (f *folder) close() error {
	for name := range f.old.Files {
		if f.has(name) || !filepath.IsLocal(name) || f.checkOurs(name) != nil {
			continue
		}
		if err := os.Remove(filepath.Join(f.dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return f.saveList()
}

func (f *folder) saveList() error {
	data, err := json.Marshal(f.now)
	if err != nil {
		return err
	}
	return f.replace(listFile, data)
}
