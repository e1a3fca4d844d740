package book

import (
	"fmt"
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/rating"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// A Member is one player of the club.
type Member struct {
	Who     Who
	Number  int // in the order of joining
	Address plain.Address
	Name    string
	Key     packet.Key // zero for a guest
	rating.Rating
	Chart []Point // like History, only in a whole state

	Gone, Quiet, Barred        bool
	QuietSince                 time.Time
	AwayUntil                  time.Time
	AwayYear, AwayDays         int
	Handled                    []Receipt
	Answers                    visit.DayCount
	OwedBulletin, Unsubscribed bool
	MailedAt, MailedBefore     time.Time // the last mail, and the last that had time to come back before it

	MovingTo Who // the address that they last asked to move to
}

// IsGuest reports whether the member plays by ordinary mail.
func (m *Member) IsGuest() bool { return m.Key == packet.Key{} }

// Page names the member's file on the club's site: by number, so that nobody's name becomes a path.
func (m *Member) Page() string { return fmt.Sprintf("member-%d.html", m.Number) }

// A Point is a rating after some match.
type Point struct {
	Time   time.Time
	Rating float64
}

// StartOf returns the rating with which someone begins.
func (s *State) StartOf(who Who) rating.Rating {
	if start := s.Starts[who]; start > 0 {
		return rating.Rating{Value: float64(start)}
	}
	return rating.Initial()
}

// retire keeps a member from being paired for anything new.
func (s *State) retire(who Who) {
	s.unseek(who, 0, board.Standard)
	s.Standbys = slices.DeleteFunc(s.Standbys, func(other Who) bool { return other == who })
}

// hush ends all mail to a member. Their clocks run as if it went, or a stop would hold up an event for ever.
func (s *State) hush(m *Member, now time.Time) {
	m.Quiet, m.OwedBulletin = true, false
	s.retire(m.Who)
	s.Letters = slices.DeleteFunc(s.Letters, func(l Letter) bool { return WhoOf(l.To) == m.Who })
	for _, playing := range s.MatchesOf(m.Who) {
		playing.Clocks[playing.SeatOf(m.Who)].Mailed(now)
	}
}

// IsQuiet reports whether someone has asked for no more mail.
func (s *State) IsQuiet(who Who) bool { return s.Members[who] != nil && s.Members[who].Quiet }

// Figure writes a rating, with a mark while it is provisional.
func (m *Member) Figure() string {
	if m.Provisional() {
		return fmt.Sprintf("%.0f?", m.Value)
	}
	return fmt.Sprintf("%.0f", m.Value)
}

// HasStake reports whether leaving would cost a member a match, or a place in an event that has begun.
func (s *State) HasStake(who Who) bool {
	return slices.ContainsFunc(s.MatchesOf(who), func(m *Match) bool { return m.Accepted() }) ||
		slices.ContainsFunc(s.Events, func(e *Event) bool { return e.Stage == Playing && e.Has(who) })
}

// Signer returns who signs a player's moves.
func (s *State) Signer(who Who) table.Signer {
	switch {
	case who == House:
		return table.Computer
	case s.Members[who].IsGuest():
		return table.Guest
	}
	return table.Remote
}
