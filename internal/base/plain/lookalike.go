package plain

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// twins turns the Cyrillic and Greek letters that pass for Latin ones into those.
var twins = strings.NewReplacer(
	"а", "a", "в", "b", "с", "c", "ԁ", "d", "е", "e", "һ", "h", "н", "h", "і", "i", "ј", "j", "к", "k", "ӏ", "l", "м",
	"m", "о", "o", "р", "p",
	"ԛ", "q", "ѕ", "s", "т", "t", "ԝ", "w", "х", "x", "у", "y",
	"α", "a", "β", "b", "ε", "e", "ι", "i", "κ", "k", "ο", "o", "ρ", "p", "τ", "t", "υ", "u", "ν", "v", "χ", "x", "ı",
	"i", "ɡ", "g",
)

// Outline returns an address as a hasty reader sees it: without accents, and in Latin letters.
func (a Address) Outline() string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(string(a)))
	return twins.Replace(bare)
}
