package unattended

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
)

// maxLog is the size at which the log begins anew. The one before it is kept.
const maxLog = 1 << 19

// keepLog appends some lines to a file, each with its time. A line that cannot be written must not stop the play.
func keepLog(lines io.Reader, path string, most int64) {
	for r := bufio.NewReader(lines); ; {
		line, err := r.ReadString('\n')
		if err != nil {
			return
		}
		if info, err := os.Stat(path); err == nil && info.Size() >= most {
			_ = os.Rename(path, path+".old")
		}
		if f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
			fmt.Fprint(f, time.Now().Format(time.DateTime), " ", line)
			_ = f.Close()
		}
	}
}

// lastWords returns the end of a sentence that quotes a log's last complaint, or "".
func lastWords(path string) string {
	data, _ := os.ReadFile(path) // there may be none
	for _, line := range slices.Backward(plain.FileLines(data)) {
		if when, words, complains := strings.Cut(line, " ldb: "); complains && !strings.HasPrefix(words, "hint: ") {
			return fmt.Sprintf("; its last complaint, of %s, was: %s", when, words)
		}
	}
	return ""
}
