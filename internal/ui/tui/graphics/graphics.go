// Package graphics finds out whether a terminal can show pictures, and shows them, by kitty's protocol or as sixels.
//
// It stands between tcell and the terminal. Its questions are answered among the keys, so nothing waits for them.
package graphics

import (
	"bytes"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/base/plain"
	"ldb/internal/config"
)

// questions ask for kitty's protocol, a cell's size, and the colours and the greatest size of a sixel picture.
// Every terminal answers the last, which says whether it has sixels, and that no more answers are coming.
const questions = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\" + "\x1b[16t" + "\x1b[?1;1;0S" + "\x1b[?2;1;0S" + "\x1b[c"

var answer = plain.Pattern(`\x1b_G(i=31;[^\x1b]*)\x1b\\|\x1b\[(6;\d+;\d+t|\?[\d;]*[Sc])`)

// begun is the start of an answer, at the end of what has come so far. An ESC by itself is a key.
var begun = plain.Pattern(`(\x1b_[^\x1b]{0,80}\x1b?|\x1b\[([?6][\d;]{0,80})?)$`)

// slowLine is how late an answer shows that each picture would be a wait.
const slowLine = 250 * time.Millisecond

// A Terminal is a [tcell.Tty] that keeps the answers to its own questions from tcell.
type Terminal struct {
	tcell.Tty
	wanted   config.Graphics
	answered chan struct{}

	mu      sync.Mutex
	asked   time.Time // zero unless answers are due
	known   abilities
	settled config.Graphics // how pictures are shown; empty until that is known

	held  []byte // of an answer that has come in part
	shown int    // of kitty's pictures
}

type abilities struct {
	kitty        bool
	cell         [2]int // in pixels
	colors, most int    // of a sixel picture, and the pixels of its longer side; zero if unknown
}

// Wrap returns a terminal that shows pictures as a setting says.
func Wrap(tty tcell.Tty, wanted config.Graphics) *Terminal {
	t := &Terminal{Tty: tty, wanted: wanted, answered: make(chan struct{})}
	if wanted != config.AutoGraphics {
		t.settled = wanted
	}
	return t
}

// Ask puts the questions. The channel is closed once they are answered, which may be never.
func (t *Terminal) Ask() <-chan struct{} {
	t.mu.Lock()
	t.asked = time.Now()
	t.mu.Unlock()
	_, _ = io.WriteString(t.Tty, questions) // a terminal that has gone is tcell's to report
	return t.answered
}

// AwaitAnswers gives those that are still due a moment, so that they do not go to a shell.
func (t *Terminal) AwaitAnswers() {
	if t == nil {
		return
	}
	t.mu.Lock()
	asked := t.asked
	t.mu.Unlock()
	select {
	case <-t.answered:
	case <-time.After(time.Until(asked.Add(2 * slowLine))):
	}
}

// Read passes on all but the answers.
func (t *Terminal) Read(p []byte) (int, error) {
	held := copy(p, t.held)
	n, err := t.Tty.Read(p[held:])
	n, t.held = n+held, nil
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.asked.IsZero() {
		return n, err
	}
	keys := answer().ReplaceAllFunc(p[:n], func(text []byte) []byte {
		t.heed(string(text[len("\x1b["):]))
		return nil
	})
	t.held = begun().Find(keys)
	if t.held == nil && len(keys) < n && bytes.HasSuffix(keys, []byte("\x1b")) {
		t.held = keys[len(keys)-1:] // it follows an answer, and so begins the next
	}
	return copy(p, keys[:len(keys)-len(t.held)]), err
}

func (t *Terminal) heed(text string) {
	var numbers []int
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(field) // one that is too long counts for nothing
		numbers = append(numbers, n)
	}
	numbers = append(numbers, 0, 0, 0, 0)
	const sixels, colorRegisters, geometry = 4, 1, 2
	switch kind, succeeded := text[len(text)-1], numbers[1] == 0; {
	case text[0] == 'G':
		t.known.kitty = strings.Contains(text, ";OK")
	case kind == 't':
		t.known.cell = [2]int{numbers[2], numbers[1]}
	case kind == 'S' && succeeded && numbers[0] == colorRegisters:
		t.known.colors = numbers[2]
	case kind == 'S' && succeeded && numbers[0] == geometry:
		t.known.most = numbers[2]
	case kind == 'c' && !t.asked.IsZero():
		t.settle(slices.Contains(numbers[1:], sixels))
	}
}

func (t *Terminal) settle(hasSixels bool) {
	switch {
	case t.settled != "":
	case time.Since(t.asked) > slowLine:
	case t.known.kitty:
		t.settled = config.Kitty
	case hasSixels:
		t.settled = config.Sixel
	}
	t.asked = time.Time{}
	close(t.answered)
}

// Room returns the pixels of a cell, and the most that a picture may be wide. It reports false if there can be none.
func (t *Terminal) Room() (cellWidth, cellHeight, widest int, can bool) {
	if t == nil {
		return 0, 0, 0, false
	}
	size, _ := t.WindowSize() // without one, the terminal's own answer serves
	t.mu.Lock()
	defer t.mu.Unlock()
	cellWidth, cellHeight = t.known.cell[0], t.known.cell[1]
	if size.Width > 0 && size.PixelWidth >= size.Width && size.PixelHeight >= size.Height && size.Height > 0 {
		cellWidth, cellHeight = size.CellDimensions()
	}
	if cellWidth*cellHeight == 0 && t.wanted != config.AutoGraphics {
		cellWidth, cellHeight = 10, 20 // a VT340's
	}
	const widestOfAll = 2400
	widest = widestOfAll
	if t.settled == config.Sixel && t.known.most > 0 {
		widest = min(widest, t.known.most)
	}
	return cellWidth, cellHeight, widest, t.settled != "" && cellWidth*cellHeight > 0
}
