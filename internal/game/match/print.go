package match

import (
	"hash"
	"hash/fnv"
	"slices"
)

// A Print tells a match from others by its dice and decisions. It leaves out all that records of one
// match differ in: the names, who sits where, turns without a move, and how much of a race is written down.
type Print struct {
	Opening []uint32 `json:"opening"` // of each of the first turns
	Games   []uint64 `json:"games"`   // of each that has ended
}

// openingTurns are too many for two matches to share by chance.
const openingTurns = 12

// Print returns the match's.
func (m *Match) Print() (p Print) {
	opening := fnv.New32a()
	opening.Write([]byte{byte(m.Length)})
	for i := range m.Games {
		g, game := &m.Games[i], fnv.New64a()
		for j := range g.Events {
			e := &g.Events[j]
			if !e.isInEveryRecord() {
				continue
			}
			e.addTo(game)
			if len(p.Opening) < openingTurns {
				e.addTo(opening)
				p.Opening = append(p.Opening, opening.Sum32())
			}
		}
		if g.Result.Points > 0 {
			p.Games = append(p.Games, game.Sum64())
		}
	}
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

// Agrees reports whether two prints may be of one match, of which one was saved earlier.
func (p Print) Agrees(other Print) bool {
	return agree(p.Opening, other.Opening) && agree(p.Games, other.Games)
}

func agree[T comparable](a, b []T) bool {
	shared := min(len(a), len(b))
	return slices.Equal(a[:shared], b[:shared])
}

// Short reports whether a print has so few turns that another match may agree with it by chance.
func (p Print) Short() bool { return len(p.Opening) < openingTurns/2 }
