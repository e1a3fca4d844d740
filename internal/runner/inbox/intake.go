package inbox

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

type origin struct {
	source *Source
	where  string
	nth    int // in the order of arrival
}

// An intake gathers packets from mail, to apply them as one batch.
type intake struct {
	*Inbox
	report   Report
	places   places
	reported []mailbox.Digest // newly
	batch    []*packet.Packet
	firsts   map[packet.Hash]*packet.Packet // of the batch
	origins  map[packet.Hash][]origin
	bounces  []bounce
	replies  []tokenMail
	arrivals []Arrival
	held     holding
}

// Take reads the sources, saves what they hold, and only then moves their places
// on and deletes files. progress may be nil.
func (b *Inbox) Take(sources []*Source, progress func(done, total int64)) Report {
	in := &intake{
		Inbox: b, places: decodePlaces(b.store.Places()),
		firsts: map[packet.Hash]*packet.Packet{}, origins: map[packet.Hash][]origin{},
	}
	in.readHeld()
	down := map[string]bool{}
	for _, s := range sources {
		b.emptied.Delete(s.Key)
		s.place = in.places.Mailboxes[s.Key]
		if down[s.Server] {
			s.Missed = true
			continue
		}
		err := in.read(s, progress)
		s.Missed = err != nil
		if _, ok := errors.AsType[*account.Error](err); ok {
			down[s.Server] = true
		}
		if err != nil && !errors.Is(err, context.Canceled) {
			s.keep, s.Failed = true, true
			in.report.Problems = append(in.report.Problems, err)
		}
	}
	bounces := in.sortBounces()
	events, err := in.desk.Survey(in.arrivals)
	in.tell(events)
	if err != nil { // no place moves on, so all of it is read again
		in.report.Problems = append(in.report.Problems, fault.Later(err))
		return in.report
	}
	for _, r := range in.desk.Receive(in.batch) {
		in.note(r)
	}
	for _, bounce := range bounces {
		in.bounced(bounce)
	}
	for _, mail := range in.replies { // after the packets, so that an ldb's acceptance beats its owner's "yes"
		in.answer(mail)
	}
	in.saveHeld()
	in.finish(sources)
	return in.report
}

func (in *intake) read(s *Source, progress func(done, total int64)) (err error) {
	s.Resumed = s.place.Size > 0 || len(s.place.Files) > 0
	s.place, err = s.Read(in.reader(s, progress), s.place)
	return err
}

func (in *intake) reader(s *Source, progress func(done, total int64)) *mailbox.Reader {
	return &mailbox.Reader{
		Wanted: packet.Present, Clues: packet.Clues(), Marked: in.desk.Marked, Progress: progress,
		Visit: func(m mailbox.Message) { in.visit(s, m) },
	}
}

func (in *intake) tell(events []table.Event) {
	in.report.Events = append(in.report.Events, events...)
	in.report.Changed = in.report.Changed || len(events) > 0
}

func (in *intake) visit(s *Source, m mailbox.Message) {
	s.Messages++
	o := origin{s, m.Where, len(in.arrivals)}
	if m.Err != nil {
		in.problem(o, mailbox.DigestOf([]byte(m.Where)), fmt.Errorf("skipped: %w", m.Err))
	}
	packets, damage := findPackets(m.Texts)
	stamp := packet.Stamp{Time: m.Reached, Own: s.Once && s != in.held.source && !m.Reached.IsZero()}
	for _, p := range packets {
		p.Stamp = stamp
	}
	arrival := Arrival{Packets: packets, Quotes: len(packets)+len(damage) > 0, Raw: m.Whole, Stamp: stamp, Junk: m.Junk}
	if m.Bounce == nil && (len(packets) > 0 || m.Whole != nil) {
		in.arrivals = append(in.arrivals, arrival)
	}
	if m.Whole != nil && m.Bounce == nil {
		in.add(o, packets)
		s.Packets += len(packets)
		in.replies = append(in.replies, tokenMail{o, m, arrival, damage})
		return
	}
	s.Packets += len(packets) + len(damage)
	if len(packets) == 0 {
		s.keep = true
	}
	if m.Bounce != nil {
		in.bounces = append(in.bounces, bounce{o, m.Bounce, packets})
		return
	}
	in.damaged(o, m, damage)
	in.add(o, packets)
}

