// Package args reads a command line. It knows every flag, and not which go together.
package args

import (
	"slices"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/game/board"
	"ldb/internal/game/clip"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// Options are the command line.
type Options struct {
	Given []string // the names of the flags that were used
	Files []string

	Read, Play, JSON  bool
	RC, Game, Who     string
	Users             []string
	MyAddress         plain.Address
	Action            table.Action
	Comment           string
	ExportTo, Problem string
	Level, Trials, PR int
	Scores            int    // the longest match for -hint to go through
	Answered          string // the play whose replies it is to list
	Query             coach.Query
	Names             []string // that are the player's, in files
	Remark            string   // for a bookmark
	Plain             bool
	Ahead             bool
	Watch, Unattended bool
	Background        Switch
	Listen, Dial      string
	host              bool
	Club              plain.Address
	Doing             string // -do as given: for a club it is not an action

	Terms     packet.Terms
	Colors    packet.Colors
	Direction *board.Direction
	Language  lang.Code
}

// Has reports whether a flag was given.
func (o *Options) Has(name string) bool { return slices.Contains(o.Given, name) }

// Staying reports whether ldb is to keep running.
func (o *Options) Staying() bool { return o.Watch || o.IsLive() }

// IsLive reports whether it is to listen or connect.
func (o *Options) IsLive() bool { return o.Listen != "" || o.Dial != "" }

// ClipTerms returns what the flags say of a position, since an ID does not.
func (o *Options) ClipTerms() clip.Terms {
	return clip.Terms{Variant: o.Terms.Variant, Beavers: o.Terms.Beavers}
}

// Askable adds to what has been read the check that there is something to advise on.
func (o *Options) Askable(p clip.Problem, err error) (clip.Problem, error) {
	if err != nil {
		return p, err
	}
	return p, p.Unaskable(o.JSON)
}

// PositionIn reads an ID that stands for a file. A Position ID needs its dice or a Match ID, or it could be a name.
func (o *Options) PositionIn(name string) (p clip.Problem, isID bool) {
	p, err := o.ClipTerms().ParseOne(name)
	return p, err == nil && strings.ContainsAny(name, ": ")
}
