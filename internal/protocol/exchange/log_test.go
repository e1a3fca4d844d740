package exchange

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/dice"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
)

var update = flag.Bool("update", false, "rewrite the golden packets")

// playUntil plays a match over perfect mail until the next packet satisfies want.
func playUntil(t *testing.T, mode packet.DiceMode, want func(*Log, packet.Fields) bool) (*table, packet.Fields) {
	for seed := range uint64(50) {
		tb := newTable(t, seed, packet.Terms{Rules: match.Rules{Length: 5, Crawford: true}, Dice: mode})
		for !tb.records[0].Over() {
			tb.post()
			seat := match.Seat(len(tb.mail[1]))
			tb.deliver(seat)
			if tb.records[seat].Over() {
				break
			}
			f := tb.choose(seat)
			if want(&tb.records[seat].Log, f) {
				return tb, f
			}
			tb.say(seat, f)
		}
	}
	t.Fatal("the situation never arose")
	return nil, packet.Fields{}
}

func TestDishonestPeerIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		mode   packet.DiceMode
		kind   packet.Kind
		tamper func(l *Log, f *packet.Fields, signer **Player)
		want   string
	}{
		"invented link": {packet.Coin, packet.Move, func(_ *Log, f *packet.Fields, _ **Player) { f.Link[0]++ }, "committed to"},
		"withheld link": {packet.Peekable, packet.Move, func(l *Log, f *packet.Fields, _ **Player) {
			f.Link = l.owner(l.Writer()).Rewind(f.Link, l.roll+1, l.roll)
		}, "which is due"},
		"no link":                {packet.Coin, packet.Drop, func(_ *Log, f *packet.Fields, _ **Player) { f.Link = dice.Link{} }, "which is due"},
		"illegal play":           {packet.Coin, packet.Move, func(_ *Log, f *packet.Fields, _ **Player) { f.Play = "24/1 24/1" }, ""},
		"doubling out of turn":   {packet.Coin, packet.Take, func(_ *Log, f *packet.Fields, _ **Player) { f.Kind = packet.Double }, "own turn"},
		"doubling after a grant": {packet.Strict, packet.Move, func(_ *Log, f *packet.Fields, _ **Player) { f.Kind = packet.Double }, "cannot follow the roll"},
		"moving without asking":  {packet.Strict, packet.Roll, func(_ *Log, f *packet.Fields, _ **Player) { f.Kind = packet.Move }, "not known yet"},
		"asking in quick mode":   {packet.Coin, packet.Double, func(_ *Log, f *packet.Fields, _ **Player) { f.Kind = packet.Roll }, "need not be asked"},
		"another key":            {packet.Coin, packet.Move, func(_ *Log, _ *packet.Fields, pl **Player) { *pl = testPlayer(2) }, "not signed by"},
		"another match":          {packet.Coin, packet.Move, func(_ *Log, f *packet.Fields, _ **Player) { f.Match[5]++ }, "another match"},
	} {
		tb, f := playUntil(t, c.mode, func(l *Log, f packet.Fields) bool {
			return f.Kind == c.kind && (c.kind != packet.Move || l.Match.CanDouble() == nil) &&
				(c.mode == packet.Strict || !l.held)
		})
		seat := match.Seat(max(tb.records[0].Len(), tb.records[1].Len()) % 2)
		log, signer := tb.records[seat].clone(), tb.players[seat]
		tb.say(seat, f)
		f = tb.records[seat].Last().Fields
		c.tamper(&log, &f, &signer)
		p, err := signer.Sign(f, tb.now)
		tb.check(err)
		head := log.Head()
		if err := log.Append(p); err == nil || !strings.Contains(err.Error(), c.want) || log.Head() != head {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
		r := tb.records[seat.Other()]
		outcomes, err := r.Receive(tb.players[seat.Other()], packet.Key{}, []*packet.Packet{p}, tb.now)
		if err != nil || outcomes[0].Fate != Rejected || len(r.Outbox) > 0 {
			t.Errorf("%s: %+v, %v, %d replies", name, outcomes[0], err, len(r.Outbox))
		}
	}
}

func TestStrictModeHidesTheRollUntilAsked(t *testing.T) {
	for mode, want := range map[packet.DiceMode]match.Phase{packet.Coin: match.Moving, packet.Strict: match.Rolling} {
		playUntil(t, mode, func(l *Log, f packet.Fields) bool {
			if f.Kind != packet.Double || mode == packet.Coin && l.held {
				return false
			}
			if got := testPlayer(byte(l.Writer())).Peek(l).Phase; got != want {
				t.Errorf("%s: a doubler peeking gets phase %d", mode, got)
			}
			return true
		})
	}
}

