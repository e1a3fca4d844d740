package club

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/dealer"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/mail/mailer"
	"ldb/internal/mail/outbox"
	"ldb/internal/mail/reply"
	"ldb/internal/store"
	"ldb/internal/table"
)

// maxFailures is how many people's mail may fail in a round before the rest wait for the next.
const maxFailures = 5

// send mails all that is due, as far as the day's limit allows.
func (w *work) send(ctx context.Context) ([]*email.Message, error) {
	post := outbox.Open(w.sender)
	defer post.Close()
	var errs []error
	failed := map[book.Who]bool{}
	for _, channel := range w.channels() {
		if w.Troubles[channel.reader].RetryAt.After(w.Now()) || failed[channel.reader] {
			continue
		}
		if limit := w.Settings.SendLimit; w.Mailed(w.Now()) >= limit {
			w.tell("%d mails have gone in the last 24 hours, so the rest wait. "+
				"No clock runs for a turn that has not been mailed.", limit)
			break
		}
		err := post.Drain(ctx, channel)
		if err == nil {
			continue
		}
		errs = append(errs, err)
		if _, unsaved := errors.AsType[*store.WriteError](err); unsaved || mailer.IsDown(err) {
			break
		}
		if !fault.Retryable(err) { // one match is damaged
			continue
		}
		failed[channel.reader] = true
		if err := w.putBack(channel, err); err != nil || len(failed) >= maxFailures {
			errs = append(errs, err)
			break
		}
	}
	return post.Sent, errors.Join(errs...)
}

// putBack notes that the club's own server has not taken a mail. While it takes those of others, the tries back off.
func (w *work) putBack(ch channel, why error) error {
	if w.Members[ch.reader] == nil && !w.Invited[ch.reader] {
		return nil
	}
	f := w.failureOf(ch.reader, why.Error(), false)
	trouble := book.Undelivered{Who: ch.reader, Reason: f.Reason}
	switch last := w.Troubles[ch.reader]; {
	case f.theirs:
		mails, err := ch.Due()
		for _, m := range mails {
			err = cmp.Or(err, m.Done(&mailer.RefusedError{Reason: f.Reason, Recipient: true}))
		}
		return err
	case w.Member(ch.reader) == nil || w.OthersGetMail(f.Trouble):
		trouble.RetryAt = f.rest(0)
	case last.Reason != "" && f.Last.Sub(last.Last) < firstRest: // the ledger need not hear of each round
		return nil
	}
	return w.Commit(append(w.warnOpponents(ch.reader, f), trouble)...)
}

// A channel is a mail that is due to someone.
type channel struct {
	outbox.Channel
	reader book.Who
}

// channels returns one for each mail that is due: the copies of commands first, then moves, answers and the
// bulletin. Last of all comes mail that may well fail, so that it holds up no other.
func (w *work) channels() (all []channel) {
	for _, parcels := range w.dueParcels() {
		all = append(all, channel{parcelChannel{w, parcels}, parcels[0].Players[parcels[0].seat]})
	}
	for _, l := range w.Letters {
		if !l.After.After(w.Now()) {
			all = append(all, channel{letterChannel{w, l, book.Sent{Letter: l.ID()}}, book.WhoOf(l.To)})
		}
	}
	owed := slices.DeleteFunc(
		slices.Collect(maps.Values(w.Members)),
		func(m *book.Member) bool { return !m.OwedBulletin },
	)
	slices.SortFunc(owed, func(a, b *book.Member) int { return a.Number - b.Number })
	for _, m := range owed {
		l := book.Letter{Kind: book.BulletinLetter, To: m.Address}
		all = append(all, channel{letterChannel{w, l, book.Sent{Bulletin: m.Who}}, m.Who})
	}
	doubt := func(ch channel) int {
		switch m := w.Members[ch.reader]; {
		case ch.reader == book.WhoOf(w.Settings.Address):
			return -1
		case m == nil:
			return 1
		case w.Troubles[m.Who].Reason != "":
			return 2
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b channel) int { return doubt(a) - doubt(b) })
	return all
}

