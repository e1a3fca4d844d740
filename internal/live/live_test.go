package live

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"ldb/internal/base/background"
	"ldb/internal/base/basetest"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/mail/mailtest"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/store"
	"ldb/internal/table"
)

// A side is a player with a running hub.
type side struct {
	*runnertest.Player
	hub  *Hub
	stop func()

	mu   sync.Mutex
	told string
}

func start(tb testing.TB, p *runnertest.Player, configure func(*Hub), run func(context.Context, *Hub) error) *side {
	s := &side{Player: p}
	s.hub = &Hub{Runner: p.Runner, Report: func(e background.Report) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.told += strings.Join(e.News, "\n") + "\n"; e.Err != nil {
			s.told += e.Err.Error()
		}
	}}
	if p.Carried = s.hub.Carries; configure != nil {
		configure(s.hub)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var wg sync.WaitGroup
	wg.Go(func() { s.hub.Report(background.Report{Err: run(ctx, s.hub)}) })
	wg.Go(func() { p.WatchStore(ctx, s.hub.Poke) })
	s.stop = func() { cancel(); wg.Wait() }
	tb.Cleanup(s.stop)
	return s
}

func listen(tb testing.TB, p *runnertest.Player, configure func(*Hub)) (*side, string) {
	l := mailtest.Listen(tb)
	return start(tb, p, configure, func(ctx context.Context, h *Hub) error { return h.Serve(ctx, l) }), l.Addr().String()
}

func dial(tb testing.TB, p *runnertest.Player, address string, configure func(*Hub)) *side {
	return start(tb, p, configure, func(ctx context.Context, h *Hub) error { return h.Dial(ctx, address) })
}

func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("never: " + what)
		}
	}
}

func (s *side) hears(tb testing.TB, text string) {
	tb.Helper()
	eventually(tb, text, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return strings.Contains(s.told, text)
	})
}

// agree waits until both sides hold the same log and have nothing to mail.
func agree(tb testing.TB, id packet.ID, a, b *side) {
	tb.Helper()
	a.hub.Poke()
	b.hub.Poke()
	eventually(tb, "agreement", func() bool {
		x, errX := a.Store.Load(id)
		y, errY := b.Store.Load(id)
		return errX == nil && errY == nil && x.Head() == y.Head() && len(x.Outbox)+len(y.Outbox) == 0 && x.Ended() == y.Ended()
	})
}

func strict(length int) packet.Terms {
	return packet.Terms{Rules: match.Rules{Length: length}, Dice: packet.Strict}
}

func TestMailThenLiveThenCutThenMail(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, strict(0))
	runnertest.PlayTurns(id, 3, alice, bob)
	mover, _ := runnertest.OnTurn(id, alice, bob)
	mover.Turn(id)
	mover.Outgoing() // lost, so connecting must catch the other up
	a, address := listen(t, alice, nil)
	b := dial(t, bob, address, nil)
	for range 6 {
		agree(t, id, a, b)
		mover, _ = runnertest.OnTurn(id, alice, bob)
		if mover.Turn(id); len(mover.Outgoing()) > 0 {
			t.Fatal("mail went out beside the link")
		}
	}
	agree(t, id, a, b)

	// The link drops between a roll and its move.
	if mover, _ = runnertest.OnTurn(id, alice, bob); mover.View(id).State == table.ToRoll {
		mover.Do(id, "roll")
		agree(t, id, a, b)
	}
	a.stop()
	b.hears(t, "no longer connected")
	b.stop()
	for alice.View(id).State != table.Over {
		runnertest.PlayTurns(id, 1, alice, bob)
	}
	if x, y := alice.View(id).Score, bob.View(id).Score; x != [2]int{y[1], y[0]} || x == [2]int{} {
		t.Errorf("scores %v and %v", x, y)
	}
}

func TestEveryVariantIsPlayedLiveWithABeaver(t *testing.T) {
	for _, variant := range []board.Variant{board.Standard, board.Nackgammon, board.Hypergammon} {
		terms := strict(0)
		terms.Variant, terms.Beavers = variant, true
		alice, bob, id := runnertest.Pair(t, 1, terms)
		a, address := listen(t, alice, nil)
		b := dial(t, bob, address, nil)
		a.hears(t, "connected")
		opener, doubler := runnertest.OnTurn(id, alice, bob)
		opener.Turn(id)
		for _, step := range []struct {
			player *runnertest.Player
			action string
		}{{doubler, "double"}, {opener, "beaver"}, {doubler, "take"}} {
			agree(t, id, a, b)
			if v := doubler.View(id); v.Match.Roll != (board.Roll{}) {
				t.Errorf("%v: the doubler sees %v before %q", variant, v.Match.Roll, step.action)
			}
			step.player.Do(id, step.action)
		}
		agree(t, id, a, b)
		if v := opener.View(id); v.Match.Cube != 4 || v.Match.Owner != v.Viewpoint.Seat || v.Terms.Variant != variant {
			t.Errorf("%v: the cube is %d, with %v, in %v", variant, v.Match.Cube, v.Match.Owner, v.Terms.Variant)
		}
		if len(alice.Outgoing())+len(bob.Outgoing()) > 0 {
			t.Errorf("%v: mail went out beside the link", variant)
		}
	}
}

