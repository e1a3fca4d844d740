// Package clock times the turns of a club match, by the club's own looks at its mailbox.
//
// A turn spends its grace, and then the player's pool for the match. Time passes
// only from one look that did not find the answer to the next, so a move is never
// charged for the time that it lay unread.
package clock

import "time"

// A Clock is one player's, in one match.
type Clock struct {
	Grace, Pool   time.Duration
	Running       bool          // the player owes a turn
	Since         time.Time     // up to when the turn is charged; zero until the club's mail has gone
	Used          time.Duration // of this turn
	Reminders     int           // that have gone, for this turn
	Queued        bool          // and one more is to go
	First, Latest time.Duration // Used, when the first and the latest went
}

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
	if !c.Queued {
		return
	}
	if c.Reminders == 0 {
		c.First = c.Used
	}
	c.Queued, c.Latest = false, c.Used
	c.Reminders++
}

// Extend gives the player more time, from the deadline on.
func (c *Clock) Extend(more time.Duration) {
	if c.Running {
		c.Pool = c.allowed() - c.Grace
	}
	c.Pool += more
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

// NeedsReminder reports whether one is due: when the grace ends, halfway through a long pool, and near the end.
func (c *Clock) NeedsReminder() bool {
	switch {
	case !c.Running || c.Queued || c.hadLastCall():
		return false
	case c.Reminders == 0:
		return c.Used >= c.Grace
	case c.Reminders == 1 && c.Pool >= 3*c.Grace:
		return c.Used >= c.Grace+c.Pool/2
	}
	return c.LastCall()
}

// LastCall reports whether a reminder now would be the last.
func (c *Clock) LastCall() bool { return c.Reminders > 0 && c.Used >= c.limit()-c.Grace/2 }

func (c *Clock) hadLastCall() bool { return c.Reminders > 1 && c.Latest >= c.limit()-c.Grace/2 }

// limit is the turn's own time, but never less than one grace after the first reminder.
func (c *Clock) limit() time.Duration {
	first := c.First
	if c.Reminders == 0 {
		first = max(c.Used, c.Grace)
	}
	return max(c.Grace+c.Pool, first+c.Grace)
}

// allowed is how long this turn may take, which leaves time to answer a last reminder that was late.
func (c *Clock) allowed() time.Duration {
	warned := c.Used
	if c.hadLastCall() {
		warned = c.Latest
	}
	return max(c.limit(), warned+c.Grace/4)
}

// Expired reports whether the player has lost on time.
func (c *Clock) Expired() bool { return c.hadLastCall() && c.Used >= c.allowed() }

// Left returns how much longer the present turn, or else the next, may take.
func (c *Clock) Left() time.Duration { return c.allowed() - c.Used }

// Deadline returns the earliest time at which the running turn can be lost.
func (c *Clock) Deadline(now, excusedUntil time.Time) time.Time {
	if !c.Since.IsZero() {
		now = c.Since
	}
	return later(now, excusedUntil).Add(c.Left())
}
