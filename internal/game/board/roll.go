package board

import (
	"fmt"
	"strings"
)

// A Die is a face from 1 to 6.
type Die uint8

// A Roll is two dice in the order thrown. The zero Roll means "not rolled".
type Roll [2]Die

// Double reports whether both dice show one face.
func (r Roll) Double() bool { return r[0] == r[1] }

// Sorted returns the roll with the higher die first.
func (r Roll) Sorted() Roll { return Roll{max(r[0], r[1]), min(r[0], r[1])} }

// Dice returns the dice to be played: four for a double, otherwise two.
func (r Roll) Dice() []Die {
	if r.Double() {
		return []Die{r[0], r[0], r[0], r[0]}
	}
	return r[:]
}

// Ways returns how many of the 36 throws give this roll, in either order.
func (r Roll) Ways() int {
	if r.Double() {
		return 1
	}
	return 2
}

func (r Roll) String() string { return fmt.Sprintf("%d-%d", r[0], r[1]) }

// Rolls returns the 21 distinct rolls, each with the higher die first.
func Rolls() (rolls [21]Roll) {
	i := 0
	for high := Die(1); high <= 6; high++ {
		for low := Die(1); low <= high; low++ {
			rolls[i] = Roll{high, low}
			i++
		}
	}
	return rolls
}

// ParseRoll reads "31" or "3-1".
func ParseRoll(text string) (Roll, error) {
	s := text
	if len(s) == 3 && s[1] == '-' {
		s = s[:1] + s[2:]
	}
	if len(s) != 2 || strings.Trim(s, "123456") != "" {
		return Roll{}, fmt.Errorf("%q is not a roll: write two dice, as 31 or 3-1", text)
	}
	return Roll{Die(s[0] - '0'), Die(s[1] - '0')}, nil
}
