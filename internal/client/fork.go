package client

import (
	"cmp"
	"fmt"
	"strconv"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// noteFork tells the owner what a batch has set aside, and forgets what they had
// decided on a branch that has lost. before is the log as it was.
func noteFork(m *store.Match, before []*packet.Packet, outcomes []exchange.Outcome) {
	kept := exchange.Shared(before, m.Packets)
	var lost *packet.Packet // the farthest
	for _, o := range outcomes {
		if o.Fate == exchange.SetAside {
			lost = o.Packet
		}
	}
	if kept < len(before) {
		lost = before[len(before)-1]
		m.Seen, m.Rolled, m.Orders = min(m.Seen, kept), 0, store.Orders{}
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
	m.Notice = describeFork(m, first, lost.Seq-first.Seq)
}

// describeFork words the loss of a rival, and of some packets that followed it.
func describeFork(m *store.Match, rival *packet.Packet, later int) string {
	who := m.Opponent.Called()
	if match.Seat(rival.Seq%2) == m.Seat {
		who = "You"
	}
	stands, aside := Gist(m.Packets[min(rival.Seq, m.Len()-1)]), Gist(rival)
	switch {
	case stands == aside && later == 0:
		return "" // the same decision, at another time
	case later == 0 && m.Len() == rival.Seq+1 && who == "You" && !m.Ended():
		return fmt.Sprintf("You played a turn twice, as happens with two machines or a backup: %s and %s. The board shows the first, but %s's answer decides.",
			stands, aside, m.Opponent.Called())
	case later == 0:
		return fmt.Sprintf("%s played a turn twice, as happens with two machines or a backup: %s stands, and %s is set aside.", who, stands, aside)
	}
	return fmt.Sprintf("%s played a turn twice, as happens with two machines or a backup: %s stands, and %s is set aside with the %s after it.",
		who, stands, aside, render.Count(later, "turn"))
}

// Gist names what a packet of the count decides, in quotes.
func Gist(p *packet.Packet) string {
	switch p.Kind {
	case packet.Move:
		return strconv.Quote(cmp.Or(p.Play, "no move"))
	case packet.Concede:
		return strconv.Quote("concede " + p.Stake.String())
	default:
		return strconv.Quote(string(p.Kind))
	}
}
