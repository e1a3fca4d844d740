package store

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/plain"
)

// Salvage replaces a damaged match by what can be read of it, and keeps the file under another name.
// It returns nil if nothing could be read, and ErrNotFound if the match is whole. The caller holds the lock.
func (s *Store) Salvage(id packet.ID) (*table.Match, error) {
	_, err := s.Load(id)
	damage, ok := errors.AsType[*FileError](err)
	if !ok || errors.Is(err, ErrNewer) {
		return nil, cmp.Or(err, ErrNotFound)
	}
	data, err := os.ReadFile(damage.Path)
	if err != nil {
		return nil, err
	}
	if err := Replace(s.disk, damage.Path+damagedSuffix, data); err != nil {
		return nil, err
	}
	lines := plain.FileLines(data)
	m, err := decodeMatch(new(logCache).withChecksum(readable(lines)), new(logCache))
	if err != nil || m.ID != id || m.Dealt() && !m.Begun() { // whoever dealt it can begin it again
		return nil, os.Remove(damage.Path)
	}
	summary, _ := decodeSummary(lines[0], lines[1]) // it has just been read
	m.CutShort(summary.Packets)
	return m, s.Save(m)
}

// readable returns a match file's notes, and the packets whose signatures hold, up to the first gap in the log.
func readable(lines []string) []byte {
	const notes = 3
	kept, logged := slices.Clone(lines[:min(notes, len(lines))]), 0
	for _, line := range lines[len(kept):] {
		word, rest, _ := strings.Cut(line, " ")
		p, err := decodePacket(rest)
		if err == nil {
			_, err = packet.Parse(p.Bytes())
		}
		switch {
		case err != nil:
		case word == logWord && p.Seq == logged:
			kept, logged = append(kept, line), logged+1
		case slices.Contains([]string{"order", "quit", "ruling", "chat", "farewell"}, word):
			kept = append(kept, line)
		}
	}
	return []byte(strings.Join(kept, "\n") + "\n")
}
