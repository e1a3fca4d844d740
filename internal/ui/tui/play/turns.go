package play

import (
	"slices"

	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// open shows a match, and reports whether it could.
func (ps *Pages) open(id packet.ID) bool {
	ps.visited[id] = true
	v, err := ps.Runner.Client.Open(id)
	if err != nil {
		ps.ui.Fail(err)
		return false
	}
	ps.ui.Page = newGame(ps, v)
	return true
}

// openNext opens the next match that waits for us or has news, and reports whether there is one.
func (ps *Pages) openNext() bool {
	list, _ := ps.Runner.List() // the list page reports damage
	for _, s := range list {
		if !ps.visited[s.ID] && s.NeedsALook() && ps.open(s.ID) {
			return true
		}
	}
	return false
}

func (ps *Pages) nextGame() {
	if !ps.openNext() {
		ps.ShowList()
	}
}

// turns returns the matches that wait for us, and how far each has got.
func (ps *Pages) turns() (mine []table.Summary, turns map[packet.ID]int) {
	mine, _ = ps.Runner.List() // the list page reports damage
	mine = slices.DeleteFunc(mine, func(s table.Summary) bool { return !s.State.MyTurn() })
	turns = map[packet.ID]int{}
	for _, s := range mine {
		turns[s.ID] = s.Packets
	}
	return mine, turns
}

// announce tells of each match that has newly come round to us.
func (ps *Pages) announce() {
	mine, turns := ps.turns()
	for _, s := range mine {
		if before, waited := ps.waiting[s.ID]; waited && before == s.Packets || s.Against == table.Computer {
			continue
		}
		if ps.Bell {
			ps.ui.Beep()
		}
		delete(ps.visited, s.ID)
		_, listing := ps.ui.Page.(*list)
		switch g, playing := ps.ui.Page.(*game); {
		case listing && ps.ui.Popup == nil && (ps.ui.Inputs == 0 || ps.connected(s.Opponent)):
			ps.open(s.ID)
		case playing && g.view.ID != s.ID:
			ps.ui.Say(s.Opponent.Called() + " is waiting for you in another match: Next Game goes there.")
		}
	}
	ps.waiting = turns
}

func (ps *Pages) peers() []table.Player {
	if ps.Peers == nil {
		return nil
	}
	return ps.Peers()
}

func (ps *Pages) connected(o table.Player) bool {
	return slices.ContainsFunc(ps.peers(), func(peer table.Player) bool { return peer.Key == o.Key })
}
