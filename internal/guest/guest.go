// Package guest is all that is about a seat played by ordinary mail: whose reply a
// mail is, what the reply does to the match, and the mail that the seat is owed.
//
// A reply counts if it holds a token of ours. All that it does is saved as one
// change, with the note that it has been dealt with.
package guest

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/mail/reply"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
	"ldb/internal/table/visit"
	"ldb/internal/words/intent"
)

// A Desk deals with the ordinary mail of one store.
type Desk struct {
	policy *config.Policy // with CopySelf, the owner has other machines, and they have guests of their own
	client *client.Client
	store  *store.Store
}

// New returns the desk of a store.
func New(c *client.Client, s *store.Store, policy *config.Policy) *Desk {
	return &Desk{client: c, store: s, policy: policy}
}

// A Receipt is what a mail did.
type Receipt struct {
	Ours    bool // it is about a guest's match, whether or not it did anything
	Events  []table.Event
	Rematch bool // is asked for, of whoever has dealt the match
}

// Take deals with a mail that holds the form of a token.
func (d *Desk) Take(raw []byte, stamp packet.Stamp) (Receipt, error) {
	parsed := reply.Parse(raw)
	in, err := d.Identify(parsed)
	if in == nil && err == nil && !parsed.Automatic {
		if lost := d.Orphan(parsed); lost != "" {
			return Receipt{}, fault.Hint(fmt.Errorf("a reply from %s is for match %s, which is not in this store: %w",
				cmp.Or(parsed.From, "a guest"), lost, fault.ErrWait),
				"put its file back, or regain it from your sent mail with ldb -read FOLDER; or invite them anew")
		}
	}
	if in != nil && parsed.Automatic && !parsed.Own && len(in.Lines) > 0 {
		text := fmt.Sprintf("An automatic answer has come, and is not played: %q",
			plain.Clip(strings.Join(in.Lines, " "), 200))
		return Receipt{Ours: true, Events: []table.Event{{Kind: table.Replied, Match: in.Match, Text: text}}}, nil
	}
	if in == nil || parsed.Automatic {
		return Receipt{Ours: in != nil}, err
	}
	in.Stamp = stamp
	return d.Apply(in)
}

// Apply carries a reply out, unless that has been done.
func (d *Desk) Apply(in *Incoming) (receipt Receipt, err error) {
	receipt.Events, err = d.update(in.Match, in.Seat, func(t *turn) error {
		if !t.Match.Visited(in.Seat) {
			return client.ErrUnchanged
		}
		ours, _ := t.MailTo(in.Seat) // a visited seat has an address
		if in.Subtract(t.Match, ours.From); in.isOurOwn(t.Match, ours.From) {
			return client.ErrUnchanged
		}
		receipt.Ours, in.Language = true, ours.Language
		// Two pastes of one word look alike, and a stop must always be heard.
		pastedStop := in.parsed.Pasted && intent.Stops(in.Reply) && !t.visit().Silenced()
		switch {
		case !t.visit().Remember(in.Reply) && !pastedStop:
			return client.ErrUnchanged
		case in.isFrom(t.sitter()):
			err := t.respond(in.Reply)
			receipt.Rematch = t.wantsRematch
			return err
		case !t.rules().CarriesAll: // so its reader can answer on the screen
			t.notify(fmt.Sprintf("A reply to your turn came from %s, which is not your phone, and is not played.",
				in.From))
			return nil
		}
		if !t.Match.Deleted {
			t.visit().Hold(in.Reply)
		}
		t.tell(table.Replied, "")
		return nil
	})
	return receipt, err
}

// Judge settles the reply from another address that someone was shown: it is taken as the seat's, or dropped.
func (d *Desk) Judge(id packet.ID, seat match.Seat, shown *visit.Reply, allow bool) error {
	_, err := d.update(id, seat, func(t *turn) error {
		held := t.visit().Held()
		if !t.Match.Visited(seat) || held == nil {
			return errors.New("no reply from another address is waiting")
		}
		if shown == nil || shown.Sum() != held.Sum() {
			return client.ErrStale
		}
		t.visit().Release(allow)
		if !allow {
			t.tell(table.Replied, "")
			return nil
		}
		return t.respond(*held)
	})
	return err
}

// update changes a match for one seat, and returns what has happened once that is saved.
func (d *Desk) update(id packet.ID, seat match.Seat, change func(*turn) error) ([]table.Event, error) {
	t := &turn{desk: d, seat: seat}
	err := d.client.Update(id, func(tx *client.Tx) error {
		t.Tx = tx
		return change(t)
	})
	if err != nil {
		return nil, err
	}
	return t.events, nil
}

// Mailed notes that the ordinary mail which was due to a seat has left. refusal is why it will never arrive.
func (d *Desk) Mailed(mail table.Mail, refusal string) error {
	return d.client.Update(mail.Match.ID, func(t *client.Tx) error {
		t.Match.Mailed(mail, refusal, t.Now)
		if v := t.Match.Seats[mail.Reader].Visit; v != nil { // or an ldb has taken the seat meanwhile
			v.Mailed(mail.Match.Seats[mail.Reader].Visit.Due(), len(mail.Match.Chats))
		}
		return nil
	})
}
