package train

import (
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// Self-play from the opening seldom meets a back game, and hardly ever a checker held behind a
// prime after others are off. So some games begin in such positions, which are made up here.

// A beginning is a way in which a game begins, with its share in 100.
type beginning struct {
	share int
	make  func(*sparring) board.Position
}

func opening(*sparring) board.Position    { return board.Start() }
func nackgammon(*sparring) board.Position { return board.Nackgammon.Start() }

// A syllabus is how one kind of position is learnt.
type syllabus struct {
	// foresight is the λ of TD(λ): how much of what later turns reveal goes into a target.
	foresight  float32
	beginnings []beginning // of a standard game
}

var syllabuses = [bot.Kinds]syllabus{
	bot.Ordinary: {0.8, []beginning{{80, opening}, {20, (*sparring).checkersBack}}},
	bot.BackGame: {0.8, []beginning{
		{64, opening}, {3, nackgammon}, {8, (*sparring).checkersBack}, {25, (*sparring).backGame},
	}},
	bot.Crashed: {0.8, []beginning{
		{72, opening}, {20, (*sparring).backGame}, {5, (*sparring).containment}, {3, (*sparring).farPrime},
	}},
	// To roll a prime home takes dozens of turns, over which small errors add up.
	bot.FarPrime: {0.9, []beginning{
		{40, opening}, {35, (*sparring).backGame}, {5, (*sparring).containment}, {20, (*sparring).farPrime},
	}},
}

// start returns the first position of a game.
func (s *sparring) start() board.Position {
	if s.Variant != board.Standard {
		return s.Variant.Start()
	}
	ways := syllabuses[s.Kind].beginnings
	for draw := s.rand.IntN(100); draw >= ways[0].share; ways = ways[1:] {
		draw -= ways[0].share
	}
	pos := ways[0].make(s)
	if s.rand.IntN(2) == 0 {
		return pos.Flip()
	}
	return pos
}

// between draws a number from low to high, both included.
func (s *sparring) between(low, high int) int { return low + s.rand.IntN(high-low+1) }

func (s *sparring) point(low, high int) board.Point { return board.Point(s.between(low, high)) }

// checkersBack is the opening position with more checkers back on both sides.
func (s *sparring) checkersBack() board.Position {
	pos := board.Start()
	for _, side := range []*board.Side{&pos.Mine, &pos.Theirs} {
		for _, from := range []board.Point{13, 6, 13, 8}[:s.rand.IntN(5)] {
			side[from]--
			side[s.point(20, 24)]++
		}
	}
	return pos
}

// backGame gives the mover two or three anchors and some stragglers, in a game that has begun as usual.
func (s *sparring) backGame() board.Position {
	pos := board.Start()
	for range s.between(2, 22) {
		next, _ := s.engine.Step(pos, throw(s.rand, false))
		if !next.Contact() || bot.Decided(next) || next.Mine[board.Off]+next.Theirs[board.Off] > 0 {
			break
		}
		pos = next
	}
	anchors := []int{2, 2, 2, 3, 3}[s.rand.IntN(5)]
	for range anchors {
		// The least of two draws favours the deep points, which real back games hold.
		anchor := min(s.point(1, 5), s.point(1, 5)).Opposite()
		for tries := 0; pos.Mine[anchor] >= 2 && tries < 3; tries++ {
			anchor = s.point(1, 5).Opposite()
		}
		s.evict(&pos, anchor)
		for more := true; more && pos.Mine[anchor] < 2; {
			more = s.sendBack(&pos.Mine, anchor)
		}
	}
	for range []int{0, 0, 1, 1, 2, 2, 3, 4, 5, 7}[s.rand.IntN(10)] {
		to := s.point(18, 25)
		if to != board.Bar && pos.Theirs[to.Opposite()] > 0 {
			to = board.Bar
		}
		s.sendBack(&pos.Mine, to)
	}
	return pos
}

// evict moves the opponent's checkers from one of the mover's points to their own outer board.
func (s *sparring) evict(pos *board.Position, from board.Point) {
	evicted := pos.Theirs[from.Opposite()]
	pos.Theirs[from.Opposite()] = 0
	flipped := pos.Flip()
	s.scatter(&flipped, int(evicted), 6, 13)
	*pos = flipped.Flip()
}

// sendBack moves a checker from the side's own half to a point, and reports whether there was one.
// Those that have gone deep go first, as they would have been hit.
func (s *sparring) sendBack(side *board.Side, to board.Point) bool {
	var checkers []board.Point
	for p := board.Off + 1; p <= 17; p++ {
		for range side[p] {
			checkers = append(checkers, p)
		}
	}
	if len(checkers) == 0 {
		return false
	}
	from := checkers[s.rand.IntN(len(checkers))]
	if checkers[0] <= 2 && s.rand.IntN(4) > 0 {
		from = checkers[0]
	}
	side[from]--
	side[to]++
	return true
}

// scatter adds checkers of the mover's on free points in a range, or on the bar if it finds none.
func (s *sparring) scatter(pos *board.Position, checkers, low, high int) {
	for range checkers {
		to := board.Bar
		for range 10 {
			if p := s.point(low, high); pos.Theirs[p.Opposite()] == 0 {
				to = p
				break
			}
		}
		pos.Mine[to]++
	}
}

// caught returns a position in which only the opponent has checkers: some off, some hit and the rest low at home.
func (s *sparring) caught() board.Position {
	var pos board.Position
	hit := []int{1, 1, 1, 2, 2, 3}[s.rand.IntN(6)]
	off := max(s.between(-3, board.Checkers-hit), 0)
	pos.Mine[board.Off] = uint8(off)
	s.scatter(&pos, board.Checkers-hit-off, 1, s.between(2, 6))
	for range hit {
		pos.Mine[[]board.Point{board.Bar, board.Bar, 24, 23}[s.rand.IntN(4)]]++
	}
	return pos.Flip()
}

// containment has the mover try to hold a checker that was hit late.
func (s *sparring) containment() board.Position {
	pos := s.caught()
	s.surround(&pos, s.between(3, 6), s.between(0, 5), 0)
	return pos
}

// farPrime is the same with a prime that still has to be rolled home, as after a deep back game.
// The opponent's board has often crashed before a checker could come off.
func (s *sparring) farPrime() board.Position {
	pos := s.caught()
	if s.rand.IntN(3) > 0 {
		pos = board.Position{}
		stragglers := []int{1, 1, 1, 2}[s.rand.IntN(4)]
		s.scatter(&pos, board.Checkers-stragglers, 1, s.between(2, 4))
		s.scatter(&pos, stragglers, 18, 24)
		pos = pos.Flip()
	}
	front := s.between(8, 19)
	s.surround(&pos, front, s.between(3, min(6, 23-front)), s.between(0, 5))
	return pos
}

// surround places all of the mover's checkers: on a row of points, and the rest behind it or some pips ahead.
func (s *sparring) surround(pos *board.Position, front, points, ahead int) {
	left := board.Checkers
	for p := board.Point(front); p < board.Point(front+points); p++ {
		if pos.Theirs[p.Opposite()] == 0 {
			pos.Mine[p] = 2
			left -= 2
		}
	}
	s.scatter(pos, left, front-ahead, s.between(front+points, 24))
}