func TestRequestsAndGapsAreHandledOnce(t *testing.T) {
	tb, _ := playUntil(t, packet.Coin, func(l *Log, _ packet.Fields) bool { return l.Len() == 6 })
	alice, lost := tb.records[0], &Record{ID: tb.records[0].ID}
	for round, want := range []int{1, 0} {
		lost.Outbox, alice.Outbox = nil, nil
		outcomes, err := lost.Receive(tb.players[1], tb.players[0].Key(), alice.Packets[4:5], tb.now)
		if err != nil || !errors.Is(outcomes[0].Reason, ErrGap) || len(lost.Outbox) != want {
			t.Fatalf("round %d: %+v, %v, %d requests", round, outcomes, err, len(lost.Outbox))
		}
		if round == 0 {
			tb.mail[0] = []Bundle{lost.Outbox[0], lost.Outbox[0]}
		}
		if tb.deliver(0); len(alice.Outbox) != want || want == 1 && len(alice.Outbox[0].Packets) != 6 {
			t.Fatalf("round %d: answered with %v", round, alice.Outbox)
		}
	}
}

func TestTimeoutsStop(t *testing.T) {
	invited := newTable(t, 1, termsFor(0))
	playing, _ := playUntil(t, packet.Coin, func(l *Log, _ packet.Fields) bool { return l.Len() == 5 })
	for tb, want := range map[*table]int{invited: 1, playing: 3} {
		sent := 0
		for range 100 {
			tb.records[0].Outbox, tb.now = nil, tb.now.Add(period/2)
			if did, _ := tb.records[0].TimeOut(tb.players[0], period, tb.now); did {
				sent++
			}
		}
		if sent != want {
			t.Errorf("%d timeouts, want %d", sent, want)
		}
	}
}

func TestOwnEarlierEndingReplacesALaterMove(t *testing.T) {
	tb, move := playUntil(t, packet.Coin, func(l *Log, f packet.Fields) bool {
		return f.Kind == packet.Move && l.Match.Wins(l.Writer().Other(), l.Match.Cube)
	})
	seat := match.Seat(max(tb.records[0].Len(), tb.records[1].Len()) % 2)
	r := tb.records[seat]
	before := r.clone()
	ending, err := tb.players[seat].Write(&before, packet.Fields{Kind: packet.Concede, Stake: board.Single}, tb.now)
	tb.check(err)
	tb.say(seat, move)
	outcomes, err := r.Receive(tb.players[seat], packet.Key{}, []*packet.Packet{ending}, tb.now)
	if err != nil || outcomes[0].Fate != Replaced || !r.Over() || len(r.Outbox) > 0 {
		t.Errorf("%+v, %v, outbox %v", outcomes, err, r.Outbox)
	}
}

// TestGoldenPackets writes a match that uses every kind, with the dice of the vector.
func isForced(e *match.Event) bool { return len(e.Before.Position.Plays(nil, e.Before.Roll)) <= 1 }

