package club

import (
	"fmt"
	"math"
	"slices"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/seal"
	"ldb/internal/table"
)

func (s *State) signer(who Who) table.Signer {
	switch {
	case who == House:
		return table.Computer
	case s.Members[who].IsGuest():
		return table.Guest
	}
	return table.Remote
}

// pairing returns the fact that begins a match, whose id follows from its cause: if the club is restored, the
// same mail pairs the same match again.
func (c Clerk) pairing(p Pairing, cause string) Paired {
	if p.Grace == 0 {
		p.Grace, p.Pool = c.Settings.Grace, c.Settings.Pool
	}
	a, b := p.Players[0], p.Players[1]
	skilful := p.Variant != board.Hypergammon // the rating formula knows nothing of so much luck
	p.Rated = a != House && b != House && skilful && (p.Event != "" || c.mayBeRated(a, b))
	// A lone guest is the invitee, and so is the computer against an ldb.
	if c.signer(b) == table.Remote && c.signer(a) != table.Remote || c.signer(a) == table.Guest && b == House {
		p.Players = [2]Who{b, a}
	}
	for cause = fmt.Sprintf("%q %q %d", cause, p.Players, c.Restore.Resumed); ; cause += " again" {
		id := seal.Mint(c.Identity.Dice, cause)
		_, expected := c.Restore.Missing[id.Short()]
		if c.byID[id] == nil && (expected || !c.Filed(id)) {
			return Paired{Match: id, Pairing: p}
		}
	}
}

// mayBeRated allows a pair one rated match a week, outside events.
func (c Clerk) mayBeRated(a, b Who) bool {
	waiting := func(m *Match) bool { return m.Rated && m.Event == "" && !m.Accepted() && m.SeatOf(b) != match.Nobody }
	return c.Now().Sub(c.LastRated[pairOf(a, b)]) >= ratedEvery && !slices.ContainsFunc(c.matchesOf(a), waiting)
}

// pairSeeks pairs the oldest two seeks that fit each other.
func (c Clerk) pairSeeks() []Fact {
	suits := func(seek Seek, who Who) bool {
		r := int(math.Round(c.Members[who].Value))
		return seek.High == 0 || seek.Low <= r && r <= seek.High
	}
	for i, a := range c.Seeks {
		for _, b := range c.Seeks[i+1:] {
			if a.Length == b.Length && a.Variant == b.Variant && a.Who != b.Who && suits(a, b.Who) && suits(b, a.Who) {
				return []Fact{
					Unsought{Who: a.Who, Length: a.Length, Variant: a.Variant},
					Unsought{Who: b.Who, Length: b.Length, Variant: b.Variant},
					c.pairing(Pairing{Players: [2]Who{a.Who, b.Who}, Length: a.Length, Variant: a.Variant},
						a.Cause+b.Cause),
				}
			}
		}
	}
	return nil
}
