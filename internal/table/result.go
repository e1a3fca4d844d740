package table

import (
	"slices"

	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

// A Side is one of a match's players, as one of them thinks of it.
type Side string

// The two sides.
const (
	Us   Side = "you"
	Them Side = "opponent"
)

// A Result is how a match stands or ended for one seat, whose figures come first.
type Result struct {
	Terms     packet.Terms `json:"terms,omitzero"`
	Score     [2]int       `json:"score"`
	Tally     match.Tally  `json:"tally,omitzero"`
	Abandoned bool         `json:"abandoned,omitzero"`
	Left      Side         `json:"left,omitzero"`      // who forfeited, by leaving the match after it had begun
	Claimed   bool         `json:"claimed,omitzero"`   // or rather by silence
	Forfeited int          `json:"forfeited,omitzero"` // the points that this has cost them, which the score holds
	Withdrew  Side         `json:"withdrew,omitzero"`  // who took their invitation back, after it was accepted
}

// For turns seat 0's result into a seat's, and back.
func (r Result) For(seat match.Seat) Result {
	if seat == 0 {
		return r
	}
	figures := r.Tally.Figures()
	for _, pair := range append(figures[:], &r.Score) {
		slices.Reverse(pair[:])
	}
	other := map[Side]Side{Us: Them, Them: Us}
	r.Left, r.Withdrew = other[r.Left], other[r.Withdrew]
	return r
}

// ResultOf returns how a record stands or has ended for seat 0.
func ResultOf(rec *exchange.Record) Result {
	r := Result{Score: rec.Match.Score, Tally: rec.Match.Tally(0), Abandoned: rec.Ended() && !rec.Over()}
	if rec.Len() > 0 {
		r.Terms = rec.Terms()
	} else if rec.Origin != nil {
		r.Terms = rec.Origin.Terms
	}
	if !r.Abandoned {
		return r
	}
	loser := leaver(rec)
	r.Left, r.Claimed = [...]Side{0: Us, 1: Them, match.Nobody: ""}[loser], rec.Claimed()
	if crossedAcceptance(rec) && rec.Quit.Key == rec.Packets[0].Key {
		r.Withdrew = Us
	}
	if loser != match.Nobody && rec.Quit != nil && rec.Quit.Forfeit && loser == quitter(rec) {
		scored := rec.Match.Forfeited(loser)
		r.Score, r.Tally, r.Forfeited = scored.Score, scored.Tally(0), rec.Match.ForfeitPoints(loser)
		if r.Terms.Length > 0 {
			r.Tally.Matches[loser.Other()] = 1
		}
	}
	return r
}

func (m *Match) result(seat match.Seat) Result {
	if m.Deleted {
		return m.Remains.For(seat)
	}
	return ResultOf(&m.Record).For(seat)
}

// leaver returns who has forfeited a match that ended unplayed, if anybody has.
func leaver(rec *exchange.Record) match.Seat {
	switch {
	case rec.Ruling == nil:
		return quitter(rec)
	case rec.Ruling.Verdict == packet.Annulled || rec.Origin == nil:
		return match.Nobody
	case rec.Ruling.Winner == rec.Paired(0):
		return 1
	}
	return 0
}

// quitter returns who loses by a record's quit or claim, if anybody does.
func quitter(rec *exchange.Record) match.Seat {
	if !rec.Begun() || crossedAcceptance(rec) {
		return match.Nobody
	}
	signer := match.Seat(1)
	if rec.Quit.Key == rec.Packets[0].Key {
		signer = 0
	}
	if rec.Claimed() {
		return signer.Other()
	}
	return signer
}

// crossedAcceptance reports whether a quit was written as if the acceptance were still in the mail.
func crossedAcceptance(rec *exchange.Record) bool {
	return rec.Quit != nil && rec.AcceptanceUnanswered() && rec.Quit.Prev == rec.Packets[0].Hash
}
