package board

import "slices"

// HittingRolls returns the opponent's rolls that have a legal play which hits.
func (p Position) HittingRolls() (rolls []Roll) {
	theirs := p.Flip()
	var plays []Play
	for _, roll := range Rolls() {
		plays = theirs.Plays(plays, roll)
		if slices.ContainsFunc(plays, func(play Play) bool { return play.Result.Theirs[Bar] > p.Mine[Bar] }) {
			rolls = append(rolls, roll)
		}
	}
	return rolls
}

// Shots counts those, of 36.
func (p Position) Shots() (count int) {
	for _, roll := range p.HittingRolls() {
		count += roll.Ways()
	}
	return count
}
