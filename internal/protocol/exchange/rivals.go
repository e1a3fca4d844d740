package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// A turn can be played twice, on two machines or after a restore, and each
// version can be played on. The packets then form a tree. Every copy of the match
// ranks its branches alike, and takes the first as its log.

// Each branch costs a replay, so an opponent may not make us keep any number.
const (
	maxBranches = 200
	maxAside    = 20000
)

// maxRewind is how many packets a lead can cost. With more, a club could keep
// a rival of ours until it suited someone.
const maxRewind = 8

var errTooManyRivals = fmt.Errorf("the match already holds %d other versions of its turns", maxBranches)

// A Lead is the last packet of a log that we must follow, because it cannot give
// way to ours: a club's.
type Lead struct {
	Head packet.Hash `json:"head"`
	Time time.Time   `json:"time"`
}

// Follow notes the log that a club's clock names, unless a later one has.
func (r *Record) Follow(p *packet.Packet, now time.Time) {
	if !p.Time.Before(r.Lead.Time) {
		r.Lead = Lead{p.Prev, earliest(p.Time, now)}
	}
}

// Shared returns how many packets two chains have in common.
func Shared(a, b []*packet.Packet) int {
	n := min(len(a), len(b))
	for n > 0 && a[n-1].Hash != b[n-1].Hash {
		n--
	}
	return n
}

// A tree is a record's packets while a batch is taken in.
type tree struct {
	*Record
	me    packet.Key
	seat  match.Seat // of that key
	aside map[packet.Hash]*packet.Packet
	tips  map[packet.Hash]*Log // branches that this batch has replayed, by their heads
	void  *packet.Packet       // a claim to which we object
	owned bool                 // the log shares no memory, and can grow in place
}

func newTree(r *Record) *tree {
	t := &tree{Record: r, aside: map[packet.Hash]*packet.Packet{}, tips: map[packet.Hash]*Log{}}
	for _, p := range r.Aside {
		t.aside[p.Hash] = p
	}
	return t
}

// place adds one packet of the count to the log, or else to another branch.
func (t *tree) place(p *packet.Packet, now time.Time) (Fate, error) {
	switch {
	case t.logged(p) || t.aside[p.Hash] != nil:
		return Duplicate, nil
	case (p.Key == t.me) != (t.seat == match.Seat(p.Seq%2)):
		return Rejected, errors.New("it is not signed by the player whose turn it is")
	case p.Seq == t.Len() && p.Prev == t.Head():
		// Even after a quit the chain grows, so that both sides count the same games.
		if !t.owned {
			t.Log, t.owned = t.clone(), true
		}
		if err := t.extend(p); err != nil {
			return Rejected, err
		}
		t.passTurn(p.Key == t.me, t.Arrival(p.Stamp, p.Time, now))
		return Applied, nil
	case t.joins(p):
		return t.branch(p)
	case t.Quit != nil:
		return Duplicate, nil
	}
	return Early, ErrGap
}

// joins reports whether the packet before p is held.
func (t *tree) joins(p *packet.Packet) bool {
	return p.Seq == 0 || t.aside[p.Prev] != nil || p.Seq <= t.Len() && t.Packets[p.Seq-1].Hash == p.Prev
}

// before returns the chain that leads to a packet which joins the tree.
func (t *tree) before(p *packet.Packet) []*packet.Packet {
	var side []*packet.Packet
	for t.aside[p.Prev] != nil {
		p = t.aside[p.Prev]
		side = append(side, p)
	}
	slices.Reverse(side)
	return slices.Concat(t.Packets[:p.Seq], side)
}

func (t *tree) branch(p *packet.Packet) (Fate, error) {
	l := t.tips[p.Prev]
	if p.Key != t.me && (len(t.Aside) >= maxAside || l == nil && t.full(p)) {
		return Rejected, errTooManyRivals
	}
	if l == nil {
		replayed, err := Replay(t.before(p))
		if err != nil {
			return Rejected, err
		}
		l = &replayed
	}
	if err := l.extend(p); err != nil {
		return Rejected, err
	}
	delete(t.tips, p.Prev)
	t.tips[p.Hash], t.aside[p.Hash], t.Aside = l, p, append(t.Aside, p)
	return SetAside, nil
}

// full reports whether a packet would begin one branch too many.
func (t *tree) full(p *packet.Packet) bool {
	leaves := t.leaves()
	return len(leaves) >= maxBranches && !slices.Contains(leaves, t.aside[p.Prev])
}

