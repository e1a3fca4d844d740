package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/fault"
	"ldb/internal/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

var errUnknownMatch = fault.Hint(errors.New("it belongs to a match that is not here, with someone you have not played"),
	"read the invitation first, or ask your opponent to send it again")

// A Receipt is what a batch of packets did to one match.
type Receipt struct {
	ID       packet.ID
	Outcomes []exchange.Outcome
	News     []string // a line for each thing worth telling
	Err      error    // the match could not be read or saved, so nothing was
}

// Receive applies packets to their matches. Replies wait for [Client.Flush].
func (c *Client) Receive(batch []*packet.Packet) []Receipt {
	var receipts []Receipt
	for batch = exchange.Sort(batch); len(batch) > 0; {
		n := slices.IndexFunc(batch, func(p *packet.Packet) bool { return p.Match != batch[0].Match })
		if n < 0 {
			n = len(batch)
		}
		r := Receipt{ID: batch[0].Match}
		if r.Err = c.locked(func(t *tx) error { return t.receive(&r, batch[:n]) }); r.Err != nil {
			r.Outcomes, r.News = nil, nil
		}
		receipts, batch = append(receipts, r), batch[n:]
	}
	return receipts
}

func (t *tx) receive(r *Receipt, batch []*packet.Packet) error {
	m, err := t.Store.Load(r.ID)
	isNew := errors.Is(err, store.ErrNotFound)
	if isNew {
		if m, err = t.adopt(batch); err != nil {
			for _, p := range batch {
				r.Outcomes = append(r.Outcomes, stray(p, t.me.Key(), err))
			}
			return nil
		}
	} else if err != nil {
		return err
	}
	had, wasOver, handled := m.Len(), m.Over(), len(m.Handled)
	if had == 0 && m.Order == nil {
		t.seat(m, batch)
	}
	batch, refused := t.unconsented(m, batch)
	if r.Outcomes, err = m.Receive(t.player(m), t.expectedKey(m), batch, t.now); err != nil {
		return err
	}
	r.Outcomes = append(r.Outcomes, refused...)
	if isNew && m.Order != nil {
		r.Outcomes[0].Verdict = exchange.Applied
	}
	applied := slices.ContainsFunc(r.Outcomes, func(o exchange.Outcome) bool { return o.Verdict <= exchange.Replaced })
	if !applied && len(m.Handled) == handled {
		return nil // duplicates and bad packets leave no trace
	}
	if applied {
		if err := t.advance(m, r.Outcomes, had); err != nil {
			return err
		}
	}
	if err := t.commit(m); err != nil {
		return err
	}
	r.News = t.news(m, r.Outcomes, had, wasOver)
	return nil
}

// stray judges a packet for a match that we will not take on.
func stray(p *packet.Packet, me packet.Key, why error) exchange.Outcome {
	if p.Key == me && !p.Kind.Chained() {
		return exchange.Outcome{Packet: p, Verdict: exchange.Duplicate}
	}
	return exchange.Outcome{Packet: p, Verdict: exchange.Rejected, Reason: why}
}

// adopt makes a record for packets of a match that we do not hold.
func (t *tx) adopt(batch []*packet.Packet) (*store.Match, error) {
	p, me := batch[0], t.me.Key()
	m := &store.Match{Heading: store.Heading{Holders: store.Against(store.Remote), Changed: t.now}}
	m.ID = p.Match
	var err error
	switch {
	case opens(p) && p.Key == me: // from before a restore
		m.Opponent, m.MyAddress = store.Opponent{Address: p.To, Key: p.ToKey}, p.From
		return m, nil
	case opens(p), p.Kind == packet.Order && p.Key != me:
		if t.people.ByKey(p.Key) == nil && t.crowded() {
			return nil, errCrowded
		}
		m.Opponent = store.Opponent{Address: p.From, Key: p.Key}
	default:
		i := slices.IndexFunc(batch, func(p *packet.Packet) bool { return t.people.ByKey(p.Key) != nil })
		if i < 0 {
			return nil, errUnknownMatch
		}
		m.Opponent.Key = batch[i].Key
	}
	if p.Kind == packet.Order {
		m.Order, m.Colors, m.Direction = p, p.Colors, p.Direction
		m.Opponent = store.Opponent{Address: p.Invitee}
		if person := t.people.ByAddress(p.Invitee); person != nil {
			m.Opponent = person.Opponent
		}
	} else if person := t.people.ByKey(m.Opponent.Key); person != nil {
		m.Opponent = person.Opponent
	}
	if m.MyAddress = cmp.Or(t.myAddressFor(t.people.Of(m.Opponent)), p.To); m.MyAddress == "" {
		err = fault.Hint(ErrNoAddress, "set myaddr in "+t.Config.Path)
	}
	return m, err
}