func (in *intake) damaged(o origin, m mailbox.Message, damage []error) {
	for _, err := range damage {
		hint := "ask your opponent to resend, or use -do getresend"
		if errors.Is(err, packet.ErrNewer) {
			hint = "upgrade ldb, then use -do getresend or read this mail again"
		}
		in.problem(o, mailbox.DigestOf(slices.Concat(m.Texts...)), fault.Hint(err, hint))
	}
}

func (in *intake) add(o origin, packets []*packet.Packet) {
	for _, p := range packets {
		if first := in.firsts[p.Hash]; first == nil {
			in.batch, in.firsts[p.Hash] = append(in.batch, p), p
		} else if p.Stamp.Own && (!first.Stamp.Own || p.Stamp.Time.Before(first.Stamp.Time)) {
			first.Stamp = p.Stamp // a folder may list a reminder before the turn itself
		}
		in.origins[p.Hash] = append(in.origins[p.Hash], o)
	}
}

// findPackets returns the distinct packets of one message. Damage in one part
// does not count if another part, such as the HTML alternative, makes up for it.
func findPackets(texts [][]byte) (packets []*packet.Packet, damage []error) {
	most := 0
	for _, text := range texts {
		n := 0
		for p, err := range packet.Find(text) {
			n++
			if err != nil {
				damage = append(damage, err)
			} else {
				packets = append(packets, p)
			}
		}
		most = max(most, n)
	}
	packets = exchange.Sort(packets)
	return packets, damage[:min(len(damage), max(most-len(packets), 0), 3)]
}

func (in *intake) note(r client.Receipt) {
	in.tell(r.Events)
	in.report.Outcomes = append(in.report.Outcomes, r.Outcomes...)
	if r.Err != nil {
		news := false
		for _, p := range in.batch {
			dealtWith := slices.ContainsFunc(r.Outcomes, func(o exchange.Outcome) bool { return o.Packet == p })
			if p.Match == r.ID && !dealtWith && in.failed([]byte(packet.Armor(p)), in.origins[p.Hash], r.Err) {
				news = true
			}
		}
		switch {
		case errors.Is(r.Err, fault.ErrWait):
		case news:
			in.report.Problems = append(in.report.Problems, fault.Later(r.Err))
		default:
			in.report.Problems = append(in.report.Problems, fmt.Errorf("mail is held, because %w", r.Err))
		}
	}
	for _, outcome := range r.Outcomes {
		p, err := outcome.Packet, outcome.Reason
		switch outcome.Fate {
		case exchange.Duplicate:
			continue
		case exchange.Early:
			in.report.Changed = true
			err = fault.Hint(err, "ldb has asked your opponent to send it again")
		case exchange.Rejected:
			if errors.Is(err, client.ErrCrowded) {
				err = in.holdCrowded(p, err)
			}
			if fault.HintOf(err) == "" {
				err = fault.Hint(err, "the match is unchanged; -do getresend asks your opponent for what they have")
			}
		default:
			in.report.Changed = true
			continue
		}
		for _, o := range in.origins[p.Hash][1:] {
			o.source.keep = true
		}
		in.problem(in.origins[p.Hash][0], mailbox.DigestOf(p.Hash[:]), NotApplied(p, err))
	}
}

func (in *intake) problem(o origin, d mailbox.Digest, err error) {
	o.source.keep = true
	if !o.source.Once || in.firstTime(d) {
		o.source.Failed = true
		in.report.Problems = append(in.report.Problems, fmt.Errorf("%s: %w", o.where, err))
	}
}
