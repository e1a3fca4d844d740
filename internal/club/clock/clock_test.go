package clock

import (
	"slices"
	"testing"
	"time"
)

const day = 24 * time.Hour

var zero = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// expiry looks at some interval, sends the reminder when it is due, and returns when the turn is lost.
func expiry(c Clock, every, excused time.Duration) time.Duration {
	c.Begin()
	c.Mailed(zero)
	for at := every; ; at += every {
		c.Look(zero.Add(at), zero.Add(excused))
		if c.Expired() {
			return at
		}
		if c.NeedsReminder() {
			c.Queued = true
			c.Mailed(zero.Add(at))
		}
	}
}

func TestExpiry(t *testing.T) {
	usual := Clock{Grace: 2 * day, Pool: 10 * day}
	for name, c := range map[string]struct {
		clock                Clock
		every, excused, want time.Duration
	}{
		"grace, then the pool":               {usual, time.Hour, 0, 12 * day},
		"an empty pool still gets a warning": {Clock{Grace: 2 * day}, time.Hour, 0, 4 * day},
		"a gap counts as one grace":          {usual, 30 * day, 0, 210 * day},
		"a holiday":                          {usual, time.Hour, 5 * day, 17 * day},
	} {
		if got := expiry(c.clock, c.every, c.excused); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestATurnRunsFromTheMailAndSpendsOnlyWhatExceedsItsGrace(t *testing.T) {
	c := Clock{Grace: 2 * day, Pool: 10 * day}
	c.Begin()
	c.Look(zero.Add(day), zero)
	c.Mailed(zero.Add(day))
	if got := c.Deadline(zero.Add(day), zero); got != zero.Add(13*day) {
		t.Errorf("the deadline is %v", got)
	}
	for n := range time.Duration(4) {
		c.Look(zero.Add((1+n)*day), zero)
	}
	c.Stop()
	if c.Pool != 9*day || c.Running {
		t.Errorf("%+v", c)
	}
}

func TestSeveralRemindersComeBeforeALoss(t *testing.T) {
	for pool, want := range map[time.Duration][]time.Duration{0: {2, 3}, 3 * day: {2, 4}, 10 * day: {2, 7, 11}} {
		c := Clock{Grace: 2 * day, Pool: pool}
		c.Begin()
		c.Mailed(zero)
		var days []time.Duration
		for at := time.Hour; !c.Expired(); at += time.Hour {
			if c.Look(zero.Add(at), zero); c.NeedsReminder() {
				if days = append(days, at/day); c.LastCall() != (len(days) == len(want)) {
					t.Errorf("pool %v: reminder %d is the last: %v", pool, len(days), c.LastCall())
				}
				c.Queued = true
				c.Mailed(zero.Add(at))
			}
		}
		if !slices.Equal(days, want) {
			t.Errorf("pool %v: reminded on days %d", pool, days)
		}
	}
}
