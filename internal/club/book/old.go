package book

import "time"

// What only ledgers and mail from before version 4 need.

// Revised marks where the ledger of a club from before play-offs goes over to them. Events that ended before
// it broke their ties by seeding, took any acceptance as made in person, and told only their winner.
type Revised struct{}

func (Revised) apply(s *State, _ time.Time) error {
	s.Revised = true
	for _, e := range s.Events {
		if e.Stage == Playing {
			e.Draw.TiesBySeed = false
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
	if s.Revised || s.Founded.IsZero() {
		return nil
	}
	return []Fact{Revised{}}
}
