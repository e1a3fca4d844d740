package store

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

const matchSuffix = ".match"

// ErrNotFound reports a match that the store does not hold.
var ErrNotFound = errors.New("no such match")

func (s *Store) path(sub string, id packet.ID) string {
	return filepath.Join(s.dir, sub, id.String()+matchSuffix)
}

// Load reads and replays a match, current or archived.
func (s *Store) Load(id packet.ID) (*table.Match, error) {
	// Another process may be moving the file either way, hence the third look.
	for _, sub := range []string{currentDir, archiveDir, currentDir} {
		path := s.path(sub, id)
		data, err := robustio.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		m, err := decodeMatch(data, &s.lastLog)
		if err == nil && m.ID != id {
			err = errors.New("it holds another match")
		}
		if err != nil {
			return nil, &FileError{path, err}
		}
		return m, nil
	}
	return nil, ErrNotFound
}

// Save commits a match, as a current one. The caller holds the lock.
func (s *Store) Save(m *table.Match) error {
	data, err := encodeMatch(m, &s.lastLog)
	if err != nil {
		return err
	}
	if err := Replace(s.disk, s.path(currentDir, m.ID), data); err != nil {
		return err
	}
	_ = os.Remove(s.path(archiveDir, m.ID)) // if one stays, the current file hides it
	return nil
}

// Archive moves a match out of the way of start-up. The caller holds the lock.
func (s *Store) Archive(id packet.ID) error {
	err := s.disk.Rename(s.path(currentDir, id), s.path(archiveDir, id))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return &WriteError{s.path(archiveDir, id), err}
	}
	return nil
}

// Current returns the summaries of the matches that are not archived. The error
// names the files that could not be read; the other summaries are good.
func (s *Store) Current() ([]table.Summary, error) {
	ids, err := s.ids(currentDir)
	if err != nil {
		return nil, err
	}
	return s.summaries(currentDir, ids)
}

// All is [Store.Current] with the archived matches too.
func (s *Store) All() ([]table.Summary, error) {
	all, currentErr := s.Current()
	current := map[packet.ID]bool{}
	for _, summary := range all {
		current[summary.ID] = true
	}
	ids, listErr := s.ids(archiveDir)
	archived, err := s.summaries(archiveDir, slices.DeleteFunc(ids, func(id packet.ID) bool { return current[id] }))
	return append(all, archived...), errors.Join(currentErr, listErr, err)
}

func (s *Store) ids(sub string) ([]packet.ID, error) {
	entries, err := os.ReadDir(filepath.Join(s.dir, sub))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	ids := make([]packet.ID, 0, len(entries))
	for _, e := range entries {
		var id packet.ID
		if name, ok := strings.CutSuffix(e.Name(), matchSuffix); ok && id.UnmarshalText([]byte(name)) == nil {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

func (s *Store) summaries(sub string, ids []packet.ID) ([]table.Summary, error) {
	list, errs := make([]table.Summary, len(ids)), make([]error, len(ids))
	workers := min(runtime.GOMAXPROCS(0), len(ids))
	var wg sync.WaitGroup
	for first := range workers {
		wg.Go(func() {
			r := bufio.NewReaderSize(nil, 1024)
			for i := first; i < len(ids); i += workers {
				list[i], errs[i] = readSummary(r, s.path(sub, ids[i]))
				s.complete(&list[i])
			}
		})
	}
	wg.Wait()
	return slices.DeleteFunc(list, func(s table.Summary) bool { return s.State == "" }), errors.Join(errs...)
}

// complete works out who left or withdrew, and at what cost, if an older ldb may have written its summary.
func (s *Store) complete(summary *table.Summary) {
	settled := summary.Left == table.Us || summary.Forfeited > 0 || summary.Withdrew != ""
	if !summary.Abandoned || settled || summary.OnlyInvited() {
		return
	}
	if m, err := s.Load(summary.ID); err == nil { // damage is reported when the match is opened
		summary.Result = m.Summary(m.Home()).Result
	}
}

func readSummary(r *bufio.Reader, path string) (table.Summary, error) {
	f, err := open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return table.Summary{}, nil // just archived
	} else if err != nil {
		return table.Summary{}, err
	}
	defer f.Close()
	r.Reset(f)
	// A short read leaves a line that does not decode.
	first, _ := r.ReadString('\n')
	second, _ := r.ReadString('\n')
	line, err := decodeSummary(first, second)
	if err == nil && filepath.Base(filepath.Dir(path)) == currentDir && !endsWell(f) {
		err = errors.New("its end is missing")
	}
	if err != nil {
		return table.Summary{}, &FileError{path, err}
	}
	return line.Summary, nil
}

// endsWell reports whether a match file ends with its checksum, which is much quicker than checking that.
func endsWell(f *os.File) bool {
	var end [len("sum \r\n\r\n") + 2*sha256.Size]byte
	size, err := f.Seek(0, io.SeekEnd)
	n, _ := f.ReadAt(end[:], max(0, size-int64(len(end)))) // a short read holds no sum
	_, sum, _ := bytes.Cut(end[:n], []byte("sum "))
	return err == nil && len(bytes.TrimRight(sum, "\r\n\x00")) == 2*sha256.Size
}

// Check says why a match's file is not whole, as far as a glance shows.
func (s *Store) Check(id packet.ID) error {
	summary, err := readSummary(bufio.NewReaderSize(nil, 1024), s.path(currentDir, id))
	if _, missing := os.Stat(s.path(archiveDir, id)); err == nil && summary.State == "" && missing != nil {
		return &FileError{s.path(currentDir, id), ErrNotFound}
	}
	return err
}

// IDs lists the current matches, and perhaps the archived ones too.
func (s *Store) IDs(archived bool) ([]packet.ID, error) {
	ids, err := s.ids(currentDir)
	if err != nil || !archived {
		return ids, err
	}
	old, err := s.ids(archiveDir)
	return append(ids, old...), err
}

// Starting returns the matches, current or archived, whose ids begin with some hex digits.
func (s *Store) Starting(digits string) ([]packet.ID, error) {
	for _, sub := range []string{currentDir, archiveDir} {
		ids, err := s.ids(sub)
		ids = slices.DeleteFunc(ids, func(id packet.ID) bool { return !strings.HasPrefix(id.String(), digits) })
		if len(ids) > 0 || err != nil {
			return ids, err
		}
	}
	return nil, nil
}

// IsEmpty reports whether nobody has used the store.
func (s *Store) IsEmpty() bool {
	current, _ := s.ids(currentDir)
	archived, _ := s.ids(archiveDir)
	return len(current)+len(archived) == 0
}

// Silenced returns the matches in which an address has asked for no more mail.
func (s *Store) Silenced(address plain.Address) []table.Summary {
	all, _ := s.All() // a damaged match is reported by lists
	return slices.DeleteFunc(all, func(m table.Summary) bool {
		return !m.Visitor.Silenced || !m.Opponent.Address.Is(address)
	})
}
