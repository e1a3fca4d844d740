package lang

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold leaves of some words only what two people who type them would agree on: no case and no spaces.
// Accents stay, as "pasó" is not "paso"; but not Greek's, which its capitals lack.
func Fold(text string) string {
	var last rune
	return strings.Map(func(r rune) rune {
		const dotAbove = '\u0307' // of İ
		switch {
		case isAccent(r) && (r == dotAbove || unicode.Is(unicode.Greek, last)), unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
			return -1
		case r == 'ي': // an Arabic keyboard's forms of two Persian letters
			return 'ی'
		case r == 'ك':
			return 'ک'
		}
		last = unicode.ToLower(unicode.ToUpper(r)) // by way of the capital, ı is i and ς is σ
		return last
	}, norm.NFKD.String(strings.ReplaceAll(text, "ß", "ss")))
}

// isAccent leaves out the marks of kana, which nobody omits.
func isAccent(r rune) bool { return r >= '\u0300' && r <= '\u036f' }

// Unaccented is [Fold] for someone who has left the accents out.
func Unaccented(text string) string {
	return strings.Map(func(r rune) rune {
		if isAccent(r) {
			return -1
		}
		return r
	}, Fold(text))
}

// Pattern returns a regular expression for a message, in which each argument is a group that matches another.
func (c Code) Pattern(key Key, argument string) string {
	parts := placeholder().Split(c.text(key), -1)
	for i := range parts {
		parts[i] = regexp.QuoteMeta(parts[i])
	}
	return strings.Join(parts, "("+argument+")")
}
