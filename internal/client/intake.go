package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"ldb/internal/fault"
	"ldb/internal/mail/account"
	"ldb/internal/mail/mailbox"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

// maxReported bounds the memory of problems already told.
const maxReported = 5000

// places is what we remember about mailboxes between runs.
type places struct {
	Mailboxes map[string]mailbox.Place `json:"mailboxes"`
	Reported  []mailbox.Digest         `json:"reported,omitzero"`
}

func (c *Client) loadPlaces() places {
	var p places
	if json.Unmarshal(c.Store.Places(), &p) != nil || p.Mailboxes == nil {
		return places{Mailboxes: map[string]mailbox.Place{}}
	}
	return p
}

// A Source is one file, folder or stream of an [Intake].
type Source struct {
	Name   string
	Piped  bool   // it is standard input
	Once   bool   // it is read at every run, so each problem is told only once
	Key    string // under which its place is remembered; empty to read it all
	Server string // if it fails, other sources there are not tried
	Delete string // a file to delete if it held only packets, all saved
	// Read returns a good place even with an error.
	Read func(r *mailbox.Reader, since mailbox.Place) (mailbox.Place, error)

	// What reading it found.
	Messages, Packets int
	Resumed           bool // its beginning had been read before
	Failed            bool

	place   mailbox.Place
	keep    bool // something in it is not saved as a packet
	unsaved bool // something in it must be read again
}

// A Report is the result of taking in mail.
type Report struct {
	News     []string
	Problems []error
	Outcomes []exchange.Outcome
	Changed  bool
}

// Err joins the problems. It is [fault.Retryable] if some mail should be offered again.
func (r Report) Err() error { return errors.Join(r.Problems...) }

// An Intake gathers packets from mail, to apply them as one batch.
type Intake struct {
	*Client
	Progress func(done, total int64)

	report   Report
	places   places
	reported []mailbox.Digest // newly
	batch    []*packet.Packet
	origins  map[packet.Hash][]origin
	bounces  []bounce
}

type origin struct {
	source *Source
	where  string
}

type bounce struct {
	origin
	*mailbox.Bounce
	packets []*packet.Packet
}

// Run reads the sources, saves what they hold, and only then moves their places
// on and deletes files.
func (in *Intake) Run(sources []*Source) Report {
	in.places, in.origins = in.loadPlaces(), map[packet.Hash][]origin{}
	down := map[string]bool{}
	for _, s := range sources {
		since := in.places.Mailboxes[s.Key]
		if s.place = since; down[s.Server] {
			continue
		}
		s.Resumed = since.Size > 0 || len(since.Files) > 0
		var err error
		s.place, err = s.Read(&mailbox.Reader{
			Wanted: packet.Present, Progress: in.Progress, Visit: func(m mailbox.Message) { in.visit(s, m) },
		}, since)
		if _, ok := errors.AsType[*account.Error](err); ok {
			down[s.Server] = true
		}
		if err != nil && !errors.Is(err, context.Canceled) {
			s.keep, s.Failed = true, true
			in.report.Problems = append(in.report.Problems, err)
		}
	}
	bounces := in.sortBounces()
	for _, r := range in.Receive(in.batch) {
		in.note(r)
	}
	for _, b := range bounces {
		in.bounced(b)
	}
	in.finish(sources)
	return in.report
}

func (in *Intake) visit(s *Source, m mailbox.Message) {
	s.Messages++
	o := origin{s, m.Where}
	if m.Err != nil {
		in.problem(o, mailbox.DigestOf([]byte(m.Where)), fmt.Errorf("skipped: %w", m.Err))
	}
	packets, damage := findPackets(m.Texts)
	if s.Packets += len(packets) + len(damage); len(packets) == 0 {
		s.keep = true
	}
	if m.Bounce != nil {
		in.bounces = append(in.bounces, bounce{o, m.Bounce, packets})
		return
	}
	for _, err := range damage {
		hint := "ask your opponent to resend, or use -do getresend"
		if errors.Is(err, packet.ErrNewer) {
			hint = "upgrade ldb, then use -do getresend or read this mail again"
		}
		in.problem(o, mailbox.DigestOf(slices.Concat(m.Texts...)), fault.Hint(err, hint))
	}
	in.add(o, packets)
}

