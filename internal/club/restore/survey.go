// Package restore regains from a club's mail what its store has lost. The club finds out from that mail that it
// has gone back: a packet, a token or the copy of a command tells of something that it has made and does not know.
package restore

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/club/command"
	"ldb/internal/guest"
	"ldb/internal/mail/reply"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/runner/inbox"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Restorer regains from the mail what a club has lost.
type Restorer struct {
	clerk.Clerk
	Store  *store.Store
	Guests *guest.Desk
	Commit func(...book.Fact) error
	At     func(time.Time) Past
}

// A Past is the club at a moment that it lives through again.
type Past interface {
	Commit(...book.Fact) error
	// Settle does all that follows from the state.
	Settle() error
	TakePackets([]*packet.Packet) ([]exchange.Outcome, error)
	TakeMail(reply.Reply, inbox.Arrival) (bool, error)
	// Obey carries out a command of the organiser's again, or says why it does not fit.
	Obey(*command.Copy) error
	// Retrace regains what a match lacks from the header of the club's own mail.
	Retrace(*table.Trace) error
}

// A Survey is what one reading shows of a time that the club does not remember.
type Survey struct {
	ahead   bool              // of a match that it holds
	unknown map[string]string // matches, with who has written about each
	traces  []*table.Trace
	copies  []*command.Copy  // of commands that it lacks, in their order
	signed  []*packet.Packet // the club's own pairings and rulings
}

// ShowsALoss reports whether the club has gone back.
func (s *Survey) ShowsALoss() bool { return s.ahead || len(s.unknown)+len(s.copies) > 0 }

// Survey looks through some mail, and changes nothing.
func (r Restorer) Survey(arrivals []inbox.Arrival) (Survey, error) {
	me := r.Identity
	s := Survey{unknown: map[string]string{}, traces: r.Guests.Traces(inbox.Marked(arrivals))}
	s.copies = r.lostCommands(arrivals)
	// look passes on a match that the club holds, and notes one that it should.
	look := func(id packet.ID, from plain.Address, isAhead func(*table.Match) bool) {
		m, err := r.Store.Load(id)
		if errors.Is(err, store.ErrNotFound) && r.Match(id) == nil && seal.Minted(me.Dice, id) {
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
			if known := r.Match(p.Match); p.Kind.Chained() && (known == nil || p.Seq >= known.Progress.Packets) {
				look(p.Match, p.From, func(m *table.Match) bool { return isBeyond(m, p) })
			}
		}
		if err := r.surveyReply(&s, a); err != nil {
			return s, err
		}
	}
	ids, err := r.Store.IDs(r.Restore.Open())
	for _, id := range ids {
		if r.Match(id) == nil { // the ledger may be older than the files
			s.unknown[id.Short()] = cmp.Or(s.unknown[id.Short()], "")
		}
	}
	maps.DeleteFunc(s.unknown, func(short, _ string) bool { return slices.Contains(r.Restore.GivenUp, short) })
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

func (r Restorer) surveyReply(s *Survey, a inbox.Arrival) error {
	if !seal.HasToken(a.Raw) {
		return nil
	}
	parsed := reply.Parse(a.Raw)
	in, err := r.Guests.Identify(parsed)
	if err != nil || parsed.Automatic {
		return err
	}
	if in == nil {
		if short := r.Guests.Orphan(parsed); short != "" && !r.AwaitsFile(short) {
			s.unknown[short] = string(parsed.From)
		}
	} else if m, err := r.Store.Load(in.Match); err == nil && m.Visited(in.Seat) {
		s.ahead = s.ahead || m.PlaceOf(in.Seat, in.Reply) == table.Beyond && !m.Behind()
	}
	return nil
}
