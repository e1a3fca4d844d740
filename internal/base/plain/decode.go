package plain

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// UTF8 converts a file that begins with a byte order mark, and returns any other as it is.
func UTF8(data []byte) []byte {
	if !IsUTF16(data) { // most mail: it is not copied
		return bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad units become U+FFFD
	return decoded
}

// IsUTF16 reports whether data begins with the byte order mark of UTF-16.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xff, 0xfe}) || bytes.HasPrefix(data, []byte{0xfe, 0xff})
}

// CheckText refuses a file that [FileLines] would not turn into text.
func CheckText(data []byte) error {
	if !IsUTF16(data) && bytes.IndexByte(bytes.TrimRight(data, "\x00"), 0) >= 0 {
		return errors.New("it holds zero bytes, so it is not plain text: if it is UTF-16, save it as UTF-8")
	}
	return nil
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

// Text is [FileLines] for a text that is wanted whole.
func Text(data []byte) string { return strings.Join(FileLines(data), "\n") }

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
