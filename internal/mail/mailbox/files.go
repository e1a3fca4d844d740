package mailbox

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
)

// A Place is how far a mailbox has been read. The zero Place is its beginning.
type Place struct {
	// In a file.
	Offset   int64  `json:"offset,omitzero"` // of the last message
	Size     int64  `json:"size,omitzero"`
	Modified int64  `json:"modified,omitzero"`
	Check    Digest `json:"check,omitzero"`

	// In a folder.
	Files []Digest `json:"files,omitzero"`

	// On an IMAP server.
	Validity uint32     `json:"validity,omitzero"`
	UID      uint32     `json:"uid,omitzero"`
	Visited  int64      `json:"visited,omitzero"`  // the day
	Withheld []imap.UID `json:"withheld,omitzero"` // messages up to UID that the server has not given yet
}

// Equal reports whether two places are the same.
func (p Place) Equal(other Place) bool { return reflect.DeepEqual(p, other) }

// Unchanged reports whether a file is as it was when it was read up to p.
func (p Place) Unchanged(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == p.Size && info.ModTime().UnixNano() == p.Modified
}

// A Digest stands for something already seen.
type Digest uint64

// DigestOf returns the digest of data.
func DigestOf(data []byte) Digest {
	sum := sha256.Sum256(data)
	return Digest(binary.BigEndian.Uint64(sum[:]))
}

// Path reads what is new since a place in a file or folder, and returns the new place.
func (r *Reader) Path(path string, since Place) (Place, error) {
	info, err := os.Stat(path)
	if err != nil {
		return since, err
	}
	if info.IsDir() {
		return r.folder(path, since)
	}
	return r.file(path, info, since)
}

func (r *Reader) file(path string, info fs.FileInfo, since Place) (Place, error) {
	now := Place{Size: info.Size(), Modified: info.ModTime().UnixNano()}
	// Shells and mail readers tell new mail by the time of the last access.
	defer keepAccessTime(path)()
	f, err := os.Open(path)
	if err != nil {
		return since, err
	}
	defer f.Close()
	if !info.Mode().IsRegular() {
		return Place{}, r.Stream(path, f)
	}
	if since.Size > 0 && now.Size >= since.Size && sample(f, since.Size) == since.Check {
		if now.Size > since.Size {
			now.Offset = since.Offset
		} else if now.Modified == since.Modified {
			return since, nil
		}
	}
	now.Check = sample(f, now.Size)
	now.Offset, err = r.scan(path, io.NewSectionReader(f, now.Offset, now.Size-now.Offset), now.Offset, now.Size)
	if err != nil {
		return since, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return now, nil
}

// sample digests stretches from all over the first size bytes of a file.
// Rewriting a mailbox shifts or changes them; adding to it does not.
func sample(f io.ReaderAt, size int64) Digest {
	const stretches, length = 16, 4096
	data := make([]byte, (stretches+1)*min(size, length))
	for i := range int64(stretches + 1) {
		n := min(size, length)
		_, _ = f.ReadAt(data[i*n:(i+1)*n], (size-n)*i/stretches) // a short read gives another digest
	}
	return DigestOf(data)
}

// folder reads a Maildir, an MH folder or any folder of saved mail.
func (r *Reader) folder(dir string, since Place) (Place, error) {
	seen := map[Digest]bool{}
	for _, d := range since.Files {
		seen[d] = true
	}
	var now Place
	var errs []error
	// The separator makes the walk follow a folder that is a symbolic link.
	root := filepath.Clean(dir) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, e fs.DirEntry, err error) error {
		skip := err == nil && path != root && holdsNoMail(path, e)
		if skip && e.IsDir() {
			return fs.SkipDir
		}
		if err == nil && !skip && !e.IsDir() {
			err = r.folderFile(path, seen, &now)
		}
		// A file that was renamed meanwhile is found next time.
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			errs = append(errs, err)
		}
		return nil
	})
	return now, errors.Join(append(errs, err)...)
}

func (r *Reader) folderFile(path string, seen map[Digest]bool, now *Place) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err
	}
	// Maildir keeps the part of a name before the colon when it renames a file.
	name, _, _ := strings.Cut(info.Name(), ":")
	d := DigestOf(fmt.Appendf(nil, "%s %d %d", name, info.Size(), info.ModTime().UnixNano()))
	if !seen[d] {
		if inMaildir(filepath.Dir(path)) {
			r.filed = info.ModTime()
			defer func() { r.filed = time.Time{} }()
		}
		if _, err := r.file(path, info, Place{}); err != nil {
			return err
		}
	}
	now.Files = append(now.Files, d)
	return nil
}

func holdsNoMail(path string, e fs.DirEntry) bool {
	if strings.HasPrefix(e.Name(), ".") {
		return !e.IsDir() || !mayHoldMoves(e.Name()) || !inMaildir(path)
	}
	return e.Name() == "tmp" && inMaildir(path)
}

func inMaildir(path string) bool {
	info, err := os.Stat(filepath.Join(filepath.Dir(path), "cur"))
	return err == nil && info.IsDir()
}
