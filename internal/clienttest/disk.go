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
