package club

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"ldb/internal/base/fault"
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

// A Restore is what a club knows of having gone back.
type Restore struct {
	To, Found time.Time         // zero once it is settled
	Missing   map[string]string // what is known of each match that is not here, by its short id
	GivenUp   []string          // short ids
	Resumed   int               // how often the organiser has given matches up
}

// Open reports whether something may still be missing. Meanwhile no clock runs.
func (r Restore) Open() bool { return !r.Found.IsZero() }

// mayExplain reports whether a mail that does not fit may have fitted what was lost.
func (r Restore) mayExplain(written time.Time) bool { return r.Open() && !written.After(r.Found) }

// A survey is what one reading shows of a time that the club does not remember.
type survey struct {
	ahead   bool              // of a match that it holds
	unknown map[string]string // matches, with who has written about each
	traces  []*table.Trace
	signed  []*packet.Packet // the club's own pairings and rulings
}

// Survey implements [inbox.Desk].
func (d desk) Survey(arrivals []inbox.Arrival) ([]table.Event, error) {
	var found survey
	var open bool
	err := d.with(false, func() (err error) {
		found, err = d.survey(arrivals)
		open = d.Restore.Open()
		return err
	})
	if err != nil || !found.ahead && len(found.unknown) == 0 && !open {
		return nil, err
	}
	return nil, d.with(true, func() error { return d.rebuild(arrivals, found) })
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

// unsettled returns what the organiser must see to after a restore.
func (c *Club) unsettled() error {
	const hint = "ldb -host -read FOLDER takes in older or sent mail, and ldb -host -do resume gives the rest up"
	var errs []error
	r := c.Restore
	for _, short := range slices.Sorted(maps.Keys(r.Missing)) {
		errs = append(errs, fmt.Errorf("match %s is missing: %s", short, r.Missing[short]))
	}
	if len(errs) > 0 {
		errs = append(errs, fault.Hint(fmt.Errorf("the club has gone back to %s, as after a restore: "+
			"no clock runs, and mail that does not fit is kept", r.To.Format(dateAndTime)),
			"give again the commands that you gave after that, such as event, start or award; "+hint))
	}
	for _, m := range c.Matches {
		if m.Progress.Behind && !m.Over() {
			errs = append(errs, fault.Hint(fmt.Errorf("match %s, of %s and %s, has gone back, as after a restore, and "+
				"lacks turns that were played: its clocks are stopped, and its replies are kept",
				m.ID.Short(), c.Name(m.Players[0]), c.Name(m.Players[1])), hint))
		}
	}
	return errors.Join(errs...)
}

const lostWords = "The club has gone back to a backup, and has lost a match of yours. It counts for nobody."

// giveUp lets the club go on without what is missing, and tells those whom that touches.
func (o *errand) giveUp() error {
	behind := slices.DeleteFunc(slices.Clone(o.Matches), func(m *Match) bool { return !m.Progress.Behind || m.Over() })
	if len(behind)+len(o.Restore.Missing) == 0 {
		return errors.New("nothing is missing")
	}
	for _, m := range behind {
		if err := o.dealer.Resume(m.ID); err != nil {
			return err
		}
		if err := o.sync(m.ID); err != nil {
			return err
		}
	}
	o.say("The club goes on. Matches that go on from an earlier board: %d. Matches that are given up: %d.",
		len(behind), len(o.Restore.Missing))
	o.add(Recovered{GivenUp: len(o.Restore.Missing) > 0})
	if len(o.Restore.Missing) > 0 {
		o.add(News{Text: "The club has gone back to a backup of " + o.Restore.To.Format("2 January") +
			". Some matches that were paired after that are lost, and count for nobody."})
	}
	return nil
}

// aboutLost writes to the sender of a packet about its match, which the club does not hold.
func (c *Club) aboutLost(p *packet.Packet, kind LetterKind) []Fact {
	m, done := c.member(whoOf(p.From)), fmt.Sprint(kind, " ", p.Match.Short())
	if m == nil || m.Key != p.Key || c.has(m.Who, done, c.now()) {
		return nil
	}
	return []Fact{
		Wrote{Letter: Letter{Kind: kind, To: m.Address, Match: p.Match}},
		Handled{Who: m.Who, Digest: done, Written: c.now()},
	}
}

// encloseAboutLost adds what a member's ldb needs of such a letter.
func (d *draft) encloseAboutLost() error {
	f := packet.Fields{Kind: packet.Request, Match: d.Match}
	if d.Kind == lostMatch && d.Match != (packet.ID{}) {
		f.Kind, f.Verdict, f.Comment = packet.Ruling, packet.Annulled, lostWords
	} else if d.Kind != inquiry {
		return nil
	}
	p, err := d.client.Sign(f)
	if err == nil {
		d.page.Fixed(packet.Armor(p))
	}
	return err
}
