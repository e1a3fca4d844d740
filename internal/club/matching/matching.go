// Package matching pairs some things off at the least total cost, by Edmonds' method.
//
// Each thing has a price, and no pair may cost less than the prices of its two. A pair that costs just that is
// tight, and only tight pairs are made. From one unpaired thing a tree of tight pairs grows, while prices move
// to make more of them tight, until it reaches another. An odd cycle in the tree is shrunk to a blossom, which
// then acts as one thing.
package matching

import (
	"math"
	"slices"
)

// Forbidden is the cost of two things that must not be paired.
const Forbidden = -1

const none = -1

// Cheapest returns the partner of each of n things, or false if they cannot all have one.
// The cost of a pair is asked for once, with a < b, and is not negative unless it is [Forbidden].
func Cheapest(n int, cost func(a, b int) int64) (partners []int, ok bool) {
	s := search{cost: make([][]int64, n), price: make([]int64, n), partner: slices.Repeat([]int{none}, n)}
	for b := range n {
		s.cost[b] = make([]int64, n)
		for a := range b {
			s.cost[a][b] = 2 * cost(a, b) // so that half of a slack is whole
			s.cost[b][a] = s.cost[a][b]
		}
		s.top = append(s.top, &blossom{things: []int{b}, base: b})
	}
	for root := range n {
		if s.partner[root] == none && !s.pairOff(root) {
			return nil, false
		}
	}
	return s.partner, true
}

type search struct {
	cost    [][]int64
	price   []int64 // with that of each blossom round the thing
	partner []int
	top     []*blossom // the largest that holds each thing
}

// pairOff finds a partner for one more thing, which may change other pairs.
func (s *search) pairOff(root int) bool {
	s.plant(root)
	for {
		next, slack := s.tightest()
		cheap, credit := s.cheapestInner()
		switch {
		case slack == math.MaxInt64 && cheap == nil:
			return false
		case credit < slack:
			s.movePrices(credit)
			s.expand(cheap)
			s.plant(root)
			continue
		}
		s.movePrices(slack)
		switch reached := s.top[next.to]; {
		case reached.side == outer:
			s.shrink(next)
		case s.partner[reached.base] == none:
			s.augment(next)
			return true
		default:
			partner := s.partner[reached.base]
			reached.side, reached.via = inner, next
			s.top[partner].side, s.top[partner].via = outer, edge{reached.base, partner}
		}
	}
}

// plant begins a new tree.
func (s *search) plant(root int) {
	for _, b := range s.top {
		b.side = outside
	}
	s.top[root].side, s.top[root].via = outer, edge{none, root}
}

// tightest returns the edge from an outer thing that a move of the prices makes tight first, and that move.
func (s *search) tightest() (best edge, least int64) {
	least = math.MaxInt64
	for from, here := range s.top {
		if here.side != outer {
			continue
		}
		for to, there := range s.top {
			if there == here || there.side == inner || s.cost[from][to] < 0 {
				continue
			}
			slack := s.cost[from][to] - s.price[from] - s.price[to]
			if there.side == outer {
				slack /= 2
			}
			if slack < least {
				best, least = edge{from, to}, slack
			}
		}
	}
	return best, least
}

// cheapestInner returns the inner blossom whose own price reaches zero first, and that price.
func (s *search) cheapestInner() (cheap *blossom, price int64) {
	price = math.MaxInt64
	for _, b := range s.top {
		if b.side == inner && b.cycle != nil && b.price < price {
			cheap, price = b, b.price
		}
	}
	return cheap, price
}

// movePrices raises those of the outer things and lowers those of the inner, which leaves the tree tight.
func (s *search) movePrices(by int64) {
	for thing, b := range s.top {
		s.price[thing] += by * int64(b.side)
		if thing == b.base {
			b.price += by * int64(b.side)
		}
	}
}

// augment pairs along an edge to an unpaired thing, and then along every other edge back to the root.
func (s *search) augment(e edge) {
	for {
		from := s.top[e.from]
		s.pair(e, from, s.top[e.to])
		if from.via.from == none {
			return
		}
		e = s.top[from.via.from].via
	}
}
