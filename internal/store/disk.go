package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"ldb/internal/protocol/packet"
)

// A Disk performs the steps of replacing a file.
type Disk interface {
	// WriteTemp durably writes data to a new private file in dir.
	WriteTemp(dir string, data []byte) (path string, err error)
	Rename(from, to string) error
	SyncDir(dir string) error
	// WriteAt durably makes a private file end with data, from an offset on.
	WriteAt(path string, offset int64, data []byte) error
	// Probe finds out whether a file in dir could take so many bytes, from an offset on.
	Probe(dir string, offset, size int64) error
}

// OS is the real [Disk].
type OS struct{}

// WriteTemp implements [Disk].
func (OS) WriteTemp(dir string, data []byte) (string, error) {
	f, err := os.CreateTemp(dir, tempPattern)
	if err != nil {
		return "", err
	}
	_, err = f.Write(data)
	if err == nil {
		err = f.Sync()
	}
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return f.Name(), err
}

// WriteAt implements [Disk].
func (OS) WriteAt(path string, offset int64, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteAt(data, offset)
	if err == nil {
		err = cmp.Or(f.Truncate(offset+int64(len(data))), f.Sync())
	}
	return errors.Join(err, f.Close())
}

// Probe implements [Disk].
func (OS) Probe(dir string, offset, size int64) error {
	f, err := os.CreateTemp(dir, tempPattern)
	if err != nil {
		return err
	}
	_, err = f.WriteAt(make([]byte, size), offset)
	return cmp.Or(err, f.Close(), os.Remove(f.Name()))
}

// Rename implements [Disk]. On Windows it waits for whoever is reading the file.
func (OS) Rename(from, to string) error { return robustio.Rename(from, to) }

// open is for a file that may just be being replaced, during which Windows lets nobody open it.
func open(path string) (*os.File, error) {
	const patience, pause = 2 * time.Second, 5 * time.Millisecond
	for began := time.Now(); ; time.Sleep(pause) {
		f, err := os.Open(path)
		if !robustio.IsEphemeralError(err) || errors.Is(err, fs.ErrNotExist) || time.Since(began) > patience {
			return f, err
		}
	}
}

// SyncDir implements [Disk].
func (OS) SyncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil // a folder cannot be opened for syncing there
	}
	f, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(unlessUnsupported(f.Sync()), f.Close())
}

// unlessUnsupported forgives a filesystem that cannot sync a folder: the file is saved all the same.
func unlessUnsupported(err error) error {
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}

// Replace gives a file new contents, all or nothing. Its rename is the only
// commit point in ldb.
func Replace(disk Disk, path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // keep a link into someone's dotfiles a link
	}
	temp, err := disk.WriteTemp(filepath.Dir(path), data)
	if err == nil {
		err = disk.Rename(temp, path)
	}
	if err == nil {
		err = disk.SyncDir(filepath.Dir(path))
	} else if temp != "" {
		_ = os.Remove(temp) // a stray one is ignored anyway
	}
	if err != nil {
		return &WriteError{path, err}
	}
	return nil
}

// Headroom is more than noting one mail as sent can add to a file.
const Headroom = 16 << 10

// CheckRoom says why a match, or for no match a document, could not be saved again. Mail that could not
// be noted as sent would go again at every run, so it waits.
func (s *Store) CheckRoom(id packet.ID) error {
	dir, size := s.dir, int64(Headroom)
	if info, err := os.Stat(s.path(currentDir, id)); err == nil {
		dir, size = s.MatchDir(), size+info.Size()
	}
	if err := s.disk.Probe(dir, 0, size); err != nil {
		return &WriteError{dir, err}
	}
	return nil
}

const tempPattern = ".ldb-*"

// Sweep removes the temporary files that killed saves have left, and old locks on sending.
func (s *Store) Sweep(now time.Time) {
	const stale = 24 * time.Hour // so that none is still being written
	for dir, pattern := range map[string]string{
		s.dir: tempPattern, s.MatchDir(): tempPattern, filepath.Join(s.dir, heldDir): tempPattern,
		filepath.Join(s.dir, coachDir): tempPattern, filepath.Join(s.dir, sendingDir): "*",
		filepath.Join(s.dir, LibraryDir): tempPattern,
	} {
		names, _ := fs.Glob(os.DirFS(dir), pattern)
		for _, name := range names {
			path := filepath.Join(dir, name)
			if info, err := os.Stat(path); err == nil && now.Sub(info.ModTime()) > stale {
				_ = os.Remove(path) // one that stays does no harm
			}
		}
	}
}
