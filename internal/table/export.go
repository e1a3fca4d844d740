package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/game/matfile"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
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
	return &matfile.File{Names: v.Players(), Date: v.Changed, Match: v.Match}, nil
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
