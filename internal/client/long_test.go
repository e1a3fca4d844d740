package client_test

import (
	"fmt"
	"strings"
	"testing"

	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/runner/runnertest"
)

// longMatch returns Alice, who holds nothing yet, and a log of hers in which it is her turn to move.
func longMatch(tb testing.TB, packets int) (alice *runnertest.Player, log []*packet.Packet) {
	alice, bob := runnertest.New(tb, "Alice", 1), runnertest.New(tb, "Bob", 1)
	var players [2]*exchange.Player
	for seat, p := range []*runnertest.Player{alice, bob} {
		identity, err := p.Client.Identity()
		p.Check(err)
		players[seat] = &exchange.Player{Identity: identity, Address: p.Config.MyAddress}
	}
	var l exchange.Log
	for {
		pl, f := players[l.Writer()], packet.Fields{Kind: packet.Move}
		owed, isOwed := pl.Owed(&l)
		switch {
		case l.Len() == 0:
			f = packet.Fields{
				Kind: packet.Invite, Match: packet.ID{1}, To: bob.Config.MyAddress,
				Terms: runnertest.Terms(99, packet.Strict), Salt: packet.Salt{1},
			}
		case l.Len() == 1:
			f = packet.Fields{Kind: packet.Accept, Salt: packet.Salt{2}}
		case isOwed:
			f.Kind = owed
		case l.MustAsk():
			f.Kind = packet.Roll
		case l.Len() >= packets && l.Writer() == 0:
			return alice, l.Packets
		default:
			m := pl.Peek(&l)
			if plays := m.Position.Plays(nil, m.Roll); len(plays) > 0 {
				f.Play = plays[l.Len()%len(plays)].String()
			}
		}
		_, err := pl.Write(&l, f, alice.Time)
		alice.Check(err)
	}
}

// BenchmarkMove is what ldb -do does, from a cold start to the mail, on the real disk.
func BenchmarkMove(b *testing.B) {
	for _, packets := range []int{100, 2000, 8000} {
		b.Run(fmt.Sprint(packets), func(b *testing.B) {
			alice, log := longMatch(b, packets)
			id := alice.Client.Receive(log)[0].ID
			before, err := alice.Store.Load(id)
			alice.Check(err)
			for b.Loop() {
				b.StopTimer()
				alice.Check(alice.Store.Save(before))
				b.StartTimer()
				alice.Runner = runner.New(alice.Config, alice, runner.ThisMachine())
				alice.TextOnly = true
				alice.Turn(id)
				if len(alice.Outgoing()) != 1 {
					b.Fatal("no move was mailed")
				}
				alice.Check(alice.Client.MarkSeen(alice.View(id)))
			}
		})
	}
}

// BenchmarkCatchUp reads a whole log from one mail, as after a restore.
func BenchmarkCatchUp(b *testing.B) {
	for _, packets := range []int{1000, 28000} {
		b.Run(fmt.Sprint(packets), func(b *testing.B) {
			_, log := longMatch(b, packets)
			var mail strings.Builder
			for _, p := range log {
				mail.WriteString(packet.Armor(p))
			}
			for b.Loop() {
				alice := runnertest.New(b, "Alice", 1)
				alice.Check(alice.ReadRaw(mail.String()).Err())
				if got := alice.View(log[0].Match).Packets; got != len(log) {
					b.Fatalf("%d packets of %d", got, len(log))
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(log)), "µs/packet")
		})
	}
}
