package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// A Salvage is what is left of a damaged match.
type Salvage struct {
	Match   *table.Match // nil if nothing can be relied on
	Rebuilt bool         // its notes could not be checked, so they have been made anew from its packets
}

// headLines are the version, the summary and the notes.
const headLines = 3

// Salvage replaces a damaged match by what can be checked of it, and keeps the file under another name.
// It returns ErrNotFound if the match is whole. The caller holds the lock.
func (s *Store) Salvage(id packet.ID, keys table.Keyring, now time.Time) (Salvage, error) {
	_, err := s.Load(id)
	damage, ok := errors.AsType[*FileError](err)
	if !ok || errors.Is(err, ErrNewer) {
		return Salvage{}, cmp.Or(err, ErrNotFound)
	}
	data, err := os.ReadFile(damage.Path)
	if err != nil {
		return Salvage{}, err
	}
	if err := Replace(s.disk, damage.Path+damagedSuffix, data); err != nil {
		return Salvage{}, err
	}
	left := salvage(id, plain.FileLines(data), keys, now)
	if m := left.Match; m == nil || m.Dealt() && !m.Begun() { // whoever dealt it can begin it again
		return Salvage{}, os.Remove(damage.Path)
	}
	return left, s.Save(left.Match)
}

func salvage(id packet.ID, lines []string, keys table.Keyring, now time.Time) Salvage {
	if len(lines) < headLines {
		return Salvage{}
	}
	signed, logWhole := signedLines(lines)
	m := decodeAnyhow(id, lines[:headLines], signed)
	if m == nil {
		return Salvage{}
	}
	summary, _ := decodeSummary(lines[0], lines[1]) // one that cannot be read says nothing
	sound := checkHolds(lines[1], lines[2])
	if !sound && !m.Rebuild(keys, &summary.Summary, now) {
		return Salvage{}
	}
	if sound || !logWhole {
		m.CutShort(summary.Packets)
	}
	return Salvage{Match: m, Rebuilt: !sound}
}

// decodeAnyhow reads a match's packets under its own head, with a blank line for each one that cannot be read.
func decodeAnyhow(id packet.ID, head, signed []string) *table.Match {
	first, summary := fmt.Sprint(matchHeader, " ", version), fmt.Sprintf(`summary {"id":"%s","state":"over"}`, id)
	for _, head := range [][]string{head, {first, summary, head[2]}, {first, summary, "notes {}"}} {
		text := strings.Join(slices.Concat(head, signed), "\n") + "\n"
		if m, err := decodeMatch(new(logCache).withChecksum([]byte(text)), new(logCache)); err == nil && m.ID == id {
			return m
		}
	}
	return nil
}

// signedLines returns those of a match file whose signatures hold, up to the first gap in the log,
// and reports whether nothing can be missing from that.
func signedLines(lines []string) (kept []string, whole bool) {
	logged, unread := 0, 0
	for i, line := range lines {
		word, rest, _ := strings.Cut(line, " ")
		p, err := decodePacket(rest)
		if err == nil {
			_, err = packet.Parse(p.Bytes())
		}
		switch {
		case word == "sum":
			whole = unread == 0
		case err == nil && word == logWord && p.Seq == logged:
			kept, logged = append(kept, line), logged+1
		case err == nil && slices.Contains([]string{"order", "quit", "ruling", "chat", "farewell"}, word):
			kept = append(kept, line)
		case i >= headLines && !slices.Contains([]string{"letter", "unsent", "aside"}, word):
			unread++
		}
	}
	return kept, whole
}
