// Package record reads a match from a file.
package record

import (
	"cmp"
	"errors"
	"fmt"

	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// Open returns a view of a file, from its first player's side.
func Open(path string, policy *config.Policy) (*table.View, error) {
	source, err := Load(path)
	if err != nil {
		return nil, err
	}
	return source.View(policy)
}

// OfLog is [Open] for a signed log that is in no file.
func OfLog(name string, log []byte, policy *config.Policy) (*table.View, error) {
	return Source{name, Log, log}.View(policy)
}

// OfPosition is [Open] for a position that is in no file, seen by the player who must act.
func OfPosition(name string, s match.State, policy *config.Policy) *table.View {
	v := blank(name, policy)
	f := &matfile.File{Match: match.Resume(s), Names: [2]string{"Opponent", "Opponent"}}
	f.Names[s.Actor()] = "Player"
	fill(v, f)
	return finish(v)
}

var errInAFile = errors.New("a match in a file cannot be played")

func blank(path string, policy *config.Policy) *table.View {
	v := &table.View{File: path, Colors: policy.Colors, Actions: []table.Verb{}, NoAhead: errInAFile}
	v.Viewpoint = render.Viewpoint{Direction: policy.Direction, Marks: [2]byte([]byte(v.Colors))}
	return v
}

func finish(v *table.View) *table.View {
	v.State = table.Waiting
	if v.Match.Phase == match.Over || v.Abandoned {
		v.State = table.Over
	}
	seat := match.Seat(0)
	if v.IsPosition() {
		seat = v.Match.Actor()
	}
	return v.From(seat)
}

// View reads the match or the position.
func (s Source) View(policy *config.Policy) (*table.View, error) {
	v := blank(s.Path, policy)
	if err := s.read(v); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Path, err)
	}
	return finish(v), nil
}

func (s Source) read(v *table.View) error {
	read := matfile.Read
	switch notText := plain.CheckText(s.Data); {
	case s.Format == XG:
		read = matfile.ReadXG
	case s.Format == XGPosition:
		read = matfile.ReadXGPosition
	case notText != nil:
		return notText
	case s.Format == Log:
		return readLog(v, plain.UTF8(s.Data))
	}
	f, err := read(s.Data)
	if err == nil {
		fill(v, f)
	}
	return err
}

func fill(v *table.View, f *matfile.File) {
	v.Match, v.Terms.Rules, v.Changed, v.Warnings = f.Match, f.Match.Rules, f.Date, f.Warnings
	v.Score = f.Match.Score
	v.Partial, v.Note = f.Partial, f.Note
	v.Viewpoint.Names = [2]string{cmp.Or(f.Names[0], "Left"), cmp.Or(f.Names[1], "Right")}
}

func readLog(v *table.View, text []byte) error {
	r, err := exchange.Audit(text)
	if err != nil {
		return err
	}
	v.ID, v.Match, v.Result = r.ID, r.Match, table.ResultOf(r)
	v.Log, v.Quit, v.Ruling = r.Packets, r.Quit, r.Ruling
	v.Changed, v.Packets = r.Last().Time, r.Len()
	v.Opponent.Address = r.Packets[0].To
	v.Viewpoint.Names = v.Players()
	if v.Opponent.Address == table.ComputerAlias {
		v.Against = table.Computer
	} else if r.Begun() && r.Packets[1].Seal != (packet.Hash{}) {
		v.Against = table.Guest
	}
	return nil
}
