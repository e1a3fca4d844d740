package table

import (
	"errors"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
)

// A Record is a match to look at, and not to play: a file, a position, or what a seat has seen of its own.
type Record struct {
	ID    packet.ID // zero for a file without one
	Match match.Match
	Result
	Over    bool
	Changed time.Time // zero if a file does not say

	Viewpoint render.Viewpoint // with the names
	Colors    packet.Colors
	Opponent  Player
	Against   Signer
	Remarks   []Remark

	// What is signed, if it was played with ldb.
	Log, Rivals  []*packet.Packet
	Quit, Ruling *packet.Packet
	InClub       bool

	File     string   // that it is read from, if any
	Imported bool     // that file is in the library
	Warnings []string // about what that file says
	Note     string   // what it says of its position, if it holds no more
	Partial  bool     // some of its moves could not be followed
}

// Record returns what a view holds of the match itself.
func (v *View) Record() *Record {
	return &Record{
		ID: v.ID, Match: v.Match, Result: v.Result, Over: v.State == Over, Changed: v.Changed,
		Viewpoint: v.Viewpoint, Colors: v.Colors, Opponent: v.Opponent, Against: v.Against, Remarks: v.Remarks,
		Log: v.Log, Rivals: v.Rivals, Quit: v.Quit, Ruling: v.Ruling, InClub: v.Relayed(),
	}
}

// Seat returns the side that a record is seen from.
func (r *Record) Seat() match.Seat { return r.Viewpoint.Seat }

// Head returns the hash of the last packet, or zero if there is none.
func (r *Record) Head() packet.Hash { return headOf(r.Log) }

// HasBoard reports whether there is a position to show, as there is not of a mere invitation.
func (r *Record) HasBoard() bool { return len(r.Log) >= 2 || r.File != "" }

// Loser returns the seat that has left, if somebody has.
func (r *Record) Loser() match.Seat {
	if r.Left == Us {
		return r.Seat()
	}
	return r.Seat().Other()
}

// ScoreLine tells the score, with what a forfeit has cost.
func (r *Record) ScoreLine() string { return r.Viewpoint.Score(r.For(r.Seat()).Score) }

// IsPosition reports whether a file holds a position, and no moves.
func (r *Record) IsPosition() bool {
	return r.File != "" && len(r.Log) == 0 && len(r.Match.Games) == 1 && len(r.Match.Games[0].Events) == 0
}

// From turns the record of a file to one of its players' side.
func (r *Record) From(seat match.Seat) *Record {
	r.Result = r.Result.For(r.Seat()).For(seat)
	r.Viewpoint.Seat, r.Opponent.Name = seat, r.Viewpoint.Names[seat.Other()]
	return r
}

// MayStudy says why the computer must not advise on this match, or returns nil.
func (r *Record) MayStudy() error {
	if r.Against == Computer || r.Over || len(r.Log) == 0 && r.File != "" {
		return nil
	}
	return errors.New("the computer gives no advice on an unfinished match against a person")
}
