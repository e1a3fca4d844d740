package tui

import (
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"
)

const (
	// burstGap is less than the time between two keys of the fastest typist.
	burstGap = 12 * time.Millisecond
	// pasteGap is how long a slow line may stall within a paste.
	pasteGap = 400 * time.Millisecond
	// bracketGap ends a paste whose closing bracket never comes.
	bracketGap = 3 * time.Second
	// longestTyped is the most keys that a slow line is believed to bunch together.
	longestTyped = 24
	// maxPaste bounds a paste, in characters.
	maxPaste = 1 << 20
)

// An Input is what came from the terminal at one go: keys, or another event.
type Input struct {
	event  tcell.Event
	Keys   []*tcell.EventKey
	Pasted bool // the terminal says so
}

// patience returns how long to wait for more keys of the same input.
func (in *Input) patience() time.Duration {
	switch {
	case in.Pasted:
		return bracketGap
	case len(in.Keys) > longestTyped:
		return pasteGap
	}
	return burstGap
}

// A listener reads the terminal without pause and groups its keys. tcell cannot
// give the terminal back while any of its own queues is full.
type listener struct {
	inputs  chan Input // closed with the screen
	lastKey atomic.Int64
	open    Input
	ready   []Input
}

func listen(screen tcell.Screen) *listener {
	l := &listener{inputs: make(chan Input)}
	events := make(chan tcell.Event, 1024)
	go screen.ChannelEvents(events, nil)
	go l.run(events)
	return l
}

func (l *listener) run(events <-chan tcell.Event) {
	defer close(l.inputs)
	pause := time.NewTimer(0)
	for {
		var out chan<- Input
		var next Input
		if len(l.ready) > 0 {
			out, next = l.inputs, l.ready[0]
		}
		select {
		case ev, ok := <-events:
			if !ok {
				return
			}
			l.add(ev)
			pause.Reset(l.open.patience())
		case <-pause.C:
			if len(events) == 0 { // or else it is we who were slow
				l.finish()
			}
		case out <- next:
			l.ready = l.ready[1:]
		}
	}
}

func (l *listener) add(ev tcell.Event) {
	switch ev := ev.(type) {
	case *tcell.EventPaste:
		l.finish()
		l.open.Pasted = ev.Start()
	case *tcell.EventKey:
		l.lastKey.Store(time.Now().UnixNano())
		if ASCII(ev) == Ctrl('C') && !l.open.Pasted {
			l.finish()
			l.ready = append(l.ready, Input{event: ev})
		} else if len(l.open.Keys) <= maxPaste {
			l.open.Keys = append(l.open.Keys, ev)
		}
	default:
		if !l.open.Pasted && len(l.open.Keys) <= longestTyped {
			l.finish()
		}
		l.ready = append(l.ready, Input{event: ev})
	}
}

func (l *listener) finish() {
	if len(l.open.Keys) > 0 {
		l.ready = append(l.ready, l.open)
	}
	l.open = Input{}
}

// awaitQuiet lets a flood of keys end, so that the rest of it does not go to a shell.
func (l *listener) awaitQuiet() {
	const quiet, atMost = 30 * time.Millisecond, 2 * time.Second
	for began := time.Now(); time.Since(time.Unix(0, l.lastKey.Load())) < quiet && time.Since(began) < atMost; {
		time.Sleep(quiet / 3)
	}
}
