package plain

import "strings"

// Nearest returns the word that typed is most likely a slip for, if any is close.
func Nearest[T ~string](typed string, words []T) (nearest T, ok bool) {
	const longest = 64
	slip := []rune(strings.ToLower(Clip(typed, longest)))
	least := 1 + len(slip)/3
	for _, word := range words {
		if d := distance(slip, []rune(strings.ToLower(string(word)))); d <= least && word != "" && (!ok || d < least) {
			nearest, least, ok = word, d, true
		}
	}
	return nearest, ok
}

// distance counts the letters added, dropped, changed or swapped between two words.
func distance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], 1+d[i-2][j-2])
			}
		}
	}
	return d[len(a)][len(b)]
}
