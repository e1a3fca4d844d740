// Package record reads a match from a file.
package record

import (
	"cmp"
	"fmt"

	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/plain"
)

// Open returns a view of a .mat, .sgf or .ldb file, from its first player's side.
func Open(path string, policy *config.Policy) (*table.View, error) {
	data, signed, err := load(path)
	if err != nil {
		return nil, err
	}
	return read(path, data, signed, policy)
}

// OfLog is [Open] for a signed log that is in no file.
func OfLog(name string, log []byte, policy *config.Policy) (*table.View, error) {
	return read(name, log, true, policy)
}

func read(path string, data []byte, signed bool, policy *config.Policy) (_ *table.View, err error) {
	v := &table.View{File: path, Colors: policy.Colors, Actions: []table.Verb{}}
	v.Viewpoint = render.Viewpoint{
		Direction: policy.Direction, Marks: [2]byte([]byte(v.Colors)),
	}
	if notText := plain.CheckText(data); notText != nil {
		err = notText
	} else if signed {
		err = readLog(v, plain.UTF8(data))
	} else {
		err = readMat(v, data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	v.Opponent.Name, v.Score, v.State = v.Viewpoint.Names[1], v.Match.Score, table.Waiting
	if v.Match.Phase == match.Over || v.Abandoned {
		v.State = table.Over
	}
	return v, nil
}

func readMat(v *table.View, data []byte) error {
	f, err := matfile.Read(data)
	if err != nil {
		return err
	}
	v.Match, v.Terms.Rules, v.Changed, v.Warnings = f.Match, f.Match.Rules, f.Date, f.Warnings
	v.Partial = f.Partial
	v.Viewpoint.Names = [2]string{cmp.Or(f.Names[0], "Left"), cmp.Or(f.Names[1], "Right")}
	return nil
}

func readLog(v *table.View, text []byte) error {
	r, err := exchange.Audit(text)
	if err != nil {
		return err
	}
	v.ID, v.Match, v.Terms = r.ID, r.Match, r.Terms()
	v.Log, v.Quit, v.Ruling = r.Packets, r.Quit, r.Ruling
	v.Changed, v.Packets = r.Last().Time, r.Len()
	v.Abandoned = r.Ended() && !r.Over()
	v.Opponent.Address = r.Packets[0].To
	v.Viewpoint.Names = v.Players()
	if v.Opponent.Address == table.ComputerAlias {
		v.Against = table.Computer
	} else if r.Begun() && r.Packets[1].Seal != (packet.Hash{}) {
		v.Against = table.Guest
	}
	return nil
}
