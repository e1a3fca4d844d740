package match

import (
	"hash"
	"hash/fnv"
	"slices"
)

// A Print tells a match from others by its dice and decisions. It leaves out all that records of one
// match differ in: the names, who sits where, turns without a move, and how much of a race is written down.
type Print struct {
	Opening uint64   `json:"opening"` // of the first turns
	Games   []uint64 `json:"games"`   // of each that has ended
}

// openingTurns are too many for two matches to share by chance.
const openingTurns = 12

// Print returns the match's.
func (m *Match) Print() (p Print) {
	opening, turns := fnv.New64a(), 0
	opening.Write([]byte{byte(m.Length)})
	for i := range m.Games {
		g, game := &m.Games[i], fnv.New64a()
		for j := range g.Events {
			e := &g.Events[j]
			if !e.isInEveryRecord() {
				continue
			}
			e.addTo(game)
			if turns++; turns <= openingTurns {
				e.addTo(opening)
			}
		}
		if g.Result.Points > 0 {
			p.Games = append(p.Games, game.Sum64())
		}
	}
	p.Opening = opening.Sum64()
	return p
}

func (e *Event) isInEveryRecord() bool {
	moved := e.Act == Play && len(e.Play.Moves()) > 0 && !e.Play.Result.Won()
	return (moved || e.Act == Double) && e.Before.Position.Contact()
}

func (e *Event) addTo(h hash.Hash) {
	h.Write([]byte{byte(e.Act), byte(e.Before.Roll[0]), byte(e.Before.Roll[1])})
	h.Write(e.Play.Result.Mine[:])
	h.Write(e.Play.Result.Theirs[:])
}

// Same reports whether two prints are of one match, of which one may have been saved earlier.
func (p Print) Same(other Print) bool {
	shared := min(len(p.Games), len(other.Games))
	return p.Opening == other.Opening && slices.Equal(p.Games[:shared], other.Games[:shared])
}
