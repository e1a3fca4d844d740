package plain

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// UTF8 converts a UTF-16 file and drops a byte order mark. Other bytes are
// returned as they are.
func UTF8(data []byte) []byte {
	if order, ok := utf16Order(data); ok {
		if decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	return bytes.TrimPrefix(data, []byte("\ufeff"))
}

// IsUTF16 reports whether data begins like a UTF-16 text file.
func IsUTF16(data []byte) bool {
	_, ok := utf16Order(data)
	return ok
}

func utf16Order(data []byte) (unicode.Endianness, bool) {
	switch {
	case len(data) < 4:
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.LittleEndian, true
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0:
		return unicode.BigEndian, true
	}
	// Without a mark, and beginning with no Latin letter, it shows by its zeros: they fall on one side.
	var zeros [2]int
	start := data[:min(len(data), 1024)]
	if bytes.IndexByte(start, 0) < 0 {
		return unicode.LittleEndian, false
	}
	for i, c := range start {
		if c == 0 {
			zeros[i%2]++
		}
	}
	if zeros[0] > zeros[1] {
		return unicode.BigEndian, zeros[0] > len(start)/4+10*zeros[1]
	}
	return unicode.LittleEndian, zeros[1] > len(start)/4+10*zeros[0]
}

// FileLines splits a text file into lines, however it was saved: as UTF-8,
// UTF-16 or Windows-1252, with any line ends.
func FileLines(data []byte) []string {
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(UTF8(data)))
	text = strings.TrimSuffix(strings.TrimRight(text, "\x1a"), "\n")
	if text == "" {
		return nil
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if !utf8.ValidString(line) {
			line, _ = charmap.Windows1252.NewDecoder().String(line) // every byte has a meaning
		}
		lines[i] = strings.ReplaceAll(strings.TrimPrefix(line, "\ufeff"), "\u00a0", " ")
	}
	return lines
}

// Uncomment drops a trailing "# comment" or "; comment" from a setting's value.
// "Bob #1" has none.
func Uncomment(value string) string {
	for i := 1; i < len(value); i++ {
		marked := (value[i] == '#' || value[i] == ';') && (value[i-1] == ' ' || value[i-1] == '\t')
		if number := i+1 < len(value) && '0' <= value[i+1] && value[i+1] <= '9'; marked && !number {
			return strings.TrimSpace(value[:i])
		}
	}
	return value
}

// Unquote drops a pair of quotation marks round a setting's value.
func Unquote(value string) string {
	for _, marks := range [][2]string{{`"`, `"`}, {"'", "'"}, {"\u201c", "\u201d"}} {
		if rest, ok := strings.CutPrefix(value, marks[0]); ok {
			if inner, ok := strings.CutSuffix(rest, marks[1]); ok && !strings.Contains(inner, marks[1]) {
				return inner
			}
		}
	}
	return value
}
