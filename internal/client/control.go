package client

import (
	"errors"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// control carries out the verbs that are no turn of the game.
func (t *Tx) control(seat match.Seat, a table.Action) error {
	m := t.Match
	switch a.Verb {
	case table.Pose:
		m.Seats[seat].AskAt(a.To)
		m.Pose(seat)
	case table.Resend, table.GetResend:
		return t.resend(seat, a.Verb)
	case table.Give:
		return cannot("give that order", m.Give(seat, a.Order, a.Stake))
	case table.Cancel:
		return cannot("cancel", m.Cancel(seat, a.Order))
	case table.Say:
		return cannot("say that", t.Chat(seat, a.Comment))
	case table.Claim:
		return cannot("claim the match", t.claim(seat, a.Comment))
	case table.Resume:
		t.resume()
	case table.Repair:
		return errors.New("cannot repair: this match is not damaged")
	case table.Invert:
		m.Seats[seat].Display.Inverted = !m.Seats[seat].Display.Inverted
	case table.Stop:
		m.Stopped = true
	case table.Delete:
		m.Discarded, m.Stopped = true, true
		m.Seats[seat.Other()].Trouble = ""
		if !m.Ended() {
			return t.Abandon(seat, a)
		}
	}
	return nil
}

func (t *Tx) resend(seat match.Seat, verb table.Verb) error {
	m, other := t.Match, &t.Match.Seats[seat.Other()]
	sender := t.Keys.For(m, seat)
	other.Trouble, m.Timeouts = "", 0
	switch last := m.LastSent(sender.Key()); {
	case other.AskedByMail():
		m.Remind(seat.Other())
	case verb == table.GetResend:
		return m.Ask(sender, false, t.Now)
	case last == nil:
		return errors.New("cannot resend: you have sent nothing in this match")
	default:
		m.Queue(false, append(last, m.ChatsSince(sender.Key(), m.Head())...)...)
		m.Nudged = t.Now
	}
	return nil
}

// Chat adds a seat's message to the conversation.
func (t *Tx) Chat(seat match.Seat, text string) error {
	if err := table.CheckChat(text); err != nil {
		return err
	}
	salt, err := t.client.Salt()
	if err != nil {
		return err
	}
	return t.Match.Chat(t.Keys.For(t.Match, seat), tidy(text), salt, t.Now)
}

// Abandon declines an invitation, or leaves a match, for a seat.
func (t *Tx) Abandon(seat match.Seat, a table.Action) error {
	m := t.Match
	if err := m.Abandon(t.Keys.For(m, seat), tidy(a.Comment), t.Now); err != nil {
		return err
	}
	m.Changed = t.Now
	m.Outbox[len(m.Outbox)-1].Automatic = a.Automatic
	if m.Len() == 0 && m.Origin != nil && !m.IsPaired() {
		m.Outbox = nil // the other player never heard of it
	}
	return nil
}

func (t *Tx) claim(seat match.Seat, comment string) error {
	m := t.Match
	if err := m.ClaimRefusal(seat, t.Now.Local()); err != nil {
		return err
	}
	m.Changed = t.Now
	return m.Claim(t.Keys.For(m, seat), tidy(comment), t.Now)
}

// resume lets a match go on that is behind. The replies that were kept join the conversation.
func (t *Tx) resume() {
	for seat, kept := range t.Match.Resume() {
		for _, r := range kept {
			words := plain.Clip("(To a board that was lost) "+strings.Join(r.Lines, "\n"), packet.MaxChat)
			_ = t.Chat(match.Seat(seat), words) // a conversation that is full takes no more
		}
	}
}

// MarkSeen notes that a seat has been shown what v shows.
func (c *Client) MarkSeen(v *table.View) error {
	if !v.Unseen && !v.Unread && v.Notice == "" && v.Dropped == nil {
		return nil
	}
	return c.Update(v.ID, func(t *Tx) error {
		s := &t.Match.Seats[v.Seat()]
		s.Seen, s.Read = max(s.Seen, v.Packets), max(s.Read, v.Chats)
		s.Notice = ""
		if v.Dropped != nil { // or else the line has parted since
			s.Plan.Dropped = nil
		}
		return nil
	})
}
