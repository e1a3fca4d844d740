package guest

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/mail/reply"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/store"
	"ldb/internal/table"
	"ldb/internal/table/visit"
	"ldb/internal/words/intent"
)

// place finds the question that a reply answers, and reports whether the reply is to be carried out now.
func (t *turn) place(r *visit.Reply) (bool, error) {
	m, v := t.Match, t.visit()
	switch place := m.PlaceOf(t.seat, *r); {
	case !t.rules().OnlyCopy && (place != table.Present || m.Behind() || m.Gap()):
		r.Question = visit.NeverOpen // the screen may have been first, and no restore needs this reply
		return true, nil
	case place == table.Present:
		return true, t.takeUp(r)
	case place == table.Known, intent.Stops(*r):
		return true, nil
	case place == table.Forgotten:
		v.WasAnswered(r.Question)
		return false, nil
	}
	v.Keep(*r)
	m.Seats[t.seat.Other()].Feed.Owed = m.Dealt() // a member's ldb may hold what is missing
	t.tell(table.Replied, t.sitter().Called()+" has answered a board that is not here. The reply is kept.")
	return false, nil
}

// takeUp makes the open question the one that a reply to the present board answers.
func (t *turn) takeUp(r *visit.Reply) error {
	m, v := t.Match, t.visit()
	if r.Board != m.BoardAt(t.seat, m.StateOf(t.seat)) { // its mail showed the roll
		if err := t.Act(t.seat, table.Action{Verb: table.Roll, Automatic: true}); err != nil {
			return err
		}
	}
	if m.Unposed(t.seat) {
		m.Pose(t.seat)
	}
	saysYesOrNo := intent.Agrees(*r) || intent.Declines(*r)
	r.Question = v.TakeUp(r.Question, saysYesOrNo && !m.StateOf(t.seat).Playing())
	return nil
}

// CatchUp carries out one kept reply whose board a match has reached, and returns what has happened.
func (d *Desk) CatchUp(id packet.ID) (events []table.Event, caught bool, err error) {
	events, err = d.update(id, 0, func(t *turn) error {
		for t.seat = range match.Nobody {
			reached := func(r visit.Reply) bool { return t.Match.PlaceOf(t.seat, r) != table.Beyond }
			r, found := t.visit().TakeKept(reached)
			switch caught = found; {
			case caught && t.Match.PlaceOf(t.seat, r) == table.Known:
				return nil // its turn has been regained
			case caught:
				return t.respond(r)
			}
		}
		return client.ErrUnchanged
	})
	return events, caught, err
}

// Orphan returns the short id of a match that a mail's token was made for, and that this store does not hold.
func (d *Desk) Orphan(parsed reply.Reply) string {
	me, _ := d.client.Identity() // without one, no token is ours
	for token := range seal.Tokens([]byte(parsed.Context())) {
		if _, ours := token.Board(me.Dice); !ours {
			continue
		}
		if ids, err := d.store.Starting(token.Match()); len(ids) == 0 && err == nil {
			return token.Match()
		}
	}
	return ""
}

// Traces returns those in the headers of some mails, the earliest first.
func (d *Desk) Traces(mails [][]byte) (traces []*table.Trace) {
	for _, raw := range mails {
		isTrace := func(name []byte) bool { return strings.EqualFold(string(name), email.TraceHeader) }
		field, _ := email.SplitHeader(raw, isTrace)
		if _, text, found := strings.Cut(string(field), ":"); found {
			me, _ := d.client.Identity() // without one, no trace is ours
			if tr := table.ReadTrace(me, text); tr != nil {
				traces = append(traces, tr)
			}
		}
	}
	slices.SortStableFunc(traces, func(a, b *table.Trace) int {
		return cmp.Or(a.Visit.Question().Number-b.Visit.Question().Number, a.Visit.Version()-b.Visit.Version())
	})
	return traces
}

// Retrace regains what a match lacks from a trace, and reports whether there was anything.
func (d *Desk) Retrace(tr *table.Trace) (lacked bool, err error) {
	ownMachine := !d.policy.CopySelf || tr.Machine == d.store.Machine()
	retrace := func(t *client.Tx) error {
		m := t.Match
		if m.Elsewhere && !ownMachine || !m.Lacks(tr) {
			return client.ErrUnchanged
		}
		lacked, m.Elsewhere = true, false
		m.Retrace(tr, t.Now)
		return t.KeepLanguage(m.Seats[tr.Seat].MailAddress(), tr.Language)
	}
	err = d.client.Update(tr.Match, retrace)
	hosted := len(tr.Packets) > 0 && tr.Packets[0].Kind == packet.Invite
	if !errors.Is(err, store.ErrNotFound) || !hosted || !ownMachine {
		return lacked, err
	}
	err = d.client.Create(tr.Match, func(t *client.Tx) error {
		t.Match.Seats = [2]table.Seat{
			{Player: tr.Players[0], Signer: table.Owner},
			{Player: tr.Players[1], Signer: table.Guest, Visit: &visit.Visit{}},
		}
		return retrace(t)
	})
	return lacked, err
}

// Survey regains what a player's store lacks from the copies of its own mail.
func (d *Desk) Survey(mails [][]byte) (events []table.Event, err error) {
	var regained []packet.ID
	for _, tr := range d.Traces(mails) {
		lacked, err := d.Retrace(tr)
		if err != nil && !errors.Is(err, store.ErrNotFound) && !store.IsMatchDamage(err) {
			return nil, err
		}
		if lacked && !slices.Contains(regained, tr.Match) {
			regained = append(regained, tr.Match)
		}
	}
	for _, id := range regained {
		text := "This store had gone back. ldb has regained what it could from your sent mail."
		events = append(events, table.Event{Kind: table.Replied, Match: id, Text: text})
		for caught := true; caught; {
			var more []table.Event
			more, caught, err = d.CatchUp(id)
			if err != nil {
				return events, err
			}
			events = append(events, more...)
		}
	}
	return events, nil
}