// mail returns a message for the post. One to a dead address counts as sent, or it would hold up
// its match for ever. Any other refusal, such as of a quota, must not start a player's clock.
func (w *work) mail(m *email.Message, sent func() error) outbox.Mail {
	m.Automatic = true
	return outbox.Mail{Message: m, Done: func(refusal *mailer.RefusedError) error {
		who, trouble := book.WhoOf(m.To), ""
		if refusal != nil && !refusal.Recipient && (w.Members[who] != nil || w.Invited[who]) {
			return outbox.Unsent(m, refusal)
		} else if refusal != nil {
			trouble = refusal.Reason
			w.tell("Mail to %s was refused: %s", m.To, trouble)
		}
		return cmp.Or(sent(), w.noteTrouble(who, trouble))
	}}
}

// noteTrouble records why an address has refused a mail, or with no reason that one has gone.
func (w *work) noteTrouble(who book.Who, reason string) error {
	if w.Members[who] == nil && !w.Invited[who] || reason == "" && w.Troubles[who].Reason == "" {
		return nil
	}
	return w.Commit(book.Undelivered{Who: who, Reason: plain.Clip(reason, 200)})
}

// A letterChannel carries one letter, and commits a fact once that has gone.
type letterChannel struct {
	work   *work
	letter book.Letter
	sent   book.Fact
}

// Due implements [outbox.Channel].
func (ch letterChannel) Due() ([]outbox.Mail, error) {
	w := ch.work
	m, err := w.writer().Compose(ch.letter)
	mail := w.mail(m, func() error { return w.Commit(ch.sent) })
	return []outbox.Mail{mail}, cmp.Or(err, w.journal.ledger.CheckRoom(w.journal.mark))
}

// A parcel is the mail that is due to one seat of one match.
type parcel struct {
	*book.Match
	seat match.Seat
}

// dueParcels groups the parcels by message: a member with ldb gets all of theirs in one.
func (w *work) dueParcels() (messages [][]parcel) {
	place := map[book.Who]int{}
	for _, m := range w.Matches {
		for seat := range match.Nobody {
			who := m.Players[seat]
			i, begun := place[who]
			switch member := w.Members[who]; {
			case !m.Progress.Due[seat], m.Over() && !m.Ruled, w.IsQuiet(who), m.Progress.Damaged:
			case w.Restore.Open() && m.Progress.Acted == [2]bool{}: // it may have been paired otherwise before
			case begun && member != nil && !member.IsGuest():
				messages[i] = append(messages[i], parcel{m, seat})
			default:
				place[who], messages = len(messages), append(messages, []parcel{{m, seat}})
			}
		}
	}
	return messages
}

// A parcelChannel carries what one member is owed of some matches.
type parcelChannel struct {
	work    *work
	parcels []parcel
}

// Due implements [outbox.Channel].
func (ch parcelChannel) Due() (due []outbox.Mail, err error) {
	w := ch.work
	var together []table.Mail
	for _, p := range ch.parcels {
		// A crash may have come between sending it and noting that in the ledger.
		if err := w.sync(p.ID); err != nil {
			return nil, err
		}
		if !p.Progress.Due[p.seat] {
			continue
		}
		if err := cmp.Or(w.journal.ledger.CheckRoom(w.journal.mark), w.store.CheckRoom(p.ID)); err != nil {
			return nil, err
		}
		mail, err := w.dealer.Parcel(p.ID, p.seat, dealer.Times(w.TimesOf(p.Match, p.seat, w.Now())))
		if err != nil {
			return nil, err
		}
		if len(mail.Packets) > 0 {
			together = append(together, mail)
			continue
		}
		message := w.stationery.Compose(mail, w.Now())
		mail.Prints = reply.PrintsOf(message)
		due = append(due, w.mail(message, func() error { return w.delivered(mail) }))
	}
	if len(together) > 0 {
		message := w.stationery.Parcels(together, w.Now())
		due = append(due, w.mail(message, func() error { return w.delivered(together...) }))
	}
	return due, nil
}

// delivered notes that the message of some parcels has gone: from then on their clocks run.
func (w *work) delivered(mails ...table.Mail) (err error) {
	facts := []book.Fact{book.Sent{Player: book.WhoOf(mails[0].To)}}
	for _, mail := range mails {
		if len(mail.Packets) > 0 {
			err = w.dealer.Fed(mail)
		} else {
			err = w.guests.Mailed(mail, "")
		}
		if err != nil {
			return err
		}
		f, err := w.progressOf(mail.Match.ID)
		if err != nil {
			return err
		}
		facts = append(facts, f)
	}
	return w.Commit(facts...)
}
