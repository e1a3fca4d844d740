package bot

import (
	"math"
	"testing"
)

func searchedAt(equity float32) *entrant {
	return &entrant{&estimate{}, outcome{equity, Chances{win: equity}}}
}

// script adds a round whose results swing about a mean.
func (s *entrant) script(mean, swing float32) *entrant {
	for trial := range roundTrials {
		result := mean + swing*float32(1-trial%2*2)
		s.results, s.sum[win] = append(s.results, result), s.sum[win]+result
	}
	return s
}

func TestALeadIsInDoubtByItsSpread(t *testing.T) {
	doubt := func(lead, swing float32) float64 {
		return searchedAt(lead).script(lead, swing).doubt(searchedAt(0).script(0, 0))
	}
	if want := 0.06 / math.Sqrt(2*math.Pi*(roundTrials+searchTrials)); math.Abs(doubt(0, 0.06)/want-1) > 0.02 {
		t.Errorf("a tie leaves %v, want %v", doubt(0, 0.06), want)
	}
	for _, settled := range []float64{doubt(0.02, 0.06), doubt(0, 0.001), doubt(0, 0)} {
		if math.IsNaN(settled) || settled >= leastDoubt {
			t.Errorf("%v is left", settled)
		}
	}
}

func TestAPlayThatLeavesEarlyStaysBehindTheOneThatBeatIt(t *testing.T) {
	first, twin, late := searchedAt(0.2), searchedAt(0.2), searchedAt(0.2)
	knockOut([]*entrant{first, twin, late}, func(left []*estimate) bool {
		if len(left) == 3 {
			first.script(0.2, 0)
			twin.script(0.198, 0)
			late.script(0.196, 0.05)
			return true
		}
		// These dice are bad for both, and show what the third play is worth.
		first.script(0.05, 0)
		late.script(0.144, 0.05)
		return false
	})
	for s, want := range map[*entrant]float32{first: 0.15, twin: 0.149, late: 0.18} {
		if !within(s.equity(), want, 1e-4) || !within(s.chances()[win], want, 1e-4) {
			t.Errorf("%+v, want %v", s.mean(), want)
		}
	}
}

func TestTheSearchOutweighsASmallerLeadInOneRound(t *testing.T) {
	favourite, other := searchedAt(0.22), searchedAt(0.2)
	rounds := 0
	knockOut([]*entrant{other, favourite}, func([]*estimate) bool {
		rounds++
		favourite.script(0.2, 0)
		other.script(0.21, 0)
		return rounds < 5
	})
	if rounds != 1 || !within(favourite.equity(), 0.21, 1e-4) || !within(other.equity(), 0.205, 1e-4) {
		t.Errorf("%v and %v after %d rounds", favourite.equity(), other.equity(), rounds)
	}
}

func TestOnlyFullySearchedPlaysAreRolledOut(t *testing.T) {
	choices := []Choice{{Equity: 0.2, Plies: 2}, {Equity: 0.19, Plies: 2}, {Equity: 0.19, Plies: 1}}
	if got := closePlays(choices, nil); len(got) != 2 {
		t.Error(got)
	}
}
