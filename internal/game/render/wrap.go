package render

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Wrap breaks text into lines of at most width columns. A word that is wider
// stays whole, so that an address or a link in a mail still works.
func Wrap(text string, width int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		gap := " "
		for _, piece := range pieces(word) {
			last := len(lines) - 1
			if last >= 0 && uniseg.StringWidth(lines[last]+gap+piece) <= width {
				lines[last] += gap + piece
			} else {
				lines = append(lines, piece)
			}
			gap = ""
		}
	}
	return lines
}

// pieces parts a word where a script without spaces allows a break. It leaves
// others whole, because Unicode would also break 13/7 and 2-1.
func pieces(word string) (parts []string) {
	if uniseg.StringWidth(word) <= uniseg.GraphemeClusterCount(word) {
		return []string{word}
	}
	for state := -1; word != ""; {
		var part string
		part, word, _, state = uniseg.FirstLineSegmentInString(word, state)
		parts = append(parts, part)
	}
	return parts
}

// Fold is [Wrap] for a screen, where even one word must not pass the edge.
func Fold(text string, width int) (lines []string) {
	for _, wrapped := range Wrap(text, width) {
		line, used := "", 0
		for g := uniseg.NewGraphemes(wrapped); g.Next(); {
			if used > 0 && used+g.Width() > width {
				lines = append(lines, line)
				line, used = "", 0
			}
			line += g.Str()
			used += g.Width()
		}
		lines = append(lines, line)
	}
	return lines
}
