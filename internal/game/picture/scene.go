package picture

import (
	"bytes"
	"fmt"
	"image/png"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// A Scene is one moment of a match, from the reader's side.
type Scene struct {
	State    *match.State
	Seat     match.Seat
	Reader   string // may be empty
	Opponent string
	Last     *match.Event // the opponent's play that led here, or nil
	Advice   *board.Play  // for the reader, drawn as arrows; or nil
}

// PNG draws the scene, opaque and at twice the size of a phone's screen.
// The reader's checkers are white, and run from 24 down to 1.
func (s Scene) PNG() []byte {
	b := Board{Position: s.State.SeenBy(s.Seat), Cube: CubeOf(s.State, s.Seat)}
	if e := s.Last; e != nil {
		b.Trails = append(b.Trails, TrailOf(&e.Before, &e.Play, s.Seat))
		b.Dice[1] = []Die{{Die: e.Before.Roll[0], Spent: true}, {Die: e.Before.Roll[1], Spent: true}}
	}
	if roll := s.State.Roll; s.State.Phase == match.Moving && s.State.Turn == s.Seat {
		b.Dice[0] = []Die{{Die: roll[0]}, {Die: roll[1]}}
	}
	if s.Advice != nil {
		advice := TrailOf(s.State, s.Advice, s.Seat)
		advice.Better = true
		b.Trails = append(b.Trails, advice)
	}
	d := b.draw(newCanvas(Width, 0, false))
	s.caption(d, 0)
	s.caption(d, 1)
	var out bytes.Buffer
	_ = png.Encode(&out, d.Paletted) // a buffer takes everything
	return out.Bytes()
}

// caption has a side's name, how far it has to go, and its score. It holds no word, as a picture has no language.
func (s Scene) caption(d *drawing, side int) {
	const size, longestName, plate = 27, 20, 46
	y, name := inward(side == 1, -numberHeight-nameHeight/2), []rune([2]string{s.Reader, s.Opponent}[side])
	if len(name) > longestName {
		name = append(name[:longestName-1], '…')
	}
	d.fill(checkers[side], circle(spot{edge + 15, y}, 14))
	if len(name) > 0 && canWrite(string(name)) {
		d.text(spot{edge + 40, y}, left, size, label, string(name))
	}
	end := float64(Width - edge)
	if state := s.State; state.Length > 1 {
		d.fill(wood, rounded(spot{end - plate, y}, plate, 19, 8))
		score := state.Capped(state.Score)[s.Seat^match.Seat(side)]
		d.text(spot{end - plate, y}, centre, size, label, fmt.Sprintf("%d/%d", score, state.Length))
		end -= 2*plate + 20
	}
	d.text(spot{end, y}, right, size, label, fmt.Sprintf("%d →", d.sides[side].Pips()))
}
