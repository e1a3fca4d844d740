package restore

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
	"ldb/internal/club/book"
	"ldb/internal/mail/reply"
	"ldb/internal/member/report"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/inbox"
	"ldb/internal/store"
)

// Rebuild takes the mail again as it once came, with all that followed from each, until nothing more fits.
// What is left is offered to the desk as usual, which keeps it while anything is missing.
// It returns what the organiser is to be told.
func (r Restorer) Rebuild(arrivals []inbox.Arrival, found Survey) (news []string, err error) {
	if err := r.refound(found.copies); err != nil {
		return nil, err
	}
	if err := r.noteMissing(&found); err != nil || !r.Restore.Open() {
		return nil, err
	}
	again := &rebuilding{Restorer: r, found: found, arrivals: slices.Clone(arrivals)}
	if err := again.run(); err != nil {
		return nil, err
	}
	if len(r.Restore.Missing) > 0 {
		return nil, again.inquire()
	}
	news = append(again.news, "The club had gone back to "+r.Restore.To.Format(book.DateAndTime)+
		", as after a restore, and has regained from the mail what it could.")
	return news, r.Commit(book.Recovered{})
}

// noteMissing commits what a survey has found, but for the matches that only history knows.
func (r Restorer) noteMissing(found *Survey) error {
	for _, m := range r.History {
		if _, stray := found.unknown[m.ID.Short()]; stray && r.Match(m.ID) == nil { // a late message has woken it
			if err := r.Store.Lock(func() error { return r.Store.Archive(m.ID) }); err != nil {
				return err
			}
		}
		delete(found.unknown, m.ID.Short())
	}
	var facts []book.Fact
	for _, short := range slices.Sorted(maps.Keys(found.unknown)) {
		ids, _ := r.Store.Starting(short) // mostly it has no file
		for _, id := range ids {
			if m, err := r.Store.Load(id); err == nil && m.IsPaired() {
				found.signed = slices.DeleteFunc(append(found.signed, m.Origin, m.Ruling), isNil)
			}
		}
		text := describe(found.signed, short, found.unknown[short])
		if old, known := r.Restore.Missing[short]; !known || len(text) > len(old) {
			facts = append(facts, book.Missed{Short: short, About: text})
		}
	}
	if !r.Restore.Open() && (found.ahead || len(facts)+len(found.copies) > 0) {
		facts = append(facts, book.WentBack{})
	}
	return r.Commit(facts...)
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
			text = fmt.Sprintf(
				"the club paired %s and %s%s, %s, on %s",
				p.To,
				p.Invitee,
				book.In(p.Name),
				report.To(p.Terms.Length, p.Terms.Variant),
				p.Time.Format("2 January"),
			)
		default:
			result = ". " + strings.TrimSuffix(p.Comment, ".")
		}
	}
	return text + result
}

type rebuilding struct {
	Restorer
	found    Survey
	arrivals []inbox.Arrival // that have not fitted yet
	moment   time.Time       // that has been reached
	refusal  error           // of the first lost command
	news     []string
	past     Past // the club at that moment
}

