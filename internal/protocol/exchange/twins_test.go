package exchange

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

var faultsWanted = flag.Int("faults", 8000, "how many faults TestEveryMachineEndsOnOneLog injects")

// A machine is one copy of one player's store.
type machine struct {
	Record
	player *Player
	Seat   match.Seat
	inbox  []Bundle
	backup Record
}

func snapshot(r *Record) Record {
	c := *r
	c.Log, c.Aside, c.Handled, c.Outbox = r.clone(), slices.Clone(r.Aside), slices.Clone(r.Handled), nil
	return c
}

// A network is one match, played on some machines over bad mail.
type network struct {
	t        *testing.T
	seed     uint64
	rand     *rand.Rand
	now      time.Time
	machines []*machine
	steady   *machine         // a player's only store, which is never restored; or nil
	answers  []*packet.Packet // all that it has written
	copySelf bool
	*faults
}

type faults struct{ lost, repeated, reordered, restored, forked, matches, askedAtEnd int }

func (f *faults) injected() int { return f.lost + f.repeated + f.reordered + f.restored }

func newNetwork(t *testing.T, seed uint64, count *faults) *network {
	n := &network{t: t, seed: seed, rand: rand.New(rand.NewPCG(seed, 14)), now: time.Unix(1e9, 0), faults: count}
	n.copySelf = n.rand.IntN(2) == 0
	single := match.Seat(n.rand.IntN(6)) // mostly neither
	for seat := range match.Seat(2) {
		player := testPlayer(byte(seat))
		player.Guard = nowAndThen
		for range 2 {
			record := Record{ID: packet.ID{2, byte(seed), byte(seed >> 8), byte(seed >> 16)}}
			n.machines = append(n.machines, &machine{Record: record, player: player, Seat: seat, backup: record})
			if seat == single {
				n.steady = n.machines[len(n.machines)-1]
				break
			}
		}
	}
	n.say(n.machines[0], packet.Fields{Kind: packet.Invite, To: "bob@example.org", Terms: termsFor(seed &^ 32), Salt: packet.Salt{3}})
	for _, m := range n.machines { // so that the invitation cannot be lost altogether
		if m.Seat == 0 {
			m.Log = n.machines[0].clone()
			m.backup = snapshot(&m.Record)
		}
	}
	return n
}

func (n *network) check(err error) {
	if err != nil {
		n.t.Fatalf("seed %d: %v", n.seed, err)
	}
}

func (n *network) say(m *machine, f packet.Fields) {
	n.now = n.now.Add(time.Minute)
	if f.Kind == packet.Accept {
		f.Salt = m.Head().Salt()
	}
	n.check(m.Say(m.player, f, false, n.now))
	if m == n.steady {
		n.answers = append(n.answers, m.Last())
	}
}

// post sends a machine's bundles to each machine of the opponent, and perhaps to its twin.
func (n *network) post(from *machine) {
	const rate = 0.15
	for _, bundle := range from.Outbox {
		for _, to := range n.machines {
			if to == from || to.Seat == from.Seat && (!n.copySelf || bundle.Automatic) {
				continue
			}
			if n.rand.Float64() < rate {
				n.lost++
				continue
			}
			to.inbox = append(to.inbox, bundle)
			if n.rand.Float64() < rate {
				n.repeated++
				to.inbox = append(to.inbox, bundle)
			}
		}
	}
	from.Outbox = nil
}

func (n *network) deliver(m *machine) {
	i := n.rand.IntN(min(len(m.inbox), 3))
	n.reordered += min(i, 1)
	bundle := m.inbox[i]
	m.inbox = slices.Delete(m.inbox, i, i+1)
	_, err := m.Receive(m.player, testPlayerKeys[m.Seat.Other()], Sort(bundle.Packets), n.now)
	n.check(err)
}

var testPlayerKeys = [2]packet.Key{testPlayer(0).Key(), testPlayer(1).Key()}

