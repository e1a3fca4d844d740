package club

import (
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/rating"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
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
	Handled                    []Handled
	Answers                    visit.DayCount
	OwedBulletin, Unsubscribed bool
	Trouble                    string        // why mail has not reached them
	Rest                       time.Duration // of their mail after the last bounce, until RetryAt
	RetryAt                    time.Time

	MovingTo Who // the address that they last asked to move to
}

// IsGuest reports whether the member plays by ordinary mail.
func (m *Member) IsGuest() bool { return m.Key == packet.Key{} }

// A Point is a rating after some match.
type Point struct {
	Time   time.Time
	Rating float64
}

func (s *State) applyToMember(f fact, now time.Time) bool {
	m := s.Members[f.Who]
	switch f.Kind {
	case joined:
		if m == nil {
			m = &Member{Who: f.Who, Number: len(s.Members) + 1, Rating: s.startOf(f.Who), Gone: true}
			s.Members[f.Who] = m
		}
		if m.Gone {
			s.note("%s has joined.", f.Name)
		}
		m.Address, m.Name, m.Key, m.Gone, m.Quiet, m.Barred = f.Address, f.Name, f.Key, false, false, false
		delete(s.Invited, f.Who)
	case left, removed:
		m.Gone, m.Barred, m.OwedBulletin = true, f.Kind == removed, false
		s.retire(f.Who)
		for _, e := range s.Events {
			s.withdraw(e, f.Who)
		}
		if f.On {
			s.hush(m, now)
		}
	case hushed:
		m.Quiet, m.QuietSince = false, f.Until
		if f.On {
			s.hush(m, now)
		}
	case handled:
		if done := (Handled{f.Text, f.Until.Unix()}); s.member(f.Who) != nil {
			m.Handled = withLatest(m.Handled, done, maxHandled)
		} else {
			s.Heard = withLatest(s.Heard, done, maxHeard)
		}
	case undelivered:
		s.noteTrouble(m, f, now)
	case subscribed:
		m.Unsubscribed, m.OwedBulletin = !f.On, m.OwedBulletin && f.On
	case away:
		if m.AwayYear != now.Year() {
			m.AwayYear, m.AwayDays = now.Year(), 0
		}
		m.AwayUntil, m.AwayDays = f.Until, max(0, m.AwayDays+f.N)
	case named:
		m.Name = f.Name
	case moved:
		s.move(m, f.Address)
	case seeded:
		s.Starts[f.Who] = f.N
		if m != nil {
			m.Rating = s.startOf(f.Who)
		}
	case spoke:
		s.Words = withLatest(s.Words, Words{f.Who, now, f.Text}, maxWords)
	case dismissed:
		s.Words = slices.DeleteFunc(s.Words, func(w Words) bool { return w.Who == f.Who })
	case standby:
		s.Standbys = slices.DeleteFunc(s.Standbys, func(who Who) bool { return who == f.Who })
		if f.On {
			s.Standbys = append(s.Standbys, f.Who)
		}
	default:
		return false
	}
	return true
}

// startOf returns the rating with which someone begins.
func (s *State) startOf(who Who) rating.Rating {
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
	s.Letters = slices.DeleteFunc(s.Letters, func(l Letter) bool { return whoOf(l.To) == m.Who })
	for _, playing := range s.matchesOf(m.Who) {
		playing.Clocks[playing.SeatOf(m.Who)].Mailed(now)
	}
}

// isQuiet reports whether someone has asked for no more mail.
func (s *State) isQuiet(who Who) bool { return s.Members[who] != nil && s.Members[who].Quiet }

// noteTrouble applies a fact about mail that has not arrived.
func (s *State) noteTrouble(m *Member, f fact, now time.Time) {
	m.Trouble = f.Text
	if f.Until.IsZero() {
		return
	}
	m.RetryAt, m.Rest = f.Until, f.Until.Sub(now)
	for _, playing := range s.matchesOf(f.Who) {
		playing.Clocks[playing.SeatOf(f.Who)].Unmailed()
	}
}
