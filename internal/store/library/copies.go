package library

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/store/record"
)

// playedDir holds the files of matches that were played in this store. They are kept, and not listed a second time.
const playedDir = "played"

// idOf returns the name of a file's copy, which is also its checksum.
func idOf(data []byte) packet.ID {
	sum := sha256.Sum256(data)
	return packet.ID(sum[:len(packet.ID{})])
}

// namedID returns the id in the name of a copy, or zero for a file that someone has put there by hand.
func namedID(path string) (id packet.ID) {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	if id.UnmarshalText([]byte(name)) != nil {
		return packet.ID{}
	}
	return id
}

// loadCopy reads a file of the library's, unless it is no longer what was imported.
func (*Library) loadCopy(path string) (record.Source, error) {
	source, err := record.Load(path)
	id := namedID(path)
	if err != nil || id == (packet.ID{}) || id == idOf(source.Data) {
		return source, err
	}
	// A backup may have come home through a tool that rewrites line ends.
	unix := bytes.ReplaceAll(source.Data, []byte("\r\n"), []byte("\n"))
	if id == idOf(unix) || id == idOf(bytes.ReplaceAll(unix, []byte("\n"), []byte("\r\n"))) {
		return source, nil
	}
	return source, fault.Hint(fmt.Errorf("%s is damaged: it is not the file that was imported", path),
		"import the original again; or give this copy another name, and it is read as it is")
}

// holds reports whether the copy of some data is whole.
func (l *Library) holds(name string, data []byte) bool {
	kept, err := os.ReadFile(l.path(name))
	return err == nil && bytes.Equal(kept, data)
}

func (l *Library) save(o *Outcome) error {
	path := l.path(o.entry.File)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return &store.WriteError{Path: filepath.Dir(path), Err: err}
	}
	if err := store.Replace(l.store.Disk(), path, o.data); err != nil {
		return err
	}
	return os.Chtimes(path, o.entry.Date, o.entry.Date) // for a match without a date, should the index be lost
}