// opens reports whether a packet is a sound invitation.
func opens(p *packet.Packet) bool { return new(exchange.Log).Append(p) == nil }

// unconsented removes what a stranger says beyond his invitation. It would count
// as a gap, and make us write to an address of his choosing.
func (t *tx) unconsented(m *store.Match, batch []*packet.Packet) (rest []*packet.Packet, refused []exchange.Outcome) {
	if m.Begun() || m.Deleted || m.Seat == 0 || t.people.ByKey(m.Opponent.Key) != nil ||
		slices.ContainsFunc(batch, func(p *packet.Packet) bool { return p.Key == t.me.Key() }) {
		return batch, nil
	}
	for _, p := range batch {
		if p.Seq > 0 {
			refused = append(refused, stray(p, t.me.Key(), errors.New("the invitation has not been accepted")))
		} else {
			rest = append(rest, p)
		}
	}
	return rest, refused
}

// seat works out which side of an empty log is ours.
func (t *tx) seat(m *store.Match, batch []*packet.Packet) {
	for _, p := range batch {
		if mine := p.Key == t.me.Key(); p.Kind.Chained() && (mine || p.Key == m.Opponent.Key) {
			if m.Seat = 1; mine == (p.Seq%2 == 0) {
				m.Seat = 0
			}
			return
		}
	}
}

// expectedKey returns the key that the opponent must have, or zero for any.
func (t *tx) expectedKey(m *store.Match) packet.Key {
	if person := t.people.ByAddress(m.Opponent.Address); person != nil {
		return cmp.Or(m.Opponent.Key, person.Key)
	}
	return m.Opponent.Key
}

// advance brings the notes up to date with a log that had some packets and has grown.
func (t *tx) advance(m *store.Match, outcomes []exchange.Outcome, had int) error {
	s := &m.Heading
	s.Changed, s.Trouble = t.now, ""
	for _, o := range outcomes {
		switch p := o.Packet; {
		case o.Verdict == exchange.Replaced:
			m.Notice = "The last turn was replaced: it had been played twice, as happens after a restored backup."
			m.Seen = min(m.Seen, p.Seq)
		case o.Verdict == exchange.Applied && p.Kind == packet.Quit:
			m.Seen = min(m.Seen, m.Len()-1)
		}
	}
	if had == 0 && m.Len() > 0 {
		invite := m.Packets[0]
		if m.Colors, m.Direction = invite.Colors, invite.Direction; m.Seat == 1 {
			m.Colors, m.Direction = m.Colors.Swap(), m.Direction.Opposite()
		}
	}
	if theirs := int(m.Seat.Other()); had <= theirs && theirs < m.Len() {
		s.Opponent.Key, s.Opponent.Name = m.Packets[theirs].Key, cmp.Or(plain.Line(m.Packets[theirs].Name), s.Opponent.Name)
	}
	s.Rematch = m.Over() && m.Terms().Permanent && m.Writer() == m.Seat
	switch {
	case had < 2 && m.Begun():
		return t.pin(m.Opponent, m.MyAddress)
	case m.State() == store.Invited && !m.Gap():
		return t.consider(m)
	}
	return nil
}

// news tells what happened to a match, leaving comments for the board.
func (t *tx) news(m *store.Match, outcomes []exchange.Outcome, had int, wasOver bool) []string {
	v := t.view(m, t.me, t.people)
	var lines []string
	if slices.ContainsFunc(outcomes, func(o exchange.Outcome) bool { return o.Verdict <= exchange.Replaced }) {
		if had < 2 && m.Begun() {
			lines = append(lines, fmt.Sprintf("The %s has begun.", v.TermsText()))
		}
		story := v.Viewpoint.Story(&m.Match, events(m.Packets[min(had, m.Len()):]), false)
		if lines = append(lines, story[max(0, len(story)-4):]...); !m.Over() || wasOver || len(story) == 0 {
			lines = append(lines, v.Status())
		}
		lines = append(lines, v.Warning, v.Notice)
	}
	if slices.ContainsFunc(outcomes, func(o exchange.Outcome) bool { return o.Verdict == exchange.Answered }) {
		lines = append(lines, "A resend was requested; anything missing is sent again.")
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	for i := range lines {
		lines[i] = title(new(m.Summary())) + ": " + lines[i]
	}
	return lines
}

// events counts the packets that are events of a game.
func events(packets []*packet.Packet) int {
	n := 0
	for _, p := range packets {
		if !slices.Contains([]packet.Kind{packet.Invite, packet.Accept, packet.Open, packet.Roll, packet.Grant}, p.Kind) {
			n++
		}
	}
	return n
}
