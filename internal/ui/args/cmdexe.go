package args

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// What a Unix shell does to a command line, and cmd.exe leaves undone.

// joinQuoted makes one word of those between single quotes, in which the docs write a play.
func joinQuoted(words []string) (joined []string) {
	closes := func(word string) bool { return len(word) > 1 && strings.HasSuffix(word, "'") }
	for i := 0; i < len(words); i++ {
		closing := slices.IndexFunc(words[i:], closes)
		if !strings.HasPrefix(words[i], "'") || closing < 0 {
			joined = append(joined, words[i])
			continue
		}
		quoted := strings.Join(words[i:i+closing+1], " ")
		joined, i = append(joined, quoted[1:len(quoted)-1]), i+closing
	}
	return joined
}

// expandPatterns replaces a name like *.mat by the files that it fits, if there are any.
func expandPatterns(names []string) (files []string) {
	for _, name := range names {
		found, _ := filepath.Glob(name) // a bad pattern is a name
		if _, err := os.Stat(name); err == nil || len(found) == 0 {
			found = []string{name}
		}
		files = append(files, found...)
	}
	return files
}
