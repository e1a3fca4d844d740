package store

import (
	"errors"
	"os"
	"path/filepath"
)

const heldDir = "held"

// HeldDir returns the folder of mail that could not be applied when it was read.
// With a copy there, its mailbox need not be read again.
func (s *Store) HeldDir() string { return filepath.Join(s.dir, heldDir) }

// Hold saves such mail under a name.
func (s *Store) Hold(name string, mail []byte) error {
	if err := os.MkdirAll(s.HeldDir(), 0o700); err != nil {
		return &WriteError{s.HeldDir(), err}
	}
	return Replace(s.disk, filepath.Join(s.HeldDir(), name), mail)
}

// IsMatchDamage reports whether an error is about one match's file, which the others outlive.
func IsMatchDamage(err error) bool {
	damaged, ok := errors.AsType[*FileError](err)
	return ok && filepath.Ext(damaged.Path) == matchSuffix
}
