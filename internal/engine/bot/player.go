package bot

import (
	"context"
	_ "embed" // for the weights
	"hash/crc32"
	"math"
	"strconv"
	"sync"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

var (
	//go:embed weights.bin
	weights []byte
	//go:embed hypergammon.bin
	hyperWeights []byte
)

// These are decoded when first needed.
var trained, hyperTrained = decodeOnce(weights), decodeOnce(hyperWeights)

func decodeOnce(data []byte) func() Brain {
	return sync.OnceValue(func() Brain {
		b, err := ParseBrain(data)
		if err != nil {
			panic(err) // a broken build
		}
		return b.Freeze()
	})
}

// Edition tells built-in weights and tables from others, whose figures differ.
var Edition = sync.OnceValue(func() uint32 {
	const rules = 3 // by which a match is analysed; raise it when they change
	return rules ^ crc32.ChecksumIEEE(weights) ^ crc32.ChecksumIEEE(hyperWeights)
})

// New returns an engine with the built-in weights, for any variant.
func New() *Engine {
	return &Engine{full: thinker{brain: trained}, few: thinker{brain: hyperTrained}, ctx: context.Background()}
}

// A Level is how hard the engine looks.
type Level int

// The levels. Up to Grandmaster, each is that many plies.
const (
	Casual Level = iota // as an opponent, it is an amateur of [CasualPR]
	Strong
	Expert
	Grandmaster
	WorldClass // an Expert's search, and short rollouts of what that leaves close
)

func (l Level) plies() int {
	if l == WorldClass {
		return int(Expert)
	}
	return int(l)
}

// Depth tells how far a level looks.
func (l Level) Depth() string {
	if l == WorldClass {
		return "level 4"
	}
	return strconv.Itoa(l.plies()) + "-ply"
}

// Play returns the level's play of the dice in s.
func (e *Engine) Play(s *match.State, l Level) board.Play {
	var best board.Play
	most, misjudge := float32(math.Inf(-1)), e.whim.decision(playErrors)
	if s.Position == s.Variant.Start() && e.whim != nil { // nearly everyone knows the opening rolls
		l, misjudge = Expert, func() float32 { return 0 }
	}
	for _, c := range e.Rank(Cubeful(s), s.Roll, Search{Level: l, Lazy: e.whim == nil}) {
		if value := c.Equity + misjudge(); value > most {
			best, most = c.Play, value
		}
	}
	return best.Sorted(s.Position)
}

// Doubles reports whether the level doubles, when it may.
func (e *Engine) Doubles(s *match.State, l Level) bool {
	v := e.Cube(Cubeful(s), l)
	const rashest = 0.2 // nobody doubles out of nowhere
	v.NoDouble += max(e.whim.decision(cubeErrors)(), -rashest)
	return v.ShouldDouble()
}

// NearDouble reports whether a double, which must be allowed, is anywhere near right.
func (e *Engine) NearDouble(s *match.State) bool {
	const near = 0.25
	v := e.Cube(Cubeful(s), 1)
	return v.Doubled() > v.NoDouble-near
}

// Beavers reports whether the level answers a double with a beaver.
func (e *Engine) Beavers(s *match.State, l Level) bool {
	if s.CanBeaver() != nil {
		return false
	}
	v := e.Cube(Cubeful(s), l)
	v.Take += e.whim.decision(cubeErrors)()
	return v.ShouldBeaver()
}

// Accepts reports whether the level takes a double or a beaver, or agrees to a concession.
func (e *Engine) Accepts(s *match.State, l Level) bool {
	p := Cubeful(s)
	v := e.Cube(p, l)
	if s.Beavered() {
		return v.TakeBeaver()+e.whim.decision(cubeErrors)() > -1
	}
	if s.Phase == match.Doubled {
		return v.Take+e.whim.decision(cubeErrors)() < 1
	}
	// What the conceder can expect if the game goes on.
	expected := v.NoDouble
	if p.ladder.up != nil {
		expected = max(expected, v.Doubled())
	}
	const slack = 0.01 // not worth playing on for
	return p.scale(p.ladder.lost[s.Offer-1]) <= expected+slack
}
