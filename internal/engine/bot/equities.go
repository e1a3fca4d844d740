package bot

import (
	_ "embed" // for the published scores
	"strconv"
	"strings"
	"sync"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// An equityTable holds the worth of each score at the start of a game.
type equityTable struct {
	before [match.MaxLength + 1][match.MaxLength + 1]float32 // the Crawford game, or it itself
	after  [match.MaxLength + 1]float32                      // for the trailer against 1-away
}

func (t *equityTable) at(mine, theirs int, crawfordToCome bool) float32 {
	switch {
	case mine <= 0:
		return 1
	case theirs <= 0:
		return -1
	case !crawfordToCome && theirs == 1:
		return t.after[mine]
	case !crawfordToCome && mine == 1:
		return -t.after[theirs]
	}
	return t.before[mine][theirs]
}

// modelled estimates a trailer's equity by the cube model, with the gammons of an opening position.
func (t *equityTable) modelled(k stakes) float32 {
	const gammons, backgammons = 0.138, 0.006
	start := board.Start()
	return newLadder(k, t, rungs).equity(&Chances{0.5, gammons, backgammons, gammons, backgammons}, &start)
}

// extend models the scores at which the trailer needs some points. They lead only to those that are known.
func (t *equityTable) extend(away int) {
	// After the Crawford game the trailer doubles at once.
	t.after[away] = t.modelled(stakes{away: [2]int{away, 1}, cube: 2})
	for other := 1; other < away; other++ {
		free := other > 1
		t.set(away, other, t.modelled(stakes{
			away: [2]int{away, other}, cube: 1, may: [2]bool{free, free}, crawford: free,
		}))
	}
}

func (t *equityTable) set(trailer, leader int, equity float32) {
	t.before[trailer][leader], t.before[leader][trailer] = equity, -equity
}

// read takes a line of the published table, and returns the points that its trailer needs.
func (t *equityTable) read(line string) (away int) {
	fields := strings.Fields(line)
	away = len(fields) - 1
	for other, field := range fields[1:] {
		chance, err := strconv.ParseFloat(field, 32)
		if err != nil {
			panic(err) // a broken build
		}
		if equity := float32(2*chance - 1); other == 0 {
			t.after[away] = equity
		} else {
			t.set(away, other, equity)
		}
	}
	return away
}

//go:embed equities.txt
var publishedEquities string

// matchEquities has the published scores, and works out those of longer matches.
var matchEquities = sync.OnceValue(func() *equityTable {
	t, known := &equityTable{}, 0
	for line := range strings.Lines(publishedEquities) {
		if !strings.HasPrefix(line, "#") {
			known = t.read(line)
		}
	}
	for away := known + 1; away <= match.MaxLength; away++ {
		t.extend(away)
	}
	return t
})
