package club_test

import (
	"cmp"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/club/tournament"
	"ldb/internal/game/match"
)

// wins counts each player's matches in some part of an event, from nothing but the list of results.
func wins(s *book.State, e *book.Event, counts func(*book.Match) bool) map[book.Who]int {
	won := map[book.Who]int{}
	for _, m := range s.History {
		if m.Event == e.Name && m.Result.Winner != "" && counts(m) {
			won[m.Result.Winner]++
		}
	}
	return won
}

// best keeps those of some players who have the greatest figure.
func best(players []book.Who, figure func(book.Who) int) []book.Who {
	top := math.MinInt
	for _, who := range players {
		top = max(top, figure(who))
	}
	return slices.DeleteFunc(slices.Clone(players), func(who book.Who) bool { return figure(who) < top })
}

// replayWinner works an event's winner out once more, by the words of docs/events.md.
func replayWinner(s *book.State, e *book.Event) book.Who {
	if e.Draw.Format == tournament.Knockout {
		for who := range wins(s, e, func(m *book.Match) bool { return m.RoundName == "final" }) {
			return who
		}
		return ""
	}
	regular := slices.DeleteFunc(slices.Clone(s.History), func(m *book.Match) bool {
		return m.Event != e.Name || m.PlayOff > 0
	})
	won, opponents, points := wins(s, e,
		func(m *book.Match) bool { return m.PlayOff == 0 }), map[book.Who]int{}, map[book.Who]int{}
	for _, g := range e.Draw.Games {
		if g.IsBye() {
			won[e.Entrants[g.Winner].Who]++
		}
	}
	for _, m := range regular {
		for seat, who := range m.Players {
			if e.Draw.Format == tournament.Swiss && slices.Contains(e.MatchIDs, m.ID) {
				opponents[who] += won[m.Players[1-seat]]
			}
			if m.Result.Winner == who { // every match is to one point
				points[who]++
				points[m.Players[1-seat]]--
			}
		}
	}
	var level []book.Who
	for _, entrant := range e.Entrants[:e.Draw.Groups()[0].End] {
		if !entrant.Withdrawn && entrant.InPerson {
			level = append(level, entrant.Who)
		}
	}
	level = best(best(level, func(who book.Who) int { return won[who] }),
		func(who book.Who) int { return opponents[who] })
	among := wins(s, e, func(m *book.Match) bool {
		return m.PlayOff == 0 && slices.Contains(level, m.Players[0]) && slices.Contains(level, m.Players[1])
	})
	level = best(best(level, func(who book.Who) int { return among[who] }),
		func(who book.Who) int { return points[who] })
	first := wins(s, e, func(m *book.Match) bool { return m.PlayOff == 1 })
	level = best(level, func(who book.Who) int { return first[who] })
	for _, m := range s.History {
		if m.Event == e.Name && m.PlayOff == 2 && m.Result.Winner != "" && slices.Contains(level, m.Result.Winner) {
			level = slices.DeleteFunc(level, func(who book.Who) bool {
				return who != m.Result.Winner && m.SeatOf(who) != match.Nobody
			})
		}
	}
	return cmp.Or(level...)
}

// meddle has the organiser use some power, on whatever is at hand. Many such commands are refused.
func meddle(w *clubtest.World, rng *rand.Rand, used map[string]int) {
	s := w.State()
	someone := func() string { return string(w.Members[rng.IntN(len(w.Members))].Address) }
	event, m := s.Events[len(s.Events)-1].Name, &book.Match{}
	if n := len(s.History); n > 0 {
		m = s.History[n-1-rng.IntN(min(n, 6))]
	}
	commands := []string{
		"award " + m.ID.Short() + " " + string(m.Players[rng.IntN(2)]), "annul " + m.ID.Short(),
		"withdraw " + someone() + " from " + event, "replace " + someone() + " with " + someone() + " in " + event,
		"extend " + someone() + " 2", "rename " + event + " to " + event + "x", "tell " + event + ": Play on",
		"rename " + someone() + " to Player " + strconv.Itoa(rng.IntN(1000)),
	}
	command := commands[rng.IntN(len(commands))]
	if _, err := w.Do(command); err == nil {
		used[strings.Fields(command)[0]]++
	}
}

var seasons = flag.Int("years", 1, "how many seeded years of events to play")

func TestAYearOfEveryFormatAndPower(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	for seed := range *seasons {
		w, rng, used := clubtest.New(t, byte(seed)), rand.New(rand.NewPCG(uint64(seed), 3)), map[string]int{}
		w.Guests("Ann", "Ben", "Cy", "Dee", "Eve", "Fay")
		w.Player("Gus")
		events := map[int]string{
			0: "event Open swiss 5 1 hypergammon", 40: "event Plate knockout 6 1 hypergammon consolation",
			80:  "event League league 6 1 hypergammon division=3",
			140: "event Slip roundrobin 7 1 hypergammon", 143: "cancel Slip",
			150: "event Four roundrobin 4 1 hypergammon", 210: "season League", 260: "event Late swiss 7 1 hypergammon",
		}
		unreliable(w, rng)
		for day, down := 0, 0; day < 365 || len(w.Running()) > 0 && day < 600; day++ {
			if command := events[day]; command != "" {
				organise(t, w, rng, command)
			} else if day%3 == 0 && day < 300 && len(w.Running()) > 0 {
				meddle(w, rng, used)
			}
			w.Members[5].Absent = day >= 262
			for range 3 {
				w.Time = w.Time.Add(8 * time.Hour)
				if down--; down < 0 && rng.IntN(150) == 0 {
					down = rng.IntN(20)
				} else if down < 0 {
					w.Check(w.Try())
				}
				w.Move()
			}
		}
		s := w.State()
		for _, e := range s.Events {
			if !e.Ended() || e.Stage == book.Over && e.Winner() != replayWinner(s, e) {
				t.Errorf("seed %d: %s is a %s, won by %q and not %q",
					seed, e.Name, e.About(), e.Winner(), replayWinner(s, e))
			}
		}
		if t.Logf("seed %d: %d matches, and the powers %v", seed, len(s.History), used); len(used) < 6 ||
			len(s.Events) < 7 {
			t.Errorf("seed %d: the year was too quiet to show anything", seed)
		}
	}
}

// organise gives a command about an event, whose name may have grown, and fills a new one.
func organise(t *testing.T, w *clubtest.World, rng *rand.Rand, command string) {
	verb, name, _ := strings.Cut(command, " ")
	for _, e := range w.State().Events {
		if verb != "event" && strings.HasPrefix(e.Name, name) {
			command = verb + " " + e.Name
		}
	}
	if _, err := w.Do(command); err != nil {
		t.Errorf("%s: %v", command, err)
	}
	for _, i := range rng.Perm(len(w.Members)) {
		if verb == "event" {
			_, _ = w.Do("enter " + string(w.Members[i].Address) + " in " + strings.Fields(name)[0]) // until it is full
		}
	}
}
