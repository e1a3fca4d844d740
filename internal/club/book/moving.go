package book

import (
	"slices"
	"time"

	"ldb/internal/base/plain"
)

// A Move is where the member of a former address is now, and when they left that one.
type Move struct {
	To Who
	At time.Time
}

// Arriving returns the member who has asked to move to someone's address, or nil.
func (s *State) Arriving(who Who) *Member {
	asked := s.Pending[who]
	m := s.Member(asked.Mover)
	if m == nil || m.MovingTo != who || s.Members[who] != nil || s.Looked.Sub(asked.Since) > moveLife {
		return nil
	}
	return m
}

// move renames a member wherever the state names them.
func (s *State) move(m *Member, address plain.Address, now time.Time) {
	old, who := m.Who, WhoOf(address)
	for _, name := range s.mentions() {
		if *name == old {
			*name = who
		}
	}
	for pair, at := range s.LastRated {
		if i := slices.Index(pair[:], old); i >= 0 {
			s.LastRated[PairOf(who, pair[1-i])] = at
		}
	}
	for i, l := range s.Letters {
		if WhoOf(l.To) == old {
			s.Letters[i].To = address
		}
	}
	s.Members[who], s.Starts[who] = m, s.Starts[old]
	for former, move := range s.Former {
		if move.To == old {
			s.Former[former] = Move{who, move.At}
		}
	}
	s.Former[old] = Move{who, now}
	delete(s.Former, who)
	delete(s.Members, old)
	delete(s.Starts, old)
	delete(s.Pending, old)
	delete(s.Invited, who)
	delete(s.Troubles, old)
	m.Who, m.Address = who, address
}

// mentions returns each place in which the state names a member, but for the keys of maps.
func (s *State) mentions() (names []*Who) {
	for _, m := range slices.Concat(s.Matches, s.History) {
		names = append(names, &m.Players[0], &m.Players[1], &m.Asked, &m.Called, &m.Result.Winner)
	}
	for _, e := range s.Events {
		for i := range e.Entrants {
			names = append(names, &e.Entrants[i].Who)
		}
		for i := range e.Carried {
			names = append(names, &e.Carried[i])
		}
	}
	for i := range s.Seeks {
		names = append(names, &s.Seeks[i].Who)
	}
	for i := range s.Standbys {
		names = append(names, &s.Standbys[i])
	}
	for i := range s.Words {
		names = append(names, &s.Words[i].Who)
	}
	return names
}