// leaves returns the last packet of each branch but the log.
func (t *tree) leaves() []*packet.Packet {
	answered := map[packet.Hash]bool{}
	for _, p := range t.Aside {
		answered[p.Prev] = true
	}
	return slices.DeleteFunc(slices.Clone(t.Aside), func(p *packet.Packet) bool { return answered[p.Hash] })
}

// settle makes the best branch the log.
func (t *tree) settle(now time.Time) {
	shared, aside := t.Fork(t.Lead.Head)
	if aside && !t.follows(t.Packets) && (t.Over() || t.Len()-shared > maxRewind) {
		t.Lead.Head = packet.Hash{}
	}
	best := t.Log
	for _, leaf := range t.leaves() {
		chain := append(t.before(leaf), leaf)
		if t.byStanding(chain, best.Packets) < 0 {
			continue
		}
		if other, err := Replay(chain); err == nil && t.beats(&other, &best) {
			best = other
		}
	}
	lost := t.Packets[Shared(t.Packets, best.Packets):]
	if len(lost) == 0 {
		return
	}
	t.Log, t.Known = best, min(t.Known, best.Len())
	t.Wait, t.OwnTime = Wait{}, OwnTime{Came: now}
	t.Aside = slices.DeleteFunc(slices.Concat(t.Aside, lost), t.logged)
	bundles := len(t.Outbox)
	t.Outbox = slices.DeleteFunc(t.Outbox, func(l Bundle) bool {
		return slices.ContainsFunc(l.Packets, func(p *packet.Packet) bool { return p.Kind.Chained() && !t.logged(p) })
	})
	if len(t.Outbox) < bundles && t.Quit != nil && t.Quit.Key == t.me {
		t.Queue(false, t.LastSent(t.me)...) // it was in a bundle with the turn that has lost
	}
}

// byStanding compares two chains by what outranks all else: keeping to a log that
// cannot give way, and then length. A player with one store answers only one of
// two rivals, so whatever they have answered is on the longest chain.
func (t *tree) byStanding(a, b []*packet.Packet) int {
	return cmp.Or(compareBool(t.follows(a), t.follows(b)), cmp.Compare(len(a), len(b)))
}

// follows reports whether a chain holds the lead's log, but for its last packet, which can give way.
func (t *tree) follows(chain []*packet.Packet) bool {
	head := t.aside[t.Lead.Head]
	if n := t.position(t.Lead.Head); n > 0 {
		head = t.Packets[n-1]
	}
	return head == nil || head.Seq == 0 || head.Seq <= len(chain) && chain[head.Seq-1].Hash == head.Prev
}

// beats reports whether a branch is to be preferred to the one held so far.
func (t *tree) beats(other, held *Log) bool {
	if order := t.byStanding(other.Packets, held.Packets); order != 0 {
		return order > 0
	}
	ours := other.Last().Key == t.me
	if lead := compareBool(other.Head() == t.Lead.Head, held.Head() == t.Lead.Head); ours && lead != 0 {
		return lead > 0
	}
	// Our answer will decide. Until then the opponent's first packet stands, or
	// they could take it back on learning something from our silence.
	if !ours && !other.Over() && t.Quit == nil {
		return false
	}
	games := 0
	if t.Quit != nil { // or quitting could take back a game that was given up
		games = cmp.Compare(other.Match.GamesEnded(), held.Match.GamesEnded())
	}
	n := Shared(other.Packets, held.Packets)
	a, b := other.Packets[n], held.Packets[n]
	return cmp.Or(
		compareBool(other.Over(), held.Over()),
		games,
		b.Time.Compare(a.Time),
		slices.Compare(b.Hash[:], a.Hash[:]),
	) > 0
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// Fork returns how many packets of the log come before the branch that holds a
// packet set aside, and whether there is such a packet.
func (r *Record) Fork(h packet.Hash) (shared int, aside bool) {
	t := newTree(r)
	if t.aside[h] == nil {
		return 0, false
	}
	return Shared(t.before(t.aside[h]), r.Packets), true
}

// Rivals returns the packets set aside that stand against one of the log, in the log's order.
func (r *Record) Rivals() []*packet.Packet {
	rivals := slices.DeleteFunc(slices.Clone(r.Aside), func(p *packet.Packet) bool {
		return p.Seq >= r.Len() || r.Packets[p.Seq].Prev != p.Prev
	})
	slices.SortStableFunc(rivals, func(a, b *packet.Packet) int { return cmp.Compare(a.Seq, b.Seq) })
	return rivals
}
