package exchange

import (
	"errors"
	"slices"
	"time"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// How many timeouts in a row may go unanswered.
const (
	maxTimeouts       = 3
	maxInviteTimeouts = 1
)

// A Bundle is packets that travel in one message.
type Bundle struct {
	Packets   []*packet.Packet
	Automatic bool // no person asked for it
}

// Same reports whether two bundles hold the same packets.
func (l Bundle) Same(other Bundle) bool {
	return slices.EqualFunc(l.Packets, other.Packets, func(a, b *packet.Packet) bool { return a.Hash == b.Hash })
}

// Recovery is what a side remembers in order to heal lost mail without looping.
type Recovery struct {
	Handled  []packet.Hash `json:"handled,omitzero"` // requests answered and gaps asked about
	Known    int           `json:"known,omitzero"`   // the log is known to have this many packets
	Lead     Lead          `json:"lead,omitzero"`
	Timeouts int           `json:"timeouts,omitzero"` // unanswered in a row
	Nudged   time.Time     `json:"nudged,omitzero"`   // when we last sent or heard anything
	Wait     Wait          `json:"wait,omitzero"`
	Looked   Look          `json:"vigil,omitzero"`
	Lifted   packet.Hash   `json:"lifted,omitzero"` // the last claim that was, so an objection to it needs no answer
	OwnTime
}

// A Record is the packets that one store keeps of one match.
type Record struct {
	ID packet.ID
	Log
	Recovery
	Origin *packet.Packet   // the remote start or the club's pairing behind the match, if any
	Quit   *packet.Packet   // from either side, or a claim: the match is abandoned
	Chats  []*packet.Packet // from both sides, as they came
	Ruling *packet.Packet   // a club's last word on the match
	Aside  []*packet.Packet // valid, but on a branch that has lost to the log
	Outbox []Bundle

	// A deleted match is a tombstone: no log, but our last words.
	Deleted  bool
	Farewell []*packet.Packet
}

// Ended reports whether nobody can move any more.
func (r *Record) Ended() bool { return r.Over() || r.Quit != nil || r.Ruling != nil || r.Deleted }

// Gap reports whether packets exist that have not reached us.
func (r *Record) Gap() bool {
	return r.Known > r.Len() && r.Quit == nil && r.Ruling == nil && !r.Deleted
}

// TurnOf reports whether a seat writes the next packet.
func (r *Record) TurnOf(seat match.Seat) bool {
	return !r.Ended() && r.Writer() == seat && (r.Len() > 0 || r.Origin != nil)
}

// Queue puts packets in the outbox, unless they are there already.
func (r *Record) Queue(automatic bool, packets ...*packet.Packet) {
	bundle := Bundle{
		slices.DeleteFunc(slices.Clone(packets), func(p *packet.Packet) bool { return p == nil }), automatic,
	}
	if len(bundle.Packets) > 0 && !slices.ContainsFunc(r.Outbox, bundle.Same) {
		r.Outbox = append(r.Outbox, bundle)
	}
}

// Say writes our next packet and queues it.
func (r *Record) Say(pl *Player, f packet.Fields, automatic bool, now time.Time) error {
	f.Match = r.ID
	p, err := pl.Write(&r.Log, f, now)
	if err != nil {
		return err
	}
	r.Queue(automatic, p)
	r.passTurn(true, now)
	r.Timeouts, r.Nudged = 0, now
	return nil
}

// LastSent returns our latest packet of the log, and our quit if we quit.
func (r *Record) LastSent(me packet.Key) (last []*packet.Packet) {
	if r.Deleted {
		return r.Farewell
	}
	for _, p := range slices.Backward(r.Packets) {
		if p.Key == me {
			last = append(last, p)
			break
		}
	}
	if r.Quit != nil && r.Quit.Key == me {
		last = append(last, r.Quit)
	}
	return last
}

// Ask queues our last packet and a new request, which heals a loss either way.
func (r *Record) Ask(pl *Player, automatic bool, now time.Time) error {
	// Requests made in one second must still differ, or only one is answered.
	if !now.After(r.Nudged) {
		now = r.Nudged.Add(time.Second)
	}
	request, err := pl.Sign(packet.Fields{Kind: packet.Request, Match: r.ID, Prev: r.Head()}, now)
	if err != nil {
		return err
	}
	r.Queue(automatic, r.Last(), request)
	r.Nudged, r.Looked = now, Look{now}
	return nil
}

// Expecting reports whether a seat waits for the other, whose silence should lead to a timeout.
func (r *Record) Expecting(seat match.Seat) bool {
	limit := maxTimeouts
	if r.OnlyInvited() && !r.Gap() {
		limit = maxInviteTimeouts
	}
	return r.Timeouts < limit && (r.Gap() || r.Len() > 0 && !r.Ended() && !r.TurnOf(seat))
}

// TimeOut asks again if the opponent has been silent for a whole period. A time
// that far ahead came from a wrong clock, and is not waited for.
func (r *Record) TimeOut(pl *Player, period time.Duration, now time.Time) (bool, error) {
	if period == 0 || !r.Expecting(pl.Seat) || len(r.Outbox) > 0 || now.Sub(r.Nudged).Abs() < period {
		return false, nil
	}
	r.Timeouts++
	return true, r.Ask(pl, true, now)
}

// Abandon declines an invitation or gives up an unfinished match.
func (r *Record) Abandon(pl *Player, comment string, now time.Time) (err error) {
	if r.Ended() {
		return errors.New("the match is already over")
	}
	r.Quit, err = pl.Sign(packet.Fields{
		Kind: packet.Quit, Match: r.ID, Prev: r.Head(), Comment: comment, Secret: pl.Reveal, Forfeit: r.Begun(),
	}, now)
	// Our last packet goes along: it may have ended a game, which counts.
	r.dropTurns()
	r.Queue(false, r.LastSent(pl.Key())...)
	return err
}

// Bury turns the record into a tombstone. Mail still queued is still sent.
func (r *Record) Bury(me packet.Key) {
	*r = Record{ID: r.ID, Recovery: r.Recovery, Outbox: r.Outbox, Deleted: true, Farewell: r.LastSent(me)}
}
