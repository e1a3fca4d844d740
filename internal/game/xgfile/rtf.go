package xgfile

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"

	"ldb/internal/base/plain"
)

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
	// fontPages are the code pages of the character sets that a font can name. Any other has the document's.
	fontPages = map[string]string{
		"0": "1252", "128": "932", "129": "949", "134": "936", "136": "950", "161": "1253", "162": "1254",
		"163": "1258", "177": "1255", "178": "1256", "186": "1257", "204": "1251", "222": "874", "238": "1250",
	}
)

// An rtfReader collects the words of rich text.
type rtfReader struct {
	text        []uint16
	pending     []byte         // in the code page
	page        string         // the document's
	pages       map[int]string // of its fonts
	font, usual int
	outer       []int // the fonts of the groups round this one
	hidden      int   // the depth of the group that hides its text, if any does
	standIns    int   // bytes that follow a Unicode character, for readers that do not know it
	skip        int   // how many of those are still to come
}

func richText(data []byte) string {
	r := rtfReader{page: "1252", pages: map[int]string{}, standIns: 1}
	for len(data) > 0 && len(r.text)+len(r.pending) < 2*MaxComment {
		at := rtfToken().FindSubmatchIndex(data)
		if at == nil {
			break
		}
		part := func(n int) string { return string(data[max(at[2*n], 0):max(at[2*n+1], 0)]) }
		switch word, hex, brace := part(1)+part(4), part(3), part(5); {
		case brace != "":
			r.nest(brace == "{")
		case isAboutFonts(word):
			r.setFont(word, part(2))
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
		r.outer = append(r.outer, r.font)
		return
	}
	r.write("")
	if depth := len(r.outer) - 1; depth >= 0 {
		r.font, r.outer = r.outer[depth], r.outer[:depth]
	}
	if len(r.outer) < r.hidden {
		r.hidden = 0
	}
}

func isAboutFonts(word string) bool {
	return slices.Contains([]string{"f", "fcharset", "deff", "plain"}, word)
}

// setFont chooses a font, or in the hidden table of them describes the chosen one.
func (r *rtfReader) setFont(word, number string) {
	n, _ := strconv.Atoi(number) // plain has none
	r.write("")
	switch word {
	case "fcharset":
		r.pages[r.font] = fontPages[number]
	case "deff":
		r.font, r.usual = n, n
	case "plain":
		r.font = r.usual
	default:
		r.font = n
	}
}

func (r *rtfReader) obey(word, number string) {
	n, _ := strconv.Atoi(number) // most words have none
	switch {
	case hiddenGroups[word]:
		r.hidden = len(r.outer)
	case word == "ansicpg":
		r.page = number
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
	number := cmp.Or(r.pages[r.font], r.page)
	page, err := htmlindex.Get(cmp.Or(codePages[number], "windows-"+number))
	if err != nil {
		page = charmap.Windows1252
	}
	decoded, _ := page.NewDecoder().Bytes(r.pending) // a bad byte becomes a question mark
	r.text, r.pending = append(r.text, utf16.Encode([]rune(string(decoded)+text))...), nil
}
