package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A journey is the moves of one checker within a play.
type journey []Move

func (j journey) from() Point { return j[0].From }
func (j journey) to() Point   { return j[len(j)-1].To() }

// Book writes the play as books do: from the mover's side and merged, as in
// "24/13", "bar/20*/16" or "13/9(2) 8/4(2)". [ParsePlay] reads it back. A pass is empty.
func (p Play) Book() string { return p.BookIn(Down) }

// BookIn is [Play.Book] for a board on which the mover's points are numbered in some direction.
func (p Play) BookIn(d Direction) string {
	var words []string
	counts := map[string]int{}
	for _, j := range p.journeys() {
		word := p.write(j, d)
		// Of two checkers that go to one point only the first hits, yet books write "6/4*(2)".
		if i := slices.IndexFunc(words, func(w string) bool { return strings.TrimSuffix(w, "*") == word }); i >= 0 {
			word = words[i]
		} else {
			words = append(words, word)
		}
		counts[word]++
	}
	for i, word := range words {
		if counts[word] > 1 {
			words[i] = fmt.Sprintf("%s(%d)", word, counts[word])
		}
	}
	return strings.Join(words, " ")
}

// journeys joins the moves that can be read as one checker's, rearmost first.
func (p Play) journeys() (all []journey) {
	moves := p.Moves()
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(b.From, a.From) })
	for _, m := range moves {
		if i := slices.IndexFunc(all, func(j journey) bool { return j.to() == m.From }); i >= 0 {
			all[i] = append(all[i], m)
		} else {
			all = append(all, journey{m})
		}
	}
	slices.SortStableFunc(all, func(a, b journey) int {
		return cmp.Or(cmp.Compare(b.from(), a.from()), cmp.Compare(b.to(), a.to()))
	})
	return all
}

// write names a stop on the way only if it hits, or if the other route would.
func (p Play) write(j journey, d Direction) string {
	text := d.Label(j.from())
	for i, m := range j {
		switch {
		case m.Hit:
			text += "/" + d.Label(m.To()) + "*"
		case i == len(j)-1 || p.wouldHit(Move{From: m.From, Die: j[i+1].Die}):
			text += "/" + d.Label(m.To())
		}
	}
	return text
}

func (p Play) wouldHit(m Move) bool { return m.To() != Off && p.Result.Theirs[m.To().Opposite()] == 1 }
