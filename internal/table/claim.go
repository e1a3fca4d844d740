package table

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
)

// Claimable returns from when a seat may claim the match. It is zero while more than time stands in the way.
func (m *Match) Claimable(seat match.Seat) time.Time {
	if m.claimObstacle(seat) != nil || m.remindersLeft(seat) > 0 {
		return time.Time{}
	}
	return m.waitEnds()
}

// ClaimRefusal says why a seat may not claim the match at some time, or returns nil.
func (m *Match) ClaimRefusal(seat match.Seat, now time.Time) error {
	if err := m.claimObstacle(seat); err != nil {
		return err
	}
	w := m.Wait
	w.Since = cmp.Or(w.Since, m.Changed)
	for days := 0; m.remindersLeft(seat) > 0 && w.Reminders < exchange.ClaimReminders; days++ {
		w.Mailed(now.AddDate(0, 0, days)) // at the soonest
	}
	date := w.Ends().In(now.Location()).Format("2 January 2006, 15:04")
	if left := m.remindersLeft(seat); left > 0 {
		return fault.Hint(fmt.Errorf("not before %s, with %s still to go", date, render.Count(left, "reminder")),
			"-do resend sends one now")
	}
	if now.Before(m.waitEnds()) {
		return fmt.Errorf("not before %s", date)
	}
	return nil
}

// claimObstacle says why no amount of waiting would give a seat the match, or returns nil.
func (m *Match) claimObstacle(seat match.Seat) error {
	other := &m.Seats[seat.Other()]
	switch {
	case m.Ended():
		return errors.New("the match is over")
	case m.Behind():
		return ErrBehind
	case m.IsPaired():
		return errors.New("the club's clock decides this match")
	case !m.Begun():
		return fault.Hint(errors.New("the match has not begun"), "-do delete withdraws an invitation, at no cost")
	case !m.TurnOf(seat.Other()) || !other.GetsMail():
		return errors.New("the match is not waiting for your opponent")
	case m.Disputed:
		return errors.New("your opponent has claimed it first, when your own days had run out")
	case other.Trouble != "" && !other.Visit.Silenced():
		return fmt.Errorf("your last mail was not delivered (%s), and the %d days run from when it is",
			other.Trouble, exchange.ClaimDays)
	case other.Visit.Held() != nil:
		return errors.New("a reply that may be your opponent's waits for you to allow or ignore it")
	case len(m.Outbox) > 0 || other.Owed() || m.Wait.Since.IsZero() && !other.Visit.Silenced():
		return fault.Hint(errors.New("your last mail has not left"), "-do resend sends it")
	}
	return nil
}

// remindersLeft counts those that a seat's opponent is still owed. Someone who wants no mail gets none.
func (m *Match) remindersLeft(seat match.Seat) int {
	if m.Seats[seat.Other()].Visit.Silenced() {
		return 0
	}
	return exchange.ClaimReminders - m.Wait.Reminders
}

func (m *Match) waitEnds() time.Time {
	w := m.Wait
	w.Since = cmp.Or(w.Since, m.Changed)
	return w.Ends()
}

// MayClaim reports whether the opponent has been silent for long enough.
func (s *Summary) MayClaim(now time.Time) bool {
	return !s.Claimable.IsZero() && !now.Before(s.Claimable)
}

// Delivered notes that all which was due to a seat has left, so that its time runs if the turn is its own.
func (m *Match) Delivered(to match.Seat, now time.Time) {
	if m.TurnOf(to) {
		m.Wait.Mailed(now)
	}
}

// needsLooks reports whether a seat awaits an answer by mail, or has claimed and could still be crossed by one.
func (m *Match) needsLooks(seat match.Seat) bool {
	if m.Claimed() {
		return m.signedBy(seat, m.Quit) && m.Looked.Time.Sub(m.Quit.Time) < exchange.CrossingTime
	}
	return m.Len() > 0 && m.TurnOf(seat.Other()) && m.Seats[seat.Other()].GetsMail() && !m.IsPaired()
}

// ClaimLifted is the notice for both players of a claim that has not stood.
const ClaimLifted = "The claim has crossed a move, or came too soon, so the match goes on."
