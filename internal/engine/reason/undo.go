package reason

import (
	"slices"

	"ldb/internal/base/lang"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// An undoing is a fact, and the two results as they would be without it.
type undoing struct {
	key           lang.Key
	args          []lang.Arg
	better, worse board.Position
}

// pipWorth is about the most that a pip is worth. An undoing that also costs pips must remove that much more.
const pipWorth = 0.008

// byUndoing weighs each fact that can be taken off the board.
func (j *Judge) byUndoing(l look, loss float32) (facts []Fact) {
	best, worse := j.best.Result, l.result
	worth := map[board.Position]float32{}
	gap := func(better, worse board.Position) float32 {
		for _, result := range []board.Position{better, worse} {
			if _, known := worth[result]; !known {
				worth[result] = j.engine.Worth(j.problem, result, l.plies)
			}
		}
		return worth[better] - worth[worse]
	}
	for _, undo := range []func(better, worse board.Position) (undoing, bool){
		j.unhit, j.unmake, unbury, j.unmoveBack, unbearOff,
	} {
		u, applies := undo(best, worse)
		if !applies {
			continue
		}
		pips := u.better.Mine.Pips() - best.Mine.Pips() - u.worse.Mine.Pips() + worse.Mine.Pips()
		removed := gap(best, worse) - gap(u.better, u.worse) - pipWorth*float32(max(pips, 0))
		facts = append(facts, Fact{
			Key: u.key, Args: u.args, Share: removed / loss, Merit: u.key != "why.buries" && u.key != "why.stays",
			Undone: &[2]board.Position{u.better, u.worse},
		})
	}
	return facts
}

func (j *Judge) point(name string, p board.Point) lang.Arg {
	return lang.Text(name, j.numbers.Label(p))
}

// onlyHit returns the highest of our points on which one play has hit and the other has not.
func onlyHit(one, other *board.Position) (board.Point, bool) {
	for p := board.Bar - 1; p > board.Off; p-- {
		if one.Theirs[p.Opposite()] < other.Theirs[p.Opposite()] {
			return p, true
		}
	}
	return 0, false
}

// spare puts a checker that was hit on one of our points back, on the nearest that is free.
func spare(pos board.Position, hit board.Point) board.Position {
	for distance := range int(board.Bar) {
		for _, p := range []int{int(hit) - distance, int(hit) + distance} {
			if p > 0 && p < int(board.Bar) && pos.Mine[p] == 0 {
				pos.Theirs[board.Bar]--
				pos.Theirs[board.Point(p).Opposite()]++
				return pos
			}
		}
	}
	return pos
}

// unhit takes back the hit of the better play, and that of the worse if it has another.
func (j *Judge) unhit(better, worse board.Position) (undoing, bool) {
	ours, hits := onlyHit(&better, &worse)
	if !hits {
		return undoing{}, false
	}
	u := undoing{"why.hit", []lang.Arg{j.point("point", ours)}, spare(better, ours), worse}
	if other, hitsToo := onlyHit(&worse, &better); hitsToo {
		u.key, u.args, u.worse = "why.other-hit", append(u.args, j.point("other", other)), spare(worse, other)
	}
	return u, true
}

// onlyPoint returns the best point that one side holds and the other does not.
func onlyPoint(one, other *board.Side) (board.Point, bool) {
	byWorth := []board.Point{5, 20, 4, 21, 6, 7, 18, 3, 22, 8, 9, 2, 23, 19, 10, 11, 24, 1, 13, 16, 17, 15, 14, 12}
	i := slices.IndexFunc(byWorth, func(p board.Point) bool { return one[p] >= 2 && other[p] < 2 })
	return byWorth[max(i, 0)], i >= 0
}

// scatter moves the checkers of a point to the nearest others that are held, so that no blot comes of it.
func scatter(pos board.Position, from board.Point) (board.Position, bool) {
	owed := 0 // pips, which the next checker makes up if it can
	for pos.Mine[from] > 0 {
		best := board.Off
		miss := func(p board.Point) int { return max(int(p-from)+owed, -int(p-from)-owed) }
		for p := board.Off + 1; p < board.Bar; p++ {
			if p != from && pos.Mine[p] >= 2 && (best == board.Off || miss(p) < miss(best)) {
				best = p
			}
		}
		if best == board.Off {
			return pos, false
		}
		pos.Mine[from]--
		pos.Mine[best]++
		owed += int(best - from)
	}
	return pos, true
}

// unmake takes away the point that only the better play has, and any that only the worse has.
// An anchor goes by being split, since its checkers have nowhere else to be.
func (j *Judge) unmake(better, worse board.Position) (u undoing, applies bool) {
	without := func(pos board.Position, p board.Point) (board.Position, bool) {
		if p < board.HomeTop.Opposite()-1 {
			return scatter(pos, p)
		}
		return split(pos, p)
	}
	ours, holds := onlyPoint(&better.Mine, &worse.Mine)
	if !holds || !better.Contact() {
		return u, false
	}
	u.key, u.args, u.worse = "why.point", []lang.Arg{j.point("point", ours)}, worse
	if ours >= board.HomeTop.Opposite()-1 {
		u.key = "why.anchor"
	}
	u.better, applies = without(better, ours)
	if other, holdsToo := onlyPoint(&worse.Mine, &better.Mine); holdsToo && applies {
		if (ours > 12) != (other > 12) { // one for attack and one for defence: to compare them says nothing
			return u, false
		}
		u.key, u.args = "why.other-point", append(u.args, j.point("other", other))
		u.worse, applies = without(worse, other)
	}
	return u, applies
}

// split moves all but one checker of a point to the nearest that are empty.
func split(pos board.Position, from board.Point) (board.Position, bool) {
	for _, step := range []int{1, -1, 2, -2, 3, -3} {
		p := board.Point(int(from) + step)
		if pos.Mine[from] > 1 && p < board.Bar && pos.Mine[p] == 0 && pos.Theirs[p.Opposite()] == 0 {
			pos.Mine[from]--
			pos.Mine[p]++
		}
	}
	return pos, pos.Mine[from] == 1
}

// unbury lifts a checker that only the worse play has put deep, to the highest point of the home board.
func unbury(better, worse board.Position) (undoing, bool) {
	deep := func(s *board.Side) uint8 { return s[board.Off] + s[1] + s[2] }
	if !worse.Contact() || deep(&worse.Mine) <= deep(&better.Mine) || worse.Mine[board.HomeTop] < 2 {
		return undoing{}, false
	}
	for _, p := range []board.Point{1, 2} {
		if worse.Mine[p] > better.Mine[p] && worse.Mine[p] != 2 {
			worse.Mine[p]--
			worse.Mine[board.HomeTop]++
			return undoing{key: "why.buries", better: better, worse: worse}, true
		}
	}
	return undoing{}, false
}

// unmoveBack gives the better play the back checkers of the worse, if they differ.
func (j *Judge) unmoveBack(better, worse board.Position) (undoing, bool) {
	const firstBack = 14 // beyond the midpoint
	u := undoing{better: better, worse: worse}
	copy(u.better.Mine[firstBack:], worse.Mine[firstBack:])
	// Those that have got away, or have not, are taken from or added to the highest point on which the two differ.
	for p := board.Point(firstBack - 1); p > board.Off; p-- {
		for u.better.Mine.Checkers() > better.Mine.Checkers() && u.better.Mine[p] > worse.Mine[p] {
			u.better.Mine[p]--
		}
		for u.better.Mine.Checkers() < better.Mine.Checkers() && u.better.Mine[p] < worse.Mine[p] {
			u.better.Mine[p]++
		}
	}
	comesIn := j.best.Moves()[0].From == board.Bar // which is no choice
	switch back, others := bot.CheckersBack(&better.Mine), bot.CheckersBack(&worse.Mine); {
	case comesIn, better.Theirs != worse.Theirs, u.better == better, u.better == worse, !better.Contact() && !worse.Contact():
		return u, false
	case back < others:
		u.key = "why.runs"
	case u.better.Mine.Pips() < better.Mine.Pips():
		u.key = "why.stays"
	default:
		u.key = "why.steps-up"
	}
	return u, true
}

// unbearOff puts the checkers that only the better play has taken off on the lowest point that it holds.
func unbearOff(better, worse board.Position) (undoing, bool) {
	u := undoing{key: "why.off", better: better, worse: worse}
	lowest := slices.IndexFunc(better.Mine[1:], func(n uint8) bool { return n > 0 }) + 1
	for u.better.Mine[board.Off] > worse.Mine[board.Off] {
		u.better.Mine[board.Off]--
		u.better.Mine[lowest]++
	}
	return u, u.better != better
}
