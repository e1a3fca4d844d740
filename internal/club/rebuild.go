package club

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/mail"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/fault"
	"ldb/internal/mail/reply"
	"ldb/internal/member/report"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/inbox"
	"ldb/internal/store"
)

// rebuild takes the mail again as it once came, with all that followed from each, until nothing more fits.
// What is left is offered to the desk as usual, which keeps it while anything is missing.
func (c *Club) rebuild(arrivals []inbox.Arrival, found survey) error {
	if err := c.noteMissing(&found); err != nil || !c.Restore.Open() {
		return err
	}
	r := &rebuilding{Club: c, survey: found, arrivals: slices.Clone(arrivals), logged: len(c.log)}
	err := r.run()
	c.then.Store(nil)
	c.log = c.log[:r.logged] // it was news once
	if err != nil {
		return err
	}
	if len(c.Restore.Missing) > 0 {
		return r.inquire()
	}
	c.tell("The club had gone back to %s, as after a restore, and has regained from the mail what it could. "+
		"Give again any command that you gave after that, such as an award.", c.Restore.To.Format(dateAndTime))
	return c.commit(Recovered{})
}

// noteMissing commits what a survey has found, but for the matches that only history knows.
func (c *Club) noteMissing(found *survey) error {
	for _, m := range c.History {
		if _, stray := found.unknown[m.ID.Short()]; stray && c.byID[m.ID] == nil { // a late message has woken it
			if err := c.store.Lock(func() error { return c.store.Archive(m.ID) }); err != nil {
				return err
			}
		}
		delete(found.unknown, m.ID.Short())
	}
	var facts []Fact
	for _, short := range slices.Sorted(maps.Keys(found.unknown)) {
		ids, _ := c.store.Starting(short) // mostly it has no file
		for _, id := range ids {
			if m, err := c.store.Load(id); err == nil && m.IsPaired() {
				found.signed = slices.DeleteFunc(append(found.signed, m.Origin, m.Ruling), isNil)
			}
		}
		text := describe(found.signed, short, found.unknown[short])
		if old, known := c.Restore.Missing[short]; !known || len(text) > len(old) {
			facts = append(facts, Missed{Short: short, About: text})
		}
	}
	if !c.Restore.Open() && (found.ahead || len(facts) > 0) {
		facts = append(facts, WentBack{})
	}
	return c.commit(facts...)
}

func isNil(p *packet.Packet) bool { return p == nil }

// describe tells what is known of a missing match.
func describe(signed []*packet.Packet, short, writer string) string {
	text := "there is mail about it from " + cmp.Or(writer, "the club")
	var result string
	for _, p := range signed {
		switch {
		case p.Match.Short() != short:
		case p.Kind == packet.Pairing:
			text = fmt.Sprintf("the club paired %s and %s%s, %s, on %s",
				p.To, p.Invitee, in(p.Name), report.To(p.Terms.Length, p.Terms.Variant), p.Time.Format("2 January"))
		default:
			result = ". " + strings.TrimSuffix(p.Comment, ".")
		}
	}
	return text + result
}

type rebuilding struct {
	*Club
	survey
	arrivals []inbox.Arrival // that have not fitted yet
	logged   int
}

func (r *rebuilding) run() error {
	slices.SortStableFunc(r.signed, func(a, b *packet.Packet) int { return a.Time.Compare(b.Time) })
	r.then.Store(new(r.Restore.To))
	for {
		before := r.mark
		if err := r.pass(); err != nil {
			return err
		}
		if r.mark == before {
			if err := r.adoptOne(); err != nil || r.mark == before {
				return err
			}
		}
	}
}

