package xgfile

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"ldb/internal/words/plain"
)

// MaxComment is how much of one comment is kept, in bytes.
const MaxComment = 4000

// comments are a file's, by their numbers.
type comments []string

func (c comments) get(number int) string {
	if number < 0 || number >= len(c) {
		return ""
	}
	return c[number]
}

// commentsIn reads one from each line. Two bytes stand for the line ends within it.
func commentsIn(data []byte) (all comments) {
	for line := range bytes.SplitSeq(data, []byte("\r\n")) {
		line = bytes.ReplaceAll(line, []byte{1, 2}, []byte("\n"))
		text := string(plain.UTF8(line))
		if bytes.HasPrefix(line, []byte(`{\rtf`)) {
			text = richText(line)
		}
		all = append(all, plain.Clip(strings.TrimSpace(plain.Lines(text)), MaxComment))
		if len(all) > 2*MaxRecords {
			break
		}
	}
	return all
}

var (
	// rtfToken is a control word with its number, a byte in hex, a control symbol, a brace, or plain text.
	rtfToken = plain.Pattern(`(?s)\\([a-z]+)(-?\d{1,9})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\n]+)`)
	// hiddenGroups begin with these words, and hold nothing to read.
	hiddenGroups = map[string]bool{
		"*": true, "fonttbl": true, "colortbl": true, "stylesheet": true, "info": true, "pict": true,
	}
	rtfSigns = map[string]string{
		"par": "\n", "line": "\n", "tab": " ", "~": " ", `\`: `\`, "{": "{", "}": "}", "bullet": "•",
		"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "endash": "–", "emdash": "—",
	}
	codePages = map[string]string{"932": "shift_jis", "936": "gbk", "949": "euc-kr", "950": "big5"}
)

// An rtfReader collects the words of rich text.
type rtfReader struct {
	text          []uint16
	pending       []byte // in the code page
	page          encoding.Encoding
	depth, hidden int // of groups: the present one, and the one that hides its text, if any does
	standIns      int // bytes that follow a Unicode character, for readers that do not know it
	skip          int // how many of those are still to come
}

func richText(data []byte) string {
	r := rtfReader{page: charmap.Windows1252, standIns: 1}
	for len(data) > 0 && len(r.text)+len(r.pending) < 2*MaxComment {
		at := rtfToken().FindSubmatchIndex(data)
		if at == nil {
			break
		}
		part := func(n int) string { return string(data[max(at[2*n], 0):max(at[2*n+1], 0)]) }
		switch word, hex, brace := part(1)+part(4), part(3), part(5); {
		case brace != "":
			r.nest(brace == "{")
		case r.hidden > 0:
		case word != "":
			r.obey(word, part(2))
		case hex != "":
			b, _ := strconv.ParseUint(hex, 16, 8) // the pattern has checked it
			r.add([]byte{byte(b)})
		default:
			r.add([]byte(part(6)))
		}
		data = data[at[1]:]
	}
	r.write("")
	return string(utf16.Decode(r.text))
}

func (r *rtfReader) nest(opens bool) {
	if opens {
		r.depth++
	} else if r.depth--; r.depth < r.hidden {
		r.hidden = 0
	}
}

func (r *rtfReader) obey(word, number string) {
	n, _ := strconv.Atoi(number) // most words have none
	switch {
	case hiddenGroups[word]:
		r.hidden = r.depth
	case word == "ansicpg":
		if page, err := htmlindex.Get(cmp.Or(codePages[number], "windows-"+number)); err == nil {
			r.page = page
		}
	case word == "uc":
		r.standIns = max(n, 0)
	case word == "u":
		r.write("")
		r.text, r.skip = append(r.text, uint16(n)), r.standIns
	case rtfSigns[word] != "":
		r.write(rtfSigns[word])
	}
}

func (r *rtfReader) add(text []byte) {
	skipped := min(r.skip, len(text))
	r.pending, r.skip = append(r.pending, text[skipped:]...), r.skip-skipped
}

// write adds some text after the bytes that have been waiting.
func (r *rtfReader) write(text string) {
	decoded, _ := r.page.NewDecoder().Bytes(r.pending) // a bad byte becomes a question mark
	r.text, r.pending = append(r.text, utf16.Encode([]rune(string(decoded)+text))...), nil
}
