package book

import (
	"cmp"
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
)

// change changes someone who is or has been a member.
func (s *State) change(who Who, change func(*Member)) error {
	if s.Members[who] == nil {
		return errUnfit
	}
	change(s.Members[who])
	return nil
}

// Invited lets someone join.
type Invited struct {
	Who Who `json:"who"`
}

func (f Invited) apply(s *State, _ time.Time) error {
	s.Invited[f.Who] = true
	delete(s.Troubles, f.Who)
	return nil
}

// Uninvited takes an invitation back.
type Uninvited struct {
	Who   Who  `json:"who"`
	Quiet bool `json:"on,omitzero"` // at their own wish, so that no roster invites them again
}

func (f Uninvited) apply(s *State, _ time.Time) error {
	s.dropInvitation(f.Who)
	delete(s.Pending, f.Who)
	if f.Quiet { // they may still change their mind
		s.Unwilling[f.Who] = true
	} else {
		delete(s.Invited, f.Who)
	}
	return nil
}

// dropInvitation ends the tries of one.
func (s *State) dropInvitation(who Who) {
	delete(s.Troubles, who)
	s.Letters = slices.DeleteFunc(s.Letters, func(l Letter) bool {
		return l.Kind == InvitationLetter && WhoOf(l.To) == who
	})
}

// Joined makes someone a member, or gives a member a new name or key.
type Joined struct {
	Who     Who           `json:"who"`
	Address plain.Address `json:"address"`
	Name    string        `json:"name"`
	Key     packet.Key    `json:"key,omitzero"`
}

func (f Joined) apply(s *State, _ time.Time) error {
	m := s.Members[f.Who]
	if m == nil {
		m = &Member{Who: f.Who, Number: len(s.Members) + 1, Rating: s.StartOf(f.Who), Gone: true}
		s.Members[f.Who] = m
	}
	if m.Gone {
		s.note("%s has joined.", f.Name)
		s.dropInvitation(f.Who)
	}
	m.Address, m.Name, m.Key, m.Gone, m.Quiet, m.Barred = f.Address, f.Name, f.Key, false, false, false
	delete(s.Invited, f.Who)
	delete(s.Unwilling, f.Who)
	return nil
}

// Left ends a membership, at the member's wish.
type Left struct {
	Who   Who  `json:"who"`
	Quiet bool `json:"on,omitzero"` // they want no more mail
}

func (f Left) apply(s *State, now time.Time) error {
	return s.change(f.Who, func(m *Member) {
		m.Gone, m.Barred, m.OwedBulletin = true, false, false
		s.retire(f.Who)
		for _, e := range s.Events {
			s.withdraw(e, f.Who)
		}
		if f.Quiet {
			s.hush(m, now)
		}
	})
}

// Removed ends a membership, which only an invitation renews.
type Removed struct {
	Who Who `json:"who"`
}

func (f Removed) apply(s *State, now time.Time) error {
	return cmp.Or(Left{Who: f.Who}.apply(s, now), s.change(f.Who, func(m *Member) { m.Barred = true }))
}

// Hushed says whether a member, who stays, wants no mail.
type Hushed struct {
	Who     Who       `json:"who"`
	Quiet   bool      `json:"on,omitzero"`
	Written time.Time `json:"until,omitzero"` // of the mail that says so
}

func (f Hushed) apply(s *State, now time.Time) error {
	return s.change(f.Who, func(m *Member) {
		m.Quiet, m.QuietSince = false, f.Written
		if f.Quiet {
			s.hush(m, now)
		}
	})
}

// Away stops a member's clocks.
type Away struct {
	Who   Who       `json:"who"`
	Until time.Time `json:"until,omitzero"`
	Days  int       `json:"n,omitzero"` // that this takes of the year's allowance, or gives back
}

func (f Away) apply(s *State, now time.Time) error {
	return s.change(f.Who, func(m *Member) {
		if m.AwayYear != now.Year() {
			m.AwayYear, m.AwayDays = now.Year(), 0
		}
		m.AwayUntil, m.AwayDays = f.Until, max(0, m.AwayDays+f.Days)
	})
}

// Named gives a member another name.
type Named struct {
	Who  Who    `json:"who"`
	Name string `json:"name"`
}

func (f Named) apply(s *State, _ time.Time) error {
	return s.change(f.Who, func(m *Member) { m.Name = f.Name })
}

// Awaited says that a member would move to an address, in place of any that they named before. That is to say yes.
type Awaited struct {
	Who     Who           `json:"who"`
	Address plain.Address `json:"address"`
}

func (f Awaited) apply(s *State, now time.Time) error {
	to := WhoOf(f.Address)
	if to == "" || s.knows(to) {
		return errUnfit
	}
	return s.change(f.Who, func(m *Member) {
		m.MovingTo = to
		s.Pending[to] = Pending{Command: "move " + string(f.Who), Serial: s.nextSerial(), Since: now, Mover: f.Who}
	})
}

// Moved gives a member another address.
type Moved struct {
	Who     Who           `json:"who"`
	Address plain.Address `json:"address"`
}

func (f Moved) apply(s *State, now time.Time) error {
	if f.Address == "" || s.knows(WhoOf(f.Address)) {
		return errUnfit
	}
	return s.change(f.Who, func(m *Member) { s.move(m, f.Address, now) })
}

// Seeded gives someone the rating to begin with.
type Seeded struct {
	Who    Who `json:"who"`
	Rating int `json:"n"`
}

func (f Seeded) apply(s *State, _ time.Time) error {
	s.Starts[f.Who] = f.Rating
	if m := s.Members[f.Who]; m != nil {
		m.Rating = s.StartOf(f.Who)
	}
	return nil
}

// StoodBy says whether a member would take the place of an entrant who never starts.
type StoodBy struct {
	Who   Who  `json:"who"`
	Ready bool `json:"on,omitzero"`
}

func (f StoodBy) apply(s *State, _ time.Time) error {
	return s.change(f.Who, func(*Member) {
		s.Standbys = slices.DeleteFunc(s.Standbys, func(who Who) bool { return who == f.Who })
		if f.Ready {
			s.Standbys = append(s.Standbys, f.Who)
		}
	})
}

// Sought posts a seek, in place of its member's last on the same terms.
type Sought struct {
	Seek Seek `json:"seek"`
}

func (f Sought) apply(s *State, _ time.Time) error {
	return s.change(f.Seek.Who, func(*Member) {
		s.unseek(f.Seek.Who, f.Seek.Length, f.Seek.Variant)
		s.Seeks = append(s.Seeks, f.Seek)
	})
}

// Unsought withdraws a member's seek, or all of them if it has no length.
type Unsought struct {
	Who     Who           `json:"who"`
	Length  int           `json:"n,omitzero"`
	Variant board.Variant `json:"variant,omitzero"`
}

func (f Unsought) apply(s *State, _ time.Time) error {
	s.unseek(f.Who, f.Length, f.Variant)
	return nil
}
