package club

import (
	"slices"

	"ldb/internal/club/tournament"
	"ldb/internal/game/match"
)

// sound reports whether all that a fact refers to exists. ldb writes no other,
// but a ledger that someone has edited must give an error, not a crash.
func (s *State) sound(f fact) bool {
	switch f.Kind {
	case left, hushed, removed, away, undelivered, subscribed, spoke, named, present, extended:
		return s.knows(f.Who)
	case moved, awaited:
		return s.knows(f.Who) && f.Address != "" && !s.knows(whoOf(f.Address))
	case sought:
		return s.knows(f.Seek.Who)
	default:
		return s.soundEvent(f)
	}
}

func (s *State) soundEvent(f fact) bool {
	switch e := s.Event(f.Event); f.Kind {
	case renamed, cancelled:
		return e != nil && f.Name != ""
	case satOut, summoned:
		return e != nil && e.Stage != Open && e.seed(f.Who) >= 0
	case announced:
		return e == nil && f.Event != "" && slices.Contains(tournament.Formats(), f.Format) && f.Terms.sound()
	case entered:
		return e != nil && e.Stage == Open && s.knows(f.Who)
	case withdrew:
		return e != nil && s.knows(f.Who)
	case began:
		return e != nil && e.Stage == Open && len(f.Seeds) >= tournament.MinPlayers &&
			len(f.Seeds) <= e.Draw.Format.MaxPlayers() && s.knows(f.Seeds...)
	case replaced:
		return e != nil && e.Stage != Open && e.seed(f.Who) >= 0 && len(f.Seeds) == 1 && s.knows(f.Seeds...)
	default:
		return s.soundMatch(f)
	}
}

func (s *State) soundMatch(f fact) bool {
	m := s.byID[f.Match]
	switch f.Kind {
	case paired:
		return m == nil && s.soundPairing(f.Pairing)
	case overruled:
		i := slices.IndexFunc(s.History, func(m *Match) bool { return m.ID == f.Match })
		return i >= 0 && s.History[i].mayEnd(f.Result)
	case ended:
		return m != nil && m.mayEnd(f.Result)
	case ruled, called:
		return m != nil
	default:
		return true
	}
}

func (m *Match) mayEnd(r Result) bool { return r.Winner == "" || m.SeatOf(r.Winner) != match.Nobody }

func (s *State) soundPairing(p Pairing) bool {
	e := s.Event(p.Event)
	for _, who := range p.Players {
		if !s.knows(who) && (who != House || p.Rated) || e != nil && (e.Stage == Open || e.seed(who) < 0) {
			return false
		}
	}
	return p.Players[0] != p.Players[1] && p.Length > 0
}

// knows reports whether some people are members, or have been.
func (s *State) knows(people ...Who) bool {
	return !slices.ContainsFunc(people, func(who Who) bool { return s.Members[who] == nil })
}

func (t Terms) sound() bool {
	return t.Rounds >= 0 && (t.Division == 0 || t.Division >= tournament.MinDivision)
}
