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
func (r *Record) Players() [2]string {
	if len(r.Log) == 0 {
		return r.Viewpoint.Names
	}
	names := [2]string{1: string(r.Log[0].To)}
	for seat, p := range r.Log[:min(len(r.Log), len(names))] {
		names[seat] = cmp.Or(strings.TrimSpace(plain.Line(p.Name)), string(p.From))
	}
	return names
}

// MatFile returns the match for other programs.
func (r *Record) MatFile() (*matfile.File, error) {
	if r.Match.LastEvent() == nil {
		return nil, errors.New("nothing has been played yet")
	}
	if r.Partial {
		return nil, fault.Hint(errors.New("some of its moves could not be read, and would be lost"),
			"correct the line that the warning names")
	}
	if slices.ContainsFunc(r.Match.Games, func(g match.Game) bool { return g.IsSetUp() }) {
		return nil, errors.New("a game begins from a position that was set up, and this format cannot hold that")
	}
	f := &matfile.File{Names: r.Players(), Date: r.Changed, Match: r.Match}
	if r.Forfeited > 0 {
		f.Match = r.Match.Forfeited(r.Loser())
	}
	return f, nil
}

// SignedLog returns the match as anyone can verify it. It holds no secret.
func (r *Record) SignedLog() ([]byte, error) {
	if len(r.Log) == 0 {
		return nil, errors.New("only a match played with ldb has a signed log")
	}
	text := fmt.Appendf(nil, "The signed log of a backgammon match played with ldb. It holds every move,\n"+
		"both players' addresses and their comments. Check it with: ldb -verify FILE\n")
	for _, p := range append(slices.Clip(r.Log), r.Quit, r.Ruling) {
		if p != nil {
			text = fmt.Appendf(text, "\n%v\n%s", p, packet.Armor(p))
		}
	}
	return text, nil
}
