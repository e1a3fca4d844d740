package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"

	"ldb/internal/base/plain"
)

// LibraryDir is the folder of a store that holds imported matches.
const LibraryDir = "library"

const (
	coachDir        = "coach"
	clubsFile       = "clubs"
	documentVersion = 1
)

// A Document is a file that holds one JSON value, after a line with its format.
type Document struct{ name, header string }

// CoachFile returns one of the coach's documents.
func CoachFile(name string) Document { return Document{filepath.Join(coachDir, name), "ldb coach"} }

// LibraryIndex returns the document that lists the imported matches.
func LibraryIndex() Document { return Document{filepath.Join(LibraryDir, "index"), "ldb library"} }

// ClubsFile returns the document that lists the owner's clubs.
func ClubsFile() Document { return Document{clubsFile, "ldb clubs"} }

// CoachNames lists what the coach keeps.
func (s *Store) CoachNames() (names []string) {
	entries, _ := os.ReadDir(filepath.Join(s.dir, coachDir)) // there is none before the first match ends
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), ".") {
			names = append(names, e.Name())
		}
	}
	return names
}

// Read decodes a document, and leaves the value alone if there is no such file.
func Read[T any](s *Store, doc Document, value *T) error {
	path := filepath.Join(s.dir, doc.name)
	data, err := robustio.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	first, rest, _ := strings.Cut(plain.Text(data), "\n")
	err = cmp.Or(CheckVersion(first, doc.header, documentVersion), json.Unmarshal([]byte(rest), value))
	if err != nil {
		return &FileError{path, err}
	}
	return nil
}

// SetAside renames a damaged document, so that a new one can begin, and returns its new path.
func (s *Store) SetAside(doc Document) (string, error) {
	path := filepath.Join(s.dir, doc.name)
	return path + damagedSuffix, s.disk.Rename(path, path+damagedSuffix)
}

const damagedSuffix = ".damaged"

// Write replaces a document.
func Write[T any](s *Store, doc Document, value *T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	path := filepath.Join(s.dir, doc.name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return &WriteError{filepath.Dir(path), err}
	}
	return Replace(s.disk, path, fmt.Appendf(nil, "%s %d\n%s\n", doc.header, documentVersion, data))
}
