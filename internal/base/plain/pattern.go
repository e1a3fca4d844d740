package plain

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression when it is first needed, so that a run
// which has no use for it starts sooner.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
