package render

import (
	"fmt"
	"strings"

	"ldb/internal/base/plain"
)

// The size of a comment, as in 1992.
const (
	CommentLines = 2
	CommentWidth = 56
)

// FitComment wraps a comment as it will be shown, or says that it is too long.
func FitComment(comment string) (string, error) {
	var lines []string
	for line := range strings.Lines(plain.Lines(comment)) {
		lines = append(lines, Fold(line, CommentWidth)...)
	}
	if len(lines) <= CommentLines {
		return strings.Join(lines, "\n"), nil
	}
	flat := []rune(strings.Join(strings.Fields(plain.Line(comment)), " "))
	if len(flat) > CommentLines*CommentWidth {
		return "", fmt.Errorf("the comment has %d characters, and the limit is %d lines of %d",
			len(flat), CommentLines, CommentWidth)
	}
	cut := min(len(flat), CommentWidth)
	return strings.TrimSpace(string(flat[:cut]) + "\n" + string(flat[cut:])), nil
}
