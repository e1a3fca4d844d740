// Package graphicstest is a terminal for tests of pictures.
package graphicstest

import (
	"bytes"

	"github.com/gdamore/tcell/v2"
)

// What kitty and xterm answer to our questions, with cells of 10 pixels by 20.
const (
	Kitty = "\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62;c"
	Sixel = "\x1b[6;20;10t\x1b[?1;0;1024S\x1b[?2;0;1000;1000S\x1b[?63;1;2;4;6;9;15;22c"
)

// A Tty gives what is put in, and keeps what is written.
type Tty struct {
	tcell.Tty
	In, Out bytes.Buffer
}

func (t *Tty) Read(p []byte) (int, error)  { return t.In.Read(p) }
func (t *Tty) Write(p []byte) (int, error) { return t.Out.Write(p) }

// WindowSize knows of no pixels.
func (t *Tty) WindowSize() (tcell.WindowSize, error) { return tcell.WindowSize{}, nil }
