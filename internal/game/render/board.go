// Package render puts a match into plain text, for mail and for -show.
package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

const stackRows = 5

// A Viewpoint is the reader of a text, and how they like their board.
type Viewpoint struct {
	Seat      match.Seat
	Names     [2]string // by seat; an empty name is "you"
	Direction board.Direction
	Inverted  bool
	AsInBooks bool      // each play is numbered from its mover's side
	Marks     [2]byte   // the reader's checkers, then the opponent's
	Language  lang.Code // of the board's captions, and of what [Viewpoint.About] says
}

// About says a message about a seat, in its form for "you" if that is the reader.
func (v Viewpoint) About(seat match.Seat, key lang.Key, args ...lang.Arg) string {
	if v.Names[seat] == "" {
		key += "-you"
	}
	return v.Language.Say(key, append(args, lang.Text("name", v.Names[seat]))...)
}

// PictureMarks are the initials of the colours in a mail's picture: white for the reader, against red.
var PictureMarks = [2]byte{'W', 'R'}

// Rows returns the points along the top and the bottom, from left to right.
// Numbers below 13 are at the bottom unless the board is inverted.
func (v Viewpoint) Rows() (top, bottom [12]board.Point) {
	for i := range board.Point(12) {
		top[i], bottom[i] = v.Direction.Number(13+i), v.Direction.Number(12-i)
	}
	if v.Inverted {
		return bottom, top
	}
	return top, bottom
}

// Board draws the position in 39 columns, which a phone shows whole.
func (v Viewpoint) Board(s *match.State) string {
	pos := s.SeenBy(v.Seat)
	var b strings.Builder
	row := func(points [12]board.Point, edge string, cell func(board.Point) string) {
		line := ""
		for i, p := range points {
			if i%6 == 0 {
				line += edge
			}
			line += cell(p)
		}
		b.WriteString(strings.TrimRight(line+edge, " ") + "\n")
	}
	number := func(p board.Point) string { return fmt.Sprintf("%2s ", v.Direction.Label(p)) }
	rule := func(board.Point) string { return "---" }
	top, bottom := v.Rows()
	row(top, " ", number)
	row(top, "+", rule)
	for depth := range stackRows {
		row(top, "|", func(p board.Point) string { return v.cell(&pos, p, depth) })
	}
	row(top, "|", func(board.Point) string { return "   " })
	for depth := stackRows - 1; depth >= 0; depth-- {
		row(bottom, "|", func(p board.Point) string { return v.cell(&pos, p, depth) })
	}
	row(bottom, "+", rule)
	row(bottom, " ", number)
	for i, side := range []board.Side{pos.Mine, pos.Theirs} {
		counts := []string{v.Language.Say("board.pips", lang.N(side.Pips()))}
		counts = slices.Concat(counts, v.count("board.on-bar", side[board.Bar]), v.count("board.off", side[board.Off]))
		name := cmp.Or(v.Names[v.Seat^match.Seat(i)], v.Language.Say("board.you"))
		fmt.Fprintf(&b, "%c %s: %s\n", v.Marks[i], name, v.Language.Join(counts...))
	}
	return b.String() + v.Cube(s) + "\n"
}

func (v Viewpoint) cell(pos *board.Position, p board.Point, depth int) string {
	n, mark := int(pos.Mine[p]), v.Marks[0]
	if n == 0 {
		n, mark = int(pos.Theirs[p.Opposite()]), v.Marks[1]
	}
	switch {
	case depth == stackRows-1 && n > stackRows:
		return fmt.Sprintf("%2d ", n)
	case depth < n:
		return fmt.Sprintf(" %c ", mark)
	case depth == 0:
		return " . "
	}
	return "   "
}

// count tells how many checkers are in some place, unless none is.
func (v Viewpoint) count(place lang.Key, n uint8, args ...lang.Arg) []string {
	if n == 0 {
		return nil
	}
	return []string{v.Language.Say(place, append(args, lang.N(int(n)))...)}
}

// InWords tells the position for someone who listens to it, with every point by the reader's number.
func (v Viewpoint) InWords(s *match.State) string {
	pos := s.SeenBy(v.Seat)
	has := func(seat match.Seat, side *board.Side, number func(board.Point) board.Point) string {
		stacks := v.count("board.on-bar", side[board.Bar])
		for p := board.Bar - 1; p > board.Off; p-- {
			label := lang.Text("point", v.Direction.Label(p))
			stacks = append(stacks, v.count("board.on-point", side[number(p)], label)...)
		}
		stacks = append(stacks, v.count("board.off", side[board.Off])...)
		return v.About(seat, "board.has", lang.Part("checkers", lang.Phrase(v.Language.Join(stacks...))))
	}
	return has(v.Seat, &pos.Mine, func(p board.Point) board.Point { return p }) + " " +
		has(v.Seat.Other(), &pos.Theirs, board.Point.Opposite)
}