// step lets one machine read a bundle or take a turn, and reports whether any could.
func (n *network) step() bool {
	busy := slices.DeleteFunc(slices.Clone(n.machines), func(m *machine) bool {
		return len(m.inbox) == 0 && !m.TurnOf(m.Seat)
	})
	if len(busy) == 0 {
		return false
	}
	m := busy[n.rand.IntN(len(busy))]
	switch chance := n.rand.IntN(1000); {
	case chance < 8 && m != n.steady:
		n.restored++
		m.Record = snapshot(&m.backup)
	case chance < 40:
		m.backup = snapshot(&m.Record)
	case chance < 41 && m.Begun() && !m.Ended():
		n.check(m.Abandon(m.player, "", n.now))
	case len(m.inbox) > 0 && (!m.TurnOf(m.Seat) || chance < 800):
		n.deliver(m)
	default:
		n.say(m, anyPacket(&m.Record, m.player, n.rand))
	}
	n.post(m)
	return true
}

func (n *network) everyone(is func(*machine) bool) bool {
	return !slices.ContainsFunc(n.machines, func(m *machine) bool { return !is(m) })
}

// nudge lets a week pass. If no timeout is left, the players ask for a resend.
func (n *network) nudge() (byHand bool) {
	n.now = n.now.Add(period + time.Hour)
	byHand = n.everyone(func(m *machine) bool { return !m.Expecting(m.Seat) })
	for _, m := range n.machines {
		if byHand && (m.Len() > 0 || m.Ended()) {
			n.check(m.Ask(m.player, true, n.now))
		}
		_, err := m.TimeOut(m.player, period, n.now)
		n.check(err)
		n.post(m)
	}
	return byHand
}

func (n *network) finish() {
	askedAtEnd := false
	for range 50_000 {
		if n.steady != nil && len(n.answers) > 0 && !n.steady.logged(n.answers[len(n.answers)-1]) {
			n.t.Fatalf("seed %d: a player with one store has had an answer undone", n.seed)
		}
		if n.step() {
			continue
		}
		ended := n.everyone((*machine).Ended)
		if ended && n.everyone(func(m *machine) bool { return m.Head() == n.machines[0].Head() }) {
			n.matches++
			if askedAtEnd {
				n.askedAtEnd++
			}
			if !n.everyone(func(m *machine) bool { return len(m.Aside) == 0 }) {
				n.forked++
			}
			return
		}
		askedAtEnd = n.nudge() && ended || askedAtEnd
	}
	for _, m := range n.machines {
		n.t.Logf("seat %d: %d packets up to %.4x, %d aside; over %v, quit %v, gap %v", m.Seat, m.Len(), m.Head(), len(m.Aside), m.Over(), m.Quit != nil, m.Gap())
	}
	n.t.Fatalf("seed %d: the copies never agree", n.seed)
}

func TestEveryMachineEndsOnOneLog(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	var count faults
	for seed := uint64(0); count.injected() < *faultsWanted; seed++ {
		newNetwork(t, seed, &count).finish()
	}
	t.Logf("%d faults: %+v", count.injected(), count)
	if count.forked < count.matches/2 {
		t.Errorf("only %d of %d matches forked, which tests little", count.forked, count.matches)
	}
}

// forkOf returns a table at a double, and the two answers that the player on turn could sign.
func forkOf(t *testing.T, length int) (tb *table, doubler match.Seat, take, drop *packet.Packet) {
	tb = newTable(t, 7, packet.Terms{Dice: packet.Coin, Rules: match.Rules{Length: length}})
	for tb.post(); tb.records[0].Len() < 5 || tb.records[0].Head() != tb.records[1].Head(); {
		tb.step()
	}
	doubler = tb.records[0].Writer()
	tb.say(doubler, packet.Fields{Kind: packet.Double})
	tb.post()
	tb.deliver(doubler.Other())
	answer := func(kind packet.Kind, after time.Duration) *packet.Packet {
		log := tb.records[doubler.Other()].clone()
		p, err := tb.players[doubler.Other()].Write(&log, packet.Fields{Kind: kind}, tb.now.Add(after))
		tb.check(err)
		return p
	}
	return tb, doubler, answer(packet.Take, 2*time.Hour), answer(packet.Drop, time.Hour)
}

