package exchange

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/packet"
)

const period = 7 * 24 * time.Hour

func testPlayer(n byte) *Player {
	return &Player{
		Identity: Identity{ed25519.NewKeyFromSeed(bytes.Repeat([]byte{0x11 * (n + 1)}, 32)), [32]byte(bytes.Repeat([]byte{n + 1}, 32))},
		Seat:     match.Seat(n % 2),
		Address:  []plain.Address{"alice@example.org", "bob@example.org", "eve@example.org"}[n],
	}
}

// A table is two sides of a match and the mail between them.
type table struct {
	t       *testing.T
	rand    *rand.Rand
	now     time.Time
	players [2]*Player
	records [2]*Record
	mail    [2][]Bundle // on the way to each seat
	loss    float64
}

func newTable(t *testing.T, seed uint64, terms packet.Terms) *table {
	id := packet.ID{1, byte(seed), byte(seed >> 8)}
	tb := &table{
		t: t, rand: rand.New(rand.NewPCG(seed, 1992)), now: time.Unix(1e9, 0),
		players: [2]*Player{testPlayer(0), testPlayer(1)},
		records: [2]*Record{{ID: id}, {ID: id}},
	}
	for _, pl := range tb.players {
		pl.Guard = nowAndThen
	}
	tb.say(0, packet.Fields{Kind: packet.Invite, To: "bob@example.org", Terms: terms, Salt: packet.Salt{3}, AutoDoubles: 2})
	return tb
}

// nowAndThen holds back about one roll in three, and the same ones on each machine.
func nowAndThen(s *match.State) bool { return s.Position.Mine.Pips()%3 == 0 }

func (tb *table) check(err error) {
	tb.t.Helper()
	if err != nil {
		tb.t.Fatal(err)
	}
}

func (tb *table) say(seat match.Seat, f packet.Fields) {
	tb.t.Helper()
	tb.now = tb.now.Add(time.Minute)
	tb.check(tb.records[seat].Say(tb.players[seat], f, false, tb.now))
}

// choose picks any legal packet for a side whose turn it is.
func (tb *table) choose(seat match.Seat) packet.Fields {
	return anyPacket(tb.records[seat], tb.players[seat], tb.rand)
}

func anyPacket(r *Record, pl *Player, random *rand.Rand) packet.Fields {
	n := random.IntN(100)
	if kind, ok := pl.Owed(&r.Log); ok {
		return packet.Fields{Kind: kind}
	}
	if !r.Begun() {
		return packet.Fields{Kind: packet.Accept, Salt: packet.Salt{4, byte(n)}, AutoDoubles: 1}
	}
	switch m := pl.Peek(&r.Log); {
	case n > 50 && m.CanBeaver() == nil:
		return packet.Fields{Kind: packet.Beaver}
	case m.Phase == match.Doubled:
		return packet.Fields{Kind: []packet.Kind{packet.Take, packet.Take, packet.Drop}[n%3]}
	case m.Phase == match.Conceded:
		return packet.Fields{Kind: []packet.Kind{packet.PlayOn, packet.Agree}[n%2]}
	case n < 3:
		return packet.Fields{Kind: packet.Concede, Stake: min(board.Stake(1+n), m.ConcessionLimit())}
	case n < 9 && r.Match.CanDouble() == nil && !r.Committed():
		return packet.Fields{Kind: packet.Double}
	case r.MustAsk():
		return packet.Fields{Kind: packet.Roll}
	default:
		f := packet.Fields{Kind: packet.Move}
		if plays := m.Position.Plays(nil, m.Roll); len(plays) > 0 {
			f.Play = plays[random.IntN(len(plays))].String()
		}
		return f
	}
}

// post empties the outboxes into a channel that drops and repeats.
func (tb *table) post() {
	for seat, r := range tb.records {
		for _, bundle := range r.Outbox {
			for again := tb.rand.Float64() >= tb.loss; again; again = tb.rand.Float64() < tb.loss {
				tb.mail[1-seat] = append(tb.mail[1-seat], bundle)
			}
		}
		r.Outbox = nil
	}
}

// deliver hands over one bundle, in any order.
func (tb *table) deliver(seat match.Seat) {
	i := tb.rand.IntN(len(tb.mail[seat]))
	bundle := tb.mail[seat][i]
	tb.mail[seat] = slices.Delete(tb.mail[seat], i, i+1)
	_, err := tb.records[seat].Receive(tb.players[seat], tb.players[1-seat].Key(), Sort(bundle.Packets), tb.now)
	tb.check(err)
}

