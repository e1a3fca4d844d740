package cli

import (
	"cmp"
	"os"
	"strings"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/text/encoding/htmlindex"
)

// registerCharsets lets the screen open in any locale. In a character set that
// nobody knows, it shows ASCII.
func registerCharsets() {
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	_, name, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")), ".")
	name, _, _ = strings.Cut(name, "@")
	if charset, err := htmlindex.Get(webName(name)); err == nil && !strings.HasPrefix(webName(name), "utf") {
		tcell.RegisterEncoding(name, charset)
	}
}

// webName turns a locale's spelling of a character set, like eucJP or iso885915, into the web's.
func webName(name string) string {
	name = strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(name))
	for _, family := range [][2]string{{"iso8859", "iso-8859-"}, {"euc", "euc-"}, {"koi8", "koi8-"}, {"cp125", "windows-125"}, {"shiftjis", "sjis"}} {
		if rest, ok := strings.CutPrefix(name, family[0]); ok {
			return family[1] + rest
		}
	}
	return name
}
