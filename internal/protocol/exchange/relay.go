package exchange

import (
	"errors"
	"slices"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// Paired returns the key that a club's pairing gives a seat.
func (r *Record) Paired(seat match.Seat) packet.Key {
	if seat == 0 {
		return r.Origin.ToKey
	}
	return r.Origin.InviteeKey
}

// PairedSeat returns the seat that a club's pairing gives a key.
func (r *Record) PairedSeat(key packet.Key) (match.Seat, bool) {
	if key == r.Paired(0) {
		return 0, true
	}
	return 1, key == r.Paired(1)
}

// Fits reports whether an invitation is the one that a club's pairing calls for.
func (r *Record) Fits(invite *packet.Packet) bool {
	return invite.Key == r.Paired(0) && invite.ToKey == r.Paired(1) && invite.Terms == r.Origin.Terms
}

// Relay judges a player's packet for the club that stands between the two. The
// club's log never gives way, so nobody can tell it one thing and the opponent
// another. lacks is the first packet that the sender should be sent, or -1.
func (r *Record) Relay(p *packet.Packet) (o Outcome, lacks int) {
	fate := func(v Fate, reason error) Outcome { return Outcome{p, v, reason} }
	seat, _ := r.PairedSeat(p.Key)
	switch {
	case p.Kind == packet.Chat:
		return fate(r.hear(p)), -1
	case r.Holds(p.Hash), !p.Kind.Chained() && p.Kind != packet.Quit && p.Kind != packet.Request:
		return fate(Duplicate, nil), -1
	case p.Kind == packet.Quit && !r.Ended():
		r.Quit = p
		return fate(Applied, nil), -1
	case p.Kind == packet.Quit:
		return fate(Duplicate, nil), -1
	case p.Kind == packet.Request:
		return r.answerOnce(fate(Answered, nil), r.position(p.Prev))
	case r.Ended():
		return r.answerOnce(fate(Rejected, errors.New("the match has ended")), min(p.Seq, r.Len()))
	case p.Seq < r.Len():
		return r.answerOnce(fate(Rejected, ErrRival), p.Seq)
	case p.Seq > r.Len() || p.Prev != r.Head():
		return r.answerOnce(fate(Early, ErrGap), max(r.Len()-1, 0))
	case seat != r.Writer() || p.Kind == packet.Invite && !r.Fits(p) || p.Seal != packet.Hash{}:
		return fate(Rejected, errors.New("it is not what the pairing calls for")), -1
	}
	if err := r.Append(p); err != nil {
		return fate(Rejected, err), -1
	}
	return fate(Applied, nil), -1
}

func (r *Record) answerOnce(o Outcome, lacks int) (Outcome, int) {
	if !r.handle(o.Packet) {
		return Outcome{Packet: o.Packet, Fate: Duplicate}, -1
	}
	return o, lacks
}

// Rule ends a member's match by the club's ruling, unless a later one is held.
func (r *Record) Rule(p *packet.Packet) Fate {
	if r.Deleted || r.Ruling != nil && !p.Time.After(r.Ruling.Time) {
		return Duplicate
	}
	r.Ruling = p
	r.dropTurns()
	return Applied
}

// Remedy sends a member's club what its clock or request shows that it has lost, as by a restore.
func (r *Record) Remedy(p *packet.Packet) {
	if r.Deleted {
		return
	}
	lacking := r.After(p.Prev)
	shared, aside := r.Fork(p.Prev)
	switch {
	case p.Kind == packet.Request:
		lacking = slices.Concat([]*packet.Packet{r.Origin}, lacking)
	case aside:
		lacking = r.Packets[shared:]
	case p.Prev != packet.Hash{} && !r.Holds(p.Prev):
		return // it is we who lack something
	}
	// One packet may be on its way there, and a clock may be older than the ruling.
	forgotRuling := r.Ruling != nil && p.Time.After(r.Ruling.Time)
	if (len(lacking) > 1 && r.Ruling == nil || forgotRuling || p.Kind == packet.Request) && r.handle(p) {
		r.Queue(true, slices.Concat(lacking, []*packet.Packet{r.Quit, r.Ruling})...)
	}
}
