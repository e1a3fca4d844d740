package exchange

import (
	"fmt"

	"ldb/internal/game/match"
	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/packet"
)

// Coins counts how the coin has fallen after taken doubles.
type Coins struct {
	Stood int `json:"stood"` // the pending roll was played
	Fresh int `json:"fresh"` // another was drawn
}

// advance makes the next roll the pending one.
func (l *Log) advance() {
	l.roll++
	l.held, l.toss = false, false
	l.decisions.forLast, l.decisions.forPending = l.decisions.forPending, l.decisions.all
}

// throw gives the match its pending roll, if both links of that are known.
func (l *Log) throw() error {
	phase := l.Match.Phase
	if phase != match.Opening && phase != match.Rolling {
		return nil
	}
	if min(l.shown[0].n, l.shown[1].n) < l.roll {
		return fmt.Errorf("the dice for roll %d are not known yet", l.roll)
	}
	id, n, digest := l.Packets[0].Match, l.roll, l.decisions.forPending[:]
	if l.toss && dice.Stands(id, n, l.links(n)) {
		l.Coins.Stood++
		n, digest = n-1, l.decisions.forLast[:]
	} else if l.toss {
		l.Coins.Fresh++
	}
	if !l.Mixes(0) && !l.Mixes(1) {
		digest = nil
	}
	stream := dice.NewStream(id, n, l.links(n), digest...)
	if phase == match.Opening {
		return l.Match.Open(stream.Opening())
	}
	return l.Match.Throw(stream.Roll())
}

// links returns link n of each seat, which both have shown.
func (l *Log) links(n int) (links [2]dice.Link) {
	for seat, s := range l.shown {
		links[seat] = l.owner(match.Seat(seat)).Rewind(s.link, s.n, n)
	}
	return links
}

// holdsBack reports whether the move just made keeps back the next link. chosen is the mover's wish.
func (l *Log) holdsBack(chosen func() bool) bool {
	mode := l.Terms().Dice
	return l.Match.CanDouble() == nil && (mode == packet.Strict || mode == packet.Coin && chosen())
}

// mustWaive reports whether the roller gets no dice until they decline to double.
func (l *Log) mustWaive() bool { return l.held && l.Match.CanDouble() == nil }

// granted reports whether a roller whose roll was held back has been given the dice.
func (l *Log) granted() bool {
	return l.mustWaive() && l.shown[l.Match.Turn.Other()].n >= l.roll
}
