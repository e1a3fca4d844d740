// Package record reads a match from a file, and writes one for other people and programs.
package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/plain"
)

// Open returns a view of a .mat, .sgf or .ldb file, from its first player's side.
func Open(path string, policy *config.Policy) (*client.View, error) {
	data, signed, err := load(path)
	if err != nil {
		return nil, err
	}
	v := &client.View{File: path, Colors: policy.Colors, Actions: []client.Verb{}}
	v.Viewpoint = render.Viewpoint{Direction: *cmp.Or(policy.Direction, new(board.Down)), Marks: [2]byte([]byte(v.Colors))}
	if signed {
		err = readLog(v, plain.UTF8(data))
	} else {
		err = readMat(v, data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	v.Opponent.Name, v.Score, v.State = v.Viewpoint.Names[1], v.Match.Score, store.Waiting
	if v.Match.Phase == match.Over || v.Abandoned {
		v.State = store.Over
	}
	return v, nil
}

func readMat(v *client.View, data []byte) error {
	f, err := matfile.Read(data)
	if err != nil {
		return err
	}
	v.Match, v.Terms.Rules, v.Changed, v.Warnings = f.Match, f.Match.Rules, f.Date, f.Warnings
	v.Partial = f.Partial
	v.Viewpoint.Names = [2]string{cmp.Or(f.Names[0], "Left"), cmp.Or(f.Names[1], "Right")}
	return nil
}

func readLog(v *client.View, text []byte) error {
	r, err := exchange.Audit(text)
	if err != nil {
		return err
	}
	v.ID, v.Match, v.Terms, v.Log, v.Quit, v.Ruling = r.ID, r.Match, r.Terms(), r.Packets, r.Quit, r.Ruling
	v.Changed, v.Packets, v.Abandoned, v.Opponent.Address = r.Last().Time, r.Len(), r.Ended() && !r.Over(), r.Packets[0].To
	v.Viewpoint.Names = Players(v)
	if v.Opponent.Address == store.ComputerAlias {
		v.Holders = store.Against(store.Computer)
	} else if r.Begun() && r.Packets[1].Seal != (packet.Hash{}) {
		v.Holders = store.Against(store.Guest)
	}
	return nil
}

// Players returns the names of both seats, as a record should give them.
func Players(v *client.View) [2]string {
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
func MatFile(v *client.View) (*matfile.File, error) {
	if v.Match.LastEvent() == nil {
		return nil, errors.New("nothing has been played yet")
	}
	if v.Partial {
		return nil, fault.Hint(errors.New("some of its moves could not be read, and would be lost"), "correct the line that the warning names")
	}
	return &matfile.File{Names: Players(v), Date: v.Changed, Match: v.Match}, nil
}

// SignedLog returns the match as anyone can verify it. It holds no secret.
func SignedLog(v *client.View) ([]byte, error) {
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
