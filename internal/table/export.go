package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/protocol/packet"
)

// Players returns the names of both seats, as a record should give them.
func (v *View) Players() [2]string {
	if len(v.Log) == 0 {
		return v.Viewpoint.Names
	}
	names := [2]string{1: string(v.Log[0].To)}
	for seat, p := range v.Log[:min(len(v.Log), len(names))] {
		names[seat] = cmp.Or(strings.TrimSpace(plain.Line(p.Name)), string(p.From))
	}
	return names
}

// MatFile returns the match for other programs.
func (v *View) MatFile() (*matfile.File, error) {
	if v.Match.LastEvent() == nil {
		return nil, errors.New("nothing has been played yet")
	}
	if v.Partial {
		return nil, fault.Hint(errors.New("some of its moves could not be read, and would be lost"),
			"correct the line that the warning names")
	}
	if slices.ContainsFunc(v.Match.Games, func(g match.Game) bool { return g.IsSetUp() }) {
		return nil, errors.New("a game begins from a position that was set up, and this format cannot hold that")
	}
	f := &matfile.File{Names: v.Players(), Date: v.Changed, Match: v.Match}
	if v.Forfeited > 0 {
		f.Match = v.Match.Forfeited(v.Loser())
	}
	return f, nil
}

// SignedLog returns the match as anyone can verify it. It holds no secret.
func (v *View) SignedLog() ([]byte, error) {
	if len(v.Log) == 0 {
		return nil, errors.New("only a match played with ldb has a signed log")
	}
	text := fmt.Appendf(nil, "The signed log of a backgammon match played with ldb. It holds every move,\n"+
		"both players' addresses and their comments. Check it with: ldb -verify FILE\n")
	for _, p := range append(slices.Clip(v.Log), v.Quit, v.Ruling) {
		if p != nil {
			text = fmt.Appendf(text, "\n%v\n%s", p, packet.Armor(p))
		}
	}
	return text, nil
}

// IsPosition reports whether a file holds a position, and no moves.
func (v *View) IsPosition() bool {
	return v.File != "" && len(v.Log) == 0 && len(v.Match.Games) == 1 && len(v.Match.Games[0].Events) == 0
}

// From turns the view of a file to one of its players' side.
func (v *View) From(seat match.Seat) *View {
	v.Result = v.Result.For(v.Seat()).For(seat)
	v.Viewpoint.Seat, v.Opponent.Name = seat, v.Viewpoint.Names[seat.Other()]
	return v
}
