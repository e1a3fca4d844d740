package exchange

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/protocol/packet"
)

// CrossingTime is how long after a claim a move may arrive, and still lift it.
const CrossingTime = 7 * day

// Claimed reports whether the match has ended by a claim.
func (r *Record) Claimed() bool { return r.Quit != nil && r.Quit.Kind == packet.Claim }

// Claim ends a match as the opponent's forfeit.
func (r *Record) Claim(pl *Player, comment string, now time.Time) error {
	claim, err := pl.Sign(packet.Fields{
		Kind: packet.Claim, Match: r.ID, Prev: r.Head(), Comment: comment, Secret: pl.Reveal, Forfeit: true,
	}, now)
	if err != nil {
		return err
	}
	r.Quit, r.Looked = claim, Look{now}
	r.Queue(false, r.LastSent(pl.Key())...)
	return nil
}

// Crosses reports whether an answer lifts a claim of ours: it says that it was written first, and has come in time.
func Crosses(claim *packet.Packet, dated, arrived time.Time) bool {
	return !dated.After(claim.Time) && arrived.Sub(claim.Time) < CrossingTime
}

// Why a claim is void.
var (
	errNeverWaited = errors.New("it claims the match for a turn that was never the other player's")
	errCrossed     = errors.New("it crossed a move that was made before it came, so the match goes on")
	errTooSoon     = fmt.Errorf("it claims the match for a turn that had not waited %d days here", ClaimDays)
)

// checkClaim says why the log does not bear a claim out, or returns nil. It needs no date.
func (l *Log) checkClaim(p *packet.Packet) error {
	n := l.position(p.Prev)
	switch {
	case n < 2 || l.Packets[n-1].Key != p.Key:
		return errNeverWaited
	case l.Len() > n+1:
		return errCrossed
	}
	return nil
}

// answered reports whether a claim's turn has had an answer. An offer that was declined already is none.
func (t *tree) answered(claim *packet.Packet) bool {
	return t.Head() != claim.Prev && !t.Match.OfferIsRepeated()
}

// checkCrossing adds what the date of a move after the claim's turn says.
func (t *tree) checkCrossing(claim *packet.Packet) error {
	if err := t.checkClaim(claim); err != nil || !t.answered(claim) {
		return err
	}
	moved := t.Last().Time
	arrived := moved // a move of our own needs no proof
	if claim.Key == t.me {
		arrived = t.Came
	}
	if Crosses(claim, moved, arrived) {
		return errCrossed
	}
	return nil
}

// checkWait says why our own time does not bear the opponent's claim out, or returns nil.
func (t *tree) checkWait(claim *packet.Packet, now time.Time) error {
	made := earliest(claim.Time, now)
	if claim.Stamp.Own {
		made = earliest(made, claim.Stamp.Time)
	}
	// Once it is too late to object, the days that we have let pass since count too.
	judged := earliest(now, made.Add(CrossingTime))
	switch moved := t.Head() != claim.Prev; {
	case moved && (!t.Late || t.reached(claim.Stamp).After(t.Came)):
		return errCrossed
	case !moved && !t.overdue(judged):
		return errTooSoon
	}
	return nil
}

// judgeClaim ends the match by a claim, unless we know better.
func (t *tree) judgeClaim(p *packet.Packet, now time.Time) (Fate, error) {
	t.liftCrossedClaim()
	err := t.checkCrossing(p)
	if err == nil && p.Key != t.me {
		err = t.checkWait(p, now)
	}
	switch {
	case t.Ended(), slices.Contains(t.Handled, p.Hash), errors.Is(err, errCrossed) && p.Key == t.me:
		return Duplicate, nil
	case errors.Is(err, errNeverWaited):
		return Rejected, err
	case t.Origin != nil && t.Origin.Kind == packet.Pairing:
		return Rejected, errors.New("a club's clock decides its matches, not a claim")
	case err != nil:
		t.handle(p) // so it stays void, however long it is kept
		t.void, t.Disputed = p, t.Disputed || t.Late && t.position(p.Prev) == t.Len()-1
		return Rejected, err
	}
	t.Quit = p
	return Applied, nil
}

// object tells the claimer that a claim is void here, by a request that names it, with any move that it crossed.
func (r *Record) object(pl *Player, claim *packet.Packet, now time.Time) error {
	objection, err := pl.Sign(packet.Fields{Kind: packet.Request, Match: r.ID, Prev: claim.Hash}, now)
	r.Queue(true, append(r.After(claim.Prev), objection)...)
	return err
}

// yields reports whether a request objects to our claim in time. Without a move that works once in a turn.
func (t *tree) yields(request *packet.Packet, now time.Time) bool {
	if !t.Claimed() || t.Quit.Key != t.me || request.Prev != t.Quit.Hash {
		return false
	}
	inTime := Crosses(t.Quit, time.Time{}, t.Arrival(request.Stamp, time.Time{}, now))
	return inTime && (t.answered(t.Quit) || !t.Wait.Renewed)
}

// yield lifts our claim. If the turn is still the opponent's, it goes to them again, and their days begin anew.
func (t *tree) yield() {
	if !t.answered(t.Quit) {
		t.renewWait()
	}
	t.LiftClaim()
	if !t.TurnOf(t.seat) {
		t.Queue(true, t.Last())
	}
}

// liftCrossedClaim lets a match go on, once a move has come that was made before its claim.
func (t *tree) liftCrossedClaim() {
	if t.Claimed() && t.checkCrossing(t.Quit) != nil {
		t.LiftClaim()
	}
}

// LiftClaim takes a claim back for good.
func (r *Record) LiftClaim() {
	r.Outbox = slices.DeleteFunc(r.Outbox, func(b Bundle) bool {
		return slices.ContainsFunc(b.Packets, func(p *packet.Packet) bool { return p.Hash == r.Quit.Hash })
	})
	r.handle(r.Quit)
	r.Lifted, r.Quit = r.Quit.Hash, nil
}
