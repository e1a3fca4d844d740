package bot

import "ldb/internal/game/board"

// A Kind is a class of positions that has nets of its own. One net that
// learns the odd games too is the worse for it in the ordinary ones.
type Kind uint8

// The kinds.
const (
	Ordinary Kind = iota
	Odd           // a back game, or a checker held behind a prime while the others are far ahead
	Kinds
)

// KindOf gives the same answer for either side on roll.
func KindOf(pos *board.Position) Kind {
	if (inTrouble(&pos.Mine) || inTrouble(&pos.Theirs)) && pos.Contact() {
		return Odd
	}
	return Ordinary
}

func inTrouble(s *board.Side) bool {
	const farBoard = homeSet << 18
	anchors := s.AtLeast(2) & farBoard
	if twoOrMore := anchors&(anchors-1) != 0; twoOrMore {
		return true
	}
	back := CheckersBack(s)
	farAhead := s[board.Off] > 0 || s[1]+s[2] >= 6
	return back >= 7 || back > 0 && farAhead
}

// CheckersBack counts those in the opponent's home board or on the bar.
func CheckersBack(s *board.Side) (n int) {
	for _, checkers := range s[board.HomeTop.Opposite():] {
		n += int(checkers)
	}
	return n
}
