// Package runnertest gives tests players with temporary homes, a seeded random
// source, a clock that they set and mail that they carry by hand.
package runnertest

import (
	"context"
	"crypto/sha256"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A Player is a runner and the mail that it has sent.
type Player struct {
	*runner.Runner
	Store *store.Store // for a look behind the runner's back
	Disk  store.Disk   // may be swapped at any time
	Time  time.Time
	Home  string

	tb   testing.TB
	mu   sync.Mutex
	sent []*email.Message
}

// New returns a player. The same name and seed give the same keys and dice.
func New(tb testing.TB, name string, seed byte) *Player {
	p := &Player{tb: tb, Home: tb.TempDir(), Disk: Volatile{}, Time: time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)}
	cfg := config.Default(p.Home, "")
	cfg.MyName = name
	cfg.MyAddress = plain.Address(strings.ToLower(name) + "@example.org")
	p.Store = store.Open(cfg.DataDir, "", Volatile{})
	p.Runner = runner.New(cfg, p, runner.Machine{
		Disk: swappable{&p.Disk}, Now: func() time.Time { return p.Time },
		Random: rand.NewChaCha8(sha256.Sum256(append([]byte(name), seed))),
	})
	p.TextOnly, p.Review = true, nil // pictures and reviews would be most of a test's time
	return p
}

// Pair returns Alice and Bob in a match that has reached its first turn.
func Pair(tb testing.TB, seed byte, terms packet.Terms) (alice, bob *Player, id packet.ID) {
	tb.Helper()
	alice, bob = New(tb, "Alice", seed), New(tb, "Bob", seed)
	id = alice.Invite(bob, terms)
	Settle(alice, bob)
	bob.Do(id, "accept")
	Settle(alice, bob)
	return alice, bob, id
}

// Check fails the test on an error.
func (p *Player) Check(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatal(err)
	}
}

// Send implements [mailer.Sender].
func (p *Player) Send(_ context.Context, m *email.Message) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sent = append(p.sent, m)
	return nil
}

// Outgoing flushes, and returns the mail sent since the last call.
func (p *Player) Outgoing() (sent []*email.Message) {
	p.tb.Helper()
	p.Check(p.Round(context.Background()).Err)
	p.mu.Lock()
	defer p.mu.Unlock()
	sent, p.sent = p.sent, nil
	return sent
}

// Read takes in messages as one batch.
func (p *Player) Read(messages ...*email.Message) runner.Reading {
	p.tb.Helper()
	var raws []string
	for _, m := range messages {
		raw, err := m.Bytes()
		p.Check(err)
		raws = append(raws, string(raw))
	}
	return p.ReadRaw(raws...)
}

// Settle carries mail among players until none is left.
func Settle(players ...*Player) {
	for round, quiet := 0, false; !quiet; round++ {
		quiet = true
		if round > 200 {
			players[0].tb.Fatal("the mail loops")
		}
		for _, from := range players {
			for _, m := range from.Outgoing() {
				quiet = false
				for _, to := range players {
					if to.Config.MyAddress == m.To {
						to.Read(m)
					}
				}
			}
		}
	}
}

// Invite starts a match.
func (p *Player) Invite(other *Player, terms packet.Terms) packet.ID {
	p.tb.Helper()
	ch := p.NewChallenge()
	ch.Terms = terms
	id, err := p.Start(string(other.Config.MyAddress), ch)
	p.Check(err)
	return id
}

// View opens a match.
func (p *Player) View(id packet.ID) *table.View {
	p.tb.Helper()
	v, err := p.Client.Open(id)
	p.Check(err)
	return v
}

// Do acts as -do does.
func (p *Player) Do(id packet.ID, text string) *table.View {
	p.tb.Helper()
	action, err := table.ParseAction(text)
	p.Check(err)
	v, err := p.Act(p.View(id), action)
	p.Check(err)
	return v
}

// Turn makes a plain move if it is the player's turn, and reports whether it was.
func (p *Player) Turn(id packet.ID) bool {
	p.tb.Helper()
	v := p.View(id)
	if v.State == table.ToRoll {
		v = p.Do(id, "roll")
	}
	switch plays := v.Plays(); {
	case len(plays) > 0:
		p.Do(id, plays[0].String())
	case v.State == table.ToMove:
		p.Do(id, "pass")
	case v.State.MyTurn():
		p.Do(id, "accept")
	}
	return v.State.MyTurn()
}

// OnTurn returns two players with the one who must act first.
func OnTurn(id packet.ID, a, b *Player) (mover, other *Player) {
	if a.View(id).State.MyTurn() {
		return a, b
	}
	return b, a
}

// PlayTurns plays some turns, carrying the mail.
func PlayTurns(id packet.ID, n int, a, b *Player) {
	for range n {
		mover, _ := OnTurn(id, a, b)
		mover.Turn(id)
		Settle(a, b)
	}
}

// Terms returns the usual terms of a match of some length.
func Terms(length int, dice packet.DiceMode) packet.Terms {
	return packet.Terms{Rules: match.Rules{Length: length, Crawford: length > 1}, Dice: dice}
}
