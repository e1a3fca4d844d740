package runner

import (
	"context"
	"slices"

	"ldb/internal/base/background"
	"ldb/internal/mail/account"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/inbox"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// A Reading is the result of taking in mail.
type Reading struct {
	inbox.Report
	News []string
}

// Read takes in mail. progress may be nil.
func (r *Runner) Read(sources []*inbox.Source, progress func(done, total int64)) Reading {
	return r.follow(r.Inbox.Take(sources, progress))
}

// WatchMail takes in mail as it arrives, until ctx ends.
func (r *Runner) WatchMail(ctx context.Context, login *account.Account, report func(background.Report)) {
	r.Inbox.Watch(ctx, login, func(taken inbox.Report) { report(r.follow(taken).Brief()) })
}

// Brief returns a reading as work in the background reports it.
func (r Reading) Brief() background.Report {
	return background.Report{News: r.News, Changed: r.Changed, Err: r.Err()}
}

// ReceiveFrom applies what a connected peer sends: their packets, and ours if we have lost them.
func (r *Runner) ReceiveFrom(peer packet.Key, batch []*packet.Packet) background.Report {
	me, err := r.Client.Identity()
	if err != nil {
		return background.Report{Err: err}
	}
	batch = slices.DeleteFunc(batch, func(p *packet.Packet) bool {
		return p.Key != peer && p.Key != me.Key() || p.Kind == packet.RemoteStart
	})
	for _, p := range batch {
		p.Stamp = packet.Stamp{Time: r.Now(), Own: true}
	}
	taken := inbox.Report{Changed: len(batch) > 0}
	for _, receipt := range r.desk().Receive(batch) {
		taken.Events = append(taken.Events, receipt.Events...)
		taken.Problems = append(taken.Problems, receipt.Err)
		i := slices.IndexFunc(receipt.Outcomes, func(o exchange.Outcome) bool { return o.Fate == exchange.Rejected })
		if i >= 0 {
			taken.Problems = append(taken.Problems,
				inbox.NotApplied(receipt.Outcomes[i].Packet, receipt.Outcomes[i].Reason))
		}
	}
	return r.follow(taken).Brief()
}

// follow lets the seats held here answer what has come in, and words the news.
func (r *Runner) follow(taken inbox.Report) Reading {
	reading, events := Reading{Report: taken}, taken.Events
	for _, e := range taken.Events {
		if e.Kind != table.Advanced && e.Kind != table.Replied {
			continue
		}
		advanced := func(other table.Event) bool { return other.Match == e.Match && other.Kind == table.Advanced }
		before := table.Event{Kind: table.Advanced, Match: e.Match}
		if !slices.ContainsFunc(events, advanced) { // a reply such as "race" is no turn, but may lead to some
			before.Had = r.packets(e.Match)
		}
		played, err := r.Seats.Play(r.Client, e.Match)
		if err != nil {
			reading.Problems = append(reading.Problems, err)
		}
		if played && before.Had > 0 && r.packets(e.Match) > before.Had {
			events = append(events, before)
		}
	}
	reading.News = r.news(events)
	return reading
}

// packets counts those of a match. One that cannot be read has none, and is reported by lists.
func (r *Runner) packets(id packet.ID) int {
	v, err := r.Client.Look(id)
	if err != nil {
		return 0
	}
	return v.Packets
}

func (r *Runner) news(events []table.Event) (lines []string) {
	for _, e := range events {
		if e.Kind == table.Reported {
			lines = append(lines, e.Text)
			continue
		}
		// A match that was saved a moment ago and now fails to load is reported by lists.
		if v, err := r.Client.Look(e.Match); err == nil {
			lines = append(lines, tell.News(v, e)...)
		}
	}
	return slices.Compact(lines)
}

// Decline declines the invitations that pick returns, and those that were held for want of room.
func (r *Runner) Decline(pick func() ([]table.Summary, error)) (declined int, err error) {
	for {
		list, err := pick()
		if err != nil {
			return declined, err
		}
		n, err := r.Client.DeclineAll(list)
		declined += n
		if n == 0 || err != nil {
			return declined, err
		}
		r.Read(nil, nil) // what it finds wrong has been told before
	}
}
