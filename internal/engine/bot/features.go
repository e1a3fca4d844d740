package bot

import (
	"math"
	"math/bits"

	"ldb/internal/game/board"
)

// What the judge is told about each side, beside where its checkers stand:
// things that take a net many units to work out, and a few bit operations here.
const (
	shots         = iota // the share of rolls that hit a blot
	costlyShots          // the same, counting only blots that lose much ground
	doubleShots          // the share of rolls that hit with each die
	pointMakers          // the share of rolls that make a new point at home
	escapes              // the share of rolls with which the rearmost checker can run
	containment          // how well the side would hold a checker that it hit
	primeAhead           // the longest row of closed points before the rearmost checker
	danceRisk            // the chance of failing to enter, for a side on the bar
	lag                  // the pips to go before contact is broken
	spareTime            // the pips that can be played without giving anything up
	rearmost             // where the last checker stands
	advancedPoint        // where the best anchor stands
	deadDice             // the share of dice that cannot be played
	raceLead             // the lead in pips, in standard deviations, squashed
	sideFeatures
)

// features are the mover's, then the opponent's.
type features [2 * sideFeatures]float32

// A camp is one side as sets of points, with bit n for the side's own point n.
type camp struct {
	*board.Side
	occupied, made, stacked uint32 // one, two and three checkers or more
	pips                    int
}

const (
	homeSet  = 0b1111110
	boardSet = 1<<board.Bar - 2
	barSet   = 1 << board.Bar
)

func newCamp(s *board.Side) camp {
	c := camp{Side: s, occupied: s.AtLeast(1), made: s.AtLeast(2), stacked: s.AtLeast(3), pips: s.Pips()}
	if s[board.Bar] > 0 {
		c.occupied |= barSet
	}
	return c
}

// mirror renumbers a set of points for the other player.
func mirror(set uint32) uint32 { return bits.Reverse32(set) >> (31 - board.Bar) }

func highest(set uint32) int { return bits.Len32(set|1) - 1 }

func (f *features) measure(pos *board.Position) {
	*f = features{}
	mine, theirs := newCamp(&pos.Mine), newCamp(&pos.Theirs)
	lead := float32(theirs.pips-mine.pips+4) / float32(math.Sqrt(float64(2*(mine.pips+theirs.pips)+1)))
	lead /= 1 + max(lead, -lead)
	f[raceLead], f[sideFeatures+raceLead] = max(lead, 0), max(-lead, 0)
	if highest(mine.occupied)+highest(theirs.occupied) > int(board.Bar) {
		mine.describe((*[sideFeatures]float32)(f[:sideFeatures]), &theirs)
		theirs.describe((*[sideFeatures]float32)(f[sideFeatures:]), &mine)
	}
}

// describe fills in the features that matter only while there is contact.
func (c *camp) describe(f *[sideFeatures]float32, foe *camp) {
	blocked, blots := mirror(foe.made), mirror(foe.occupied&^foe.made)&boardSet
	last, foeLast := highest(c.occupied), int(board.Bar)-highest(foe.occupied)
	blots &= 1<<last - 1
	if blots != 0 {
		c.aim(f, blocked, blots)
	}
	f[pointMakers] = float32(c.pointMakers(blocked)) / 36
	f[escapes] = float32(runs(blocked, last)) / 36
	own := mirror(c.made)
	f[containment] = 1 - float32(min(runs(own, 25), runs(own, 23), runs(own, 22), runs(own, 21), runs(own, 20)))/36
	for row := blocked & (1<<last - 1); row != 0 && f[primeAhead] < 1; row &= row << 1 {
		f[primeAhead] += 1.0 / 6
	}
	if c.Side[board.Bar] > 0 {
		closed := float32(bits.OnesCount32(foe.made & homeSet))
		f[danceRisk] = closed * closed / 36
	}
	behind, spare := 0, 0
	for set := c.occupied &^ homeSet; set != 0; set &= set - 1 {
		p := bits.TrailingZeros32(set)
		n := int(c.Side[p])
		behind += n * max(p+1-foeLast, 0)
		if p > 18 || p < 9 { // an anchor, or part of a blockade
			n = max(n-2, 0)
		}
		spare += n * (p - 5)
	}
	f[lag], f[spareTime] = float32(behind)/160, float32(spare)/80
	f[rearmost] = float32(last) / 24
	if anchors := c.made >> 18; anchors != 0 {
		f[advancedPoint] = 1 - float32(bits.TrailingZeros32(anchors))/8
	}
	for die := 1; die <= 6 && last > int(board.HomeTop); die++ {
		if c.occupied>>die&boardSet&^blocked == 0 {
			f[deadDice] += 1.0 / 6
		}
	}
}

// aim counts the rolls that hit.
func (c *camp) aim(f *[sideFeatures]float32, blocked, blots uint32) {
	const farSide = boardSet &^ (1<<13 - 1)
	open, onBar := boardSet&^blocked, int(c.Side[board.Bar])
	var first, direct [7]uint32 // where each die can land as the first move, and once entered
	for die := 1; die <= 6; die++ {
		direct[die] = c.occupied >> die & open
		first[die] = direct[die]
		if onBar > 0 {
			first[die] = barSet >> die & open
		}
	}
	var hits, costly, twice int
	count := func(reached uint32, ways int) {
		reached &= blots
		hits += ways * int(min(reached, 1))
		costly += ways * int(min(reached&farSide, 1))
		twice += ways * int(min(reached&(reached-1), 1))
	}
	for high := 1; high <= 6; high++ {
		for low := 1; low < high; low++ {
			reached := first[high] | first[low]
			if onBar < 2 && first[high] != 0 {
				reached |= direct[low] | first[high]>>low
			}
			if onBar < 2 && first[low] != 0 {
				reached |= direct[high] | first[low]>>high
			}
			count(reached, 2)
		}
		reached := first[high]
		for moves := max(onBar, 1); moves < 4 && reached != 0; moves++ {
			reached |= direct[high] | reached>>high&open
		}
		count(reached, 1)
	}
	f[shots], f[costlyShots], f[doubleShots] = float32(hits)/36, float32(costly)/36, float32(twice)/36
}

// pointMakers counts the rolls, doubles aside, that make a point from the
// 2-point to the 8-point with checkers that can be spared.
func (c *camp) pointMakers(blocked uint32) (ways int) {
	const good = 0b111111100
	if c.Side[board.Bar] > 0 {
		return 0
	}
	spares := c.occupied&^c.made | c.stacked | c.made&^(1<<8-1)
	wanted := good &^ c.made &^ blocked
	for high := 2; high <= 6; high++ {
		for low := 1; low < high; low++ {
			a, b := spares>>high, spares>>low
			ways += 2 * int(min((a&b|(a|b|a>>low)&c.occupied)&wanted, 1))
		}
	}
	return ways
}

// runs counts the rolls that one checker can play in full, doubles as two dice.
func runs(blocked uint32, from int) (ways int) {
	open := ^bits.Reverse32(blocked << (31 - from)) // bit n is the point n pips ahead
	const dice = 0b1111110
	for die := 1; die <= 6; die++ {
		// The roll is playable if its sum is open, and either die is.
		seconds := open >> die & dice
		seconds &= open | -(open >> die & 1)
		ways += bits.OnesCount32(seconds)
	}
	return ways
}
