package clerk

import (
	"fmt"
	"math"
	"slices"

	"ldb/internal/club/book"
	"ldb/internal/game/match"
	"ldb/internal/protocol/seal"
	"ldb/internal/table"
)

// Pair returns the fact that begins a match, whose id follows from its cause: if the club is restored, the
// same mail pairs the same match again.
func (c Clerk) Pair(p book.Pairing, cause string) book.Paired {
	if p.Grace == 0 {
		p.Grace, p.Pool = c.Settings.Grace, c.Settings.Pool
	}
	a, b := p.Players[0], p.Players[1]
	p.Rated = a != book.House && b != book.House && book.IsRated(p.Variant) && (p.Event != "" || c.mayBeRated(a, b))
	// A lone guest is the invitee, and so is the computer against an ldb.
	if c.Signer(b) == table.Remote && c.Signer(a) != table.Remote || c.Signer(a) == table.Guest && b == book.House {
		p.Players = [2]book.Who{b, a}
	}
	for cause = fmt.Sprintf("%q %q %d", cause, p.Players, c.Restore.Resumed); ; cause += " again" {
		id := seal.Mint(c.Identity.Dice, cause)
		_, expected := c.Restore.Missing[id.Short()]
		if c.ByID[id] == nil && (expected || !c.Filed(id)) {
			return book.Paired{Match: id, Pairing: p}
		}
	}
}

// mayBeRated allows a pair one rated match a week, outside events.
func (c Clerk) mayBeRated(a, b book.Who) bool {
	waiting := func(m *book.Match) bool {
		return m.Rated && m.Event == "" && !m.Accepted() && m.SeatOf(b) != match.Nobody
	}
	return c.Now().Sub(c.LastRated[book.PairOf(a, b)]) >= book.RatedEvery &&
		!slices.ContainsFunc(c.MatchesOf(a), waiting)
}

// PairSeeks pairs the oldest two seeks that fit each other.
func (c Clerk) PairSeeks() []book.Fact {
	suits := func(seek book.Seek, who book.Who) bool {
		r := int(math.Round(c.Members[who].Value))
		return seek.High == 0 || seek.Low <= r && r <= seek.High
	}
	for i, a := range c.Seeks {
		for _, b := range c.Seeks[i+1:] {
			if a.Length == b.Length && a.Variant == b.Variant && a.Who != b.Who && suits(a, b.Who) && suits(b, a.Who) {
				return []book.Fact{
					book.Unsought{Who: a.Who, Length: a.Length, Variant: a.Variant},
					book.Unsought{Who: b.Who, Length: b.Length, Variant: b.Variant},
					c.Pair(book.Pairing{Players: [2]book.Who{a.Who, b.Who}, Length: a.Length, Variant: a.Variant},
						a.Cause+b.Cause),
				}
			}
		}
	}
	return nil
}
