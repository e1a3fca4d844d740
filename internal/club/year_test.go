package club_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"ldb/internal/base/basetest"
	"ldb/internal/club/book"
	"ldb/internal/club/clubtest"
	"ldb/internal/config"
	"ldb/internal/protocol/packet"
)

// replayRatings is FIBS's formula once more, from nothing but the list of results.
func replayRatings(s *book.State) map[book.Who]float64 {
	ratings, experience := map[book.Who]float64{}, map[book.Who]float64{}
	for who := range s.Members {
		ratings[who] = 1500
	}
	for _, m := range s.Finished() {
		winner, loser, n := m.Result.Winner, m.Players[0], float64(m.Length)
		if winner == loser {
			loser = m.Players[1]
		}
		if !m.Rated || winner == "" || m.Progress.Packets < 2 {
			continue
		}
		stake := 4 * math.Sqrt(n) / (1 + math.Pow(10, (ratings[winner]-ratings[loser])*math.Sqrt(n)/2000))
		ratings[winner] += stake * max(1, 5-experience[winner]/100)
		ratings[loser] -= stake * max(1, 5-experience[loser]/100)
		experience[winner] += n
		experience[loser] += n
	}
	return ratings
}

func checkRatings(t *testing.T, s *book.State) {
	t.Helper()
	for who, want := range replayRatings(s) {
		if got := s.Members[who].Value; math.Abs(got-want) > 1e-6 {
			t.Errorf("%s is rated %f, and the replay says %f", who, got, want)
		}
	}
}

// unreliable repeats mail and loses some, but never both a mail and the reminder that mends that.
func unreliable(w *clubtest.World, rng *rand.Rand) (losses *int) {
	lastLoss := map[*clubtest.Member]time.Time{}
	losses = new(int)
	w.Shuffle = rng
	w.Copies = func(m *clubtest.Member) int {
		switch n := rng.IntN(100); {
		case n < 4 && w.Time.Sub(lastLoss[m]) > 14*config.Day:
			lastLoss[m] = w.Time
			*losses++
			return 0
		case n > 92:
			return 2
		}
		return 1
	}
	return losses
}

func TestAYear(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	const step = 8 * time.Hour
	w, rng := clubtest.New(t, 1), rand.New(rand.NewPCG(1, 2))
	members := []*clubtest.Member{w.Player("Ann"), w.Guest("Ben"), w.Player("Cy"), w.Guest("Dee"), w.Player("Eve"), w.Guest("Fay")}
	vanishes := map[int]*clubtest.Member{112: members[4], 206: members[5]}
	events := map[int]string{0: "Winter roundrobin 4 1", 100: "Spring knockout 5 1", 200: "Summer roundrobin 3 1", 250: "Autumn knockout 3 1"}
	losses, crashes, down := unreliable(w, rng), 0, 0
	for day := range 365 {
		if m := vanishes[day]; m != nil {
			m.Absent = true
		}
		if event := events[day]; event != "" {
			w.Organise("event " + event)
		}
		if day%5 == 0 && day < 290 {
			volunteer(w, rng, day)
		}
		for range config.Day / step {
			w.Time = w.Time.Add(step)
			switch n := rng.IntN(200); {
			case down > 0:
				down--
			case n == 0:
				down = rng.IntN(45) // up to 15 days, which is more than anyone's whole time
			case n < 20 && !w.Crash(rng.IntN(40)):
				crashes++
			default:
				w.Check(w.Try())
			}
			w.Move()
		}
	}

	s, forfeits := w.State(), 0
	for _, e := range s.Events {
		if e.Stage != book.Over {
			t.Errorf("%s is a %s", e.Name, e.About())
		}
	}
	for _, m := range s.History {
		loser := slices.IndexFunc(members, func(member *clubtest.Member) bool {
			return member.Who() != m.Result.Winner && slices.Contains(m.Players[:], member.Who())
		})
		if m.Result.Verdict == packet.Forfeit {
			forfeits++
		}
		if !m.Over() || m.Result.Verdict == packet.Forfeit && !members[loser].Absent {
			t.Errorf("%v, at %+v: %q", m.Players, m.Progress, m.Result.Words)
		}
	}
	checkRatings(t, s)
	t.Logf("%d matches, %d forfeits, %d mails from the club, %d lost, %d crashes", len(s.History), forfeits, len(w.Sent), *losses, crashes)
	if forfeits == 0 || *losses == 0 || crashes == 0 || len(s.History) < 15 {
		t.Error("the year was too quiet to show anything")
	}
}

// volunteer has members enter the open event, those who will vanish first, and now and then seek a match.
func volunteer(w *clubtest.World, rng *rand.Rand, day int) {
	present := slices.DeleteFunc(slices.Clone(w.Members), func(m *clubtest.Member) bool { return m.Absent })
	var open string
	w.Check(w.Read(func(s *book.State) error {
		if e := s.Events[len(s.Events)-1]; e.Stage == book.Open {
			open = e.Name
		}
		return nil
	}))
	for _, m := range slices.Backward(present) {
		switch {
		case open != "":
			w.Write(m, "enter "+open)
		case day%20 == 5 && rng.IntN(5) == 0:
			w.Write(m, "seek 1")
		}
	}
}

func TestACrashAtEachStep(t *testing.T) {
	basetest.Long(t)
	t.Parallel()
	w := clubtest.New(t, 2)
	ann, ben, cy := w.Player("Ann"), w.Guest("Ben"), w.Player("Cy")
	w.Organise("event Cup roundrobin 3 1")
	stumble := func() {
		for steps := 0; !w.Crash(steps); steps++ {
			continue
		}
		w.Move()
	}
	for _, m := range w.Members {
		w.Write(m, "enter Cup")
	}
	for range 6 {
		stumble()
	}
	w.Write(ben, "away 2")
	w.Write(cy, "withdraw Cup")
	stumble()
	w.PlayOut()

	s := w.State()
	if e := s.Event("Cup"); len(s.History) != 3 || e.Stage != book.Over || e.Winner() == cy.Who() {
		t.Errorf("%d matches in a %s, won by %q", len(s.History), e.About(), e.Winner())
	}
	if days := s.Members[ben.Who()].AwayDays; days != 2 {
		t.Errorf("Ben has spent %d days of holiday", days)
	}
	if finished, _ := ann.LDB.History(""); len(finished) != 2 {
		t.Errorf("Ann has finished %d matches", len(finished))
	}
	checkRatings(t, s)
}
