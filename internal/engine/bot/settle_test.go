package bot

import (
	"math"
	"testing"
)

func TestALeadIsInDoubtByItsSpread(t *testing.T) {
	lead := func(mean, swing float64) (s Sample) {
		for range roundTrials / 2 {
			s.Add(mean + swing)
			s.Add(mean - swing)
		}
		return s
	}
	tie := lead(0, 0.06)
	if want := tie.Margin() / confidence / math.Sqrt(2*math.Pi); math.Abs(tie.doubt()-want) > 1e-9 || want < leastDoubt {
		t.Errorf("a tie leaves %v, want %v", tie.doubt(), want)
	}
	for _, settled := range []Sample{lead(0.02, 0.06), lead(0, 0.001), lead(0, 0)} {
		if !(settled.doubt() < leastDoubt) {
			t.Errorf("%v ± %v leaves %v", settled.Mean(), settled.Margin(), settled.doubt())
		}
	}
}

func TestAPlayThatLeavesEarlyStaysBehindTheOneThatBeatIt(t *testing.T) {
	first, twin, late := &estimate{}, &estimate{}, &estimate{}
	// The second round has bad dice for all, and shows what the third play is worth.
	means := []map[*estimate]float32{{first: 0.2, twin: 0.199, late: 0.198}, {first: 0.1, late: 0.16}}
	swings := map[*estimate]float32{late: 0.05}
	knockOut([]*estimate{first, twin, late}, func(left []*estimate) bool {
		for _, s := range left {
			for trial := range roundTrials {
				result := means[0][s] + swings[s]*float32(1-trial%2*2)
				s.results, s.sum[win] = append(s.results, result), s.sum[win]+result
			}
		}
		means = means[1:]
		return len(means) > 0
	})
	for s, want := range map[*estimate]float32{first: 0.15, twin: 0.149, late: 0.179} {
		if !within(s.equity(), want, 1e-4) || !within(s.chances()[win], want, 1e-4) {
			t.Errorf("%+v, want %v", s.mean(), want)
		}
	}
	if len(twin.results) != roundTrials {
		t.Errorf("the twin had %d trials", len(twin.results))
	}
}
