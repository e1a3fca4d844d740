package lang

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold leaves of some words only what two people who type them would agree on: no case, accents or spaces.
func Fold(text string) string {
	const firstAccent, lastAccent = '\u0300', '\u036f' // the marks of kana are none: they make another word
	return strings.Map(func(r rune) rune {
		switch {
		case r >= firstAccent && r <= lastAccent, unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
			return -1
		case r == 'ي': // an Arabic keyboard's forms of two Persian letters
			return 'ی'
		case r == 'ك':
			return 'ک'
		}
		return unicode.ToLower(unicode.ToUpper(r)) // by way of the capital, ı is i and ς is σ
	}, norm.NFKD.String(strings.ReplaceAll(text, "ß", "ss")))
}

// Pattern returns a regular expression for a message, in which each argument is a group that matches another.
func (c Code) Pattern(key Key, argument string) string {
	parts := placeholder().Split(c.text(key), -1)
	for i := range parts {
		parts[i] = regexp.QuoteMeta(parts[i])
	}
	return strings.Join(parts, "("+argument+")")
}
