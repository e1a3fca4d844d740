package xgfile

import (
	"bytes"
	"strings"

	"ldb/internal/base/plain"
)

// MaxComment is how much of one comment is kept, in bytes.
const MaxComment = 4000

// comments are a file's, by their numbers.
type comments []string

func (c comments) get(number int) string {
	if number < 0 || number >= len(c) {
		return ""
	}
	return c[number]
}

// commentsIn reads one from each line. Two bytes stand for the line ends within it.
func commentsIn(data []byte) (all comments) {
	for line := range bytes.SplitSeq(data, []byte("\r\n")) {
		line = bytes.ReplaceAll(line, []byte{1, 2}, []byte("\n"))
		text := plain.Text(line)
		if bytes.HasPrefix(line, []byte(`{\rtf`)) {
			text = richText(line)
		}
		all = append(all, plain.Clip(strings.TrimSpace(plain.Lines(text)), MaxComment))
		if len(all) > 2*MaxRecords {
			break
		}
	}
	return all
}
