// Package ledger is the file in which a club keeps its facts: lines that are only
// ever added, each with a checksum. docs/store.md has the format.
package ledger

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"ldb/internal/base/fault"
	"ldb/internal/store"
)

const (
	ledgerFile    = "ledger"
	ledgerHeader  = "ldb ledger"
	ledgerVersion = 1
	endFile       = "ledger.end"
	snapshotFile  = "ledger.cache"
)

// A Ledger is that of one store.
type Ledger struct {
	store *store.Store
	dir   string
	disk  store.Disk
}

// Of returns the ledger of a store, which need not have one yet.
func Of(s *store.Store) *Ledger { return &Ledger{store: s, dir: s.Dir(), disk: s.Disk()} }

// A Mark is a place in a club's ledger: the end of a line, and that line's checksum.
type Mark struct {
	Offset int64
	Sum    uint32
}

// ErrMoved reports a mark that does not fit the ledger, as after a restore.
var ErrMoved = errors.New("the ledger is not the one that was read before")

// Exists reports whether the store is a club's.
func (l *Ledger) Exists() bool {
	_, err := os.Stat(filepath.Join(l.dir, ledgerFile))
	return err == nil
}

// CheckPresent reports a store that has had a ledger, and has none.
func (l *Ledger) CheckPresent() error {
	if l.Exists() || l.summed(endFile) == nil {
		return nil
	}
	return fault.Hint(&store.FileError{Path: filepath.Join(l.dir, ledgerFile), Err: store.ErrNotFound},
		"put it back from a backup, and then run -do repair")
}

// Lock runs work while no other process uses the ledger. Unlike
// [store.Store.Lock] it may be held while mail is sent, so that none goes twice.
func (l *Ledger) Lock(work func() error) error {
	return l.store.Holding(ledgerFile+".lock", work)
}

// sumSize is the length of what ends a line: a space, eight hex digits and a line feed.
const sumSize = 10

func sumText(sum uint32) string { return fmt.Sprintf(" %08x\n", sum) }

// Read passes on each entry after a mark, and returns the mark of the last.
// A last line without its end was cut short by a crash, and never counted.
func (l *Ledger) Read(from Mark, each func(entry []byte) error) (Mark, error) {
	path := filepath.Join(l.dir, ledgerFile)
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) && from == (Mark{}) {
		return from, nil
	} else if err != nil {
		return from, err
	}
	defer f.Close()
	r := bufio.NewReaderSize(io.NewSectionReader(f, max(from.Offset-sumSize, 0), math.MaxInt64/2), 1<<16)
	first, _ := r.ReadString('\n')
	if from.Offset > 0 && first != sumText(from.Sum) {
		return from, ErrMoved
	} else if from.Offset == 0 {
		if err := store.CheckVersion(first, ledgerHeader, ledgerVersion); err != nil {
			return from, &store.FileError{Path: path, Err: err}
		}
		from.Offset = int64(len(first))
	}
	for {
		line, err := r.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return from, nil
		}
		entry := line[:max(len(line)-sumSize, 0)]
		sum := crc32.Update(from.Sum, crc32.IEEETable, entry)
		if err == nil && string(line[len(entry):]) != sumText(sum) {
			err = errors.New("its checksum is wrong")
		}
		if err == nil {
			err = each(entry)
		}
		if err != nil {
			return from, &store.FileError{Path: path, Err: fmt.Errorf("the line at byte %d: %w", from.Offset, err)}
		}
		from = Mark{from.Offset + int64(len(line)), sum}
	}
}

// Append commits an entry, which is one line, at the ledger's last mark.
// Each checksum goes on from the one before, so no line can be lost unnoticed.
func (l *Ledger) Append(at Mark, entry []byte) (Mark, error) {
	path, sum := filepath.Join(l.dir, ledgerFile), crc32.Update(at.Sum, crc32.IEEETable, entry)
	line := append(slices.Clip(entry), sumText(sum)...)
	if at.Offset == 0 {
		line = fmt.Appendf(nil, "%s %d\n%s", ledgerHeader, ledgerVersion, line)
		return Mark{int64(len(line)), sum}, store.Replace(l.disk, path, line)
	}
	if err := l.disk.WriteAt(path, at.Offset, line); err != nil {
		return at, &store.WriteError{Path: path, Err: err}
	}
	return Mark{at.Offset + int64(len(line)), sum}, nil
}

// NoteEnd records that the ledger reaches a mark.
func (l *Ledger) NoteEnd(at Mark) error {
	text := strconv.FormatInt(at.Offset, 10)
	path := filepath.Join(l.dir, endFile)
	if err := l.disk.WriteAt(path, 0, []byte(text+sumText(crc32.ChecksumIEEE([]byte(text))))); err != nil {
		return &store.WriteError{Path: path, Err: err}
	}
	return nil
}

// CheckEnd reports a ledger that ends at a mark, though it has been longer.
// It returns the mark if that is the noted end.
func (l *Ledger) CheckEnd(at Mark) (Mark, error) {
	end, _ := strconv.ParseInt(string(l.summed(endFile)), 10, 64) // without one, nothing is known
	if end > at.Offset {
		err := fmt.Errorf("only %d of its %d bytes are left", at.Offset, end)
		return Mark{}, &store.FileError{Path: filepath.Join(l.dir, ledgerFile), Err: err}
	} else if end < at.Offset {
		return Mark{}, nil
	}
	return at, nil
}

// CutAt gives up all that follows a mark, and keeps the file as it was under another name.
func (l *Ledger) CutAt(at Mark) error {
	path := filepath.Join(l.dir, ledgerFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := store.Replace(l.disk, path+".damaged", data); err != nil {
		return err
	}
	_ = os.Remove(filepath.Join(l.dir, snapshotFile)) // mostly it would be passed over anyway
	return cmp.Or(l.disk.WriteAt(path, at.Offset, nil), l.NoteEnd(at))
}

// CheckRoom says why an entry could not be appended at the last mark.
func (l *Ledger) CheckRoom(at Mark) error {
	if err := l.disk.Probe(l.dir, at.Offset, store.Headroom); err != nil {
		return &store.WriteError{Path: filepath.Join(l.dir, ledgerFile), Err: err}
	}
	return nil
}

// Snapshot returns what was saved to spare replaying the ledger, or nil. Losing it loses nothing.
func (l *Ledger) Snapshot() []byte { return l.summed(snapshotFile) }

// summed returns what a file holds before its checksum, or nil.
func (l *Ledger) summed(name string) []byte {
	data, _ := os.ReadFile(filepath.Join(l.dir, name))
	if size := len(data) - sumSize; size > 0 && string(data[size:]) == sumText(crc32.ChecksumIEEE(data[:size])) {
		return data[:size]
	}
	return nil
}

// SaveSnapshot replaces the snapshot. The caller holds the ledger's lock.
func (l *Ledger) SaveSnapshot(data []byte) error {
	return store.Replace(l.disk, filepath.Join(l.dir, snapshotFile), append(data, sumText(crc32.ChecksumIEEE(data))...))
}
