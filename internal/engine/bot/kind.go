package bot

import (
	"fmt"
	"slices"

	"ldb/internal/game/board"
)

// A Kind is a class of positions that has nets of its own. One net that
// learns the rare games too is the worse for it in the ordinary ones.
type Kind uint8

// The kinds. A position that fits two is of the later.
const (
	Ordinary Kind = iota
	BackGame      // two anchors, or seven checkers beyond the midpoint
	Crashed       // a checker is back, while others are off or buried
	FarPrime      // such a straggler, wherever it stands, may be primed far from the opponent's home
	Kinds
)

var kindNames = [Kinds]string{"ordinary", "backgame", "crashed", "farprime"}

// MarshalText gives the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(kindNames[k]), nil }

// UnmarshalText is the inverse of [Kind.MarshalText].
func (k *Kind) UnmarshalText(name []byte) error {
	i := slices.Index(kindNames[:], string(name))
	if i < 0 {
		return fmt.Errorf("the kinds are %v", kindNames)
	}
	*k = Kind(i)
	return nil
}

// KindOf gives the same answer for either side on roll.
func KindOf(pos *board.Position) Kind {
	if !pos.Contact() {
		return Ordinary
	}
	return max(kindFor(&pos.Mine, &pos.Theirs), kindFor(&pos.Theirs, &pos.Mine))
}

func kindFor(s, foe *board.Side) Kind {
	const farBoard, midpoint = homeSet << 18, 13
	anchors := s.AtLeast(2) & farBoard
	spent := s[board.Off] > 0 || s[1]+s[2] >= 6
	switch {
	case spent && farBlock(s.Rearmost(), foe):
		return FarPrime
	case spent && CheckersBack(s) > 0:
		return Crashed
	case anchors&(anchors-1) != 0 || checkersFrom(s, midpoint+1) >= 7:
		return BackGame
	}
	return Ordinary
}

// farBlock reports whether a foe has the checkers for a prime outside its home: nearly all of them,
// or eight before a straggler that has got out. They need not form one yet, so a few blitzes count too.
func farBlock(straggler board.Point, foe *board.Side) bool {
	at := straggler.Opposite()
	return straggler > board.HomeTop &&
		(checkersFrom(foe, board.HomeTop+1) >= 12 || at > board.HomeTop && checkersFrom(foe, at+1) >= 8)
}

// CheckersBack counts those in the opponent's home board or on the bar.
func CheckersBack(s *board.Side) int { return checkersFrom(s, board.HomeTop.Opposite()) }

func checkersFrom(s *board.Side, first board.Point) (n int) {
	for _, checkers := range s[first:] {
		n += int(checkers)
	}
	return n
}
