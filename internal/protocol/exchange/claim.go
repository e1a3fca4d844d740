package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/protocol/packet"
)

// What it takes to claim a match from a silent opponent.
const (
	ClaimDays      = 30 // since the turn was mailed
	ClaimReminders = 3  // at least a day apart
	CrossingDays   = 7  // that a guest's reply may take to arrive, and still lift a claim
	warningDays    = 7  // since the first of them
	day            = 24 * time.Hour
)

// A Wait is how long the opponent has had their turn, by the mail that has left for them.
type Wait struct {
	Since     time.Time `json:"since"`
	Reminders int       `json:"reminders,omitzero"`
	First     time.Time `json:"first,omitzero"` // of the reminders
	Last      time.Time `json:"last,omitzero"`
	Renewed   bool      `json:"renewed,omitzero"`
}

// Mailed notes that the turn has left, for the first time or again.
func (w *Wait) Mailed(now time.Time) {
	switch {
	case w.Since.IsZero():
		w.Since = now
	case w.Reminders < ClaimReminders && now.Sub(latest(w.Since, w.Last)) >= day:
		w.Reminders++
		w.First, w.Last = cmp.Or(w.First, now), now
	}
}

// Ends returns when the wait is long enough, once the reminders have gone.
func (w *Wait) Ends() time.Time {
	return latest(w.Since.Add(ClaimDays*day), w.First.Add(warningDays*day), w.Last.Add(day))
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

// renewWait gives the opponent their time again, when they show that mail was lost. More than once, they could stall.
func (r *Record) renewWait() {
	if !r.Wait.Renewed {
		r.Wait, r.Timeouts = Wait{Renewed: true}, 0
	}
}

// A Vigil is when we were last known to wait for the opponent, and how many packets we held then.
// No turn after those can have come earlier, whatever its own time says.
type Vigil struct {
	Packets int       `json:"packets"`
	Time    time.Time `json:"time"`
}

// Claimed reports whether the match has ended by a claim.
func (r *Record) Claimed() bool { return r.Quit != nil && r.Quit.Kind == packet.Claim }

// Claim ends a match as the opponent's forfeit.
func (r *Record) Claim(pl *Player, comment string, now time.Time) error {
	claim, err := pl.Sign(packet.Fields{
		Kind: packet.Claim, Match: r.ID, Prev: r.Head(), Comment: comment, Secret: pl.Reveal,
	}, now)
	if err != nil {
		return err
	}
	r.Quit, r.Vigil = claim, Vigil{r.Len(), now}
	r.Queue(false, r.LastSent(pl.Key())...)
	return nil
}

var errCrossed = errors.New("it crossed a move that was made before it, so the match goes on")

// checkClaim says why the log does not bear a claim out, or returns nil. Both sides come to the same answer.
func (l *Log) checkClaim(p *packet.Packet) error {
	n := l.position(p.Prev)
	switch {
	case n < 2 || l.Packets[n-1].Key != p.Key:
		return errors.New("it claims the match for a turn that was never the other player's")
	case l.Len() > n+1, l.Len() > n && !l.Packets[n].Time.After(p.Time):
		return errCrossed
	}
	return nil
}

// judgeClaim ends the match by a claim, unless we know better.
func (t *tree) judgeClaim(p *packet.Packet, now time.Time) (Fate, error) {
	t.liftCrossedClaim()
	err := t.checkClaim(p)
	switch {
	case t.Ended(), slices.Contains(t.Handled, p.Hash), errors.Is(err, errCrossed) && p.Key == t.me:
		return Duplicate, nil
	case errors.Is(err, errCrossed):
		t.handle(p)
		t.Queue(true, t.Lacking(t.seat, p.Prev)...) // which lifts it there too
		return Rejected, err
	case err != nil:
		return Rejected, err
	case t.Origin != nil && t.Origin.Kind == packet.Pairing:
		return Rejected, errors.New("a club's clock decides its matches, not a claim")
	case p.Time.Sub(now) > day:
		return Rejected, errors.New("it claims the match at a time that has not come")
	case p.Key != t.me && p.Time.Sub(t.turnCame(t.position(p.Prev))) < ClaimDays*day:
		t.handle(p) // or it could be sent again, once we have forgotten when that turn came
		return Rejected, fmt.Errorf("it claims the match for a turn that had not waited %d days", ClaimDays)
	}
	t.Quit = p
	return Applied, nil
}

// turnCame returns the earliest time at which the turn can have been ours, after so many packets.
func (r *Record) turnCame(packets int) time.Time {
	came := latest(r.Packets[packets-2].Time, r.Packets[packets-1].Time)
	if r.Vigil.Packets < packets { // we were still waiting then
		return latest(came, r.Vigil.Time)
	}
	return came
}

// liftCrossedClaim lets a match go on, once a move has come that was made before its claim.
func (r *Record) liftCrossedClaim() {
	if r.Claimed() && r.checkClaim(r.Quit) != nil {
		r.LiftClaim()
	}
}

// LiftClaim takes a claim back.
func (r *Record) LiftClaim() {
	r.Outbox = slices.DeleteFunc(r.Outbox, func(b Bundle) bool {
		return slices.ContainsFunc(b.Packets, func(p *packet.Packet) bool { return p.Hash == r.Quit.Hash })
	})
	r.Quit = nil
}