func (r *rebuilding) run() error {
	slices.SortStableFunc(r.found.signed, func(a, b *packet.Packet) int { return a.Time.Compare(b.Time) })
	r.moment, r.past = r.Restore.To, r.At(r.Restore.To)
	for {
		// Each step is a last resort, for when those before it bring nothing about.
		entries, commands := r.Entries, len(r.found.copies)
		stuck := func() bool { return r.Entries == entries && len(r.found.copies) == commands }
		for _, step := range []func() error{r.pass, r.adoptEarlier, r.forceNext, r.adoptOne, r.dropNext} {
			if !stuck() {
				break
			}
			if err := step(); err != nil {
				return err
			}
		}
		if stuck() {
			return nil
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
		if err := r.obeyDue(); err != nil {
			return err
		}
		before := r.Entries
		err := r.take(a)
		if errors.Is(err, fault.ErrWait) || store.IsMatchDamage(err) {
			rest, err = append(rest, a), nil
		}
		if err == nil && r.Entries != before {
			err = r.follow()
		}
		if err != nil {
			return err
		}
	}
	r.arrivals = rest
	for _, tr := range r.found.traces {
		if r.Match(tr.Match) == nil {
			continue
		}
		err := r.past.Retrace(tr)
		if err != nil && !store.IsMatchDamage(err) && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}

// follow draws the consequences of a mail. Damage is reported by the round.
func (r *rebuilding) follow() error {
	if err := r.past.Settle(); fault.Retryable(err) {
		return err
	}
	return nil
}

// reach moves the time on to when a mail was written, so that ratings and holidays come out as they did.
func (r *rebuilding) reach(written time.Time) {
	written = written.UTC().Truncate(time.Second)
	if written.After(r.moment) && !written.After(r.Now()) {
		r.moment, r.past = written, r.At(written)
	}
}

func (r *rebuilding) take(a inbox.Arrival) error {
	var errs []error
	for _, packets := range exchange.ByMatch(a.Packets) {
		last := packets[len(packets)-1]
		if last.Kind == packet.Command || last.Kind.Chained() {
			r.reach(last.Time)
		}
		if m, err := r.Store.Load(last.Match); err == nil && m.Dealt() && !m.Ended() {
			if _, joins := m.Joined(packets); !joins {
				errs = append(errs, fault.ErrWait)
				continue
			}
		}
		_, err := r.past.TakePackets(packets)
		errs = append(errs, err)
	}
	parsed := reply.Parse(a.Raw)
	if a.Raw != nil && !parsed.Automatic && !parsed.From.Is(r.Settings.Address) {
		if written, err := mail.ParseDate(parsed.Date); err == nil {
			r.reach(written)
		}
		_, err := r.past.TakeMail(parsed, a)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// adoptOne takes the word of the club's own earliest pairing or ruling that the mail has not brought about again.
func (r *rebuilding) adoptOne() error { return r.adoptBefore(time.Time{}) }

// adoptBefore is that for those from before some time, unless it is zero.
func (r *rebuilding) adoptBefore(limit time.Time) error {
	for i, p := range r.found.signed {
		if !limit.IsZero() && !p.Time.Before(limit) {
			break
		}
		if facts := r.factsOf(p); len(facts) > 0 {
			r.found.signed = slices.Delete(r.found.signed, i, i+1)
			r.reach(p.Time)
			return r.past.Commit(facts...)
		}
	}
	return nil
}

func (r *rebuilding) factsOf(p *packet.Packet) []book.Fact {
	if _, missing := r.Restore.Missing[p.Match.Short()]; missing {
		return r.pairAgain(p)
	}
	m := r.Past(p.Match)
	file, err := r.Store.Load(p.Match)
	if m == nil || p.Kind != packet.Ruling || err != nil {
		return nil // the round reports damage
	}
	result := book.Result{Verdict: p.Verdict, Words: p.Comment}
	if seat, won := file.PairedSeat(p.Winner); won {
		result.Winner = m.Players[seat]
	}
	differs := result.Verdict != m.Result.Verdict || result.Winner != m.Result.Winner
	if !m.Over() || isLater(p, file.Ruling) && differs {
		return []book.Fact{m.Decision(result)}
	}
	return nil
}

// pairAgain returns the fact of a lost pairing outside events, if its players are members.
func (r *rebuilding) pairAgain(p *packet.Packet) []book.Fact {
	pairing := book.Pairing{
		Players: [2]book.Who{book.WhoOf(p.To), book.WhoOf(p.Invitee)},
		Length:  p.Terms.Length,
		Variant: p.Terms.Variant,
	}
	isHere := func(who book.Who) bool { return who == book.House || r.Member(who) != nil }
	if p.Kind != packet.Pairing || p.Name != "" || !isHere(pairing.Players[0]) || !isHere(pairing.Players[1]) {
		return nil
	}
	if seat := slices.Index([]packet.Key{p.ToKey, p.InviteeKey}, p.Ask); seat >= 0 {
		pairing.Asked = pairing.Players[seat]
	}
	r.reach(p.Time)
	then := r.Clerk
	then.Now = func() time.Time { return r.moment }
	f := then.Pair(pairing, "")
	f.Match = p.Match
	return []book.Fact{f}
}

// inquire asks members for their copies of the matches that are still missing.
func (r *rebuilding) inquire() error {
	for _, a := range r.arrivals {
		for _, p := range a.Packets {
			described := slices.ContainsFunc(
				r.found.signed,
				func(own *packet.Packet) bool { return own.Match == p.Match },
			)
			if _, missing := r.Restore.Missing[p.Match.Short()]; missing && !described {
				if err := r.Commit(r.AboutLost(p, book.InquiryLetter)...); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
