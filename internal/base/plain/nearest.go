package plain

import (
	"strings"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"
)

// Nearest returns the word that typed is most likely a slip for, if any is close.
func Nearest[T ~string](typed string, words []T) (nearest T, ok bool) {
	const longest = 64
	slip := strings.ToLower(Clip(typed, longest))
	least := 1 + utf8.RuneCountInString(slip)/3
	for _, word := range words {
		d := edlib.OSADamerauLevenshteinDistance(slip, strings.ToLower(string(word)))
		if d <= least && word != "" && (!ok || d < least) {
			nearest, least, ok = word, d, true
		}
	}
	return nearest, ok
}
