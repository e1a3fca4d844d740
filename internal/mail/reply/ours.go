package reply

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ldb/internal/base/plain"
	"ldb/internal/mail/email"
)

// Ours is what is known of the mail that a reply answers.
type Ours struct {
	From   plain.Address // who sent it; may be empty
	Prints Prints        // of its words; may be empty
}

// Prints recognise a text again, however it has been wrapped, marked or joined.
// Each four bytes stand for a run of words.
type Prints []byte

// run is how many words in a row make a print.
const run = 5

// A quote begins with at least fewestLong long words of ours in a row. A writer
// who echoes a greeting, or an answer as our mail words it, has fewer.
const fewestLong, long = 7, 4

// A long text is known by its two ends. What lies between them in a reply is ours as well.
const headPrints, tailPrints = 500, 300

// PrintsOf returns those of a message, in both its forms.
func PrintsOf(m *email.Message) (prints Prints) {
	seen := map[uint32]bool{}
	for _, text := range []string{m.Text, fromHTML(m.HTML)} {
		words := wordsOf(strings.Split(text, "\n"))
		for i := range max(0, len(words)-run+1) {
			if sum := printOf(words[i : i+run]); !seen[sum] && (i < headPrints || i >= len(words)-tailPrints) {
				seen[sum], prints = true, binary.BigEndian.AppendUint32(prints, sum)
			}
		}
	}
	return prints
}

// A word is one of a text, without its marks and capitals.
type word struct {
	text        string
	line, start int
}

// rendered is what turning HTML into text puts in for links and pictures.
var rendered = plain.Pattern(`[<(\[] ?(mailto:|https?:|file:|cid:|image:)[^<>\[\]]*[>\])]|(mailto:|cid:)\S+`)

// wordOrIdeograph makes a word of each character in a script that has no spaces.
var wordOrIdeograph = plain.Pattern(`[` + unspaced + `]|[^ ` + unspaced + `]+ ?| `)

const unspaced = `\p{Han}\p{Hiragana}\p{Katakana}`

func wordsOf(lines []string) (words []word) {
	for n, line := range lines {
		if strings.Contains(line, ":") {
			line = rendered().ReplaceAllStringFunc(line, func(link string) string {
				return strings.Repeat(" ", len(link))
			})
		}
		start := 0
		for _, field := range wordOrIdeograph().FindAllString(line, -1) {
			text := strings.Map(func(r rune) rune {
				if unicode.IsLetter(r) || unicode.IsDigit(r) {
					return unicode.ToLower(r)
				}
				return -1
			}, field)
			if text != "" {
				words = append(words, word{text, n, start})
			}
			start += len(field)
		}
	}
	return words
}

func printOf(words []word) (sum uint32) {
	for _, w := range words {
		sum = crc32.Update(sum, crc32.IEEETable, []byte(w.text+" "))
	}
	return sum
}

// A span is the part of some lines that is a quote without marks.
type span struct {
	first, cut, last int   // it begins within its first line, at cut
	inserted         []int // lines in it that are the writer's
}

// A passage is some words in a row that are ours, by their places in a text.
type passage struct{ start, end int }

// passages returns each longest passage of known words.
func passages(words []word, known map[uint32]bool) (found []passage) {
	for i := range max(0, len(words)-run+1) {
		switch last := len(found) - 1; {
		case !known[printOf(words[i:i+run])]:
		case last >= 0 && i <= found[last].end:
			found[last].end = i + run
		default:
			found = append(found, passage{i, i + run})
		}
	}
	return found
}

func isQuotation(words []word) bool {
	const ideographsInAWord = 3
	n := 0
	for _, w := range words {
		switch first, _ := utf8.DecodeRuneInString(w.text); {
		case unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana):
			n++
		case utf8.RuneCountInString(w.text) >= long && unicode.IsLetter(first):
			n += ideographsInAWord
		}
	}
	return n >= fewestLong*ideographsInAWord
}

// find returns the span of our own words among some lines, from one of them on, if there is one.
func (p Prints) find(lines []string, from int) (s span, found bool) {
	known := map[uint32]bool{}
	for ; len(p) >= 4; p = p[4:] {
		known[binary.BigEndian.Uint32(p)] = true
	}
	words := slices.DeleteFunc(wordsOf(lines), func(w word) bool { return w.line < from })
	ours := passages(words, known)
	first := slices.IndexFunc(ours, func(p passage) bool { return isQuotation(words[p.start:p.end]) })
	if first < 0 {
		return s, false
	}
	ours = ours[first:]
	s.first, s.cut = words[ours[0].start].line, words[ours[0].start].start
	s.last = words[ours[len(ours)-1].end-1].line
	for i := 1; i < len(ours); i++ {
		// Whole lines are the writer's if our text goes on across them.
		end, start := ours[i-1].end, ours[i].start
		whole := words[end-1].line < words[end].line && words[start-1].line < words[start].line
		if whole && known[printOf(slices.Concat(words[end-2:end], words[start:start+run-2]))] {
			for n := words[end].line; n <= words[start-1].line; n++ {
				s.inserted = append(s.inserted, n)
			}
		}
	}
	return s, true
}
