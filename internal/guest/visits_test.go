package guest_test

import (
	"strings"
	"testing"

	"ldb/internal/client"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/autoplay"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// visits counts how often each side has had to come back to a match.
type visits struct{ host, guest, mails float64 }

func atLevel(level int, v *table.View) table.Action {
	v.Level = level
	action, _ := autoplay.Computer(v)
	return action
}

// sitting is one visit of a host who decides as level 1 does. With helped, she plays ahead and leaves races to ldb.
func sitting(host *runnertest.Player, id packet.ID, helped bool) {
	open := host.Client.Open
	if helped && host.View(id).NoAhead == nil {
		open = host.Ahead
	}
	for {
		v, err := open(id)
		host.Check(err)
		if !v.State.MyTurn() {
			return
		}
		action := atLevel(1, v)
		if helped && v.State.Playing() && !v.Match.Position.Contact() && !v.Orders.On(table.RunRace) {
			action = table.Action{Verb: table.Give, Order: table.RunRace}
		}
		_, err = host.Act(v, action)
		host.Check(err)
	}
}

// visit plays a match against a guest of some level. Mails that come at once are one visit of the guest's.
func visit(b *testing.B, seed byte, level int, helped bool, sum *visits) {
	host, gus := runnertest.New(b, "Alice", seed), runnertest.NewGuest()
	id, err := host.Start(string(gus.Address), client.Challenge{Terms: runnertest.Terms(5, packet.Coin)})
	host.Check(err)
	for host.View(id).State != table.Over {
		sum.host++
		sitting(host, id, helped)
		sum.guest++
		for sent := host.Outgoing(); len(sent) > 0; sent = host.Outgoing() {
			s, err := host.Client.Inspect(id)
			host.Check(err)
			sum.mails++
			v := s.View(1)
			switch {
			case !v.State.MyTurn():
			case helped && strings.Contains(sent[0].Text, "RACE,"):
				host.ReadRaw(gus.Reply(sent[0], "race"))
			default:
				host.ReadRaw(gus.Reply(sent[0], wordsOf(v, atLevel(level, v))))
			}
		}
	}
}

// BenchmarkVisits measures playing ahead and race over 100 five-point matches.
func BenchmarkVisits(b *testing.B) {
	const matches = 100
	for name, c := range map[string]struct {
		level  int
		helped bool
	}{"without": {1, false}, "level0": {0, true}, "level1": {1, true}, "level2": {2, true}} {
		b.Run(name, func(b *testing.B) {
			var sum visits
			for seed := range byte(matches) {
				visit(b, seed, c.level, c.helped, &sum)
			}
			b.ReportMetric(sum.host/matches, "host-visits")
			b.ReportMetric(sum.guest/matches, "guest-visits")
			b.ReportMetric(sum.mails/matches, "mails-to-guest")
		})
	}
}

// BenchmarkRaceBetweenLDBs counts the mails of 100 five-point matches, and the turns that a person had to take.
func BenchmarkRaceBetweenLDBs(b *testing.B) {
	const matches = 100
	for name, helped := range map[string]bool{"without": false, "race": true} {
		b.Run(name, func(b *testing.B) {
			var mails, sittings float64
			for seed := range byte(matches) {
				mover, other, id := runnertest.Pair(b, seed, runnertest.Terms(5, packet.Coin))
				for ; mover.View(id).State != table.Over; mover, other = other, mover {
					if mover.View(id).State.MyTurn() {
						sittings++
						sitting(mover, id, helped)
					}
					sent := mover.Outgoing()
					mails += float64(len(sent))
					other.Read(sent...)
				}
			}
			b.ReportMetric(mails/matches, "mails")
			b.ReportMetric(sittings/matches, "visits")
		})
	}
}
