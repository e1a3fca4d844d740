package store

import (
	"bytes"
	"cmp"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

const (
	// version is the format that is written. Every earlier one is read.
	version     = 3
	matchHeader = "ldb match"
)

// ErrNewer reports a file that this version must not touch.
var ErrNewer = errors.New("it was written by a newer ldb")

// A FileError reports a file that cannot be read. The file is left as it is.
type FileError struct {
	Path string
	Err  error
}

func (e *FileError) Error() string {
	if errors.Is(e.Err, ErrNewer) {
		return fmt.Sprintf("cannot open %s: %v", e.Path, e.Err)
	}
	if errors.Is(e.Err, ErrNotFound) {
		return e.Path + " is missing"
	}
	return fmt.Sprintf("%s is damaged: %v", e.Path, e.Err)
}

func (e *FileError) Unwrap() error { return e.Err }

// CheckVersion reads the first line of a file, and refuses a format after the latest.
func CheckVersion(line, header string, latest int) error {
	number, ok := strings.CutPrefix(strings.TrimSpace(line), header+" ")
	n, err := strconv.Atoi(number)
	switch {
	case !ok || err != nil || n < 1:
		return fmt.Errorf("it does not begin with %q and a version", header)
	case n > latest:
		return fmt.Errorf("%w, in format %d", ErrNewer, n)
	}
	return nil
}

// notesLine is the JSON of a match file's third line.
type notesLine struct {
	Seats [2]table.Seat `json:"seats"`
	table.Notes
	exchange.Recovery
}

func encodeMatch(m *table.Match, cache *logCache) ([]byte, error) {
	summary, err := json.Marshal(m.Summary(m.Home()))
	if err != nil {
		return nil, err
	}
	notes, err := json.Marshal(notesLine{Seats: m.Seats, Notes: m.Notes, Recovery: m.Recovery})
	if err != nil {
		return nil, err
	}
	b := fmt.Appendf(nil, "%s %d\n%s\nnotes %s\n", matchHeader, version, withCheck(summary, notes), notes)
	put := func(word string, packets ...*packet.Packet) { b = appendPackets(b, word, packets...) }
	put("order", m.Origin)
	log := cache.encode(&m.Log)
	b = append(slices.Grow(b, len(log)+4096), log...)
	put("quit", m.Quit)
	put("ruling", m.Ruling)
	put("chat", m.Chats...)
	put("aside", m.Aside...)
	put("farewell", m.Farewell...)
	for _, bundle := range m.Outbox {
		b = fmt.Appendf(b, "letter automatic=%t\n", bundle.Automatic)
		put("unsent", bundle.Packets...)
	}
	return cache.withChecksum(b), nil
}

// checkKey ends a summary. Its value covers the two lines that no signature does.
const checkKey = `,"check":`

// withCheck returns the line of a summary.
func withCheck(summary, notes []byte) string {
	fields := bytes.TrimSuffix(summary, []byte("}"))
	return fmt.Sprintf("summary %s%s%d}", fields, checkKey, crc32.ChecksumIEEE(slices.Concat(fields, notes)))
}

// checkHolds reports whether the lines of a summary and of notes are as they were written.
func checkHolds(summary, notes string) bool {
	fields, _, _ := strings.Cut(strings.TrimPrefix(summary, "summary "), checkKey)
	data, isNotes := strings.CutPrefix(notes, "notes ")
	return isNotes && summary == withCheck([]byte(fields+"}"), []byte(data))
}

func appendPackets(b []byte, word string, packets ...*packet.Packet) []byte {
	for _, p := range packets {
		if p != nil {
			b = fmt.Appendf(b, "%s %q %x\n", word, p.Payload(), p.Bytes()[len(p.Payload()):])
		}
	}
	return b
}

func decodeSummary(first, second string) (summaryLine, error) {
	var line summaryLine
	if err := CheckVersion(first, matchHeader, version); err != nil {
		return line, err
	}
	if json.Unmarshal([]byte(strings.TrimPrefix(second, "summary ")), &line) != nil || line.State == "" {
		return line, errors.New("line 2 is not a summary")
	}
	line.upgrade()
	return line, nil
}

func decodeMatch(data []byte, cache *logCache) (*table.Match, error) {
	// A backup may have come home through a tool that rewrites line ends.
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	first, _, _ := bytes.Cut(data, []byte("\n"))
	if err := CheckVersion(string(first), matchHeader, version); err != nil {
		return nil, err
	}
	data = bytes.TrimRight(data, "\n")
	end := bytes.LastIndexByte(data, '\n') + 1
	lines, log := partLog(data[:end])
	if len(lines) < 3 || !cache.checksumHolds(data, end) {
		return nil, errors.New("its checksum is wrong or missing")
	}
	summary, err := decodeSummary(lines[0], lines[1])
	if err != nil {
		return nil, err
	}
	m := &table.Match{}
	m.ID, m.Deleted = summary.ID, summary.Deleted && log == nil // a claimed match keeps its log
	if err := decodePackets(&m.Record, lines[3:]); err != nil {
		return nil, err
	}
	m.Log, err = cache.decode(log)
	if err != nil {
		return nil, err
	}
	notes := []byte(strings.TrimPrefix(lines[2], "notes "))
	if CheckVersion(lines[0], matchHeader, lastOneSided) == nil {
		err = upgradeNotes(m, summary, notes)
	} else {
		err = decodeNotes(m, notes)
	}
	if err != nil {
		return nil, fmt.Errorf("its notes line: %w", err)
	}
	m.Came = cmp.Or(m.Came, m.Changed) // an earlier ldb noted only when it read the turn
	return m, nil
}

func decodeNotes(m *table.Match, data []byte) error {
	var notes notesLine
	if err := json.Unmarshal(data, &notes); err != nil {
		return err
	}
	for _, seat := range notes.Seats {
		if seat.Signer == table.Guest && seat.Visit == nil {
			return errors.New("a guest has no visit")
		}
	}
	m.Seats, m.Notes, m.Recovery = notes.Seats, notes.Notes, notes.Recovery
	return nil
}

// partLog parts the run of packet lines from the other lines of a file.
func partLog(data []byte) (others []string, log []byte) {
	start, at := 0, 0
	for line := range bytes.Lines(data) {
		if log == nil {
			start = at
		}
		if bytes.HasPrefix(line, []byte(logWord+" ")) && at == start+len(log) {
			log = data[start : at+len(line)]
		} else {
			others = append(others, string(line))
		}
		at += len(line)
	}
	return others, log
}

// decodePackets reads the lines between the notes and the checksum, but for the log.
func decodePackets(r *exchange.Record, lines []string) error {
	single := map[string]**packet.Packet{"order": &r.Origin, "quit": &r.Quit, "ruling": &r.Ruling}
	lists := map[string]*[]*packet.Packet{"chat": &r.Chats, "aside": &r.Aside, "farewell": &r.Farewell}
	for _, line := range lines {
		word, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if word == "letter" {
			r.Outbox = append(r.Outbox, exchange.Bundle{Automatic: rest == "automatic=true"})
			lists["unsent"] = &r.Outbox[len(r.Outbox)-1].Packets
			continue
		}
		switch p, err := decodePacket(rest); {
		case err != nil:
			return fmt.Errorf("its %s line: %w", plain.Clip(word, 20), err)
		case single[word] != nil:
			*single[word] = p
		case lists[word] != nil:
			*lists[word] = append(*lists[word], p)
		default:
			return fmt.Errorf("its %s line has no place here", plain.Clip(word, 20))
		}
	}
	return nil
}

// decodePacket trusts the signature: the file's checksum vouches for it.
func decodePacket(text string) (*packet.Packet, error) {
	cut := strings.LastIndexByte(text, ' ')
	payload, err := strconv.Unquote(text[:max(cut, 0)])
	if err != nil {
		return nil, err
	}
	signature, err := hex.DecodeString(text[cut+1:])
	if err != nil || len(signature) != ed25519.SignatureSize {
		return nil, errors.New("the signature is not whole")
	}
	return packet.Restore(append([]byte(payload), signature...))
}
