package autoplay_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"flag"
	"fmt"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
)

var judgePlies = flag.Int("judge", 3, "how deep BenchmarkPeek judges")

// selfPlay has level 1 play both sides of a match through the protocol. It calls
// turn whenever a player who may double is about to decide.
func selfPlay(tb testing.TB, seed int, rules match.Rules, turn func(*exchange.Log)) *exchange.Log {
	e, log := bot.New(), &exchange.Log{}
	var players [2]*exchange.Player
	for seat := range players {
		secret := sha256.Sum256(fmt.Append(nil, seed, seat))
		identity := exchange.Identity{Signing: ed25519.NewKeyFromSeed(secret[:]), Dice: secret}
		players[seat] = &exchange.Player{Identity: identity, Address: "a@example.org", Guard: e.PeekPays}
	}
	for !log.Over() {
		pl, s := players[log.Writer()], &log.Match.State
		kind, owed := pl.Owed(log)
		mayDouble := log.Begun() && !owed && s.CanDouble() == nil && !log.Committed()
		if mayDouble {
			turn(log)
		}
		f := packet.Fields{Kind: kind}
		switch {
		case owed:
		case log.Len() == 0:
			f = packet.Fields{Kind: packet.Invite, Match: packet.ID{1}, To: "b@example.org", Salt: packet.Salt{1}}
			f.Terms = packet.Terms{Rules: rules, Dice: packet.Coin}
		case !log.Begun():
			f = packet.Fields{Kind: packet.Accept, Salt: packet.Salt{2}}
		case s.Phase == match.Doubled && e.Beavers(s, 1):
			f.Kind = packet.Beaver
		case s.Phase == match.Doubled && e.Accepts(s, 1):
			f.Kind = packet.Take
		case s.Phase == match.Doubled:
			f.Kind = packet.Drop
		case mayDouble && e.Doubles(s, 1):
			f.Kind = packet.Double
		case log.MustAsk():
			f.Kind = packet.Roll
		default:
			rolled := pl.Peek(log)
			f = packet.Fields{Kind: packet.Move, Play: e.Play(&rolled.State, 1).String()}
		}
		if _, err := pl.Write(log, f, time.Unix(1e9, 0)); err != nil {
			tb.Fatal(err)
		}
	}
	return log
}

// peeking is what one of two players would gain by the best use of every peek.
type peeking struct {
	games, packets, extra float64
	gain, unguarded       float64 // in points, under quick dice and under those without coin or guard
}

func measurePeeking(tb testing.TB, matches int, rules match.Rules, plies int) (sum peeking) {
	judge := bot.New()
	for seed := range matches {
		log := selfPlay(tb, seed, rules, func(log *exchange.Log) {
			s := &log.Match.State
			p := bot.Cubeful(s)
			peek := judge.Peek(p, 1)
			// A deeper look is slow, so it is kept for the turns that are anywhere near.
			for depth := 2; depth <= plies && !log.MustAsk() && peek.Slack < 0.3/float32(depth*depth-3); depth++ {
				peek = judge.Peek(p, bot.Level(depth))
			}
			stake := float64(s.Cube) / 2 // either player has half of the turns
			sum.unguarded += stake * float64(peek.Certain)
			if !log.MustAsk() {
				sum.gain += stake * float64(peek.Tossed)
			}
		})
		sum.games += float64(len(log.Match.Games))
		sum.packets += float64(log.Len())
		for _, p := range log.Packets {
			if p.Kind == packet.Roll {
				sum.extra += 2 // with its grant
			}
		}
	}
	return sum
}

func TestAPeekIsWorthNothing(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	got := measurePeeking(t, 12, match.Rules{Jacoby: true, Beavers: true}, 1)
	if got.gain/got.games > 0.005 || got.unguarded/got.games < 0.05 || got.extra == 0 || got.extra > 0.15*got.packets {
		t.Errorf("%+v", got)
	}
}

// BenchmarkPeek measures what a cheat gains, and what the guard adds to the mail.
func BenchmarkPeek(b *testing.B) {
	for _, c := range []struct {
		name    string
		matches int
		rules   match.Rules
	}{
		{"money", 400, match.Rules{}},
		{"jacoby-beavers", 400, match.Rules{Jacoby: true, Beavers: true}},
		{"5-point", 100, match.Rules{Length: 5, Crawford: true}},
	} {
		b.Run(c.name, func(b *testing.B) {
			got := measurePeeking(b, c.matches, c.rules, *judgePlies)
			b.ReportMetric(got.gain/got.games, "gain/game")
			b.ReportMetric(got.unguarded/got.games, "unguarded/game")
			b.ReportMetric(100*got.extra/(got.packets-got.extra), "%more-mail")
		})
	}
}
