package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

// NoteFork tells a seat what a batch has set aside, and forgets what it had
// decided on a branch that has lost. before is the log as it was.
func (m *Match) NoteFork(reader render.Viewpoint, before []*packet.Packet, outcomes []exchange.Outcome) {
	s := &m.Seats[reader.Seat]
	kept := exchange.Shared(before, m.Packets)
	var lost *packet.Packet // the farthest
	for _, o := range outcomes {
		if o.Fate == exchange.SetAside {
			lost = o.Packet
		}
	}
	if kept < len(before) {
		lost = before[len(before)-1]
		s.Seen = min(s.Seen, kept)
		s.Plan = Plan{}
		s.RolledFor = slices.DeleteFunc(s.RolledFor, func(seq int) bool { return seq >= kept })
		m.Rolled, m.RolledFor = 0, 0
	}
	if lost == nil {
		return
	}
	fork, _ := m.Fork(lost.Hash)
	first := lost
	for i := len(m.Aside) - 1; i >= 0 && first.Seq > fork; i-- { // a parent comes before its answer
		if m.Aside[i].Hash == first.Prev {
			first = m.Aside[i]
		}
	}
	s.Notice = m.describeFork(reader, first, lost.Seq-first.Seq)
}

// describeFork words the loss of a rival, and of some packets that followed it.
func (m *Match) describeFork(reader render.Viewpoint, rival *packet.Packet, later int) string {
	opponent, own := m.Seats[reader.Seat.Other()].Called(), match.Seat(rival.Seq%2) == reader.Seat
	who := opponent
	if own {
		who = "You"
	}
	twice := who + " played a turn twice, as happens with two machines or a backup: "
	stands, aside := Gist(m.Packets[min(rival.Seq, m.Len()-1)], reader), Gist(rival, reader)
	switch {
	case stands == aside && later == 0:
		return "" // the same decision, at another time
	case later == 0 && m.Len() == rival.Seq+1 && own && !m.Ended():
		return twice + fmt.Sprintf("%s and %s. The board shows the first, but %s's answer decides.",
			stands, aside, opponent)
	case later == 0:
		return twice + fmt.Sprintf("%s stands, and %s is set aside.", stands, aside)
	}
	return twice + fmt.Sprintf("%s stands, and %s is set aside with the %s after it.",
		stands, aside, render.Count(later, "turn"))
}

// Gist names what a packet of the count decides, in quotes.
func Gist(p *packet.Packet, reader render.Viewpoint) string {
	switch p.Kind {
	case packet.Move:
		return strconv.Quote(cmp.Or(reader.Numbering(match.Seat(p.Seq%2)).Renumber(p.Play), "no move"))
	case packet.Concede:
		return strconv.Quote("concede " + p.Stake.String())
	default:
		return strconv.Quote(string(p.Kind))
	}
}
