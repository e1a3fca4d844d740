package book

import (
	"time"

	"ldb/internal/club/tournament"
)

// What only ledgers and mail from before version 4 need.

// Revised marks where a ledger goes over to later rules, with the events that are being played. Before the first,
// an event also took any acceptance as made in person, and told only its winner how it had ended.
type Revised struct {
	Edition tournament.Edition `json:"n,omitzero"`
}

func (f Revised) apply(s *State, _ time.Time) error {
	s.Edition = max(f.Edition, tournament.PlayOffs)
	for _, e := range s.Events {
		if e.Stage == Playing {
			e.Draw.Edition = s.Edition
			s.review(e)
		}
	}
	return nil
}

// nextSerial counts a letter or a question. Old ledgers say by that number which letter has gone.
func (s *State) nextSerial() int {
	s.Serial++
	return s.Serial
}

// hadNumber reports whether a token that was mailed before format 3 asked about all the pending commands.
func (p Pending) hadNumber(number int) bool { return number == ConfirmFlag+p.Serial%ConfirmFlag }

// Upgrade returns the facts that bring an old ledger under the present rules.
func (s *State) Upgrade() []Fact {
	if s.Edition == tournament.Latest || s.Founded.IsZero() {
		return nil
	}
	return []Fact{Revised{Edition: tournament.Latest}}
}