func TestGoldenPackets(t *testing.T) {
	tb := newTable(t, 0, termsFor(0))
	tb.players[0].Guard, tb.players[1].Guard = nil, nil
	var log Log
	var text strings.Builder
	show := func(p *packet.Packet, err error) {
		t.Helper()
		tb.check(err)
		fmt.Fprintf(&text, "== %s, hash %x\n\n%s\n%s\n", p.Kind, p.Hash, p.Payload(), packet.Armor(p))
	}
	terms := packet.Terms{Rules: match.Rules{Length: 5, Crawford: true}, Dice: packet.Strict}
	write := func(f packet.Fields) { t.Helper(); show(tb.players[log.Writer()].Write(&log, f, tb.now)) }
	proceed := func(until func() bool) {
		for !until() {
			tb.records[log.Writer()].Log = log
			if f := tb.choose(log.Writer()); f.Kind != packet.Double && f.Kind != packet.Concede {
				write(f)
			}
		}
	}
	write(packet.Fields{
		Kind: packet.Invite, Match: packet.ID{0: 0x19, 1: 0x92}, Name: "Alice", To: "bob@example.org", Terms: terms,
		Salt: packet.Salt{3}, Colors: "rw", Direction: board.Up, AutoDoubles: 1, Comment: "A game?\nLoser buys.",
	})
	write(packet.Fields{Kind: packet.Accept, Name: "Bob", Salt: packet.Salt{7}})
	proceed(func() bool { return log.Last().Kind == packet.Grant })
	for _, kinds := range [][]packet.Kind{
		{packet.Double, packet.Take, packet.Concede, packet.PlayOn, packet.Concede, packet.Agree}, {packet.Double, packet.Drop},
	} {
		proceed(func() bool { return log.MustAsk() })
		for _, kind := range kinds {
			f := packet.Fields{Kind: kind}
			if kind == packet.Concede {
				f.Stake = board.Single
			}
			write(f)
		}
	}
	id := log.Packets[0].Match
	show(tb.players[0].Sign(packet.Fields{Kind: packet.Request, Match: id, Prev: log.Head()}, tb.now))
	show(tb.players[0].Sign(packet.Fields{Kind: packet.Chat, Match: id, Prev: log.Head(), Salt: packet.Salt{9}, Comment: "Still there?"}, tb.now))
	show(tb.players[1].Sign(packet.Fields{Kind: packet.Quit, Match: id, Prev: log.Head(), Forfeit: true}, tb.now))
	show(testPlayer(2).Sign(packet.Fields{
		Kind: packet.RemoteStart, Name: "Eve", To: "alice@example.org",
		Invitee: "bob@example.org", Terms: terms, Salt: packet.Salt{5},
	}, tb.now))
	club, alice := testPlayer(2), tb.players[0].Key()
	show(tb.players[0].Sign(packet.Fields{Kind: packet.Command, To: "eve@example.org", Comment: "seek 5", Salt: packet.Salt{6}}, tb.now))
	for _, f := range []packet.Fields{
		{Kind: packet.Report, ToKey: alice, Name: "Eve's club", Comment: "Your seek is posted.", Page: `{"name":"Alice","rating":1500}`},
		{Kind: packet.Pairing, Match: id, To: "alice@example.org", ToKey: alice, Invitee: "bob@example.org", InviteeKey: tb.players[1].Key(), Players: "Alice\nBob", Terms: terms},
		{Kind: packet.Clock, Match: id, Prev: log.Head(), Deadline: tb.now.Add(288 * time.Hour), Allowance: 288 * time.Hour},
		{Kind: packet.Ruling, Match: id, Verdict: packet.Forfeit, Winner: alice, Comment: "Bob ran out of time."},
	} {
		show(club.Sign(f, tb.now))
	}
	log = Log{}
	write(packet.Fields{
		Kind: packet.Invite, Match: packet.ID{0: 0x20, 1: 0x26}, To: "bob@example.org", Salt: packet.Salt{3},
		Terms: packet.Terms{Rules: match.Rules{Variant: board.Hypergammon, Beavers: true}, Dice: packet.Strict},
	})
	write(packet.Fields{Kind: packet.Accept, Salt: log.Head().Salt()})
	proceed(func() bool { return log.MustAsk() })
	for _, kind := range []packet.Kind{packet.Double, packet.Beaver, packet.Take, packet.Grant} {
		write(packet.Fields{Kind: kind})
	}
	// The third has quick dice. Alice holds back each roll that she may, and Bob none.
	log = Log{}
	tb.players[0].Guard = func(*match.State) bool { return true }
	write(packet.Fields{
		Kind: packet.Invite, Match: packet.ID{0: 0x20, 1: 0x27}, To: "bob@example.org", Salt: packet.Salt{3},
		Terms: packet.Terms{Rules: match.Rules{Length: 99}, Dice: packet.Coin},
	})
	write(packet.Fields{Kind: packet.Accept, Salt: log.Head().Salt()})
	for log.Coins.Stood == 0 || log.Coins.Fresh == 0 {
		proceed(func() bool { return log.Match.CanDouble() == nil && !log.Committed() && log.Len() > 8 })
		write(packet.Fields{Kind: packet.Double})
		write(packet.Fields{Kind: packet.Take})
		proceed(func() bool { return log.Last().Kind == packet.Move })
	}
	// In the fourth, a beaver is taken, and the match is claimed.
	log = Log{}
	write(packet.Fields{
		Kind: packet.Invite, Match: packet.ID{0: 0x20, 1: 0x30}, To: "bob@example.org", Salt: packet.Salt{3},
		Terms: packet.Terms{Rules: match.Rules{Beavers: true}, Dice: packet.Coin},
	})
	write(packet.Fields{Kind: packet.Accept, Salt: log.Head().Salt()})
	proceed(func() bool { return log.Match.CanDouble() == nil })
	for _, kind := range []packet.Kind{packet.Double, packet.Beaver, packet.Take, packet.Grant} {
		write(packet.Fields{Kind: kind})
	}
	proceed(func() bool { return log.Last().Kind == packet.Move })
	claim := packet.Fields{Kind: packet.Claim, Match: log.Last().Match, Prev: log.Head(), Forfeit: true}
	show(tb.players[log.Writer().Other()].Sign(claim, tb.now.Add(ClaimDays*day)))
	// In the fifth, Bob is a guest.
	log = Log{}
	write(packet.Fields{
		Kind: packet.Invite, Match: packet.ID{0: 0x20, 1: 0x29}, To: "bob@example.org", Salt: packet.Salt{3},
		Terms: packet.Terms{Dice: packet.Coin},
	})
	secret, yes := packet.Secret{9}, packet.Yes{MessageID: "1@example.org", Date: "Thu, 1 Jan 2026 12:00:00 +0000"}
	accept := packet.Fields{Kind: packet.Accept, Seal: seal.Of(secret, log.Head()), Yes: yes, Mix: true}
	tb.players[1].Dice, accept.Salt = seal.Dice(secret, yes)
	tb.players[0].Guard = nil
	write(accept)
	for log.Coins.Stood == 0 || log.Coins.Fresh == 0 {
		proceed(func() bool { return log.Match.CanDouble() == nil && log.Len() > 6 })
		write(packet.Fields{Kind: packet.Double})
		write(packet.Fields{Kind: packet.Take})
		proceed(func() bool { return log.Last().Kind == packet.Move })
	}
	proceed(func() bool { return log.Match.LastEvent().Seat() == 1 && isForced(log.Match.LastEvent()) })
	forced := log.Len()
	proceed(func() bool { return log.Len() > forced+1 })
	show(tb.players[0].Sign(packet.Fields{Kind: packet.Quit, Match: log.Last().Match, Prev: log.Head(), Secret: secret},
		tb.now))
	// The sixth is played to its last checker.
	log = Log{}
	tb.players[1] = testPlayer(1)
	write(packet.Fields{
		Kind: packet.Invite, Match: packet.ID{0: 0x20, 1: 0x31}, To: "bob@example.org", Salt: packet.Salt{3},
		Terms: packet.Terms{Rules: match.Rules{Variant: board.Hypergammon}, Dice: packet.Coin},
	})
	write(packet.Fields{Kind: packet.Accept, Salt: log.Head().Salt()})
	proceed(func() bool { return log.Over() })

	const path = "../../../docs/golden-packets.txt"
	if *update {
		tb.check(os.WriteFile(path, []byte(text.String()), 0o600))
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != text.String() {
		t.Errorf("the packets differ from %s (%v)", path, err)
	}
	for _, kind := range packet.Kinds() {
		if !strings.Contains(text.String(), "== "+string(kind)+",") {
			t.Errorf("no packet of kind %s", kind)
		}
	}
}

func TestAuditNamesTheBadPacket(t *testing.T) {
	tb, _ := playUntil(t, packet.Coin, func(l *Log, _ packet.Fields) bool { return l.Len() == 8 })
	var good []string
	for _, p := range tb.records[0].Packets {
		good = append(good, packet.Armor(p))
	}
	resigned := tb.records[0].Packets[4].Fields
	resigned.Comment = "I never said that"
	other, err := tb.players[0].Sign(resigned, tb.now)
	tb.check(err)
	for want, texts := range map[string][]string{
		"packet 4 is altered":     slices.Concat(good[:4], []string{strings.Replace(good[4], "bGRi", "bGRj", 1)}, good[5:]),
		"packet 4 is missing":     slices.Concat(good[:4], good[5:]),
		"packet 0 is missing":     good[1:],
		"stands before packet 4":  slices.Concat(good[:4], good[5:6], good[4:5], good[6:]),
		"does not belong after":   slices.Concat(good[:5], good[4:]),
		"one of the two was repl": slices.Concat(good[:4], []string{packet.Armor(other)}, good[5:]),
	} {
		if _, err := Audit([]byte(strings.Join(texts, ""))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if r, err := Audit([]byte(strings.Join(good[:6], ""))); err != nil || r.Len() != 6 || r.Over() {
		t.Errorf("a log that stops early: %v", err)
	}
}
