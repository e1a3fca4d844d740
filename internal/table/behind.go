package table

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/seal"
	"ldb/internal/table/visit"
)

// Between two ldbs the opponent holds every packet. Behind a visit nobody does, so a store that is
// restored must find that out from the mail: each token names its board.

// BoardAt names the present board of a seat that is in some state.
func (m *Match) BoardAt(seat match.Seat, state State) seal.Board {
	return m.board(exchange.Events(m.Packets, 0), m.Match.SeenBy(seat), m.Match.Score, state)
}

// board leaves out all that could differ if the same turns were taken again. The salts stand for the dice.
func (m *Match) board(events int, position board.Position, score [2]int, state State) seal.Board {
	if !m.Begun() {
		return seal.Board{}
	}
	sum := sha256.Sum256(fmt.Append(nil, m.Packets[0].Salt, m.Packets[1].Salt, events, position.ID(), score, state))
	return seal.Board(sum[:len(seal.Board{})])
}

// hadBoard reports whether a seat has decided on some board earlier in the match.
func (m *Match) hadBoard(seat match.Seat, b seal.Board) bool {
	events := 0
	for _, g := range m.Match.Games {
		for i := range g.Events {
			before := &g.Events[i].Before
			is := func(state State) bool { return m.board(events, before.SeenBy(seat), before.Score, state) == b }
			if g.Events[i].Seat() == seat && slices.ContainsFunc([]State{ToRoll, ToMove, Doubled, Conceded}, is) {
				return true
			}
			events++
		}
	}
	return false
}

// A Place is where a reply's question lies, from where the store stands.
type Place uint8

// The places.
const (
	Known     Place = iota // this store has put it, so its number tells whether it is open
	Present                // it is about the present board, whatever its number
	Forgotten              // it was put and answered in a time of which only the packets have been regained
	Beyond                 // it is about a board that this store has not reached
)

// PlaceOf places a seat's reply.
func (m *Match) PlaceOf(seat match.Seat, r visit.Reply) Place {
	v, state := m.Seats[seat].Visit, m.StateOf(seat)
	q, named := v.Question(), r.Board != seal.Board{}
	switch {
	case m.Deleted, v.IsLeaving(r.Question), (!named || m.Ended()) && r.Question <= q.Number:
		return Known
	case !named:
		return Beyond
	case state.MyTurn() && r.Board == m.BoardAt(seat, state), state == ToRoll && r.Board == m.BoardAt(seat, ToMove):
		return Present
	case r.Question < q.First, r.Board == q.Board && r.Question <= q.Number:
		return Known
	case m.hadBoard(seat, r.Board), m.Ruling != nil:
		return Forgotten
	}
	return Beyond
}

// Behind reports whether the match is known to have gone further than this store holds it.
// It then stands still: the owner cannot act, no time runs, and no ordinary mail goes.
func (m *Match) Behind() bool {
	if m.Deleted || m.Ruling != nil {
		return false
	}
	return m.Had > m.Len() || m.Seats[0].Visit.Behind() || m.Seats[1].Visit.Behind()
}

// Owes reports whether an ordinary mail is due to a seat, and may go.
func (m *Match) Owes(seat match.Seat) bool { return m.Seats[seat].Owed() && !m.Behind() }

// Resume gives up what is missing, and lets the match go on from here. It returns each seat's kept replies.
func (m *Match) Resume() (kept [2][]visit.Reply) {
	m.Had, m.Wait = 0, exchange.Wait{}
	for seat := range match.Nobody {
		if m.restsOnMail(seat) {
			kept[seat] = m.Seats[seat].Visit.GoOn()
		}
	}
	return kept
}

// Regain takes a longer log, or another branch, that this store once held.
func (m *Match) Regain(log exchange.Log, now time.Time) {
	shared := exchange.Shared(m.Packets, log.Packets)
	forked := shared < m.Len()
	m.Log, m.Wait = log, exchange.Wait{}
	m.Moved(now)
	for seat := range match.Nobody {
		s := &m.Seats[seat]
		s.Seen, s.Feed.Packets = min(s.Seen, shared), min(s.Feed.Packets, shared)
		if !forked {
			continue
		}
		s.RolledFor = slices.DeleteFunc(s.RolledFor, func(seq int) bool { return seq >= shared })
		m.Rolled, m.RolledFor = 0, 0
		if s.Visit != nil {
			s.Visit.Forked(m.Rules(seat))
		}
	}
}

// CutShort notes that the log has lost its end, of so many packets in all, and has replies to that read again.
func (m *Match) CutShort(had int) {
	if had <= m.Len() {
		return
	}
	m.Rolled, m.RolledFor = 0, 0
	if m.BetweenLDBs() {
		m.Known = had
		return
	}
	if !m.Seats[0].GetsMail() && !m.Seats[1].GetsMail() {
		return // nobody else has seen it
	}
	m.Had = had
	for seat := range match.Nobody {
		s := &m.Seats[seat]
		s.Feed.Owed = true
		if m.restsOnMail(seat) {
			s.Visit.Rewind(m.Begun())
		}
	}
}