// step lets one thing happen, and reports whether anything could.
func (tb *table) step() bool {
	defer tb.post()
	var options []func()
	for seat := range match.Seat(2) {
		if len(tb.mail[seat]) > 0 {
			options = append(options, func() { tb.deliver(seat) })
		}
		if tb.records[seat].TurnOf(seat) {
			options = append(options, func() { tb.say(seat, tb.choose(seat)) })
		}
	}
	if len(options) > 0 {
		options[tb.rand.IntN(len(options))]()
		return true
	}
	tb.now = tb.now.Add(period + time.Hour)
	asked := false
	for seat, r := range tb.records {
		did, err := r.TimeOut(tb.players[seat], period, tb.now)
		tb.check(err)
		asked = asked || did
	}
	return asked
}

// finish plays to the end. When timeouts give up, a person asks for a resend.
func (tb *table) finish(each func(step int)) {
	tb.post()
	for step := range 20000 {
		each(step)
		if tb.step() {
			continue
		}
		a, b := tb.records[0], tb.records[1]
		if a.Over() && b.Over() && !a.Gap() && !b.Gap() {
			if a.Head() != b.Head() || a.Match.Score != b.Match.Score {
				tb.t.Fatalf("the sides disagree: %v and %v", a.Match.Score, b.Match.Score)
			}
			return
		}
		if tb.loss == 0 {
			tb.t.Fatalf("hung at packets %d and %d", a.Len(), b.Len())
		}
		for seat, r := range tb.records {
			if r.Len() > 0 || r.Gap() {
				tb.check(r.Ask(tb.players[seat], false, tb.now))
			}
		}
		tb.post()
	}
	tb.t.Fatal("the mail loops")
}

func termsFor(seed uint64) packet.Terms {
	return packet.Terms{
		Dice:  []packet.DiceMode{packet.Coin, packet.Strict, packet.Coin, packet.Peekable}[seed%7%4],
		Rules: match.Rules{Crawford: seed&2 != 0, Jacoby: seed&4 != 0, European: seed&8 != 0, Length: []int{0, 1, 3, 5}[seed>>4&3]},
	}
}

func TestMatchesAgreeOverABadChannel(t *testing.T) {
	for seed := range uint64(64) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			tb := newTable(t, seed, termsFor(seed))
			tb.loss = 0.2
			tb.finish(func(int) {})
		})
	}
}

func TestVariantsAndBeaversAgreeOverABadChannel(t *testing.T) {
	beavers := 0
	for seed := range uint64(36) {
		terms := termsFor(seed & 15)
		terms.Variant, terms.Beavers = board.Variant(seed%3), true
		tb := newTable(t, seed, terms)
		tb.loss = 0.2
		tb.finish(func(int) {})
		if slices.ContainsFunc(tb.records[0].Packets, func(p *packet.Packet) bool { return p.Kind == packet.Beaver }) {
			beavers++
		}
	}
	if beavers < 5 {
		t.Errorf("only %d games had a beaver", beavers)
	}
}

func TestABeaverShowsNoRollEarly(t *testing.T) {
	tb := newTable(t, 1, packet.Terms{Dice: packet.Strict, Rules: match.Rules{Beavers: true}})
	log := tb.records[0].clone()
	write := func(f packet.Fields) *packet.Packet {
		p, err := tb.players[log.Writer()].Write(&log, f, tb.now)
		tb.check(err)
		return p
	}
	for !log.MustAsk() {
		if f := anyPacket(&Record{Log: log}, tb.players[log.Writer()], tb.rand); f.Kind != packet.Concede {
			write(f)
		}
	}
	for _, kind := range []packet.Kind{packet.Double, packet.Beaver, packet.Take} {
		p := write(packet.Fields{Kind: kind})
		if seen := tb.players[log.Writer()].Peek(&log).Roll; p.Link != (dice.Link{}) || seen != (board.Roll{}) {
			t.Errorf("after the %s, the next player sees %v", kind, seen)
		}
	}
	if kind, owed := tb.players[log.Writer()].Owed(&log); !owed || kind != packet.Grant {
		t.Fatalf("%q is owed", kind)
	}
	write(packet.Fields{Kind: packet.Grant})
	if m := tb.players[log.Writer()].Peek(&log); m.Phase != match.Moving || m.Cube != 4 || m.Owner != log.Writer().Other() {
		t.Errorf("after the grant: %+v", m.State)
	}
}

func TestRestoredBackupCatchesUp(t *testing.T) {
	for seed := range uint64(96) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			tb := newTable(t, seed, termsFor(seed|32))
			seat, saveAt := tb.rand.IntN(2), tb.rand.IntN(12)
			restoreAt := saveAt + 3 + tb.rand.IntN(30)
			var backup Record
			tb.finish(func(step int) {
				if step == saveAt {
					backup = *tb.records[seat]
					backup.Log = backup.clone()
				} else if step == restoreAt && !tb.records[0].Over() && !tb.records[1].Over() {
					tb.records[seat] = &backup
				}
			})
		})
	}
}
