package club

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/mail/reply"
	"ldb/internal/runner/inbox"
	"ldb/internal/table"
)

// firstRest is how long mail waits after a bounce, which would mostly come again at once.
const firstRest = 6 * time.Hour

// A failure is what the club makes of a mail that has not arrived.
type failure struct {
	book.Trouble
	theirs bool // the address is at fault, so the mail counts as sent
}

// failureOf judges one more failure. plainly says that the server itself blames the address.
func (w *work) failureOf(who book.Who, reason string, plainly bool) failure {
	t := w.TroubleAfter(who, plain.Clip(reason, 200), w.Now())
	// An invitation costs nobody time, so its tries end whoever is at fault.
	alone := w.OthersGetMail(t) && !email.BlamesOurLimit(reason)
	return failure{t, plainly || t.Persists() && (w.Member(who) == nil || alone)}
}

// rest returns when to try again. The wait is as long as the failures have lasted, and so doubles.
func (f failure) rest(least time.Duration) time.Time {
	return f.Last.Add(min(max(f.Last.Sub(f.Since), least), book.FairTime))
}

// warnOpponents tells those who wait for a member of the failures, once. If that mail arrives, it also shows that
// the fault is not the club's.
func (w *work) warnOpponents(who book.Who, f failure) (facts []book.Fact) {
	if f.Tries != book.FairTries-1 || w.Troubles[who].Tries == f.Tries {
		return nil
	}
	for _, m := range w.MatchesOf(who) {
		if seat := m.SeatOf(who); m.Progress.Owes[seat] {
			facts = append(facts, w.Notice(m.Players[seat.Other()], "The club's mail does not reach "+w.Name(who)+
				", so your match waits. If that goes on for some days more, their clock runs.")...)
		}
	}
	return facts
}

// Bounced implements [inbox.Desk].
func (d desk) Bounced(b inbox.Bounce) ([]table.Event, error) {
	return nil, d.club.with(false, func(w *work) error {
		done := book.Handled{Digest: fmt.Sprintf("%016x", b.Digest), Written: w.Now()}
		who, ofTurn, err := w.readerOf(b)
		if who == "" || w.HasHandled("", done.Digest, done.Written) {
			return err
		}
		facts, err := w.mend(who, ofTurn, b)
		if err != nil {
			return err
		}
		return w.Commit(append(facts, done)...)
	})
}

// mend returns what follows from a bounce. Unless the address is at fault, a turn has not been mailed.
func (w *work) mend(who book.Who, ofTurn bool, b inbox.Bounce) (facts []book.Fact, err error) {
	m, address := w.Member(who), w.Address(who)
	say := func(consequence string) { w.tell("Mail to %s has not arrived: %s. %s", address, b.Reason, consequence) }
	f := w.failureOf(who, b.Reason, b.Failed && email.BlamesRecipient(b.Reason))
	trouble := book.Undelivered{Who: who, Reason: b.Reason}
	again := book.Letter{To: address, After: f.rest(firstRest)}
	_, asking := w.Pending[who]
	switch {
	case m == nil && (!w.Invited[who] || !b.Failed), m != nil && m.Quiet:
		say("It is not sent again.")
		return nil, nil
	case m == nil && f.theirs:
		say("It is not sent again: check the address. The command remove takes the invitation back.")
		return []book.Fact{trouble}, nil
	case m == nil && slices.ContainsFunc(w.Letters, func(l book.Letter) bool { return book.WhoOf(l.To) == who }):
		return []book.Fact{trouble}, nil // as when a restore brings several reports at once
	case m == nil:
		say("The invitation goes again.")
		again.Kind, trouble.RetryAt = book.InvitationLetter, again.After
		return []book.Fact{book.Wrote{Letter: again}, trouble}, nil
	case f.theirs:
		say("That is their address's fault, so their clocks run on.")
		return []book.Fact{trouble}, nil
	case !ofTurn && asking && b.Failed && !f.Persists():
		say("They are asked again for their yes.")
		again.Kind = book.ConfirmationLetter
		return append(w.WriteTo(again), trouble), nil
	case !ofTurn:
		say("It held no open turn, and is not sent again.")
		return []book.Fact{trouble}, nil
	}
	say("It goes again, and their clocks wait for that.")
	facts, err = w.resendTurns(who) // one mail may have held them all
	trouble.RetryAt = again.After
	return slices.Concat(facts, w.warnOpponents(who, f), []book.Fact{trouble}), err
}

// resendTurns has every turn that a member owes mailed again, and returns the facts of that.
func (w *work) resendTurns(who book.Who) (facts []book.Fact, err error) {
	for _, playing := range w.MatchesOf(who) {
		if seat := playing.SeatOf(who); playing.Progress.Owes[seat] {
			if err := w.dealer.Resend(playing.ID, seat); err != nil {
				return nil, err
			}
			progress, err := w.progressOf(playing.ID)
			if err != nil {
				return nil, err
			}
			facts = append(facts, progress)
		}
	}
	return facts, nil
}

// hearFrom sends their turns again to a member who writes after mail to them has failed.
func (w *work) hearFrom(m *book.Member) error {
	if w.Troubles[m.Who].Reason == "" || m.Quiet {
		return nil
	}
	facts, err := w.resendTurns(m.Who)
	return cmp.Or(err, w.Commit(facts...))
}

// readerOf returns whom a bounced mail was for, or "", and whether it held a turn that is still theirs.
func (w *work) readerOf(b inbox.Bounce) (who book.Who, ofTurn bool, err error) {
	for _, known := range slices.Concat(slices.Collect(maps.Keys(w.Members)), slices.Collect(maps.Keys(w.Invited))) {
		if clerk.PseudoMatch(known) == b.Match { // a letter
			return known, false, nil
		}
	}
	var quoted reply.Reply
	for _, token := range b.Tokens {
		quoted.References += token.String() + "\n"
	}
	in, err := w.guests.Identify(quoted)
	if in != nil {
		b.Match = in.Match
	}
	m, loadErr := w.store.Load(b.Match)
	if loadErr != nil || !m.Dealt() {
		return "", false, err // the round reports damage
	}
	// Without a token, the report names the recipient before it quotes the mail.
	text := strings.ToLower(string(b.Text))
	at := func(seat match.Seat) uint {
		return uint(strings.Index(text, string(book.WhoOf(m.Seats[seat].Address))))
	}
	seat := m.Writer()
	if in != nil {
		seat = in.Seat
	} else if at(seat.Other()) < at(seat) {
		seat = seat.Other()
	}
	open := in == nil || m.Visited(seat) && in.Question >= m.Seats[seat].Visit.Question().First
	who = book.WhoOf(m.Seats[seat].Address)
	if w.Member(who) == nil {
		return "", false, err
	}
	return who, open && m.StateOf(seat).MyTurn(), err
}
