package exchange

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A Verdict is what became of a packet.
type Verdict uint8

// The verdicts.
const (
	Applied   Verdict = iota
	Replaced          // applied in place of the log's last packet
	Duplicate         // nothing new
	Answered          // a request
	Heard             // a message, for the first time
	Early             // beyond the log: something before it is missing
	Rejected
)

func (v Verdict) String() string {
	return [...]string{"applied", "applied in place of the last", "duplicate", "answered", "heard", "early", "rejected"}[v]
}

// showsAMatch reports whether a packet outside the count proves that a log exists.
func (v Verdict) showsAMatch(p *packet.Packet) bool {
	return (v == Answered || v == Heard) && p.Prev != packet.Hash{}
}

// An Outcome is the verdict on one packet.
type Outcome struct {
	Packet  *packet.Packet
	Verdict Verdict
	Reason  error // for Early and Rejected
}

// Reasons for not applying a packet.
var (
	ErrGap      = errors.New("earlier mail is missing")
	ErrRival    = errors.New("it contradicts a packet received earlier, which stands")
	ErrStranger = errors.New("it is signed by a key that does not play in this match")
)

// Sort orders a batch by match and seq, with packets outside the count last,
// and drops repeats.
func Sort(batch []*packet.Packet) []*packet.Packet {
	rank := func(p *packet.Packet) int {
		if p.Kind == packet.Order || p.Kind == packet.Pairing {
			return -1
		}
		if !p.Kind.Chained() {
			return 1<<31 - 1
		}
		return p.Seq
	}
	seen := map[packet.Hash]bool{}
	batch = slices.DeleteFunc(slices.Clone(batch), func(p *packet.Packet) bool {
		repeat := seen[p.Hash]
		seen[p.Hash] = true
		return repeat
	})
	slices.SortStableFunc(batch, func(a, b *packet.Packet) int {
		return cmp.Or(slices.Compare(a.Match[:], b.Match[:]), cmp.Compare(rank(a), rank(b)))
	})
	return batch
}

// Receive takes in a sorted batch of this match's packets, and only then queues
// what recovery calls for. opponent is the other side's key, if that is known
// apart from the log.
func (r *Record) Receive(pl *Player, opponent packet.Key, batch []*packet.Packet, now time.Time) ([]Outcome, error) {
	me := pl.Key()
	outcomes := make([]Outcome, len(batch))
	var beyond *packet.Packet
	var answer []*packet.Packet
	for i, p := range batch {
		o := &outcomes[i]
		o.Packet = p
		switch {
		case p.Kind == packet.Order:
			o.Verdict = Duplicate
		case p.Key != me && !r.fromOpponent(p, opponent):
			o.Verdict, o.Reason = Rejected, ErrStranger
		case p.Kind == packet.Request:
			o.Verdict = Duplicate
			if p.Key == me || !r.handle(p) {
				break
			}
			o.Verdict = Answered
			if reply := slices.Concat(r.Lacking(p.Prev), r.ChatsSince(me, p.Prev)); len(reply) > len(answer) {
				answer = reply
			}
		case r.Deleted:
			o.Verdict = Duplicate
		case p.Kind == packet.Chat:
			o.Verdict, o.Reason = r.hear(p)
		case p.Kind == packet.Quit:
			o.Verdict = Duplicate
			if !r.Ended() {
				r.Quit, o.Verdict = p, Applied
				r.dropTurns()
			}
		default:
			o.Verdict, o.Reason = r.chain(p, me, batch[i+1:])
		}
		if o.Verdict.showsAMatch(p) && r.Len() == 0 && beyond == nil {
			r.Known, beyond = max(r.Known, 1), p
		}
		if o.Verdict == Early {
			r.Known = max(r.Known, p.Seq+1)
			beyond = p
		}
		if o.Verdict <= Replaced {
			r.Timeouts, r.Nudged = 0, now
		}
	}
	r.Queue(true, answer...)
	// Asking about the farthest packet asks about all before it.
	if beyond != nil && r.Gap() && (beyond.Kind == packet.Request || r.handle(beyond)) {
		r.Timeouts = 0
		return outcomes, r.Ask(pl, true, now)
	}
	return outcomes, nil
}

func (r *Record) fromOpponent(p *packet.Packet, opponent packet.Key) bool {
	if opponent != (packet.Key{}) && !r.Begun() {
		return p.Key == opponent
	}
	return r.MaySign(r.Seat.Other(), p.Key)
}

// handle notes a packet, and reports whether it is the first time.
func (r *Record) handle(p *packet.Packet) bool {
	if slices.Contains(r.Handled, p.Hash) {
		return false
	}
	r.Handled = append(r.Handled, p.Hash)
	return true
}

// Lacking returns what to send to an opponent whose last packet is head.
func (r *Record) Lacking(head packet.Hash) []*packet.Packet {
	switch {
	case r.Deleted:
		return r.Farewell
	case r.Seat == 1 && r.Len() == 1 && r.Quit == nil:
		return nil // nothing is mailed until the invitation is answered
	case r.Quit != nil:
		return append(r.After(head), r.Quit)
	}
	return r.After(head)
}

// chain places one packet of the count. later is the rest of its batch.
func (r *Record) chain(p *packet.Packet, me packet.Key, later []*packet.Packet) (Verdict, error) {
	switch {
	case p.Seq < r.Len() && r.Packets[p.Seq].Hash == p.Hash:
		return Duplicate, nil
	case (p.Key == me) != (r.Seat == match.Seat(p.Seq%2)):
		return Rejected, errors.New("it is not signed by the player whose turn it is")
	case p.Seq < r.Len():
		if r.giveWay(p, me, later) {
			return Replaced, nil
		}
		return Rejected, ErrRival
	case p.Seq > r.Len() || p.Prev != r.Head():
		if r.Quit != nil {
			return Duplicate, nil
		}
		return Early, ErrGap
	}
	// Even after a quit the chain grows, so that both sides count the same games.
	if err := r.Append(p); err != nil {
		return Rejected, err
	}
	return Applied, nil
}

// giveWay replaces the log's last packet by its rival p, if p has been
// answered, or is an earlier packet of ours that ends the match.
func (r *Record) giveWay(p *packet.Packet, me packet.Key, later []*packet.Packet) bool {
	last := r.Last()
	if p.Seq != last.Seq || p.Key != last.Key {
		return false
	}
	other, err := Replay(append(slices.Clone(r.Packets[:p.Seq]), p))
	if err != nil {
		return false
	}
	answered := slices.ContainsFunc(later, func(reply *packet.Packet) bool {
		trial := other.clone()
		return reply.Prev == p.Hash && trial.apply(reply) == nil
	})
	if !answered && (p.Key != me || !other.Over() || !p.Time.Before(last.Time)) {
		return false
	}
	r.Log = other
	r.Outbox = slices.DeleteFunc(r.Outbox, func(l Letter) bool {
		return slices.ContainsFunc(l.Packets, func(q *packet.Packet) bool { return q.Hash == last.Hash })
	})
	return true
}

// ByMatch sorts a batch, and parts it into each match's packets.
func ByMatch(batch []*packet.Packet) (groups [][]*packet.Packet) {
	for _, p := range Sort(batch) {
		if last := len(groups) - 1; last >= 0 && groups[last][0].Match == p.Match {
			groups[last] = append(groups[last], p)
		} else {
			groups = append(groups, []*packet.Packet{p})
		}
	}
	return groups
}
