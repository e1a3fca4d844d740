package runner

import (
	"cmp"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/mail/mailer"
	"ldb/internal/mail/outbox"
	"ldb/internal/mail/reply"
	"ldb/internal/member"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/letter"
	"ldb/internal/words/tell"
)

// A packetChannel carries a match's outbox to the opponent's ldb.
type packetChannel struct {
	*Runner
	*client.Snapshot
}

// Due implements [outbox.Channel].
func (c packetChannel) Due() (due []outbox.Mail, err error) {
	for _, bundle := range c.Match.Outbox {
		mail, err := c.MailTo(c.Match.Home().Other())
		if err != nil {
			return nil, err
		}
		mail.Bundle = bundle
		due = append(due, c.word(mail, c.mailed))
		if packets := copyOf(mail); c.Config.CopySelf && len(packets) > 0 {
			due = append(due, outbox.Mail{
				Message: c.stationery().Copy(mail, packets, c.Runner.Now()),
				IfLost:  "that was only a copy: your other machines catch up when the answer comes",
			})
		}
	}
	return due, nil
}

func (c packetChannel) mailed(mail table.Mail, refusal string) error {
	return c.Client.Update(c.Match.ID, func(t *client.Tx) error {
		t.Match.Mailed(mail, refusal, t.Now)
		return nil
	})
}

// copyOf returns what our other machines need to know of a mail: a new packet of
// ours, with the one that it answers.
func copyOf(mail table.Mail) []*packet.Packet {
	m, last := mail.Match, mail.Packets[len(mail.Packets)-1]
	switch {
	case last.Key == m.Seats[mail.Reader].Key:
		return nil
	case last.Kind == packet.Chat || last.Kind.Abandons():
		return mail.Packets
	case last.Kind.Chained() && len(mail.Packets) == 1 && m.Holds(last.Hash):
		return m.Packets[max(last.Seq-1, 0) : last.Seq+1]
	}
	return nil
}

// A visitChannel carries ordinary mail to whichever seats of a match are asked that way.
type visitChannel struct {
	*Runner
	*client.Snapshot
}

// Due implements [outbox.Channel].
func (c visitChannel) Due() (due []outbox.Mail, err error) {
	for seat := range match.Nobody {
		if !c.Match.Visited(seat) || !c.Match.Owes(seat) {
			continue
		}
		mail, err := c.MailTo(seat)
		if err != nil {
			return nil, err
		}
		worded := c.word(mail, c.guests.Mailed)
		due = append(due, worded)
		if c.Config.CopySelf && worded.Trace != "" {
			due = append(due, outbox.Mail{
				Message: c.stationery().TraceCopy(worded.Message), IfLost: "that was only a copy, for a restore",
			})
		}
	}
	return due, nil
}

// word words a match's mail. mailed notes that it has left, and why it will never arrive if it will not.
func (r *Runner) word(mail table.Mail, mailed func(table.Mail, string) error) outbox.Mail {
	message := r.stationery().Compose(mail, r.Now())
	if message.Marker != "" { // a person may reply to it
		mail.Prints = reply.PrintsOf(message)
	}
	return outbox.Mail{Message: message, Done: func(refusal *mailer.RefusedError) error {
		if refusal == nil {
			return mailed(mail, "")
		}
		refused := fault.Hint(outbox.Refused(message, refusal), tell.HowToResend(mail.Match.ID))
		return cmp.Or(mailed(mail, refusal.Reason), refused)
	}}
}

// A commandChannel carries the owner's commands to their clubs.
type commandChannel struct {
	clubs      *member.Clubs
	stationery letter.Stationery
	now        func() time.Time
}

// Due implements [outbox.Channel].
func (c commandChannel) Due() (due []outbox.Mail, err error) {
	commands, err := c.clubs.Unsent()
	for _, p := range commands {
		message := c.stationery.Command(p, c.now())
		due = append(due, outbox.Mail{Message: message, Done: func(refusal *mailer.RefusedError) error {
			if err := c.clubs.Mailed(p); err != nil || refusal == nil {
				return err
			}
			return outbox.Refused(message, refusal)
		}})
	}
	return due, err
}
