package book

import (
	"time"

	"ldb/internal/base/plain"
)

// A Trouble is a run of failures of the mail to one address. It ends when its owner is heard from,
// or a mail has not come back.
type Trouble struct {
	Reason      string // empty while the latest mail is not known to have failed
	Since, Last time.Time
	Tries       int
	NextWent    time.Time // the first mail after the last failure
	RetryAt     time.Time // until which their mail rests
}

// No list of a server's wordings is complete. So an address is also at fault once so many tries have failed, over so
// long, while others have got their mail.
const (
	FairTries = 4
	FairTime  = 4 * plain.Day

	slowestBounce = 6 * plain.Day // servers give up after five
	bounceTime    = time.Hour     // after which a mail has arrived, unless it has come back
)

// TroubleAfter returns the run of someone's failures, with one more.
func (s *State) TroubleAfter(who Who, reason string, now time.Time) Trouble {
	t := s.Troubles[who]
	if t.Tries == 0 || !t.NextWent.IsZero() && now.Sub(t.NextWent) > slowestBounce {
		t = Trouble{Since: now}
	}
	if now.After(t.Last) { // several mails may fail together
		t.Tries++
	}
	t.Reason, t.Last, t.NextWent = reason, now, time.Time{}
	return t
}

// Persists reports whether an address has had its fair tries.
func (t Trouble) Persists() bool { return t.Tries >= FairTries && t.Last.Sub(t.Since) >= FairTime }

// OthersGetMail reports whether mail has reached a member since a run of failures began.
func (s *State) OthersGetMail(t Trouble) bool {
	for _, m := range s.Members {
		if reached := m.reached(t.Last); reached.After(t.Since) && s.Troubles[m.Who].Last.Before(reached) {
			return true
		}
	}
	return false
}

// reached returns when the last mail went to a member that has had time to come back.
func (m *Member) reached(now time.Time) time.Time {
	if now.Sub(m.MailedAt) >= bounceTime {
		return m.MailedAt
	}
	return m.MailedBefore
}

// Undelivered says why mail has not reached a member, or someone who is invited. Without a reason, the next has gone.
type Undelivered struct {
	Who     Who       `json:"who"`
	Reason  string    `json:"text,omitzero"`
	RetryAt time.Time `json:"until,omitzero"` // if their mail goes again, and their clocks wait for that
}

func (f Undelivered) apply(s *State, now time.Time) error {
	t := s.Troubles[f.Who]
	t.Reason, t.NextWent = "", now
	if f.Reason != "" {
		t = s.TroubleAfter(f.Who, f.Reason, now)
	}
	if !f.RetryAt.IsZero() {
		t.RetryAt = f.RetryAt
		for _, playing := range s.MatchesOf(f.Who) {
			playing.Clocks[playing.SeatOf(f.Who)].Unmailed()
		}
	}
	s.Troubles[f.Who] = t
	return nil
}

// heardFrom ends the run of someone's failures. Their last mail stays failed until the next has gone.
func (s *State) heardFrom(who Who) {
	if t, failing := s.Troubles[who]; failing {
		s.Troubles[who] = Trouble{Reason: t.Reason, RetryAt: t.RetryAt}
	}
}

// Backlog counts the matches that go on, the mails that are due, and the addresses that mail does not reach.
func (s *State) Backlog(now time.Time) (matches, unsent, unreached int) {
	for _, m := range s.Matches {
		if !m.Over() {
			matches++
		}
		for seat, who := range m.Players {
			if m.Progress.Due[seat] && !s.IsQuiet(who) {
				unsent++
			}
		}
	}
	for _, l := range s.Letters {
		if !l.After.After(now) {
			unsent++
		}
	}
	for who, t := range s.Troubles {
		if t.Reason != "" && (s.Member(who) != nil || s.Invited[who]) {
			unreached++
		}
	}
	return matches, unsent, unreached
}
