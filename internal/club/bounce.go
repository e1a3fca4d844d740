package club

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/mail/email"
	"ldb/internal/mail/inbox"
	"ldb/internal/mail/reply"
	"ldb/internal/table"
	"ldb/internal/words/plain"
)

// retryAfter is how long mail to someone rests after a bounce, which would mostly come again at once.
const retryAfter = 6 * time.Hour

// noteTrouble records why mail has not reached a member, or with no reason that it has gone.
func (c *Club) noteTrouble(who Who, reason string) error {
	if m := c.Members[who]; m == nil || (m.Trouble == "") == (reason == "") {
		return nil
	}
	return c.commit(fact{Kind: undelivered, Who: who, Text: plain.Clip(reason, 200)})
}

// Bounced implements [inbox.Desk]. Unless the address is plainly at fault, the member's turns have not been mailed.
func (d desk) Bounced(b inbox.Bounce) ([]table.Event, error) {
	return nil, d.with(false, func() error {
		done := fact{Kind: handled, Text: fmt.Sprintf("%016x", b.Digest), Until: d.now()}
		m, err := d.readerOf(b)
		if m == nil || d.has("", done.Text, done.Until) {
			return err
		}
		f := fact{Kind: undelivered, Who: m.Who, Text: b.Reason}
		if b.Failed && email.BlamesRecipient(b.Reason) {
			d.tell("Mail to %s has come back: %s. Their clocks run on.", m.Address, b.Reason)
			return d.commit(f, done)
		}
		d.tell("Mail to %s has not arrived: %s. It goes again, and their clocks wait for that.", m.Address, b.Reason)
		var resent []fact
		for _, playing := range d.matchesOf(m.Who) {
			if seat := playing.SeatOf(m.Who); playing.Progress.Owes[seat] {
				if err := d.dealer.Resend(playing.ID, seat); err != nil {
					return err
				}
				progress, err := d.progressOf(playing.ID)
				if err != nil {
					return err
				}
				resent = append(resent, progress)
			}
		}
		f.Until = d.now().Add(retryAfter)
		return d.commit(append(resent, f, done)...)
	})
}

// readerOf returns the member whom a bounced mail was for, or nil.
func (c *Club) readerOf(b inbox.Bounce) (*Member, error) {
	var quoted reply.Reply
	for _, token := range b.Tokens {
		quoted.Context = append(quoted.Context, token.String())
	}
	in, err := c.guests.Identify(quoted)
	if in != nil && c.byID[in.Match] != nil {
		return c.member(c.byID[in.Match].Players[in.Seat]), nil
	}
	for _, m := range c.Members {
		if !m.Gone && pseudoMatch(m.Who) == b.Match { // a letter
			return m, nil
		}
	}
	playing := c.byID[b.Match]
	if playing == nil {
		return nil, err
	}
	// The report names the recipient before it quotes the mail. Failing that, it is whose turn it is.
	text := strings.ToLower(string(b.Text))
	at := func(who Who) uint { return uint(strings.Index(text, string(who))) } // the most, if it is not there
	seat := slices.Index(playing.Progress.Owes[:], true)
	if first, second := at(playing.Players[0]), at(playing.Players[1]); first != second {
		seat = slices.Index([]uint{first, second}, min(first, second))
	}
	if seat < 0 {
		return nil, err
	}
	return c.member(playing.Players[seat]), err
}
