package member

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/member/report"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

var errNotOurs = fault.Hint(errors.New("it is for a club, or from one that you have not joined"), "nothing has changed")

// Receive takes the packets that belong to no match.
func (c *Clubs) Receive(batch []*packet.Packet) (r client.Receipt) {
	err := c.update(func(clubs *[]Membership, me packet.Key) error {
		for _, p := range batch {
			if err := c.receive(&r, *clubs, me, p); err != nil {
				return err
			}
		}
		if len(r.Events) == 0 {
			return client.ErrUnchanged
		}
		return nil
	})
	if err != nil {
		return client.Receipt{Err: err}
	}
	return r
}

func (c *Clubs) receive(r *client.Receipt, clubs []Membership, me packet.Key, p *packet.Packet) error {
	o := exchange.Outcome{Packet: p, Fate: exchange.Duplicate}
	i := slices.IndexFunc(clubs, func(m Membership) bool { return m.answersJoin(p) || m.Club.Key == p.Key })
	switch {
	case p.Key == me, i >= 0 && slices.Contains(clubs[i].Reports, p.Hash):
	case p.Kind != packet.Report || p.ToKey != me || i < 0:
		o.Fate, o.Reason = exchange.Rejected, errNotOurs
	default:
		if err := c.takeReport(&clubs[i], p); err != nil {
			return err
		}
		o.Fate = exchange.Applied
		words := clubs[i].Club.Called() + ": " + plain.Lines(p.Comment)
		r.Events = append(r.Events, table.Event{Kind: table.Reported, Text: words})
	}
	r.Outcomes = append(r.Outcomes, o)
	return nil
}

// answersJoin is how a club's key is learnt: only the club that got our join can know its hash.
func (m *Membership) answersJoin(p *packet.Packet) bool { return slices.Contains(m.Joining, p.Prev) }

func (c *Clubs) takeReport(m *Membership, p *packet.Packet) (err error) {
	m.Club.Key, m.Club.Name = p.Key, plain.Line(p.Name)
	m.Reports = remembered(m.Reports, p.Hash)
	if !p.Time.Before(m.Heard) {
		m.Heard, m.Answer = p.Time, plain.Lines(p.Comment)
		m.Page = cmp.Or(p.Page, m.Page)
	}
	if report.Decode(p.Page).RollCall {
		_, err = c.queue(m, report.RunningWord)
	}
	if !m.answersJoin(p) {
		return err
	}
	m.Joining = nil
	if p.Salt != (packet.Salt{}) {
		_, err = c.queue(m, strings.TrimSpace(fmt.Sprintf("%s %x %s", report.ConfirmWord, p.Salt, m.Name)))
	}
	return err
}
