package club

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
	"ldb/internal/store"
	"ldb/internal/words/fault"
	"ldb/internal/words/letter"
)

// maxFailures is how many mails may fail in a round before the rest wait for the next.
const maxFailures = 5

// A dispatch is the sending of one round.
type dispatch struct {
	*Club
	ctx    context.Context
	sent   []*email.Message
	errs   []error
	halted bool
}

// send mails all that is due, as far as the day's limit allows: moves first, then answers, then the bulletin.
func (c *Club) send(ctx context.Context) ([]*email.Message, error) {
	d := &dispatch{Club: c, ctx: ctx}
	for _, parcels := range c.dueParcels() {
		d.try(func() error { return d.sendParcels(parcels) })
	}
	for _, l := range slices.Clone(c.Letters) {
		if !l.After.After(c.now()) {
			d.try(func() error { return d.sendLetter(l, fact{Kind: sent, N: l.Serial}) })
		}
	}
	owed := slices.DeleteFunc(slices.Collect(maps.Values(c.Members)), func(m *Member) bool { return !m.OwedBulletin })
	slices.SortFunc(owed, func(a, b *Member) int { return a.Number - b.Number })
	for _, m := range owed {
		d.try(func() error { return d.sendLetter(Letter{Kind: bulletin, To: m.Address}, fact{Kind: sent, Who: m.Who}) })
	}
	return d.sent, errors.Join(d.errs...)
}

// try runs the sending of one mail, unless that is pointless.
func (d *dispatch) try(send func() error) {
	if d.halted {
		return
	}
	if limit := d.config.Club.SendLimit; d.Mail.On(d.now()) >= limit {
		d.tell("Today's %d mails have gone, so the rest wait for tomorrow. No clock runs for a turn that has not been mailed.", limit)
		d.halted = true
		return
	}
	if err := send(); err != nil {
		_, unsaved := errors.AsType[*store.WriteError](err)
		d.errs = append(d.errs, err)
		d.halted = mailer.IsDown(err) || unsaved || len(d.errs) >= maxFailures
	}
}

// deliver sends a message. One to a dead address counts as sent, or it would hold up its match for ever.
// Any other refusal, such as of a quota, must not start a player's clock.
func (d *dispatch) deliver(m *email.Message) error {
	m.Automatic = true
	err := d.Sender.Send(d.ctx, m)
	if refused, ok := errors.AsType[*mailer.RefusedError](err); ok && refused.Recipient {
		d.tell("Mail to %s was refused: %v", m.To, err)
		return nil
	} else if err != nil {
		return fault.Hint(fault.Later(fmt.Errorf("cannot send to %s: %w", m.To, err)), "the mail is saved, and goes in the next round")
	}
	d.sent = append(d.sent, m)
	return nil
}

// A parcel is the mail that is due to one seat of one match.
type parcel struct {
	*Match
	seat match.Seat
}

// dueParcels groups the parcels by message: a member with ldb gets all of theirs in one.
func (s *State) dueParcels() (messages [][]parcel) {
	place := map[Who]int{}
	for _, m := range s.Matches {
		for seat := range match.Nobody {
			who := m.Players[seat]
			i, begun := place[who]
			switch member := s.Members[who]; {
			case !m.Progress.Due[seat] || m.Over() && !m.Ruled:
			case begun && member != nil && !member.IsGuest():
				messages[i] = append(messages[i], parcel{m, seat})
			default:
				place[who], messages = len(messages), append(messages, []parcel{{m, seat}})
			}
		}
	}
	return messages
}

func (c *Club) stationery() letter.Stationery {
	return letter.Stationery{Name: c.Title(), Plain: c.config.PlainMail, TextOnly: c.TextOnly}
}

func (d *dispatch) sendParcels(parcels []parcel) error {
	var together []client.Mail
	for _, p := range parcels {
		// A crash may have come between sending it and noting that in the ledger.
		if err := d.sync(p.ID); err != nil {
			return err
		}
		if !p.Progress.Due[p.seat] {
			continue
		}
		mail, err := d.client.Parcel(p.ID, p.seat, d.times(p.Match, p.seat, d.now()))
		if err != nil {
			return err
		}
		if mail.Guest == nil {
			together = append(together, mail)
		} else if err := d.post(d.stationery().Compose(mail, d.now()), mail); err != nil {
			return err
		}
	}
	if len(together) == 0 {
		return nil
	}
	return d.post(d.stationery().Parcels(together, d.now()), together...)
}

// post sends the message of some parcels, and notes that: from then on their clocks run.
func (d *dispatch) post(m *email.Message, mails ...client.Mail) error {
	if err := d.deliver(m); err != nil {
		return err
	}
	facts := []fact{{Kind: sent}}
	for _, mail := range mails {
		if err := d.client.Delivered(mail); err != nil {
			return err
		}
		f, err := d.progressOf(mail.Record.ID)
		if err != nil {
			return err
		}
		facts = append(facts, f)
	}
	return d.commit(facts...)
}

func (d *dispatch) sendLetter(l Letter, done fact) error {
	m, err := d.compose(l)
	if err != nil {
		return err
	}
	if err := d.deliver(m); err != nil {
		return err
	}
	return d.commit(done)
}
