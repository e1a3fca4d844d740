package board

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A Move takes one checker forward by one die.
type Move struct {
	From Point
	Die  Die
	Hit  bool
}

// To returns where the checker lands.
func (m Move) To() Point { return m.From - min(m.From, Point(m.Die)) }

// A Play is a whole turn. One without moves is a pass.
type Play struct {
	Result Position // still seen from the side that played
	moves  [4]Move  // zero beyond the last; without a count, a play is one line of the cache
}

// Moves returns the moves in the order played.
func (p *Play) Moves() []Move { return p.moves[:p.count()] }

func (p *Play) count() int {
	return int(min(p.moves[0].Die, 1) + min(p.moves[1].Die, 1) + min(p.moves[2].Die, 1) + min(p.moves[3].Die, 1))
}

// Hits counts the checkers that the play sends to the bar.
func (p *Play) Hits() int {
	hits := 0
	for _, m := range p.Moves() {
		if m.Hit {
			hits++
		}
	}
	return hits
}

func (p *Play) add(from Point, die Die) {
	p.moves[p.count()] = p.Result.move(from, die)
}

// A pointSet has bit n set for the mover's point n.
type pointSet uint32

func (s pointSet) has(p Point) bool { return s>>(p&31)&1 != 0 }
func (s pointSet) highest() Point   { return Point(bits.Len32(uint32(s)) - 1) }
func only(p Point) pointSet         { return 1 << (p & 31) }
func upTo(p Point) pointSet         { return 2<<(p&31) - 1 }

// sources returns the points in occupied from which die can be played.
func sources(occupied, blocked pointSet, die Die) pointSet {
	d := Point(die)
	free := occupied &^ (blocked << (d & 7))
	switch {
	case occupied.has(Bar):
		return free & only(Bar)
	case occupied > upTo(HomeTop):
		return free &^ upTo(d)
	case occupied != 0 && occupied < only(d):
		return only(occupied.highest())
	}
	return free &^ upTo(d-1)
}

// after returns the points occupied once a checker of s has left from by die.
func (s *Side) after(occupied pointSet, from Point, die Die) pointSet {
	if s[from] == 1 {
		occupied &^= only(from)
	}
	return (occupied | only(from)>>(die&7)) &^ only(Off)
}

// atLeast returns the points, Off and Bar aside, where s has n or more checkers.
// It tests eight at a time: adding carries into a byte's top bit, and
// multiplying gathers the top bits into one byte.
func (s *Side) atLeast(n uint64) pointSet {
	const ones, gather = 0x0101010101010101, 0x0102040810204080
	eight := func(b []byte) pointSet {
		return pointSet((binary.LittleEndian.Uint64(b) + (0x80-n)*ones) >> 7 & ones * gather >> 56)
	}
	return eight(s[1:])<<1 | eight(s[9:])<<9 | eight(s[17:])<<17
}

// AtLeast returns a bit for each point on the board where s has n or more checkers.
func (s *Side) AtLeast(n int) uint32 { return uint32(s.atLeast(uint64(n))) }

// obstacles returns where s has closed points and blots, in the other player's numbers.
// It works as atLeast does, but gathers the bits backwards.
func (s *Side) obstacles() (closed, blots pointSet) {
	const ones, gather = 0x0101010101010101, 0x8040201008040201
	eight := func(counts, n uint64) pointSet { return pointSet((counts + (0x80-n)*ones) >> 7 & ones * gather >> 56) }
	near := binary.LittleEndian.Uint64(s[1:])
	middle := binary.LittleEndian.Uint64(s[9:])
	far := binary.LittleEndian.Uint64(s[17:])
	closed = eight(far, 2)<<1 | eight(middle, 2)<<9 | eight(near, 2)<<17
	return closed, (eight(far, 1)<<1 | eight(middle, 1)<<9 | eight(near, 1)<<17) &^ closed
}

// Plays overwrites buf with one legal play for each distinct result, and
// returns it. It is empty when the mover must pass. Plays allocates only if
// buf is too small.
func (p *Position) Plays(buf []Play, roll Roll) []Play {
	g := generator{plays: buf[:0], occupied: p.Mine.atLeast(1)}
	g.blocked, g.blots = p.Theirs.obstacles()
	if p.Mine[Bar] > 0 {
		g.occupied |= only(Bar)
	}
	start := Play{Result: *p}
	roll = roll.Sorted()
	if roll.Double() {
		g.double(&start, 0, g.occupied, Bar, roll[0])
	} else {
		g.mixed(&start, roll[0], roll[1])
	}
	return g.plays
}

type generator struct {
	plays                    []Play
	occupied, blocked, blots pointSet
}

// double tries moves from the back of the board forwards. Every legal play can
// be made in that order, and no two such plays have one result.
func (g *generator) double(sofar *Play, made uint, occupied pointSet, last Point, die Die) {
	all := sources(occupied, g.blocked, die)
	if all == 0 && made > 0 {
		// The number of playable dice does not depend on which are chosen.
		g.plays = append(g.plays, *sofar)
	}
	var next Play // declared in the loop, it would move to the heap
	for set := all & upTo(last); set != 0; {
		from := set.highest()
		set &^= only(from)
		g.follow(&next, sofar, made, uint(from), uint(die))
		after := sofar.Result.Mine.after(occupied, from, die)
		if made < 2 {
			g.double(&next, made+1, after, from, die)
		} else if fourths := sources(after, g.blocked, die); fourths != 0 {
			g.each(&next, 3, fourths&upTo(from), die)
		} else {
			g.plays = append(g.plays, next)
		}
	}
}

