package client

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/matfile"
	"ldb/internal/game/render"
	"ldb/internal/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// maxRecord is well above the signed log of the longest possible match.
const maxRecord = 64 << 20

// History returns the finished matches, newest first, against anyone if who is empty.
func (c *Client) History(who string) ([]store.Summary, error) {
	against, err := c.Against(who)
	if err != nil {
		return nil, err
	}
	all, err := c.Store.All()
	all = slices.DeleteFunc(all, func(s store.Summary) bool {
		played := s.Tally != match.Tally{} || s.Packets > 1
		return s.State != store.Over || !played || who != "" && !against(s)
	})
	slices.SortStableFunc(all, func(a, b store.Summary) int { return b.Changed.Compare(a.Changed) })
	return all, err
}

// OpenFile returns a view of a .mat or .ldb file, from its first player's side.
func (c *Client) OpenFile(path string) (*View, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxRecord))
	if err != nil {
		return nil, err
	}
	v := &View{File: path, Colors: c.Config.Colors, Actions: []Verb{}}
	v.Viewpoint = render.Viewpoint{Direction: *cmp.Or(c.Config.Direction, new(board.Down)), Marks: [2]byte([]byte(v.Colors))}
	if text := plain.UTF8(data); packet.Present(text) || strings.EqualFold(filepath.Ext(path), ".ldb") {
		err = v.readLog(text)
	} else {
		err = v.readMat(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	v.Opponent.Name, v.Score, v.State = v.Viewpoint.Names[1], v.Match.Score, store.Waiting
	switch {
	case v.Match.Phase == match.Over:
		v.State, v.status = store.Over, v.Viewpoint.Result(&v.Match.Games[len(v.Match.Games)-1])
	case v.Abandoned:
		v.State, v.status = store.Over, "The match was abandoned unfinished."
	default:
		v.status = "The match is unfinished: the record stops here."
	}
	return v, nil
}

func (v *View) readMat(data []byte) error {
	f, err := matfile.Read(data)
	if err != nil {
		return err
	}
	v.Match, v.Terms.Rules, v.Changed = f.Match, f.Match.Rules, f.Date
	v.Viewpoint.Names = [2]string{cmp.Or(f.Names[0], "Left"), cmp.Or(f.Names[1], "Right")}
	return nil
}

func (v *View) readLog(text []byte) error {
	r, err := exchange.Audit(text)
	if err != nil {
		return err
	}
	v.ID, v.Match, v.Terms, v.Log, v.Quit = r.ID, r.Match, r.Terms(), r.Packets, r.Quit
	v.Changed, v.Packets, v.Abandoned, v.Opponent.Address = r.Last().Time, r.Len(), r.Quit != nil && !r.Over(), r.Packets[0].To
	v.Viewpoint.Names = v.Players()
	if v.Opponent.Address == store.ComputerAlias {
		v.Holders = store.Against(store.Computer)
	}
	return nil
}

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
	return &matfile.File{Names: v.Players(), Date: v.Changed, Match: v.Match}, nil
}

// SignedLog returns the match as anyone can verify it. It holds no secret.
func (v *View) SignedLog() ([]byte, error) {
	if len(v.Log) == 0 {
		return nil, errors.New("only a match played with ldb has a signed log")
	}
	text := fmt.Appendf(nil, "The signed log of a backgammon match played with ldb. It holds every move,\n"+
		"both players' addresses and their comments. Check it with: ldb -verify FILE\n")
	for _, p := range append(slices.Clip(v.Log), v.Quit) {
		if p != nil {
			text = fmt.Appendf(text, "\n%v\n%s", p, packet.Armor(p))
		}
	}
	return text, nil
}

// MayStudy says why the computer must not advise on this match, or returns nil.
func (v *View) MayStudy() error {
	if v.Holders.Theirs == store.Computer || v.State == store.Over || len(v.Log) == 0 && v.File != "" {
		return nil
	}
	return errors.New("the computer gives no advice on an unfinished match against a person")
}
