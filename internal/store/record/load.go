package record

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ldb/internal/game/matfile"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// Limits on a file, in megabytes. Each is well above the longest match, in an .sgf file with a full analysis.
const (
	maxMat = 2
	maxSGF = 16
	maxLog = 64
)

// A foreign format is one that only its own program reads.
type foreign struct {
	program    string
	extensions []string
	mark       string // at the start
}

var foreignFormats = []foreign{
	{"eXtreme Gammon", []string{".xg", ".xgp"}, "RGMH"},
	{"BGBlitz", []string{".bgf"}, `{"format":"BGF"`},
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// HasExtension reports whether a name ends as a match file's does, readable or not.
func HasExtension(path string) bool {
	return slices.Contains([]string{".mat", ".txt", ".sgf", ".ldb"}, extension(path)) ||
		slices.ContainsFunc(foreignFormats, func(f foreign) bool {
			return slices.Contains(f.extensions, extension(path))
		})
}

// load reads a file that is not too large for its kind, and reports whether it is a signed log.
func load(path string) (data []byte, signed bool, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer f.Close()
	in := bufio.NewReaderSize(f, 1<<16)
	raw, _ := in.Peek(in.Size()) // an error comes again below
	for _, format := range foreignFormats {
		if slices.Contains(format.extensions, extension(path)) || bytes.HasPrefix(raw, []byte(format.mark)) {
			return nil, false, fault.Hint(fmt.Errorf("%s is in %s's own format, which ldb cannot read",
				path, format.program),
				"open it in "+format.program+", and export the match from the File menu as a .mat or Jellyfish file")
		}
	}
	start, limit := plain.UTF8(raw), maxMat
	if matfile.IsSGF(start) { // whose comments may quote a packet
		limit = maxSGF
	} else if packet.Present(start) || extension(path) == ".ldb" {
		signed, limit = true, maxLog
	}
	tooLarge := fmt.Errorf("%s is larger than any match: the limit for such a file is %d MB", path, limit)
	if info, err := f.Stat(); err == nil && info.Size() > int64(limit)<<20 {
		return nil, false, tooLarge
	}
	data, err = io.ReadAll(io.LimitReader(in, int64(limit)<<20+1))
	if len(data) > limit<<20 {
		return nil, false, tooLarge
	}
	return data, signed, err
}