// mixed tries the high die first, then whatever needs the low die first.
func (g *generator) mixed(start *Play, high, low Die) {
	mine := &start.Result.Mine
	highs, lows := sources(g.occupied, g.blocked, high), sources(g.occupied, g.blocked, low)
	// A checker that uses both dice has two routes, which agree unless one hits.
	twoRoutes := highs & lows &^ (g.blots<<high | g.blots<<low)
	nearlyHome := g.occupied < only(2*HomeTop+1) && bits.OnesCount32(uint32(g.occupied&^upTo(HomeTop))) <= 1
	if nearlyHome {
		twoRoutes = 0
	}
	for set := highs; set != 0; {
		from := set.highest()
		set &^= only(from)
		seconds := sources(mine.after(g.occupied, from, high), g.blocked, low)
		g.pairs(start, from, high, seconds&^(twoRoutes&(only(from)<<low)), low)
	}
	// Where the routes agree, the low die first opens nothing new, unless it enters.
	for set := lows &^ (twoRoutes &^ only(Bar)); set != 0; {
		from := set.highest()
		set &^= only(from)
		seconds := sources(mine.after(g.occupied, from, low), g.blocked, high)
		if !nearlyHome {
			seconds &^= highs | (twoRoutes&only(from))>>low
		}
		g.pairs(start, from, low, seconds, high)
	}
	switch {
	case len(g.plays) == 0 && highs != 0:
		g.each(start, 0, highs, high)
	case len(g.plays) == 0:
		g.each(start, 0, lows, low)
	case nearlyHome:
		g.distinct() // bearing off wastes pips, so results coincide in more ways
	}
}

func (g *generator) pairs(start *Play, from Point, die Die, seconds pointSet, other Die) {
	if seconds != 0 {
		var first Play
		g.follow(&first, start, 0, uint(from), uint(die))
		g.each(&first, 1, seconds, other)
	}
}

// each adds sofar, which has made some moves, followed by a move from each point of a set, the highest first.
func (g *generator) each(sofar *Play, made uint, set pointSet, die Die) {
	n := len(g.plays) + bits.OnesCount32(uint32(set))
	if cap(g.plays) < n {
		g.plays = slices.Grow(g.plays, Checkers)
	}
	g.plays = g.plays[:n]
	// Filled from the end, because the lowest point is quicker to take from a set.
	for mine := &sofar.Result.Mine; set != 0; set &= set - 1 {
		n--
		from, p := uint(bits.TrailingZeros32(uint32(set))), &g.plays[n]
		to := uint(max(int(from)-int(die), 0))
		*p = *sofar
		p.Result.Mine[from], p.Result.Mine[to] = mine[from]-1, mine[to]+1
		p.moves[made&3].From, p.moves[made&3].Die = Point(from), die
		if g.blots>>(to&31)&1 != 0 {
			p.hit(sofar, made, to)
		}
	}
}

// follow makes p another play and one more move. It reads only the other: reading
// what has just been copied stalls the processor.
func (g *generator) follow(p, sofar *Play, made, from, die uint) {
	to := from - min(from, die)
	*p = *sofar
	p.Result.Mine[from], p.Result.Mine[to] = sofar.Result.Mine[from]-1, sofar.Result.Mine[to]+1
	p.moves[made&3].From, p.moves[made&3].Die = Point(from), Die(die)
	if g.blots>>(to&31)&1 != 0 {
		p.hit(sofar, made, to)
	}
}

// hit completes a move that may land on a blot.
func (p *Play) hit(sofar *Play, made, to uint) {
	blot := sofar.Result.Theirs[uint(Bar)-to]
	p.Result.Theirs[uint(Bar)-to], p.Result.Theirs[Bar] = 0, sofar.Result.Theirs[Bar]+blot
	p.moves[made&3].Hit = blot != 0
}

// distinct drops repeated results, where all checkers are nearly home.
func (g *generator) distinct() {
	var seen uint64 // a bit for each result, by a hash of its home board
	n := 0
	for i := range g.plays {
		result := &g.plays[i].Result
		bit := uint64(1) << (result.Mine.home() * 0x9e3779b97f4a7c15 >> 58)
		if seen&bit != 0 && reaches(g.plays[:n], result) {
			continue
		}
		if n != i {
			g.plays[n] = g.plays[i]
		}
		seen, n = seen|bit, n+1
	}
	g.plays = g.plays[:n]
}

// home returns the tray and the first seven points as one number.
func (s *Side) home() uint64 { return binary.LittleEndian.Uint64(s[:]) }

func reaches(plays []Play, result *Position) bool {
	for i := range plays {
		if other := &plays[i].Result; other.Mine.home() == result.Mine.home() && *other == *result {
			return true
		}
	}
	return false
}

// Sorted returns the play with its moves in the order that books use: from the
// back of the board forwards. That order can always be played.
func (p Play) Sorted(start Position) Play {
	moves := p.Moves()
	slices.SortStableFunc(moves, func(a, b Move) int { return int(b.From) - int(a.From) })
	sorted := Play{Result: start}
	for _, m := range moves {
		sorted.add(m.From, m.Die)
	}
	return sorted
}
