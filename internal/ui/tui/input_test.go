package tui

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestAFloodOfKeysIsOneInput(t *testing.T) {
	events := make(chan tcell.Event, 1000)
	for _, r := range "q" + strings.Repeat("x", 600) + "\x03" {
		events <- tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone)
	}
	events <- tcell.NewEventPaste(true)
	events <- tcell.NewEventKey(tcell.KeyRune, 'q', tcell.ModNone)
	events <- tcell.NewEventPaste(false)
	l := &listener{inputs: make(chan Input)}
	go l.run(events)
	defer close(events)
	flood, interrupt, paste := <-l.inputs, <-l.inputs, <-l.inputs
	if len(flood.Keys) != 601 || flood.Pasted || interrupt.event == nil || len(paste.Keys) != 1 || !paste.Pasted {
		t.Errorf("%d keys, then %+v, then %+v", len(flood.Keys), interrupt, paste)
	}
}
