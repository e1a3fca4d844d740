package clienttest

import (
	"errors"
	"os"

	"ldb/internal/store"
)

// Volatile is a disk that does not wait for the hardware, to keep tests quick.
type Volatile struct{ store.OS }

// WriteTemp implements [store.Disk].
func (Volatile) WriteTemp(dir string, data []byte) (string, error) {
	f, err := os.CreateTemp(dir, ".ldb-*")
	if err != nil {
		return "", err
	}
	_, err = f.Write(data)
	return f.Name(), errors.Join(err, f.Close())
}

// SyncDir implements [store.Disk].
func (Volatile) SyncDir(string) error { return nil }

// swappable is whichever disk a variable holds.
type swappable struct{ disk *store.Disk }

func (s swappable) WriteTemp(dir string, data []byte) (string, error) {
	return (*s.disk).WriteTemp(dir, data)
}
func (s swappable) Rename(from, to string) error { return (*s.disk).Rename(from, to) }
func (s swappable) SyncDir(dir string) error     { return (*s.disk).SyncDir(dir) }
