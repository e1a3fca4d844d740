package coach

import (
	"errors"
	"slices"
	"strings"

	"ldb/internal/engine/bot"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// A Progress is how we have played, match by match and against each opponent.
type Progress struct {
	Reports   []Report // oldest first, each with some decision of ours
	Opponents []Opponent
	Weakness  Weakness
	Query     Query // that has picked the matches, and perhaps some mistakes in them
}

// An Opponent is our record against someone, and how both played in the matches analysed.
type Opponent struct {
	table.Score
	Mine, Theirs bot.Rating
}

// picksMatches reports whether a query leaves any out.
func (q *Query) picksMatches() bool {
	return q.Against != "" || !q.From.IsZero() || !q.Until.IsZero() || q.Lengths != nil
}

// Progress sums up what has been kept of the matches that fit a query. An error names damaged files; the rest is good.
func (c *Coach) Progress(q Query) (Progress, error) {
	picked := map[packet.ID]bool{}
	if q.picksMatches() {
		matches, err := c.History(q)
		if len(matches) == 0 {
			return Progress{Query: q}, err
		}
		for _, m := range matches {
			picked[m.ID] = true
		}
	}
	p := Progress{Query: q, Reports: slices.DeleteFunc(c.Reports(), func(r Report) bool {
		return r.Mine().Overall().Decisions == 0 || q.picksMatches() && !picked[r.ID]
	})}
	p.Weakness = weakness(p.Reports)
	if q.picksMatches() { // the records are of all matches
		return p, nil
	}
	people, err := c.catalog.People()
	if err != nil {
		return p, err
	}
	scores, damage := c.catalog.Scores()
	for _, score := range scores {
		o := Opponent{Score: score}
		for _, r := range p.Reports {
			if person := people.Of(r.Opponent); person != nil {
				r.Opponent = person.Player
			}
			if r.Opponent.Address != "" && r.Opponent.Address.Is(score.Opponent) {
				o.Mine.Add(r.Mine())
				o.Theirs.Add(r.Theirs())
			}
		}
		if score.Games != [2]int{} {
			p.Opponents = append(p.Opponents, o)
		}
	}
	imported, err := c.imported()
	p.Opponents = append(p.Opponents, opponentsIn(imported, p.Reports)...)
	return p, errors.Join(damage, err)
}

// opponentsIn sums up our imported matches by the opponent's name, the most played first.
func opponentsIn(imported []Past, reports []Report) (opponents []Opponent) {
	byID, places := map[packet.ID]*Report{}, map[string]int{}
	for i := range reports {
		byID[reports[i].ID] = &reports[i]
	}
	for _, p := range slices.DeleteFunc(imported, func(p Past) bool { return !p.Ours() }) {
		name := strings.ToLower(p.Opponent.Name)
		if _, met := places[name]; !met {
			places[name] = len(opponents)
			opponents = append(opponents, Opponent{Score: table.Score{Name: p.Opponent.Name}})
		}
		o := &opponents[places[name]]
		o.Add(table.Score{Tally: p.Tally})
		if r := byID[p.ID]; r != nil {
			o.Mine.Add(r.Mine())
			o.Theirs.Add(r.Theirs())
		}
	}
	slices.SortStableFunc(opponents, func(a, b Opponent) int {
		return b.Games[0] + b.Games[1] - a.Games[0] - a.Games[1]
	})
	return opponents
}

// A Period is some matches in a row.
type Period struct {
	bot.Rating
	Games     int
	TheirLuck float32
	Found     bot.Cost // of the mistakes that a search has found, spread over all decisions
}

// Sum adds up how we played in some of the matches.
func (p Progress) Sum(reports []Report) (sum Period) {
	for i := range reports {
		sum.Add(reports[i].Mine())
		sum.Games, sum.TheirLuck = sum.Games+reports[i].Games, sum.TheirLuck+reports[i].Theirs().Luck
	}
	if p.Query.Mistakes && p.Query.Whose == Mine {
		sum.Found.Decisions = sum.Overall().Decisions
		for _, m := range marksIn(reports, p.Query) {
			sum.Found.Loss += m.Loss
		}
	}
	return sum
}

// LuckAGame returns ours less the opponent's, in an average game.
func (p Period) LuckAGame() float32 { return (p.Luck - p.TheirLuck) / float32(max(p.Games, 1)) }

// Periods parts the matches into at most some periods, of nearly equal size.
func (p Progress) Periods(most int) (periods []Period) {
	n := min(most, len(p.Reports))
	for i := range n {
		periods = append(periods, p.Sum(p.Reports[i*len(p.Reports)/n:(i+1)*len(p.Reports)/n]))
	}
	return periods
}

// Recent returns the latest quarter of the matches, and at most ten.
func (p Progress) Recent() []Report {
	return p.Reports[len(p.Reports)-min((len(p.Reports)+3)/4, 10):]
}

// Peer returns the PR at which the computer plays as we lately have, or 0 if that is not known.
func (p Progress) Peer() int {
	if len(p.Reports) == 0 {
		return 0
	}
	return min(max(int(p.Sum(p.Recent()).Overall().PR()+0.5), bot.BestPR), bot.WorstPR)
}
