package store

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/plain"
)

const (
	// version is the format that is written. Every earlier one is read.
	version     = 2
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
	Seat match.Seat `json:"seat"`
	Notes
	exchange.Recovery
}

func encodeMatch(m *Match, cache *logCache) ([]byte, error) {
	summary, err := json.Marshal(newSummaryLine(m.Summary()))
	if err != nil {
		return nil, err
	}
	notes, err := json.Marshal(notesLine{m.Seat, m.Notes, m.Recovery})
	if err != nil {
		return nil, err
	}
	b := fmt.Appendf(nil, "%s %d\nsummary %s\nnotes %s\n", matchHeader, version, summary, notes)
	put := func(word string, packets ...*packet.Packet) { b = appendPackets(b, word, packets...) }
	put("order", m.Origin)
	log := cache.encode(&m.Log)
	b = append(slices.Grow(b, len(log)+4096), log...)
	put("quit", m.Quit)
	put("ruling", m.Ruling)
	put("chat", m.Chats...)
	put("aside", m.Aside...)
	put("farewell", m.Farewell...)
	for _, letter := range m.Outbox {
		b = fmt.Appendf(b, "letter automatic=%t\n", letter.Automatic)
		put("unsent", letter.Packets...)
	}
	return cache.withChecksum(b), nil
}

func appendPackets(b []byte, word string, packets ...*packet.Packet) []byte {
	for _, p := range packets {
		if p != nil {
			b = fmt.Appendf(b, "%s %q %x\n", word, p.Payload(), p.Bytes()[len(p.Payload()):])
		}
	}
	return b
}

func decodeSummary(first, second string) (Summary, error) {
	if err := CheckVersion(first, matchHeader, version); err != nil {
		return Summary{}, err
	}
	var line summaryLine
	if err := json.Unmarshal([]byte(strings.TrimPrefix(second, "summary ")), &line); err != nil || line.State == "" {
		return Summary{}, errors.New("line 2 is not a summary")
	}
	return line.summary(), nil
}

func decodeMatch(data []byte, cache *logCache) (*Match, error) {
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
	m, err := decodeBody(lines[2:])
	if err != nil {
		return nil, err
	}
	m.Log, err = cache.decode(log)
	if err != nil {
		return nil, err
	}
	m.ID, m.Heading, m.Deleted = summary.ID, summary.Heading, summary.Deleted
	if m.Deleted {
		m.Remains = summary.Result
		m.recallLeaver()
	}
	return m, nil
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

// decodeBody reads the lines between the summary and the checksum, but for the log.
func decodeBody(lines []string) (*Match, error) {
	m := &Match{}
	for _, line := range lines {
		var err error
		var p *packet.Packet
		word, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		switch {
		case word == "notes":
			var notes notesLine
			err = json.Unmarshal([]byte(rest), &notes)
			if notes.Seat > 1 {
				err = errors.New("there is no such seat")
			}
			m.Seat, m.Notes, m.Recovery = notes.Seat, notes.Notes, notes.Recovery
		case word == "order":
			m.Origin, err = decodePacket(rest)
		case word == "quit":
			m.Quit, err = decodePacket(rest)
		case word == "ruling":
			m.Ruling, err = decodePacket(rest)
		case word == "chat":
			p, err = decodePacket(rest)
			m.Chats = append(m.Chats, p)
		case word == "aside":
			p, err = decodePacket(rest)
			m.Aside = append(m.Aside, p)
		case word == "farewell":
			p, err = decodePacket(rest)
			m.Farewell = append(m.Farewell, p)
		case word == "letter":
			m.Outbox = append(m.Outbox, exchange.Bundle{Automatic: rest == "automatic=true"})
		case word == "unsent" && len(m.Outbox) > 0:
			letter := &m.Outbox[len(m.Outbox)-1]
			p, err = decodePacket(rest)
			letter.Packets = append(letter.Packets, p)
		default:
			err = errors.New("it has no place here")
		}
		if err != nil {
			return nil, fmt.Errorf("its %s line: %w", plain.Clip(word, 20), err)
		}
	}
	return m, nil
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
