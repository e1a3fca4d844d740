package play

import (
	"slices"

	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// open shows a match, and reports whether it could.
func (a *Pages) open(id packet.ID) bool {
	a.visited[id] = true
	v, err := a.Runner.Client.Open(id)
	if err != nil {
		a.ui.Fail(err)
		return false
	}
	a.ui.Page = newGame(a, v)
	return true
}

// openNext opens the next match that waits for us or has news, and reports whether there is one.
func (a *Pages) openNext() bool {
	list, _ := a.Runner.List() // the list page reports damage
	for _, s := range list {
		hasNews := s.Unread || s.Visitor.Held || s.Untold || s.Unseen && s.State == table.Over
		if !a.visited[s.ID] && (s.State.MyTurn() || hasNews) && a.open(s.ID) {
			return true
		}
	}
	return false
}

func (a *Pages) nextGame() {
	if !a.openNext() {
		a.ShowList()
	}
}

// turns returns the matches that wait for us, and how far each has got.
func (a *Pages) turns() (mine []table.Summary, turns map[packet.ID]int) {
	mine, _ = a.Runner.List() // the list page reports damage
	mine = slices.DeleteFunc(mine, func(s table.Summary) bool { return !s.State.MyTurn() })
	turns = map[packet.ID]int{}
	for _, s := range mine {
		turns[s.ID] = s.Packets
	}
	return mine, turns
}

// announce tells of each match that has newly come round to us.
func (a *Pages) announce() {
	mine, turns := a.turns()
	for _, s := range mine {
		if before, waited := a.waiting[s.ID]; waited && before == s.Packets || s.Against == table.Computer {
			continue
		}
		if a.Bell {
			a.ui.Beep()
		}
		delete(a.visited, s.ID)
		_, listing := a.ui.Page.(*list)
		switch g, playing := a.ui.Page.(*game); {
		case listing && a.ui.Popup == nil && (!a.ui.Touched || a.connected(s.Opponent)):
			a.open(s.ID)
		case playing && g.view.ID != s.ID:
			a.ui.Say(s.Opponent.Called() + " is waiting for you in another match: Next Game goes there.")
		}
	}
	a.waiting = turns
}

func (a *Pages) peers() []table.Player {
	if a.Peers == nil {
		return nil
	}
	return a.Peers()
}

func (a *Pages) connected(o table.Player) bool {
	return slices.ContainsFunc(a.peers(), func(peer table.Player) bool { return peer.Key == o.Key })
}
