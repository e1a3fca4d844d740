package exchange

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A Fate is what became of a packet.
type Fate uint8

// The fates.
const (
	Applied   Fate = iota
	Replaced       // applied in place of another packet
	SetAside       // valid, but another packet for its turn stands
	Duplicate      // nothing new
	Answered       // a request
	Heard          // a message, for the first time
	Early          // beyond the log: something before it is missing
	Rejected
)

func (f Fate) String() string {
	return [...]string{"applied", "applied in place of another", "set aside", "duplicate", "answered", "heard", "early",
		"rejected"}[f]
}

// ChangesLog reports whether a packet has become part of the match.
func (f Fate) ChangesLog() bool { return f == Applied || f == Replaced }

// showsAMatch reports whether a packet outside the count proves that a log exists.
func (f Fate) showsAMatch(p *packet.Packet) bool {
	return (f == Answered || f == Heard) && p.Prev != packet.Hash{}
}

// An Outcome is the fate of one packet.
type Outcome struct {
	Packet *packet.Packet
	Fate   Fate
	Reason error // for Early and Rejected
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
		if p.Kind == packet.RemoteStart || p.Kind == packet.Pairing {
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
	t := newTree(r)
	t.me, t.seat = pl.Key(), pl.Seat
	outcomes := make([]Outcome, len(batch))
	for i, p := range batch {
		outcomes[i].Packet = p
		outcomes[i].Fate, outcomes[i].Reason = t.judge(p, opponent, now)
	}
	t.settle(now)
	t.liftCrossedClaim()
	var beyond *packet.Packet
	for i := range outcomes {
		o := &outcomes[i]
		o.Fate = r.settled(*o)
		switch {
		case o.Fate.ChangesLog():
			r.Timeouts, r.Nudged = 0, now
		case o.Fate == Early:
			r.Known, beyond = max(r.Known, o.Packet.Seq+1), o.Packet
			r.renewWait()
		case o.Fate.showsAMatch(o.Packet) && r.Len() == 0 && beyond == nil:
			r.Known, beyond = max(r.Known, 1), o.Packet
		}
	}
	r.Queue(true, t.reply(outcomes)...)
	if t.void != nil {
		if err := r.object(pl, t.void, now); err != nil {
			return outcomes, err
		}
	}
	// Asking about the farthest packet asks about all before it.
	if beyond != nil && r.Ruling == nil && r.Quit == nil && !r.Deleted &&
		(beyond.Kind == packet.Request || r.handle(beyond)) {
		r.Timeouts = 0
		return outcomes, r.Ask(pl, true, now)
	}
	return outcomes, nil
}

func (t *tree) judge(p *packet.Packet, opponent packet.Key, now time.Time) (Fate, error) {
	switch {
	case p.Kind == packet.RemoteStart:
		return Duplicate, nil
	case p.Key != t.me && !t.fromOpponent(p, opponent):
		return Rejected, ErrStranger
	case p.Kind == packet.Request:
		return t.judgeRequest(p, now), nil
	case t.Deleted:
		return Duplicate, nil
	case p.Kind == packet.Chat:
		return t.hear(p)
	case p.Kind == packet.Claim:
		return t.judgeClaim(p, now)
	case p.Kind == packet.Quit:
		return t.judgeQuit(p), nil
	}
	return t.place(p, now)
}

func (t *tree) judgeQuit(p *packet.Packet) Fate {
	t.liftCrossedClaim()
	if t.Ended() {
		return Duplicate
	}
	t.Quit = p
	t.dropTurns()
	return Applied
}

func (t *tree) judgeRequest(p *packet.Packet, now time.Time) Fate {
	t.liftCrossedClaim()
	switch {
	case p.Key == t.me || !t.handle(p) || p.Prev == t.Lifted && t.Lifted != packet.Hash{}:
		return Duplicate
	case t.yields(p, now):
		t.yield()
		return Applied
	case p.Prev != t.Head():
		t.renewWait()
	}
	return Answered
}

// settled corrects a fate by the branch that has won.
func (r *Record) settled(o Outcome) Fate {
	switch {
	case o.Fate == SetAside && r.logged(o.Packet):
		return Replaced
	case o.Fate == Applied && o.Packet.Kind.Chained() && !r.logged(o.Packet):
		return SetAside
	}
	return o.Fate
}

// reply returns what the opponent has asked for, or has shown by a rival that they lack.
func (t *tree) reply(outcomes []Outcome) (longest []*packet.Packet) {
	// Against a rival of the packet that we have yet to answer, the answer will do.
	if i := slices.IndexFunc(outcomes, func(o Outcome) bool {
		return o.Fate == SetAside && o.Packet.Key != t.me && (!t.TurnOf(t.seat) || o.Packet.Seq < t.Len()-1)
	}); i >= 0 {
		longest = t.Lacking(t.seat, outcomes[i].Packet.Hash)
	}
	for _, o := range outcomes {
		if o.Fate != Answered {
			continue
		}
		reply := slices.Concat(t.Lacking(t.seat, o.Packet.Prev), t.ChatsSince(t.me, o.Packet.Prev))
		if len(reply) > len(longest) {
			longest = reply
		}
	}
	return longest
}

func (t *tree) fromOpponent(p *packet.Packet, opponent packet.Key) bool {
	if opponent != (packet.Key{}) && !t.Begun() {
		return p.Key == opponent
	}
	return t.MaySign(t.seat.Other(), p.Key)
}

// handle notes a packet, and reports whether it is the first time.
func (r *Record) handle(p *packet.Packet) bool {
	if slices.Contains(r.Handled, p.Hash) {
		return false
	}
	r.Handled = append(r.Handled, p.Hash)
	return true
}

// Lacking returns what a seat should send to an opponent whose last packet is head.
func (r *Record) Lacking(seat match.Seat, head packet.Hash) []*packet.Packet {
	switch {
	case r.Deleted:
		return r.Farewell
	case seat == 1 && r.OnlyInvited() && r.Quit == nil:
		return nil // nothing is mailed until the invitation is answered
	}
	lacking := r.After(head)
	if shared, aside := r.Fork(head); aside {
		lacking = slices.Clip(r.Packets[shared:])
	}
	if r.Quit != nil {
		return append(lacking, r.Quit)
	}
	return lacking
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