func TestStrangersConfirmAndBeginAMatch(t *testing.T) {
	alice, bob := runnertest.New(t, "Alice", 1), runnertest.New(t, "Bob", 1)
	bob.Config.MyAddress = ""
	yes := func(h *Hub) { h.Confirm = func(context.Context, table.Player) bool { return true } }
	bob.Client.MyAddress = "bob@example.org"
	id := bob.Invite(alice, strict(3)) // before he knows her key
	bob.Client.MyAddress = ""
	a, address := listen(t, alice, yes)
	b := dial(t, bob, address, yes)
	a.hears(t, "has begun")
	agree(t, id, a, b)
	bob.Do(id, "delete") // and no poke: as if from another process
	a.hears(t, "abandoned")
	eventually(t, "an empty outbox", func() bool { list, _ := bob.List(); return len(list) == 0 })
}

func TestBadPeersAreDroppedAndTheListenerGoesOn(t *testing.T) {
	basetest.Long(t)
	alice, bob, id := runnertest.Pair(t, 1, strict(0))
	a, address := listen(t, alice, func(h *Hub) { h.Limits = Limits{Greeting: time.Second, Consent: time.Second, Silence: time.Second} })
	connect := func(p *runnertest.Player) net.Conn {
		conn, err := net.Dial("tcp", address)
		alice.Check(err)
		if p == nil {
			return conn
		}
		identity, _ := p.Client.Identity()
		config, err := secure(identity)
		alice.Check(err)
		conn = tls.Client(conn, config)
		alice.Check(writeFrame(conn, frame{Hello: &hello{"Bob", "bob@example.org"}}))
		return conn
	}
	for _, c := range []struct {
		peer       *runnertest.Player
		send, want string
	}{
		{nil, "GET / HTTP/1.0\r\n\r\n", "not look like a TLS handshake"},
		{nil, "", "from 127.0.0.1"},
		{runnertest.New(t, "Eve", 1), "", "not one that you have pinned"},
		{bob, "\x7f\xff\xff\xff", "over the limit"},
		{bob, "\x00\x00\x00\x04junk", "malformed"},
		{bob, "\x00\x00\x00\x02{}", "connected: it was silent"},
	} {
		conn := connect(c.peer)
		_, err := io.WriteString(conn, c.send)
		alice.Check(errors.Join(err, conn.SetDeadline(time.Now().Add(30*time.Second))))
		got, err := io.ReadAll(conn)
		if errors.Is(err, os.ErrDeadlineExceeded) || c.peer != bob && strings.Contains(string(got), "lice") {
			t.Errorf("%q: got %q, %v", c.want, got, err)
		}
		a.hears(t, c.want)
		_ = conn.Close()
	}
	b := dial(t, bob, address, nil)
	mover, _ := runnertest.OnTurn(id, alice, bob)
	mover.Turn(id)
	agree(t, id, a, b)
	dial(t, runnertest.New(t, "Eve", 1), address, nil).hears(t, "did not let you in")
}

func TestAPeerGetsOnlyItsOwnMatches(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, strict(0))
	eve, _ := runnertest.New(t, "Eve", 1).Client.Identity()
	if ours, lacking, err := Compare(alice.Client, eve.Key(), Holding{ID: id}); ours != (Holding{}) || lacking != nil ||
		err != nil {
		t.Errorf("%v, %v, %v", ours, lacking, err)
	}
	if _, lacking, _ := Compare(alice.Client, bob.View(id).MyKey,
		Holding{ID: id}); len(lacking) != len(alice.View(id).Log) {
		t.Errorf("the opponent gets %d packets", len(lacking))
	}
}

// BenchmarkTurn times a move from one side's action to the other side's new view,
// with real disk writes, a hundred turns into a match.
func BenchmarkTurn(b *testing.B) {
	alice, bob, id := runnertest.Pair(b, 1, packet.Terms{Rules: match.Rules{Length: 99}, Dice: packet.Coin})
	runnertest.PlayTurns(id, 100, alice, bob)
	alice.Disk, bob.Disk = store.OS{}, store.OS{}
	arrived := make(chan bool, 1)
	configure := func(h *Hub) {
		h.Report = func(e background.Report) {
			if len(e.News) > 0 && !strings.Contains(e.News[0], "connected") && len(arrived) == 0 {
				arrived <- true
			}
		}
	}
	first, address := listen(b, alice, configure)
	second := dial(b, bob, address, configure)
	b.ResetTimer()
	for range b.N {
		b.StopTimer()
		agree(b, id, first, second)
		mover, other := first, second
		if !mover.View(id).State.MyTurn() {
			mover, other = other, mover
		}
		v := mover.View(id)
		if v.State == table.ToRoll {
			v = mover.Do(id, "roll")
		}
		action := table.Action{Verb: table.Play}
		if plays := v.Plays(); len(plays) > 0 {
			action.Play = plays[0].String()
		}
		for len(arrived) > 0 {
			<-arrived
		}
		b.StartTimer()
		_, err := mover.Act(v, action)
		mover.Check(err)
		mover.hub.Poke()
		<-arrived
		other.View(id)
	}
	b.StopTimer()
}

func TestMessagesGoByTheLink(t *testing.T) {
	alice, bob, id := runnertest.Pair(t, 1, strict(0))
	a, address := listen(t, alice, nil)
	b := dial(t, bob, address, nil)
	for _, text := range []string{"one", "two"} {
		_, err := alice.Act(alice.View(id), table.Action{Verb: table.Say, Comment: text})
		alice.Check(err)
		agree(t, id, a, b)
		if got := bob.View(id).Received.Text; got != text {
			t.Errorf("got %q, want %q", got, text)
		}
	}
}
