package exchange

import (
	"cmp"
	"slices"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// What it takes to claim a match from a silent opponent.
const (
	ClaimDays      = 30 // that one turn has waited for them
	ClaimReminders = 3  // at least a day apart
	warningDays    = 7  // since the first of them
	day            = 24 * time.Hour
)

// A Wait is how long the opponent has had the present turn, by the mail that has left for them.
type Wait struct {
	Since     time.Time     `json:"since"`          // zero unless the answer is theirs, and has been asked for
	Spent     time.Duration `json:"spent,omitzero"` // on their earlier answers in this turn
	Reminders int           `json:"reminders,omitzero"`
	First     time.Time     `json:"first,omitzero"` // of the reminders
	Last      time.Time     `json:"last,omitzero"`
	Renewed   bool          `json:"renewed,omitzero"`
}

// Began returns when the wait would have begun, had it been unbroken.
func (w *Wait) Began() time.Time { return w.Since.Add(-w.Spent) }

// Mailed notes that the turn has left, for the first time or again.
func (w *Wait) Mailed(now time.Time) {
	w.Since = cmp.Or(w.Since, now)
	if w.Reminders < ClaimReminders && now.Sub(latest(w.Began(), w.Last)) >= day {
		w.Reminders++
		w.First, w.Last = cmp.Or(w.First, now), now
	}
}

// Ends returns when the wait is long enough, once the reminders have gone.
func (w *Wait) Ends() time.Time {
	return latest(w.Began().Add(ClaimDays*day), w.First.Add(warningDays*day), w.Last.Add(day))
}

// pause notes an answer that does not end the turn. It leaves a day for the next, unless it has only stalled.
func (w *Wait) pause(at time.Time, stalls bool) {
	if !w.Since.IsZero() {
		w.Spent += max(at.Sub(w.Since), 0)
	}
	if !stalls {
		w.Spent = min(w.Spent, (ClaimDays-1)*day)
	}
	w.Since = time.Time{}
}

// renewWait gives the opponent their time again, when they show that mail was lost. More than once, they could stall.
func (r *Record) renewWait() {
	if !r.Wait.Renewed {
		r.Wait, r.Timeouts = Wait{Renewed: true}, 0
	}
}

// A Look is when we last ran while we waited. Whatever we did not have then came later, whatever it says itself.
type Look struct {
	Time time.Time `json:"time"`
}

// OwnTime is our side of a [Wait], by which we judge a claim.
type OwnTime struct {
	Came time.Time     `json:"came,omitzero"` // when the log last grew, at the earliest
	Used time.Duration `json:"used,omitzero"` // on our earlier answers in this turn
	Late bool          `json:"late,omitzero"` // our last answer came when the match could have been claimed
	// Disputed says that the opponent did claim then, and has not answered our objection.
	Disputed bool `json:"disputed,omitzero"`
}

// transit is how much longer a turn may have been in the mail than the claim that follows it.
const transit = 12 * time.Hour

// overdue reports whether our turn has waited long enough for a claim.
func (o *OwnTime) overdue(at time.Time) bool { return o.Used+at.Sub(o.Came) >= ClaimDays*day-transit }

// reached returns when a mail reached us: by our own mailbox, or else at the earliest.
func (r *Record) reached(stamp packet.Stamp) time.Time {
	if stamp.Own {
		return stamp.Time
	}
	return latest(stamp.Time, r.Looked.Time)
}

// Arrival returns when a mail came that follows from the log. The date that its
// sender chose counts only against them: it can make the mail later, and never earlier.
func (r *Record) Arrival(stamp packet.Stamp, dated, now time.Time) time.Time {
	return earliest(latest(r.Came, r.reached(stamp), dated), now)
}

// Answered stops the days of an opponent who has answered by ordinary mail.
func (r *Record) Answered(at time.Time) {
	r.Wait.pause(at, false)
	r.Came = at
}

// passTurn settles both sides' time, once the log has got its last packet.
func (r *Record) passTurn(ours bool, at time.Time) {
	if ours {
		r.Late = r.overdue(at)
		r.Used += max(at.Sub(r.Came), 0)
	} else {
		r.Wait.pause(at, r.Match.OfferIsRepeated())
	}
	r.Came, r.Disputed = at, false
	if r.Last().Kind == packet.Move || r.Match.Phase == match.Opening || r.Over() {
		r.Wait, r.Used = Wait{}, 0
	}
}

func latest(times ...time.Time) time.Time   { return slices.MaxFunc(times, time.Time.Compare) }
func earliest(times ...time.Time) time.Time { return slices.MinFunc(times, time.Time.Compare) }
