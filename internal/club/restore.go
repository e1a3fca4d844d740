package club

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"ldb/internal/base/plain"
	"ldb/internal/mail/reply"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/runner/inbox"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A club that has been restored finds that out from its mail: a packet or a token names a match
// that it has made and does not know, or a turn beyond those that it holds.

// A survey is what one reading shows of a time that the club does not remember.
type survey struct {
	ahead   bool              // of a match that it holds
	unknown map[string]string // matches, with who has written about each
	traces  []*table.Trace
	signed  []*packet.Packet // the club's own pairings and rulings
}

func (c *Club) survey(arrivals []inbox.Arrival) (survey, error) {
	me, _ := c.client.Identity() // it was read before the ledger
	s := survey{unknown: map[string]string{}, traces: c.guests.Traces(inbox.Marked(arrivals))}
	// look passes on a match that the club holds, and notes one that it should.
	look := func(id packet.ID, from plain.Address, isAhead func(*table.Match) bool) {
		m, err := c.store.Load(id)
		if errors.Is(err, store.ErrNotFound) && c.byID[id] == nil && seal.Minted(me.Dice, id) {
			s.unknown[id.Short()] = cmp.Or(s.unknown[id.Short()], string(from))
		}
		s.ahead = s.ahead || err == nil && m.Dealt() && isAhead(m)
	}
	own := func(p *packet.Packet) {
		if p.Key == me.Key() && (p.Kind == packet.Pairing || p.Kind == packet.Ruling) {
			s.signed = append(s.signed, p)
			look(p.Match, "", func(m *table.Match) bool { return p.Kind == packet.Ruling && isLater(p, m.Ruling) })
		}
	}
	for _, tr := range s.traces {
		look(tr.Match, "", func(m *table.Match) bool { return m.Lacks(tr) })
		for _, p := range tr.Packets {
			own(p)
		}
	}
	for _, a := range arrivals {
		for _, p := range a.Packets {
			own(p)
			if known := c.byID[p.Match]; p.Kind.Chained() && (known == nil || p.Seq >= known.Progress.Packets) {
				look(p.Match, p.From, func(m *table.Match) bool { return isBeyond(m, p) })
			}
		}
		if err := c.surveyReply(&s, a); err != nil {
			return s, err
		}
	}
	ids, err := c.store.IDs(c.Restore.Open())
	for _, id := range ids {
		if c.byID[id] == nil { // the ledger may be older than the files
			s.unknown[id.Short()] = cmp.Or(s.unknown[id.Short()], "")
		}
	}
	maps.DeleteFunc(s.unknown, func(short, _ string) bool { return slices.Contains(c.Restore.GivenUp, short) })
	return s, err
}

func isLater(ruling, held *packet.Packet) bool {
	return held == nil ||
		ruling.Time.After(held.Time) && (ruling.Verdict != held.Verdict || ruling.Winner != held.Winner)
}

// isBeyond reports whether a player's packet follows one that the club does not hold, or is one that it signed.
func isBeyond(m *table.Match, p *packet.Packet) bool {
	seat, plays := m.PairedSeat(p.Key)
	return plays && !m.Ended() && (p.Seq > m.Len() || p.Seq == m.Len() && m.Seats[seat].Signer != table.Remote)
}

func (c *Club) surveyReply(s *survey, a inbox.Arrival) error {
	if !seal.HasToken(a.Raw) {
		return nil
	}
	parsed := reply.Parse(a.Raw)
	in, err := c.guests.Identify(parsed)
	if err != nil || parsed.Automatic {
		return err
	}
	if in == nil {
		if short := c.guests.Orphan(parsed); short != "" && !c.awaitsFile(short) {
			s.unknown[short] = string(parsed.From)
		}
	} else if m, err := c.store.Load(in.Match); err == nil && m.Visited(in.Seat) {
		s.ahead = s.ahead || m.PlaceOf(in.Seat, in.Reply) == table.Beyond && !m.Behind()
	}
	return nil
}
