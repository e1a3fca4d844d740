// Package clock times the turns of a club match, by the club's own looks at its mailbox.
//
// A turn spends its grace, and then the player's pool for the match. Time passes
// only from one look that did not find the answer to the next, so a move is never
// charged for the time that it lay unread.
package clock

import "time"

// A Clock is one player's, in one match.
type Clock struct {
	Grace, Pool time.Duration
	Running     bool          // the player owes a turn
	Since       time.Time     // up to when the turn is charged; zero until the club's mail has gone
	Used        time.Duration // of this turn
	Reminder    Reminder
	Warned      time.Duration // Used, when the reminder went
}

// A Reminder is how far the reminder of a turn has got.
type Reminder uint8

// The stages of a reminder.
const (
	None Reminder = iota
	Queued
	Sent
)

// Stop ends a turn, if one is running, and takes its time from the pool.
func (c *Clock) Stop() {
	*c = Clock{Grace: c.Grace, Pool: max(0, c.Pool-max(0, c.Used-c.Grace))}
}

// Begin starts a turn, whose time runs from [Clock.Mailed].
func (c *Clock) Begin() {
	c.Stop()
	c.Running = true
}

// Mailed notes that the player has been sent all that there is to send.
func (c *Clock) Mailed(now time.Time) {
	if c.Running && c.Since.IsZero() {
		c.Since = now
	}
	if c.Reminder == Queued {
		c.Reminder, c.Warned = Sent, c.Used
	}
}

// Unmailed gives back the time of a turn whose mail has not arrived.
func (c *Clock) Unmailed() { *c = Clock{Grace: c.Grace, Pool: c.Pool, Running: c.Running} }

// Look charges the time up to a look that did not find the answer. Nothing is
// charged before the end of a holiday, and a gap counts as one grace at most.
func (c *Clock) Look(now, excusedUntil time.Time) {
	if c.Since.IsZero() || !now.After(c.Since) {
		return
	}
	c.Used += min(max(now.Sub(later(c.Since, excusedUntil)), 0), c.Grace)
	c.Since = now
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// NeedsReminder reports whether the grace has ended without a reminder.
func (c *Clock) NeedsReminder() bool { return c.Running && c.Used >= c.Grace && c.Reminder == None }

// allowed is how long this turn may take: never less than one grace after the reminder.
func (c *Clock) allowed() time.Duration {
	warned := c.Warned
	if c.Reminder != Sent {
		warned = max(c.Used, c.Grace)
	}
	return max(c.Grace+c.Pool, warned+c.Grace)
}

// Expired reports whether the player has lost on time.
func (c *Clock) Expired() bool { return c.Reminder == Sent && c.Used >= c.allowed() }

// Left returns how much longer the present turn, or else the next, may take.
func (c *Clock) Left() time.Duration { return c.allowed() - c.Used }

// Deadline returns the earliest time at which the running turn can be lost.
func (c *Clock) Deadline(now, excusedUntil time.Time) time.Time {
	if !c.Since.IsZero() {
		now = c.Since
	}
	return later(now, excusedUntil).Add(c.Left())
}
