package matching

import "slices"

// An edge is a pair of things, seen from one of them.
type edge struct{ from, to int }

// A side is a blossom's place in the tree, and also the way in which its price moves.
type side int

const (
	inner   side = -1 // an odd number of edges from the root
	outside side = 0
	outer   side = 1
)

// A blossom is one thing, or an odd cycle of smaller blossoms. All its things but the base are paired within it.
type blossom struct {
	things []int
	base   int
	cycle  []*blossom
	edges  []edge // from each of the cycle to the next
	price  int64

	side side
	via  edge // from its parent in the tree
}

// pair makes the pair of an edge between two blossoms.
func (s *search) pair(e edge, from, to *blossom) {
	s.rebase(from, e.from)
	s.rebase(to, e.to)
	s.partner[e.from], s.partner[e.to] = e.to, e.from
}

// rebase pairs all the things of a blossom with each other, but one.
func (s *search) rebase(b *blossom, base int) {
	b.base = base
	n := len(b.cycle)
	if n == 0 {
		return
	}
	first := slices.IndexFunc(b.cycle, func(part *blossom) bool { return slices.Contains(part.things, base) })
	s.rebase(b.cycle[first], base)
	for i := first + 1; i < first+n; i += 2 {
		s.pair(b.edges[i%n], b.cycle[i%n], b.cycle[(i+1)%n])
	}
}

// toRoot returns the blossoms of the tree from that of a thing up to the root.
func (s *search) toRoot(thing int) (path []*blossom) {
	for ; thing != none; thing = s.top[thing].via.from {
		path = append(path, s.top[thing])
	}
	return path
}

// shrink makes a blossom of the cycle that an edge between two outer things closes.
func (s *search) shrink(closing edge) {
	down, up := s.toRoot(closing.from), s.toRoot(closing.to)
	down = down[:1+slices.IndexFunc(down, func(b *blossom) bool { return slices.Contains(up, b) })]
	slices.Reverse(down)
	fork := down[0]
	up = up[:slices.Index(up, fork)]

	b := &blossom{base: fork.base, cycle: slices.Concat(down, up), side: outer, via: fork.via}
	for _, part := range down[1:] {
		b.edges = append(b.edges, part.via)
	}
	b.edges = append(b.edges, closing)
	for _, part := range up {
		b.edges = append(b.edges, edge{part.via.to, part.via.from})
	}
	for _, part := range b.cycle {
		b.things = append(b.things, part.things...)
	}
	s.raise(b)
}

// expand dissolves a blossom into those of its cycle.
func (s *search) expand(b *blossom) {
	for _, part := range b.cycle {
		s.raise(part)
	}
}

func (s *search) raise(b *blossom) {
	for _, thing := range b.things {
		s.top[thing] = b
	}
}
