package record

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/game/matfile"
	"ldb/internal/game/xgfile"
	"ldb/internal/protocol/packet"
)

// A Format is a kind of file, named by its usual extension.
type Format string

// The formats that ldb reads.
const (
	Mat        Format = ".mat"
	SGF        Format = ".sgf"
	Log        Format = ".ldb"
	XG         Format = ".xg"
	XGPosition Format = ".xgp"
)

// limits are in megabytes. Each is well above the longest match, with a full analysis where a format has one.
var limits = map[Format]int{Mat: 2, SGF: 16, Log: 64, XG: 32, XGPosition: 32}

func extension(path string) Format { return Format(strings.ToLower(filepath.Ext(path))) }

// HasExtension reports whether a name ends as a match file's does, readable or not.
func HasExtension(path string) bool {
	return slices.Contains([]Format{Mat, ".txt", SGF, Log, XG, XGPosition, ".bgf"}, extension(path))
}

// formatOf tells a file's format by its start, and where that does not show by its name.
func formatOf(path string, raw []byte) (Format, error) {
	switch ext, start := extension(path), plain.UTF8(raw); {
	case xgfile.Is(raw) && ext == XGPosition:
		return XGPosition, nil
	case xgfile.Is(raw):
		return XG, nil
	case ext == ".bgf" || bytes.HasPrefix(raw, []byte(`{"format":"BGF"`)):
		return "", fault.Hint(errors.New("it is in BGBlitz's own format, which ldb cannot read"),
			"open it in BGBlitz, and export the match from the File menu as a .mat or Jellyfish file")
	case (ext == XG || ext == XGPosition) && (len(raw) == 0 || plain.CheckText(raw) != nil):
		return "", errors.New("it does not begin as a file of eXtreme Gammon's does")
	case matfile.IsSGF(start): // whose comments may quote a packet
		return SGF, nil
	case packet.Present(start) || ext == Log:
		return Log, nil
	}
	return Mat, nil
}

// A Source is a file's bytes.
type Source struct {
	Path   string
	Format Format
	Data   []byte
}

// Unpacked returns how many bytes reading the file works on.
func (s Source) Unpacked() int { return len(s.Data) + xgfile.UnpackedSize(s.Data) }

// Load reads a file that is not too large for its format.
func Load(path string) (s Source, err error) {
	f, err := os.Open(path)
	if err != nil {
		return s, err
	}
	defer f.Close()
	in := bufio.NewReaderSize(f, 1<<16)
	raw, _ := in.Peek(in.Size()) // an error comes again below
	s.Path = path
	s.Format, err = formatOf(path, raw)
	if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	limit := limits[s.Format]
	tooLarge := fmt.Errorf("%s is larger than any match: the limit for such a file is %d MB", path, limit)
	if info, err := f.Stat(); err == nil && info.Size() > int64(limit)<<20 {
		return s, tooLarge
	}
	s.Data, err = io.ReadAll(io.LimitReader(in, int64(limit)<<20+1))
	if len(s.Data) > limit<<20 {
		return s, tooLarge
	}
	return s, err
}
