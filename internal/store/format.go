package store

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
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
)

const (
	// version is the latest format. A file is written in the oldest that can hold it.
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

func checkVersion(line, header string, latest int) error {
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

// formatOf keeps an older ldb from opening a match of which it would lose something.
func formatOf(m *Match) int {
	usual := m.Holders == Against(Remote) || m.Holders == Against(Computer)
	if usual && m.Visit.Version == 0 && m.Club == (Dealer{}) && len(m.Chats)+len(m.Aside) == 0 && m.Orders == (Orders{}) && !slices.ContainsFunc(m.Outbox, exchange.Letter.IsChat) {
		return 1
	}
	return version
}

func encodeMatch(m *Match) ([]byte, error) {
	summary, err := json.Marshal(newSummaryLine(m.Summary()))
	if err != nil {
		return nil, err
	}
	notes, err := json.Marshal(notesLine{m.Seat, m.Notes, m.Recovery})
	if err != nil {
		return nil, err
	}
	b := fmt.Appendf(nil, "%s %d\nsummary %s\nnotes %s\n", matchHeader, formatOf(m), summary, notes)
	put := func(word string, packets ...*packet.Packet) {
		for _, p := range packets {
			if p != nil {
				b = fmt.Appendf(b, "%s %q %x\n", word, p.Payload(), p.Bytes()[len(p.Payload()):])
			}
		}
	}
	put("order", m.Order)
	put("packet", m.Packets...)
	put("quit", m.Quit)
	put("ruling", m.Ruling)
	put("chat", m.Chats...)
	put("aside", m.Aside...)
	put("farewell", m.Farewell...)
	for _, letter := range m.Outbox {
		b = fmt.Appendf(b, "letter automatic=%t\n", letter.Automatic)
		put("unsent", letter.Packets...)
	}
	return fmt.Appendf(b, "sum %x\n", sha256.Sum256(b)), nil
}

func decodeSummary(first, second string) (Summary, error) {
	if err := checkVersion(first, matchHeader, version); err != nil {
		return Summary{}, err
	}
	var line summaryLine
	if err := json.Unmarshal([]byte(strings.TrimPrefix(second, "summary ")), &line); err != nil || line.State == "" {
		return Summary{}, errors.New("line 2 is not a summary")
	}
	return line.summary(), nil
}

func decodeMatch(data []byte) (*Match, error) {
	// A backup may have come home through a tool that rewrites line ends.
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	lines := strings.SplitAfter(strings.TrimRight(string(data), "\n"), "\n")
	if err := checkVersion(lines[0], matchHeader, version); err != nil {
		return nil, err
	}
	last := len(lines) - 1
	if last < 3 || lines[last] != fmt.Sprintf("sum %x", sha256.Sum256([]byte(strings.Join(lines[:last], "")))) {
		return nil, errors.New("its checksum is wrong or missing")
	}
	summary, err := decodeSummary(lines[0], lines[1])
	if err != nil {
		return nil, err
	}
	m, err := decodeBody(lines[2:last])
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

// decodeBody reads the lines between the summary and the checksum.
func decodeBody(lines []string) (*Match, error) {
	m := &Match{}
	var log []*packet.Packet
	for i, line := range lines {
		var err error
		var p *packet.Packet
		switch word, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " "); {
		case word == "notes":
			var notes notesLine
			err = json.Unmarshal([]byte(rest), &notes)
			if notes.Seat > 1 {
				err = errors.New("there is no such seat")
			}
			m.Seat, m.Notes, m.Recovery = notes.Seat, notes.Notes, notes.Recovery
		case word == "order":
			m.Order, err = decodePacket(rest)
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
		case word == "packet":
			p, err = decodePacket(rest)
			log = append(log, p)
		case word == "letter":
			m.Outbox = append(m.Outbox, exchange.Letter{Automatic: rest == "automatic=true"})
		case word == "unsent" && len(m.Outbox) > 0:
			letter := &m.Outbox[len(m.Outbox)-1]
			p, err = decodePacket(rest)
			letter.Packets = append(letter.Packets, p)
		default:
			err = fmt.Errorf("%q has no place here", word)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+3, err)
		}
	}
	var err error
	m.Log, err = exchange.Replay(log)
	return m, err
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
