// Package record reads a match from a file.
package record

import (
	"cmp"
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

// Open returns the record in a file, from its first player's side.
func Open(path string, policy *config.Policy) (*table.Record, error) {
	source, err := Load(path)
	if err != nil {
		return nil, err
	}
	return source.Read(policy)
}

// OfLog is [Open] for a signed log that is in no file.
func OfLog(name string, log []byte, policy *config.Policy) (*table.Record, error) {
	return Source{name, Log, log}.Read(policy)
}

// OfPosition is [Open] for a position that is in no file, seen by the player who must act.
func OfPosition(name string, s match.State, policy *config.Policy) *table.Record {
	r := blank(name, policy)
	f := &matfile.File{Match: match.Resume(s), Names: [2]string{"Opponent", "Opponent"}}
	f.Names[s.Actor()] = "Player"
	fill(r, f)
	return finish(r)
}

func blank(path string, policy *config.Policy) *table.Record {
	r := &table.Record{File: path, Colors: policy.Colors}
	r.Viewpoint = render.Viewpoint{Direction: policy.Direction, Marks: [2]byte([]byte(r.Colors))}
	return r
}

func finish(r *table.Record) *table.Record {
	r.Over = r.Match.Phase == match.Over || r.Abandoned
	seat := match.Seat(0)
	if r.IsPosition() {
		seat = r.Match.Actor()
	}
	return r.From(seat)
}

// Read reads the match or the position.
func (s Source) Read(policy *config.Policy) (*table.Record, error) {
	r := blank(s.Path, policy)
	if err := s.parse(r); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Path, err)
	}
	return finish(r), nil
}

func (s Source) parse(r *table.Record) error {
	read := matfile.Read
	switch notText := plain.CheckText(s.Data); {
	case s.Format == XG:
		read = matfile.ReadXG
	case s.Format == XGPosition:
		read = matfile.ReadXGPosition
	case notText != nil:
		return notText
	case s.Format == Log:
		return readLog(r, plain.UTF8(s.Data))
	}
	f, err := read(s.Data)
	if err == nil {
		fill(r, f)
	}
	return err
}

func fill(r *table.Record, f *matfile.File) {
	r.Match, r.Terms.Rules, r.Changed, r.Warnings = f.Match, f.Match.Rules, f.Date, f.Warnings
	r.Score = f.Match.Score
	r.Partial, r.Note = f.Partial, f.Note
	r.Viewpoint.Names = [2]string{cmp.Or(f.Names[0], "Left"), cmp.Or(f.Names[1], "Right")}
}

func readLog(r *table.Record, text []byte) error {
	log, err := exchange.Audit(text)
	if err != nil {
		return err
	}
	r.ID, r.Match, r.Result = log.ID, log.Match, table.ResultOf(log)
	r.Log, r.Quit, r.Ruling = log.Packets, log.Quit, log.Ruling
	r.Changed = log.Last().Time
	r.Opponent.Address = log.Packets[0].To
	r.Viewpoint.Names = r.Players()
	if r.Opponent.Address == table.ComputerAlias {
		r.Against = table.Computer
	} else if log.Begun() && log.Packets[1].Seal != (packet.Hash{}) {
		r.Against = table.Guest
	}
	return nil
}