// pass tries each mail once, and then the club's own.
func (r *rebuilding) pass() error {
	if err := r.follow(); err != nil {
		return err
	}
	var rest []inbox.Arrival
	for _, a := range r.arrivals {
		before := r.mark
		err := r.take(a)
		if errors.Is(err, fault.ErrWait) || store.IsMatchDamage(err) {
			rest, err = append(rest, a), nil
		}
		if err == nil && r.mark != before {
			err = r.follow()
		}
		if err != nil {
			return err
		}
	}
	r.arrivals = rest
	for _, tr := range r.traces {
		if r.byID[tr.Match] == nil {
			continue
		}
		lacked, err := r.guests.Retrace(tr)
		if lacked && err == nil {
			err = r.sync(tr.Match)
		}
		if err != nil && !store.IsMatchDamage(err) && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}

// follow draws the consequences of a mail. Damage is reported by the round.
func (r *rebuilding) follow() error {
	if err := r.settle(); fault.Retryable(err) {
		return err
	}
	return nil
}

// reach moves the time on to when a mail was written, so that ratings and holidays come out as they did.
func (r *rebuilding) reach(written time.Time) {
	written = written.UTC().Truncate(time.Second)
	if written.After(r.now()) && !written.After(r.clock()) {
		r.then.Store(&written)
	}
}

func (r *rebuilding) take(a inbox.Arrival) error {
	var errs []error
	for _, packets := range exchange.ByMatch(a.Packets) {
		last := packets[len(packets)-1]
		if last.Kind == packet.Command || last.Kind.Chained() {
			r.reach(last.Time)
		}
		if m, err := r.store.Load(last.Match); err == nil && m.Dealt() && !m.Ended() {
			if _, joins := m.Joined(packets); !joins {
				errs = append(errs, fault.ErrWait)
				continue
			}
		}
		_, err := r.takePackets(packets)
		errs = append(errs, err)
	}
	parsed := reply.Parse(a.Raw)
	if a.Raw != nil && !parsed.Automatic && !parsed.From.Is(r.config.MyAddress) {
		if written, err := mail.ParseDate(parsed.Date); err == nil {
			r.reach(written)
		}
		_, err := r.takeMail(parsed, a)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// adoptOne takes the word of the club's own earliest pairing or ruling that the mail has not brought about again.
func (r *rebuilding) adoptOne() error {
	for i, p := range r.signed {
		if facts := r.factsOf(p); len(facts) > 0 {
			r.signed = slices.Delete(r.signed, i, i+1)
			r.reach(p.Time)
			return r.commit(facts...)
		}
	}
	return nil
}

func (r *rebuilding) factsOf(p *packet.Packet) []Fact {
	if _, missing := r.Restore.Missing[p.Match.Short()]; missing {
		return r.pairAgain(p)
	}
	m := r.Past(p.Match)
	file, err := r.store.Load(p.Match)
	if m == nil || p.Kind != packet.Ruling || err != nil {
		return nil // the round reports damage
	}
	result := Result{Verdict: p.Verdict, Words: p.Comment}
	if seat, won := file.PairedSeat(p.Winner); won {
		result.Winner = m.Players[seat]
	}
	if !m.Over() || isLater(p, file.Ruling) && result != m.Result {
		return []Fact{m.Decision(result)}
	}
	return nil
}

// pairAgain returns the fact of a lost pairing outside events, if its players are members.
func (r *rebuilding) pairAgain(p *packet.Packet) []Fact {
	pairing := Pairing{Players: [2]Who{whoOf(p.To), whoOf(p.Invitee)}, Length: p.Terms.Length, Variant: p.Terms.Variant}
	isHere := func(who Who) bool { return who == House || r.member(who) != nil }
	if p.Kind != packet.Pairing || p.Name != "" || !isHere(pairing.Players[0]) || !isHere(pairing.Players[1]) {
		return nil
	}
	if seat := slices.Index([]packet.Key{p.ToKey, p.InviteeKey}, p.Ask); seat >= 0 {
		pairing.Asked = pairing.Players[seat]
	}
	r.reach(p.Time)
	f := r.pairing(pairing, "")
	f.Match = p.Match
	return []Fact{f}
}

// inquire asks members for their copies of the matches that are still missing.
func (r *rebuilding) inquire() error {
	for _, a := range r.arrivals {
		for _, p := range a.Packets {
			described := slices.ContainsFunc(r.signed, func(own *packet.Packet) bool { return own.Match == p.Match })
			if _, missing := r.Restore.Missing[p.Match.Short()]; missing && !described {
				if err := r.commit(r.aboutLost(p, inquiry)...); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
