package cli

import (
	"fmt"
	"strings"
)

// A progressBar shows on a terminal how far a long job has got.
type progressBar struct {
	s      *session
	label  string
	counts bool   // its steps are slow, so each is shown
	drawn  string // what is on the screen
}

func (s *session) progressBar(label string) *progressBar { return &progressBar{s: s, label: label} }

func (b *progressBar) show(done, total int64) {
	const width = 30
	percent := 100 * done / total
	text := fmt.Sprintf("%s [%-*s] %3d%%", b.label, width, strings.Repeat("#", int(done*width/total)), percent)
	if b.counts {
		text += fmt.Sprintf(" %d/%d", done, total)
	}
	unstarted := b.drawn == "" && (done == total || percent == 0 && !b.counts)
	if text != b.drawn && !unstarted && isTerminal(b.s.Stderr) && !b.s.isPlain() {
		b.drawn = text
		fmt.Fprint(b.s.Stderr, "\r", text)
	}
}

func (b *progressBar) clear() {
	if b.drawn != "" {
		fmt.Fprintf(b.s.Stderr, "\r%*s\r", len(b.drawn)+len("^C"), "")
		b.drawn = ""
	}
}
