package unattended

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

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
	Show    func(text string) error
	Command string // that runs ldb with the same settings

	mu      sync.Mutex
	turns   map[packet.ID]int // how far each match had got when its turn was told
	failing failing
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
		n.show("Your turn against " + strings.Join(names, ", ") + ". To play, run " + n.Command)
	}
}

// failing is a time in which mail does not get through.
type failing struct {
	since, last time.Time
	told        bool
}

// Trouble tells of a failure that will not pass by itself, or has not for a while.
func (n *Notices) Trouble(err error, now time.Time) {
	const patience, pause = 30 * time.Minute, 15 * time.Minute
	if n == nil || err == nil {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, err := range fault.Split(err) {
		server, ofAccount := errors.AsType[*account.Error](err)
		if !ofAccount && !fault.Retryable(err) { // such as one bad mail
			continue
		}
		if now.Sub(n.failing.last) > pause {
			n.failing = failing{since: now}
		}
		n.failing.last = now
		isFinal := ofAccount && !server.Retryable()
		if !n.failing.told && (isFinal || now.Sub(n.failing.since) >= patience) {
			n.failing.told = true
			n.show(fmt.Sprintf("Your mail is not getting through. Run %s -check. %v", n.Command, err))
		}
	}
}

// Stopped tells that ldb has given up, and why.
func (n *Notices) Stopped(why error) {
	if n != nil && why != nil {
		n.show(fmt.Sprintf("ldb has stopped, so nobody is answered. Run %s -check. %v", n.Command,
			fault.Split(why)[0]))
	}
}
