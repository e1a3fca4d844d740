package runnertest

import (
	"cmp"
	"context"
	"errors"
	"os"
	"syscall"
	"testing"

	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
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

// A Fuse is a disk and a mailer that die, as in a crash, after some steps.
type Fuse struct {
	Volatile
	mailer.Sender
	Left int
}

// step counts the moments before and after some work.
func (f *Fuse) step(work func() error) error {
	f.Left--
	if f.Left < 0 {
		return syscall.ENOSPC
	}
	err := work()
	f.Left--
	if f.Left < 0 {
		return syscall.EIO
	}
	return err
}

// WriteTemp implements [store.Disk].
func (f *Fuse) WriteTemp(dir string, data []byte) (path string, err error) {
	err = f.step(func() error { path, err = f.Volatile.WriteTemp(dir, data); return err })
	return path, err
}

// Rename implements [store.Disk].
func (f *Fuse) Rename(from, to string) error {
	return f.step(func() error { return os.Rename(from, to) })
}

// SyncDir implements [store.Disk].
func (f *Fuse) SyncDir(string) error { return f.step(func() error { return nil }) }

// Send implements [mailer.Sender].
func (f *Fuse) Send(ctx context.Context, m *email.Message) error {
	return f.step(func() error { return f.Sender.Send(ctx, m) })
}

// WriteAt implements [store.Disk].
func (Volatile) WriteAt(path string, offset int64, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteAt(data, offset)
	return errors.Join(err, f.Truncate(offset+int64(len(data))), f.Close())
}

func (s swappable) WriteAt(path string, offset int64, data []byte) error {
	return (*s.disk).WriteAt(path, offset, data)
}

// WriteAt implements [store.Disk]. A crash may come in the middle of it.
func (f *Fuse) WriteAt(path string, offset int64, data []byte) error {
	if err := f.step(func() error { return f.Volatile.WriteAt(path, offset, data[:len(data)/2]) }); err != nil {
		return err
	}
	return f.step(func() error { return f.Volatile.WriteAt(path, offset, data) })
}

func (s swappable) Probe(dir string, offset, size int64) error {
	return (*s.disk).Probe(dir, offset, size)
}

// Probe implements [store.Disk].
func (Volatile) Probe(string, int64, int64) error { return nil }

// Full is a disk with no room.
type Full struct{ Volatile }

// WriteTemp implements [store.Disk].
func (Full) WriteTemp(string, []byte) (string, error) { return "", syscall.ENOSPC }

// WriteAt implements [store.Disk].
func (Full) WriteAt(string, int64, []byte) error { return syscall.ENOSPC }

// Probe implements [store.Disk].
func (Full) Probe(string, int64, int64) error { return syscall.ENOSPC }

// Backup copies a folder, and returns the function that puts the copy back in its place.
func Backup(tb testing.TB, dir string) (restore func()) {
	tb.Helper()
	kept := tb.TempDir()
	if err := os.CopyFS(kept, os.DirFS(dir)); err != nil {
		tb.Fatal(err)
	}
	return func() {
		tb.Helper()
		if err := cmp.Or(os.RemoveAll(dir), os.CopyFS(dir, os.DirFS(kept))); err != nil {
			tb.Fatal(err)
		}
	}
}
