package client

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/fault"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailer"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// Flush sends all queued mail and returns the messages that went. A crash
// between sending a letter and noting that sends it twice, which is harmless.
func (c *Client) Flush(ctx context.Context) (sent []*mailer.Message, err error) {
	c.flushing.Lock()
	defer c.flushing.Unlock()
	list, _ := c.Store.Current() // damaged files are reported by List
	var errs []error
	for _, s := range list {
		if s.Unsent > 0 && (c.Carried == nil || !c.Carried(s.Opponent.Key)) {
			messages, err := c.flushMatch(ctx, s.ID)
			sent, errs = append(sent, messages...), append(errs, err)
			if _, down := errors.AsType[*account.Error](err); down {
				break // the rest would fail alike, each after its own wait
			}
		}
	}
	return sent, errors.Join(errs...)
}

func (c *Client) flushMatch(ctx context.Context, id packet.ID) (sent []*mailer.Message, err error) {
	m, err := c.Store.Load(id)
	if err != nil {
		return nil, err
	}
	people, err := c.Store.People()
	if err != nil {
		return nil, fault.Later(err)
	}
	for _, letter := range m.Outbox {
		message := c.compose(m, letter, people)
		if isStandIn(message.To) {
			return sent, fault.Hint(fault.Later(fmt.Errorf("%s has no mail address, so the move waits for your next live link", title(new(m.Summary())))),
				"to go on by mail, put the address in "+people.Path)
		}
		err := c.Sender.Send(ctx, message)
		refused, permanent := errors.AsType[*mailer.RefusedError](err)
		if err != nil && !permanent {
			return sent, fault.Hint(fault.Later(fmt.Errorf("cannot send to %s: %w", message.To, err)),
				"the mail is saved, and goes at the next run of ldb")
		}
		if err := c.update(id, func(t *tx, m *store.Match) error {
			m.Outbox = slices.DeleteFunc(m.Outbox, letter.Same)
			if t.now.After(m.Nudged) {
				m.Nudged = t.now // a timeout counts from when the mail left
			}
			if permanent {
				m.Trouble = refused.Reason
			}
			return nil
		}); err != nil {
			return sent, err
		}
		if permanent {
			return sent, fault.Hint(fmt.Errorf("mail to %s was refused: %w", message.To, refused), resendHint(id))
		}
		sent = append(sent, message)
	}
	return sent, nil
}

func resendHint(id packet.ID) string {
	return fmt.Sprintf("once that is put right, ldb -game %s -do resend sends it again", id.Short())
}

// Bounced notes on a match that our mail came back, unless the opponent has
// answered since. It returns a line to tell, or "".
func (c *Client) Bounced(id packet.ID, last packet.Hash, reason string) (news string, err error) {
	m, err := c.Store.Load(id)
	if errors.Is(err, store.ErrNotFound) || err == nil && !unanswered(&m.Record, last) {
		return "", nil
	}
	err = c.update(id, func(_ *tx, m *store.Match) error {
		m.Trouble = reason
		news = fmt.Sprintf("%s: not delivered: %s; %s", title(new(m.Summary())), reason, resendHint(id))
		return nil
	})
	return news, err
}

// unanswered reports whether a packet of ours could still be awaited.
func unanswered(r *exchange.Record, h packet.Hash) bool {
	return !r.Deleted && !r.MyTurn() && (h == r.Head() || !r.Holds(h))
}