func (in *Intake) add(o origin, packets []*packet.Packet) {
	for _, p := range packets {
		if in.origins[p.Hash] == nil {
			in.batch = append(in.batch, p)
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
			if n++; err != nil {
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

// sortBounces returns the reports on our own mail. Mail that only looked like
// one, as an opponent's robot may send, joins the batch.
func (in *Intake) sortBounces() (ours []bounce) {
	for _, b := range in.bounces {
		mine := len(b.packets) == 0
		if !mine {
			identity, _ := in.Identity() // if this fails, so will saving
			mine = identity.Signing != nil && slices.ContainsFunc(b.packets, func(p *packet.Packet) bool { return p.Key == identity.Key() })
		}
		if !mine {
			in.add(b.origin, b.packets)
		} else if b.source.keep = true; b.Failed {
			ours = append(ours, b)
		}
	}
	return ours
}

func (in *Intake) bounced(b bounce) {
	var id packet.ID
	var last packet.Hash
	for _, p := range b.packets {
		id, last = p.Match, p.Hash
	}
	for _, text := range b.MessageIDs {
		if inID, hash, ok := parseMessageID(text); ok {
			id, last = inID, hash
		}
	}
	if id == (packet.ID{}) {
		return
	}
	b.source.Packets++
	if b.source.Once && !in.firstTime(mailbox.DigestOf(fmt.Append(last[:], b.MessageIDs))) {
		return
	}
	switch news, err := in.Bounced(id, last, b.Reason); {
	case err != nil:
		b.source.unsaved = true
		in.report.Problems = append(in.report.Problems, fault.Later(err))
	case news != "":
		in.report.News, in.report.Changed = append(in.report.News, news), true
	}
}

func (in *Intake) note(r Receipt) {
	in.report.News = append(in.report.News, r.News...)
	in.report.Outcomes = append(in.report.Outcomes, r.Outcomes...)
	if r.Err != nil {
		in.report.Problems = append(in.report.Problems, fault.Later(r.Err))
		for _, p := range in.batch {
			for _, o := range in.origins[p.Hash] {
				o.source.unsaved = o.source.unsaved || p.Match == r.ID
			}
		}
	}
	for _, outcome := range r.Outcomes {
		p, err := outcome.Packet, outcome.Reason
		switch outcome.Verdict {
		case exchange.Duplicate:
			continue
		case exchange.Early:
			in.report.Changed = true
			err = fault.Hint(err, "ldb has asked your opponent to send it again")
		case exchange.Rejected:
			if fault.HintOf(err) == "" {
				err = fault.Hint(err, "the match is unchanged; -do getresend asks your opponent for what he has")
			}
		default:
			in.report.Changed = true
			continue
		}
		for _, o := range in.origins[p.Hash][1:] {
			o.source.keep = true
		}
		in.problem(in.origins[p.Hash][0], mailbox.DigestOf(p.Hash[:]), notApplied(p, err))
	}
}

func (in *Intake) problem(o origin, d mailbox.Digest, err error) {
	if o.source.keep = true; !o.source.Once || in.firstTime(d) {
		o.source.Failed = true
		in.report.Problems = append(in.report.Problems, fmt.Errorf("%s: %w", o.where, err))
	}
}

func (in *Intake) firstTime(d mailbox.Digest) bool {
	if slices.Contains(in.places.Reported, d) || slices.Contains(in.reported, d) {
		return false
	}
	in.reported = append(in.reported, d)
	return true
}

func (in *Intake) finish(sources []*Source) {
	moved := map[string]mailbox.Place{}
	for _, s := range sources {
		if s.unsaved || s.Failed && !s.Once { // a named file can be offered again
			continue
		}
		if s.Delete != "" && s.Packets > 0 && !s.keep && !s.Resumed && s.place.Unchanged(s.Delete) {
			if err := os.Remove(s.Delete); err != nil {
				in.report.Problems = append(in.report.Problems, fmt.Errorf("delmail: %w", err))
			}
			s.place = mailbox.Place{}
		}
		if s.Key != "" && !s.place.Equal(in.places.Mailboxes[s.Key]) {
			moved[s.Key] = s.place
		}
	}
	if len(moved) == 0 && len(in.reported) == 0 {
		return
	}
	if err := in.Store.Lock(func() error { return in.savePlaces(moved) }); err != nil {

		in.report.Problems = append(in.report.Problems, err)
	}
}

func (in *Intake) savePlaces(moved map[string]mailbox.Place) error {
	now := in.loadPlaces()
	maps.Copy(now.Mailboxes, moved)
	now.Reported = append(now.Reported, in.reported...)
	now.Reported = now.Reported[max(0, len(now.Reported)-maxReported):]
	data, err := json.Marshal(now)
	if err != nil {
		return err
	}
	return in.Store.SavePlaces(data)
}