func (tb *table) hand(seat match.Seat, packets ...*packet.Packet) Fate {
	outcomes, err := tb.records[seat].Receive(tb.players[seat], packet.Key{}, packets, tb.now)
	tb.check(err)
	return outcomes[0].Fate
}

func TestAnOpponentCannotTakeBackAnUnansweredTurn(t *testing.T) {
	tb, doubler, take, drop := forkOf(t, 7)
	tb.hand(doubler, take)
	r := tb.records[doubler]
	if got := tb.hand(doubler, drop); got != SetAside || r.Head() != take.Hash || len(r.Outbox) > 0 {
		t.Errorf("the second answer is %v, with %d bundles", got, len(r.Outbox))
	}
	if rivals := r.Rivals(); len(rivals) != 1 || rivals[0] != drop {
		t.Errorf("the proof is %v", rivals)
	}
}

func TestAnAnswerBeatsAnEnding(t *testing.T) {
	tb, doubler, take, drop := forkOf(t, 0)
	tb.hand(doubler, take)
	tb.say(doubler, tb.choose(doubler))
	r := tb.records[doubler]
	r.Outbox = nil
	tb.hand(doubler, drop)
	if len(r.Outbox) != 1 || len(r.Outbox[0].Packets) != 2 {
		t.Fatalf("the reply to a rival is %v, want the take and its answer", r.Outbox)
	}
	taker := tb.records[doubler.Other()]
	tb.hand(doubler.Other(), drop)
	if got := tb.hand(doubler.Other(), r.Outbox[0].Packets...); got != Replaced || taker.Head() != r.Head() {
		t.Errorf("on the machine that dropped, the take is %v", got)
	}
	r.Outbox = nil
	if got := tb.hand(doubler, drop); got != Duplicate || len(r.Outbox) > 0 {
		t.Errorf("the rival, again, is %v with %d bundles", got, len(r.Outbox))
	}
}

func TestALogThatCannotGiveWayIsFollowedButNotFarBack(t *testing.T) {
	if !followsALead(t, 5) || followsALead(t, 21) {
		t.Error("want a club followed for a few packets, and no more")
	}
}

func TestAQuitOutlivesTheTurnThatWentWithIt(t *testing.T) {
	tb, doubler, take, drop := forkOf(t, 7)
	r := tb.records[doubler.Other()]
	tb.hand(doubler.Other(), take)
	tb.check(r.Abandon(tb.players[doubler.Other()], "", tb.now))
	tb.hand(doubler.Other(), drop)
	if len(r.Outbox) != 1 || !slices.Equal(r.Outbox[0].Packets, []*packet.Packet{drop, r.Quit}) {
		t.Errorf("the outbox holds %v", r.Outbox)
	}
}

// followsALead reports whether a club's clock brings us from a branch of some length to a short one.
func followsALead(t *testing.T, length int) bool {
	tb, doubler, take, drop := forkOf(t, 7)
	taker, club := tb.records[doubler.Other()], testPlayer(2)
	grow := func(first *packet.Packet, more int) []*packet.Packet {
		r := &Record{Log: taker.clone()}
		tb.check(r.Append(first))
		for range more {
			pl := tb.players[r.Writer()]
			_, err := pl.Write(&r.Log, anyPacket(r, pl, tb.rand), tb.now)
			tb.check(err)
		}
		return r.Packets[first.Seq:]
	}
	long, short := grow(take, length), grow(drop, 2)
	tb.hand(doubler.Other(), Sort(slices.Concat(long, short))...)
	if taker.Head() != long[length].Hash {
		t.Fatal("the longer branch has lost")
	}
	clock, err := club.Sign(packet.Fields{Kind: packet.Clock, Match: taker.ID, Prev: short[2].Hash}, tb.now)
	tb.check(err)
	taker.Follow(clock, tb.now)
	tb.hand(doubler.Other(), short[2])
	return taker.Head() == short[2].Hash && !taker.Gap()
}
