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

	"ldb/internal/words/plain"
)

const (
	coachDir     = "coach"
	coachHeader  = "ldb coach"
	coachVersion = 1
)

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

// ReadCoach decodes one of the coach's files, and leaves the value alone if there is no such file.
func ReadCoach[T any](s *Store, name string, value *T) error {
	path := filepath.Join(s.dir, coachDir, name)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	first, rest, _ := strings.Cut(strings.Join(plain.FileLines(data), "\n"), "\n")
	if err := cmp.Or(CheckVersion(first, coachHeader, coachVersion), json.Unmarshal([]byte(rest), value)); err != nil {
		return &FileError{path, err}
	}
	return nil
}

// SaveCoach replaces one.
func SaveCoach[T any](s *Store, name string, value *T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	dir := filepath.Join(s.dir, coachDir)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return &WriteError{dir, err}
	}
	return Replace(s.disk, filepath.Join(dir, name), fmt.Appendf(nil, "%s %d\n%s\n", coachHeader, coachVersion, data))
}
