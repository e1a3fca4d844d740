package cli

import (
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/coach"
	"ldb/internal/game/board"
	"ldb/internal/game/clip"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// options is the command line.
type options struct {
	given []string // the names of the flags that were used
	files []string

	read, play, json  bool
	rc, game, who     string
	users             []string
	myAddress         plain.Address
	action            table.Action
	comment           string
	exportTo, problem string
	level, trials     int
	query             coach.Query
	names             []string // that are the player's, in files
	remark            string   // for a bookmark
	ahead             bool
	watch             bool
	listen, dial      string
	host              bool
	club              plain.Address
	doing             string // -do as given: for a club it is not an action

	terms     packet.Terms
	colors    packet.Colors
	direction *board.Direction
}

func (o *options) has(name string) bool { return slices.Contains(o.given, name) }

func (o *options) staying() bool { return o.watch || o.isLive() }

func (o *options) isLive() bool { return o.listen != "" || o.dial != "" }

func (o *options) clipTerms() clip.Terms {
	return clip.Terms{Variant: o.terms.Variant, Beavers: o.terms.Beavers}
}

// askable adds to what has been read the check that there is something to advise on.
func (o *options) askable(p clip.Problem, err error) (clip.Problem, error) {
	if err != nil {
		return p, err
	}
	return p, p.Unaskable(o.json)
}

// positionIn reads an ID that stands for a file. A Position ID needs its dice or a Match ID, or it could be a name.
func (o *options) positionIn(name string) (p clip.Problem, isID bool) {
	p, err := o.clipTerms().ParseOne(name)
	return p, err == nil && strings.ContainsAny(name, ": ")
}
