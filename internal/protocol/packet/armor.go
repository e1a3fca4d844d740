package packet

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	beginLine  = "-----BEGIN LDB PACKET-----"
	endLine    = "-----END LDB PACKET-----"
	beginWords = "BEGINLDBPACKET"
	endWords   = "ENDLDBPACKET"
	lineLength = 40 // so that a phone shows a line whole
	maxArmor   = (MaxPayload+ed25519.SignatureSize+crc32.Size)*4/3 + 1
)

// Armor returns the packet as lines of text that survive mail.
func Armor(p *Packet) string { return armor(p.Bytes()) }

func armor(data []byte) string {
	data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	var b strings.Builder
	b.WriteString(beginLine + "\n")
	for line := range slices.Chunk(base64.RawStdEncoding.AppendEncode(nil, data), lineLength) {
		b.Write(line)
		b.WriteByte('\n')
	}
	return b.String() + endLine + "\n"
}

// Find yields each armored packet in text, or the reason that it is unreadable.
func Find(text []byte) iter.Seq2[*Packet, error] {
	return func(yield func(*Packet, error) bool) {
		for rest, ok := afterBegin(text); ok; rest, ok = afterBegin(rest) {
			if len(skipNoise(rest)) > 0 && !isBase64(skipNoise(rest)[0]) {
				continue // prose that mentions the marker
			}
			if !yield(unarmor(rest)) {
				return
			}
		}
	}
}

// Present reports whether text holds the beginning of a packet.
func Present(text []byte) bool {
	_, ok := afterBegin(text)
	return ok
}

// Clues returns words of which a web page with a packet or a token keeps at least one, however it is marked up.
func Clues() []string { return []string{"BEGIN", "LDB", "ldb"} }

func afterBegin(text []byte) ([]byte, bool) {
	const window = 4096 // or each packet would cost a search of all the rest for the rarer dash
	for at := 0; at < len(text); at += window {
		var first []byte
		found := false
		for _, lead := range []byte{'-', "—"[0]} {
			if rest, ok := beginWithin(text[at:], window, lead); ok && (!found || len(rest) > len(first)) {
				first, found = rest, true
			}
		}
		if found {
			return first, true
		}
	}
	return nil, false
}

// beginWithin finds a marker whose last dash before the words starts with lead, in the first n bytes.
func beginWithin(text []byte, n int, lead byte) ([]byte, bool) {
	for at, end := 0, min(n, len(text)); ; at++ {
		i := bytes.IndexByte(text[at:end], lead)
		if i < 0 {
			return nil, false
		}
		at += i
		if size := dashSize(text[at:]); size > 0 {
			if rest, ok := cutMark(text[at+size:], beginWords); ok {
				return rest, true
			}
		}
	}
}

// IsDash reports whether a character can be part of a marker. Chat programs turn hyphens into the others.
func IsDash(r rune) bool { return r == '-' || '\u2010' <= r && r <= '\u2015' || r == '\u2212' }

// dashSize returns the length of the dash that text begins with, or 0.
func dashSize(text []byte) int {
	if r, size := utf8.DecodeRune(text); IsDash(r) {
		return size
	}
	return 0
}

func skipDashes(text []byte) []byte {
	for text = skipNoise(text); dashSize(text) > 0; {
		text = skipNoise(text[dashSize(text):])
	}
	return text
}

// cutMark passes over the words of a marker, and the dashes that must follow them.
func cutMark(text []byte, mark string) ([]byte, bool) {
	for i := range len(mark) {
		text = skipNoise(text)
		if len(text) == 0 || text[0] != mark[i] {
			return nil, false
		}
		text = text[1:]
	}
	if dashSize(skipNoise(text)) == 0 {
		return nil, false
	}
	return skipDashes(text), true
}

// skipNoise passes over what wrapping, quoting and HTML editors put in.
func skipNoise(text []byte) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		latin1Space := size == 1 && text[0] == 0xa0
		if r != '>' && r != '|' && !unicode.IsSpace(r) && !latin1Space &&
			(r < utf8.RuneSelf || !unicode.Is(unicode.Cf, r)) {
			break
		}
		text = text[size:]
	}
	return text
}

func isBase64(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '+' || c == '/'
}

func unarmor(text []byte) (*Packet, error) {
	var digits []byte
	for text = skipNoise(text); len(text) > 0 && isBase64(text[0]); text = skipNoise(text[1:]) {
		digits = append(digits, text[0])
		if len(digits) > maxArmor {
			return nil, ErrTooLarge
		}
	}
	if _, ok := cutMark(skipDashes(text), endWords); !ok {
		return nil, fmt.Errorf("%w: it breaks off before its END line", ErrDamaged)
	}
	data, err := base64.RawStdEncoding.Strict().AppendDecode(nil, digits)
	size := len(data) - crc32.Size
	if err != nil || size < 0 || crc32.ChecksumIEEE(data[:size]) != binary.BigEndian.Uint32(data[size:]) {
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrDamaged)
	}
	return Parse(data[:size])
}
