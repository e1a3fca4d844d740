//go:build unix

package mailbox

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// keepAccessTime returns a function that puts a file's access time back.
func keepAccessTime(path string) func() {
	var st unix.Stat_t
	if unix.Stat(path, &st) != nil {
		return func() {}
	}
	return func() { _ = os.Chtimes(path, time.Unix(st.Atim.Unix()), time.Time{}) } // only its owner may
}
