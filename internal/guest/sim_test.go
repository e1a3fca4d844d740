package guest_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner/runnertest"
	"ldb/internal/table"
)

// A channel loses, repeats and reorders what is put into it.
type channel[T string | *email.Message] struct {
	rand   *rand.Rand
	flying []T
}

func (c *channel[T]) put(mail T) {
	switch c.rand.IntN(10) {
	case 0:
	case 1, 2:
		c.flying = append(c.flying, mail, mail)
	default:
		c.flying = append(c.flying, mail)
	}
}

func (c *channel[T]) deliver() (arrived []T) {
	c.rand.Shuffle(len(c.flying), func(i, j int) { c.flying[i], c.flying[j] = c.flying[j], c.flying[i] })
	n := len(c.flying) - c.rand.IntN(2)*len(c.flying)/2
	arrived, c.flying = slices.Clone(c.flying[:n]), slices.Clone(c.flying[n:])
	return arrived
}

// session reads mail, takes Alice's turns and sends, stopping at the first failure.
func (tb *hosting) session(mail []string) error {
	if err := tb.ReadRaw(mail...).Err(); err != nil {
		return err
	}
	for v := tb.View(tb.id); v.State.MyTurn(); {
		action := table.Action{Verb: v.Actions[0]}
		if plays := v.Plays(); len(plays) > 0 {
			action.Play = plays[0].String()
		}
		var err error
		if v, err = tb.Act(v, action); err != nil {
			return err
		}
	}
	return tb.Round(tb.t.Context()).Err
}

// crash runs a session that fails at some step, and then one that does not, which is offered the same mail.
func (tb *hosting) crash(mail []string, step int) (failed bool) {
	fuse := &runnertest.Fuse{Sender: tb.Player, Left: step}
	tb.Disk, tb.Sender = fuse, fuse
	_ = tb.session(mail)
	tb.Disk, tb.Sender = runnertest.Volatile{}, tb.Player
	tb.Check(tb.session(mail))
	return fuse.Left < 0
}

var positionID = regexp.MustCompile(`GNU Backgammon ID: (\S+)`)

func TestMatchesOverABadChannel(t *testing.T) {
	basetest.Long(t)
	for seed := range byte(4) {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		tb := invite(t, seed, runnertest.Terms(0, []packet.DiceMode{packet.Coin, packet.Strict}[seed/2]))
		out, in := channel[*email.Message]{rand: r, flying: []*email.Message{tb.last}}, channel[string]{rand: r}
		meant := map[string][]string{} // what Gus has answered in each position
		for round := 0; tb.View(tb.id).State != table.Over; round++ {
			if round > 2000 {
				t.Fatalf("seed %d: the match does not end", seed)
			}
			for _, m := range out.deliver() {
				tb.last = m
				if answers := runnertest.Answers(m.Subject, m.Text); len(answers) > 0 {
					answer := answers[r.IntN(len(answers))]
					if id := positionID.FindStringSubmatch(m.Text); id != nil {
						meant[id[1]] = append(meant[id[1]], answer)
					}
					in.put(tb.gus.Reply(m, answer+[]string{"", "\nmanual"}[seed%2*byte(r.IntN(2))]))
				}
			}
			tb.crash(in.deliver(), r.IntN(40))
			sent := tb.Outgoing()
			for _, m := range sent {
				out.put(m)
			}
			if len(sent)+len(out.flying)+len(in.flying) == 0 {
				tb.Time = tb.Time.Add(8 * config.Day) // a timeout heals it, unless they are used up
				if tb.View(tb.id).GaveUp {
					tb.Do(tb.id, "resend")
				}
			}
		}
		tb.checkPlays(meant)
	}
}

// checkPlays holds each of the guest's plays to what the guest wrote in that very position.
func (tb *hosting) checkPlays(meant map[string][]string) {
	chosen := 0
	for _, g := range tb.View(tb.id).Match.Games {
		for _, e := range g.Events {
			if e.Seat() != 1 || e.Act != match.Play || e.Aided || len(e.Before.Position.Plays(nil, e.Before.Roll)) < 2 {
				continue
			}
			chosen++
			if !slices.ContainsFunc(meant[e.Before.GNUID(1)], func(text string) bool {
				play, err := board.ParsePlay(e.Before.Position, e.Before.Roll, text)
				return err == nil && play.Result == e.Play.Result
			}) {
				tb.t.Fatalf("Gus never meant %s in %s, but %q",
					e.Play.Book(), e.Before.GNUID(1), meant[e.Before.GNUID(1)])
			}
		}
	}
	if chosen < 3 {
		tb.t.Errorf("Gus made only %d plays", chosen)
	}
}

func TestFailureAtAnyStepLosesNothing(t *testing.T) {
	basetest.Long(t)
	var want packet.Hash
	for step, failed := 0, true; failed; step++ {
		tb := invite(t, 1, runnertest.Terms(3, packet.Strict))
		failed = false
		for range 2 {
			failed = tb.crash([]string{tb.gus.Reply(tb.last, tb.aPlay())}, step) || failed
			sent := tb.Outgoing()
			if len(sent) == 0 {
				t.Fatalf("after a failure at step %d the guest is not asked", step)
			}
			tb.last = sent[len(sent)-1]
		}
		log := tb.View(tb.id).Log
		if head := log[len(log)-1].Hash; step == 0 {
			want = head
		} else if head != want || !failed && step < 20 {
			t.Fatalf("a failure at step %d changed the match, or was the last", step)
		}
	}
}

// BenchmarkMatch counts and weighs the mail of 5-point matches in which both
// sides play as level 1 does.
func BenchmarkMatch(b *testing.B) {
	const matches = 20
	var to, from, bytes, largest, final, packets float64
	for seed := range byte(matches) {
		host, gus := runnertest.New(b, "Alice", seed), runnertest.NewGuest()
		host.TextOnly = false
		host.Seats[table.Owner] = atLevelOne
		id, err := host.Start(string(gus.Address), client.Challenge{Terms: runnertest.Terms(5, packet.Coin)})
		host.Check(err)
		for {
			mail := host.Outgoing()[0]
			raw, _ := mail.Bytes()
			s, err := host.Client.Inspect(id)
			host.Check(err)
			v := s.View(1)
			to++
			if v.State == table.Over {
				final, packets = final+float64(len(raw)), packets+float64(len(v.Log))
				break
			}
			from, bytes, largest = from+1, bytes+float64(len(raw)), max(largest, float64(len(raw)))
			host.ReadRaw(gus.Reply(mail, wordsFor(v)))
		}
	}
	for unit, value := range map[string]float64{
		"mails-to": to / matches, "mails-from": from / matches, "packets": packets / matches,
		"KB-mean": bytes / from / 1000, "KB-largest": largest / 1000, "KB-last": final / matches / 1000,
	} {
		b.ReportMetric(value, unit)
	}
}
