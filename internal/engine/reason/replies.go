package reason

import (
	"ldb/internal/base/lang"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
)

// A deed is something that a reply may do. before is the board from the replier's side.
type deed struct {
	key  lang.Key
	does func(before *board.Position, reply *board.Play) bool
}

var hitting = deed{"why.hits", func(_ *board.Position, reply *board.Play) bool { return reply.Hits() > 0 }}

// deeds are in the order in which a player would think of them.
var deeds = []deed{
	hitting,
	{"why.enters", func(_ *board.Position, reply *board.Play) bool { return reply.Result.Mine[board.Bar] == 0 }},
	{"why.anchors", func(before *board.Position, reply *board.Play) bool {
		return gains(before, reply, board.HomeTop.Opposite()-1, board.Bar-1)
	}},
	{"why.escapes", func(before *board.Position, reply *board.Play) bool {
		return bot.CheckersBack(&reply.Result.Mine) < bot.CheckersBack(&before.Mine)
	}},
	{"why.builds", func(before *board.Position, reply *board.Play) bool {
		return gains(before, reply, 1, board.HomeTop+1)
	}},
}

// gains reports whether a reply makes one of some points.
func gains(before *board.Position, reply *board.Play, low, high board.Point) bool {
	for p := low; p <= high; p++ {
		if before.Mine[p] < 2 && reply.Result.Mine[p] >= 2 {
			return true
		}
	}
	return false
}

// A rollSet says of each of [board.Rolls] whether it is in.
type rollSet [21]bool

func (s rollSet) rolls() (rolls []board.Roll, ways int) {
	for i, roll := range board.Rolls() {
		if s[i] {
			rolls, ways = append(rolls, roll), ways+roll.Ways()
		}
	}
	return rolls, ways
}

// doing returns the rolls whose best reply does a deed.
func (j *Judge) doing(l look, d deed) (set rollSet) {
	before := l.result.Flip()
	for i, reply := range j.repliesTo(l) {
		set[i] = d.does(&before, &reply.Play)
	}
	return set
}

// byReplies looks at the rolls that do more against the worse play than against the best.
// The first result is about a play that leaves at least twice the shots.
func (j *Judge) byReplies(worse look, loss float32) (plain, others []Fact) {
	if !worse.result.Contact() && !j.best.Result.Contact() {
		return nil, nil
	}
	for _, d := range deeds {
		more, anyway := j.doing(worse, d), j.doing(look{j.best.Result, worse.plies}, d)
		_, ways := more.rolls()
		_, betterWays := anyway.rolls()
		if d.key == hitting.key { // a player counts every roll that could hit
			ways, betterWays = worse.result.Shots(), j.best.Result.Shots()
		}
		for i := range more {
			more[i] = more[i] && !anyway[i]
		}
		const noticed = 5 // rolls
		args := []lang.Arg{lang.Number("better", betterWays), lang.Number("worse", ways)}
		switch fact := j.carriedBy(more, worse, loss, d.key, args...); {
		case d.key == hitting.key && ways > betterWays && ways >= 2*betterWays:
			plain = append(plain, fact)
		case ways >= betterWays+noticed:
			others = append(others, fact)
		}
	}
	return plain, others
}

// byHits looks at all the rolls that hit after the worse play, which may cost more there. That says least, so it comes last.
func (j *Judge) byHits(worse look, loss float32) Fact {
	return j.carriedBy(j.doing(worse, hitting), worse, loss, "why.hits-hurt", lang.Number("worse", worse.result.Shots()))
}

func (j *Judge) carriedBy(set rollSet, worse look, loss float32, key lang.Key, args ...lang.Arg) Fact {
	rolls, _ := set.rolls()
	return Fact{Key: key, Args: args, Rolls: rolls, Share: j.carried(worse, set) / loss}
}

// carried returns how much of the gap would go if some rolls did no more harm than the others.
// Without that comparison, any large set of rolls would carry half of any gap.
func (j *Judge) carried(worse look, set rollSet) float32 {
	var gap, ways [2]float32 // outside the set, and in it
	good, bad := j.repliesTo(look{j.best.Result, worse.plies}), j.repliesTo(worse)
	for i, roll := range board.Rolls() {
		side := 0
		if set[i] {
			side = 1
		}
		gap[side] += float32(roll.Ways()) * (good[i].Equity - bad[i].Equity)
		ways[side] += float32(roll.Ways())
	}
	if ways[0] == 0 {
		return 0
	}
	return (gap[1] - ways[1]*max(gap[0]/ways[0], 0)) / 36
}
