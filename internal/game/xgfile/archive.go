// Package xgfile unpacks the files of eXtreme Gammon, by its maker's description of them.
// It tells what a file says. Whether that is backgammon is for its caller to judge.
package xgfile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// Limits on what is unpacked, which a small file could otherwise make huge.
const (
	MaxRecords      = 25_000 // two for each turn: some 250 games
	MaxCommentBytes = 4 << 20
	maxMembers      = 16
)

// A file is a header, a picture, and then an archive: its members, a list of them, and a trailer.
const (
	mark        = "RGMH"
	headerSize  = 8232
	trailerSize = 36
	listingSize = 532
)

var errDamaged = errors.New("this file of eXtreme Gammon's is damaged, or cut short")

// Is reports whether some data begins as such a file does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(mark)) }

// A member is one file of the archive.
type member struct {
	data   []byte
	size   int // once it is unpacked
	packed bool
}

// fields reads little-endian values at fixed places.
type fields []byte

func (f fields) int(at int) int { return int(int32(binary.LittleEndian.Uint32(f[at:]))) }

// short reads a string that begins with its length.
func (f fields) short(at, most int) []byte { return f[at+1:][:min(int(f[at]), most)] }

func members(data []byte) (map[string]member, error) {
	if len(data) < headerSize+trailerSize {
		return nil, errDamaged
	}
	body, trailer := data[headerSize:len(data)-trailerSize], fields(data[len(data)-trailerSize:])
	count, listSize, dataSize := trailer.int(4), trailer.int(12), trailer.int(16)
	if count < 1 || count > maxMembers || min(listSize, dataSize) < 0 || listSize > len(body)-dataSize {
		return nil, errDamaged
	}
	body = body[len(body)-listSize-dataSize:]
	list, err := member{body[dataSize:], count * listingSize, trailer[20] != 0}.unpack()
	if err != nil {
		return nil, err
	}
	found := map[string]member{}
	for i := range count {
		listing := fields(list[i*listingSize:])
		size, packedSize, start := listing.int(512), listing.int(516), listing.int(520)
		if min(size, packedSize, start) < 0 || packedSize > dataSize-start {
			return nil, errDamaged
		}
		found[string(listing.short(0, 255))] = member{body[start:][:packedSize], size, listing[528] == 0}
	}
	return found, nil
}

// unpack returns a member, whose stated size must have been held to a limit.
func (m member) unpack() ([]byte, error) {
	var r io.Reader = bytes.NewReader(m.data)
	if m.packed {
		var err error
		r, err = zlib.NewReader(r)
		if err != nil {
			return nil, errDamaged
		}
	}
	// Reading past the end makes zlib check its sum.
	data := bytes.NewBuffer(make([]byte, 0, m.size+bytes.MinRead))
	if n, err := data.ReadFrom(io.LimitReader(r, int64(m.size)+1)); err != nil || n != int64(m.size) {
		return nil, errDamaged
	}
	return data.Bytes(), nil
}

// UnpackedSize returns how many bytes [Read] may unpack from some data, which is 0 for any other file.
func UnpackedSize(data []byte) int {
	if !Is(data) {
		return 0
	}
	found, _ := members(data) // a damaged file has none
	return found["temp.xg"].size + found["temp.xgc"].size
}

// Read unpacks a match or a position.
func Read(data []byte) (*Session, error) {
	found, err := members(data)
	if err != nil {
		return nil, err
	}
	games, comments := found["temp.xg"], found["temp.xgc"]
	switch {
	case games.size > MaxRecords*recordSize:
		return nil, fmt.Errorf("ldb reads at most %d turns from a file of eXtreme Gammon's", MaxRecords/2)
	case comments.size > MaxCommentBytes:
		return nil, fmt.Errorf("ldb reads at most %d MB of comments from a file of eXtreme Gammon's",
			MaxCommentBytes>>20)
	case games.size == 0 || games.size%recordSize != 0:
		return nil, errDamaged
	}
	records, err := games.unpack()
	if err != nil {
		return nil, err
	}
	text, err := comments.unpack()
	if err != nil {
		return nil, err
	}
	return readSession(records, commentsIn(text))
}
