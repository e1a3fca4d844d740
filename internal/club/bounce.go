package club

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/mail/reply"
	"ldb/internal/runner/inbox"
	"ldb/internal/table"
)

// After a bounce, which would mostly come again at once, mail to a member rests: twice as long each time.
const firstRest, longestRest = 6 * time.Hour, 4 * plain.Day

// noteTrouble records why mail has not reached a member, or with no reason that it has gone.
func (c *Club) noteTrouble(who Who, reason string) error {
	if m := c.Members[who]; m == nil || (m.Trouble == "") == (reason == "") {
		return nil
	}
	return c.commit(Undelivered{Who: who, Reason: plain.Clip(reason, 200)})
}

// Bounced implements [inbox.Desk].
func (d desk) Bounced(b inbox.Bounce) ([]table.Event, error) {
	return nil, d.with(false, func() error {
		done := Handled{Digest: fmt.Sprintf("%016x", b.Digest), Written: d.now()}
		who, ofTurn, err := d.readerOf(b)
		if who == "" || d.has("", done.Digest, done.Written) {
			return err
		}
		facts, err := d.mend(who, ofTurn, b)
		if err != nil {
			return err
		}
		return d.commit(append(facts, done)...)
	})
}

// mend returns what follows from a bounce. Unless the address is plainly at fault, a turn has not been mailed.
func (c *Club) mend(who Who, ofTurn bool, b inbox.Bounce) (facts []Fact, err error) {
	m, address := c.member(who), c.Address(who)
	say := func(consequence string) { c.tell("Mail to %s has not arrived: %s. %s", address, b.Reason, consequence) }
	trouble := Undelivered{Who: who, Reason: b.Reason}
	again := Letter{To: address, After: c.now().Add(firstRest)}
	_, asking := c.Pending[who]
	switch theirs := b.Failed && email.BlamesRecipient(b.Reason); {
	case m == nil && (theirs || !b.Failed), m != nil && m.Quiet:
		say("It is not sent again.")
		return nil, nil
	case m == nil:
		say("The invitation goes again.")
		again.Kind = invitation
		return []Fact{Wrote{Letter: again}}, nil
	case theirs:
		say("Their clocks run on.")
		return []Fact{trouble}, nil
	case !ofTurn && asking && b.Failed:
		say("They are asked again for their yes.")
		again.Kind = confirmation
		return append(c.writeTo(again), trouble), nil
	case !ofTurn:
		say("It held no open turn, and is not sent again.")
		return []Fact{trouble}, nil
	}
	say("It goes again, and their clocks wait for that.")
	facts, err = c.resendTurns(who) // one mail may have held them all
	if err != nil {
		return nil, err
	}
	rest := firstRest
	if c.now().Sub(m.RetryAt) < longestRest {
		rest = min(2*m.Rest, longestRest)
	}
	trouble.RetryAt = c.now().Add(rest)
	return append(facts, trouble), nil
}

// resendTurns has every turn that a member owes mailed again, and returns the facts of that.
func (c *Club) resendTurns(who Who) (facts []Fact, err error) {
	for _, playing := range c.matchesOf(who) {
		if seat := playing.SeatOf(who); playing.Progress.Owes[seat] {
			if err := c.dealer.Resend(playing.ID, seat); err != nil {
				return nil, err
			}
			progress, err := c.progressOf(playing.ID)
			if err != nil {
				return nil, err
			}
			facts = append(facts, progress)
		}
	}
	return facts, nil
}

// hearFrom sends their turns again to a member who writes after mail to them has failed.
func (c *Club) hearFrom(m *Member) error {
	if m.Trouble == "" || m.Quiet {
		return nil
	}
	facts, err := c.resendTurns(m.Who)
	return cmp.Or(err, c.commit(facts...))
}

// readerOf returns whom a bounced mail was for, or "", and whether it held a turn that is still theirs.
func (c *Club) readerOf(b inbox.Bounce) (who Who, ofTurn bool, err error) {
	for _, known := range slices.Concat(slices.Collect(maps.Keys(c.Members)), slices.Collect(maps.Keys(c.Invited))) {
		if pseudoMatch(known) == b.Match { // a letter
			return known, false, nil
		}
	}
	var quoted reply.Reply
	for _, token := range b.Tokens {
		quoted.References += token.String() + "\n"
	}
	in, err := c.guests.Identify(quoted)
	if in != nil {
		b.Match = in.Match
	}
	m, loadErr := c.store.Load(b.Match)
	if loadErr != nil || !m.Dealt() {
		return "", false, err // the round reports damage
	}
	// Without a token, the report names the recipient before it quotes the mail.
	text := strings.ToLower(string(b.Text))
	at := func(seat match.Seat) uint { return uint(strings.Index(text, string(whoOf(m.Seats[seat].Address)))) }
	seat := m.Writer()
	if in != nil {
		seat = in.Seat
	} else if at(seat.Other()) < at(seat) {
		seat = seat.Other()
	}
	open := in == nil || m.Visited(seat) && in.Question >= m.Seats[seat].Visit.Question().First
	who = whoOf(m.Seats[seat].Address)
	if c.member(who) == nil {
		return "", false, err
	}
	return who, open && m.StateOf(seat).MyTurn(), err
}
