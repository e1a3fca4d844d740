package club

import (
	"crypto/hmac"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/client"
	"ldb/internal/club/book"
	"ldb/internal/club/restore"
	"ldb/internal/member/report"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/inbox"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A desk takes the club's mail from its inbox.
type desk struct{ club *Club }

// Marked implements [inbox.Desk]: any mail may hold a command.
func (desk) Marked([]byte) bool { return true }

// Receive implements [inbox.Desk].
func (d desk) Receive(batch []*packet.Packet) (receipts []client.Receipt) {
	for _, packets := range exchange.ByMatch(batch) {
		r := client.Receipt{ID: packets[0].Match}
		r.Err = d.club.with(false, func(w *work) (err error) {
			r.Outcomes, err = w.TakePackets(packets)
			return err
		})
		receipts = append(receipts, r)
	}
	return receipts
}

// TakePackets takes those of one match, or commands.
func (w *work) TakePackets(packets []*packet.Packet) ([]exchange.Outcome, error) {
	if packets[0].Match == (packet.ID{}) {
		return w.takeCommands(packets)
	}
	return w.relay(packets)
}

func refused(p *packet.Packet, why string) exchange.Outcome {
	return exchange.Outcome{
		Packet: p, Fate: exchange.Rejected, Reason: fault.Hint(errors.New(why), "the club is unchanged"),
	}
}

func (w *work) relay(packets []*packet.Packet) ([]exchange.Outcome, error) {
	id := packets[0].Match
	if _, missing := w.Restore.Missing[id.Short()]; missing {
		return nil, fault.ErrWait
	}
	outcomes, err := w.dealer.Relay(id, packets)
	switch {
	case err == nil:
		return outcomes, w.sync(id)
	case !errors.Is(err, store.ErrNotFound):
		return nil, err
	case w.Match(id) != nil: // its file is missing
		return nil, fault.ErrWait
	case slices.Contains(w.Restore.GivenUp, id.Short()):
		return nil, w.Commit(w.AboutLost(packets[0], book.LostMatchLetter)...)
	}
	// -start is an easy slip for -club.
	if p := packets[0]; p.Kind == packet.Invite && p.To.Is(w.Settings.Address) {
		done := book.Handled{Digest: hex.EncodeToString(p.Hash[:8]), Written: w.NotAhead(p.Time)}
		if w.HasHandled(book.WhoOf(p.From), done.Digest, p.Time) {
			return nil, nil
		}
		return []exchange.Outcome{{Packet: p, Fate: exchange.Answered}},
			w.Commit(append(w.Approach(p.From, book.MisdirectedLetter, ""), done)...)
	}
	for _, p := range packets {
		outcomes = append(outcomes, refused(p, "the club has not paired that match"))
	}
	return outcomes, nil
}

// takeCommands carries out the signed commands of members who have ldb.
func (w *work) takeCommands(packets []*packet.Packet) (outcomes []exchange.Outcome, err error) {
	slices.SortStableFunc(packets, func(a, b *packet.Packet) int { return a.Time.Compare(b.Time) })
	var waiting error
	for _, p := range packets {
		o := exchange.Outcome{Packet: p, Fate: exchange.Answered}
		switch {
		case p.Kind != packet.Command:
			o.Fate = exchange.Duplicate // a report, ours or another club's, is never answered
		case !p.To.Is(w.Settings.Address):
			o = refused(p, "it is for another club")
		default:
			if err := w.takeCommand(p); errors.Is(err, fault.ErrWait) {
				waiting = err
				continue
			} else if err != nil {
				return nil, err
			}
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, waiting
}

func (w *work) takeCommand(p *packet.Packet) error {
	from := p.From
	if invitee := w.Spelling(from); w.Invited[book.WhoOf(invitee)] {
		from = invitee
	}
	who, digest := book.WhoOf(from), hex.EncodeToString(p.Hash[:8])
	for _, m := range w.Members {
		if m.Key == p.Key && (w.Members[who] == nil || w.Members[who].Key != p.Key) {
			who = m.Who
		}
	}
	if w.HasHandled(who, digest, p.Time) {
		return nil
	}
	done := book.Handled{Who: who, Digest: digest, Written: w.NotAhead(p.Time)}
	word, rest, _ := strings.Cut(p.Comment, " ")
	proof, name, _ := strings.Cut(rest, " ")
	m := w.Member(who)
	switch salt := w.ChallengeFor(from, p.Key); {
	case word == report.ConfirmWord && hmac.Equal([]byte(proof), hex.AppendEncode(nil, salt[:])) &&
		w.MayJoin(book.WhoOf(from)) == nil:
		done.Who = book.WhoOf(from)
		return w.admit(from, name, p.Key, done)
	case m != nil && m.Key == p.Key:
		if err := w.resume(m, p.Time); err != nil {
			return err
		}
		return w.obey(m, w.commands.SignedCommand(m, p.Comment), p.Hash, done)
	case strings.EqualFold(word, report.JoinWord):
		// Whoever reads that address's mail must show that the key is theirs.
		facts := w.WriteTo(book.Letter{Kind: book.KeyCheckLetter, To: from, Key: p.Key, Prev: p.Hash})
		if m != nil && !w.HeedsUnproven(m) || m == nil && len(facts) == 0 && w.IsCrowded() {
			return w.putOff()
		}
		return w.Commit(append(facts, done)...)
	case w.Restore.MayExplain(p.Time):
		return fault.ErrWait
	case m == nil && !w.IsQuiet(who):
		return w.Commit(append(w.WriteTo(book.Letter{Kind: book.OutsiderLetter, To: from, Key: p.Key}), done)...)
	}
	return nil
}

// putOff keeps a mail whose answer must wait for room among the day's.
func (w *work) putOff() error {
	w.notes.waiting++
	return fault.ErrWait
}

// Survey implements [inbox.Desk].
func (d desk) Survey(arrivals []inbox.Arrival) ([]table.Event, error) {
	var found restore.Survey
	var needed bool
	err := d.club.with(false, func(w *work) (err error) {
		found, err = w.restorer().Survey(arrivals)
		needed = found.ShowsALoss() || w.Restore.Open()
		return err
	})
	if err != nil || !needed {
		return nil, err
	}
	return nil, d.club.with(true, func(w *work) error {
		news, err := w.restorer().Rebuild(arrivals, found)
		w.notes.log = append(w.notes.log, news...)
		return err
	})
}
