package exchange

import (
	"errors"
	"fmt"
	"slices"

	"ldb/internal/protocol/packet"
)

// Audit replays a log from its armored packets, checking every signature, play
// and die. The error names the first packet that is altered, missing or out of
// order. It needs no secret.
func Audit(text []byte) (*Record, error) {
	var packets []*packet.Packet
	for p, err := range packet.Find(text) {
		if err != nil {
			return nil, fmt.Errorf("packet %d is altered: %w", len(packets), err)
		}
		packets = append(packets, p)
	}
	r := &Record{}
	for i, p := range packets {
		due := func(q *packet.Packet) bool { return q.Kind.Chained() && q.Seq == r.Len() }
		switch {
		case p.Seq > r.Len() && slices.ContainsFunc(packets[i:], due):
			return nil, fmt.Errorf("%v is out of order: it stands before packet %d", p, r.Len())
		case p.Kind == packet.Quit && p.Match == r.ID && (r.MaySign(0, p.Key) || r.MaySign(1, p.Key)):
			r.Quit = p
		case p.Kind == packet.Claim && p.Match == r.ID:
			if err := r.checkClaim(p); err != nil {
				return nil, fmt.Errorf("%v is invalid: %w", p, err)
			}
			r.Quit = p
		case p.Kind == packet.Ruling && p.Match == r.ID:
			r.Ruling = p
		case p.Kind.Chained() && p.Seq > r.Len():
			return nil, fmt.Errorf("packet %d is missing", r.Len())
		case !due(p):
			return nil, fmt.Errorf("%v is repeated or does not belong after packet %d", p, r.Len()-1)
		case p.Prev != r.Head():
			return nil, fmt.Errorf("%v does not follow from the packet before it: one of the two was replaced", p)
		default:
			if err := r.apply(p); err != nil {
				return nil, fmt.Errorf("%v is invalid: %w", p, err)
			}
			r.ID = p.Match
		}
	}
	if r.Len() == 0 {
		return nil, errors.New("it holds no ldb packets")
	}
	return r, nil
}
