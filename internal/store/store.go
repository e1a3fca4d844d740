// Package store keeps a player's identity, people and matches on disk.
// docs/store.md describes the files.
//
// Every file is replaced whole, by a rename, so readers need no lock and never
// see half a change. Writers hold [Store.Lock] from reading a file to saving it.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"ldb/internal/protocol/packet"
)

const (
	currentDir = "matches"
	archiveDir = "archive"
	sendingDir = "sending"
)

// A Store is one player's data folder.
type Store struct {
	// Waiting is called, on a goroutine of its own, when another process has held a lock for a while.
	Waiting func(lockFile string)

	dir        string
	peopleFile string
	disk       Disk
	named      sync.Once
	machine    string
	lastLog    logCache
	mu         sync.Mutex // goroutines queue here, processes at the lock file
}

// Open returns the store in dir, which is created by the first change.
// An empty peopleFile means the one in dir.
func Open(dir, peopleFile string, disk Disk) *Store {
	if peopleFile == "" {
		peopleFile = filepath.Join(dir, "people")
	}
	return &Store{dir: dir, peopleFile: peopleFile, disk: disk, Waiting: func(string) {}}
}

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.dir }

// Disk returns what the store writes with.
func (s *Store) Disk() Disk { return s.disk }

// MatchDir returns the folder whose time changes whenever a match is saved.
func (s *Store) MatchDir() string { return filepath.Join(s.dir, currentDir) }

// Lock runs change while no other writer runs. change must not wait for a
// person or the network.
func (s *Store) Lock(change func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, sub := range []string{currentDir, archiveDir} {
		if err := os.MkdirAll(filepath.Join(s.dir, sub), 0o700); err != nil {
			return &WriteError{s.dir, err}
		}
	}
	return s.Holding("lock", change)
}

// Holding does some work with a lock file held, and tells of a long wait for it.
func (s *Store) Holding(name string, work func() error) error {
	const noticeable = time.Second
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return &WriteError{s.dir, err}
	}
	lock := flock.New(filepath.Join(s.dir, name))
	timer := time.AfterFunc(noticeable, func() { s.Waiting(lock.Path()) })
	err := lock.Lock()
	timer.Stop()
	if err != nil {
		return &WriteError{lock.Path(), err}
	}
	return errors.Join(work(), lock.Unlock())
}

// Sending runs send, unless another process is sending that match's mail. It never
// waits, since a sendcmd may itself run ldb. So that no letter is left behind,
// whoever has sent must look at the outbox again afterwards.
func (s *Store) Sending(id packet.ID, send func() error) error {
	dir := filepath.Join(s.dir, sendingDir)
	lock := flock.New(filepath.Join(dir, id.String()))
	_ = os.MkdirAll(dir, 0o700) // locking fails in its turn
	if free, err := lock.TryLock(); err != nil {
		return send() // a letter sent twice is better than none
	} else if !free {
		return nil
	}
	_ = os.Chtimes(lock.Path(), time.Now(), time.Now()) // or Sweep might take it for an old one
	return errors.Join(send(), lock.Unlock())
}

// A WriteError reports a change that could not be saved. Trying later may help.
type WriteError struct {
	Path string
	Err  error
}

func (e *WriteError) Error() string {
	cause := e.Err
	if pathErr, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathErr.Err // its path is a temporary file's
	}
	return fmt.Sprintf("cannot save %s: %v", e.Path, cause)
}

func (e *WriteError) Unwrap() error { return e.Err }
