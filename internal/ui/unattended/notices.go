package unattended

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gen2brain/beeep"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/base/shell"
	"ldb/internal/mail/account"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// OnDesktop shows a notification.
func OnDesktop(text string) error {
	beeep.AppName = "ldb"
	return beeep.Notify("ldb", text, "")
}

// Notices tells a person what needs them, once. A nil one tells nothing.
type Notices struct {
	Show func(text string) error

	mu       sync.Mutex
	turns    map[packet.ID]int // how far each match had got when its turn was told
	troubles map[string]bool
}

// show tames the text, since some systems put it into a script.
func (n *Notices) show(text string) {
	_ = n.Show(shell.Tame(plain.Clip(text, 300))) // without a desktop, the log has it
}

// Turns tells of those that have come round.
func (n *Notices) Turns(matches []table.Summary) {
	if n == nil {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	var names []string
	waiting := map[packet.ID]int{}
	for _, m := range matches {
		if !m.State.MyTurn() || m.Against == table.Computer {
			continue
		}
		waiting[m.ID] = m.Packets
		if told, ok := n.turns[m.ID]; (!ok || told != m.Packets) && !slices.Contains(names, m.Opponent.Called()) {
			names = append(names, m.Opponent.Called())
		}
	}
	n.turns = waiting
	if len(names) > 0 {
		n.show("Your turn against " + strings.Join(names, ", ") + ". Run ldb to play.")
	}
}

// Trouble tells of a failure of the mail account that will not pass by itself.
func (n *Notices) Trouble(err error) {
	if n == nil || err == nil {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, err := range fault.Split(err) {
		server, ok := errors.AsType[*account.Error](err)
		if !ok || server.Retryable() || n.troubles[server.Error()] {
			continue
		}
		if n.troubles == nil {
			n.troubles = map[string]bool{}
		}
		n.troubles[server.Error()] = true
		n.show(fmt.Sprintf("Your mail is not getting through. Run ldb -check. %v", server))
	}
}

// Stopped tells that ldb has given up, and why.
func (n *Notices) Stopped(why error) {
	if n != nil && why != nil {
		n.show(fmt.Sprintf("ldb has stopped, so nobody is answered. Run ldb -check. %v", fault.Split(why)[0]))
	}
}
