package bot

import "ldb/internal/game/board"

// The outcomes that the nets estimate. Each includes the greater ones of its side.
const (
	win = iota
	winGammon
	winBackgammon
	loseGammon
	loseBackgammon
	outcomes
)

// Chances are the probabilities of the outcomes of a game, for one player.
type Chances [outcomes]float32

// Win returns the chance of winning at all.
func (c Chances) Win() float32 { return c[win] }

// Flip returns the opponent's chances.
func (c Chances) Flip() Chances {
	return Chances{1 - c[win], c[loseGammon], c[loseBackgammon], c[winGammon], c[winBackgammon]}
}

// Equity returns the points won on average for money, without a cube.
func (c Chances) Equity() float32 { return money.of(&c) }

func (c *Chances) add(other *Chances, weight float32) {
	for i := range c {
		c[i] += weight * other[i]
	}
}

// settle rules out what the position makes impossible.
func (c *Chances) settle(pos *board.Position) {
	bound := func(i int, most float32) {
		if c[i] > most {
			c[i] = most
		}
	}
	bound(winGammon, c[win])
	if pos.Theirs[board.Off] > 0 {
		c[winGammon] = 0
	}
	bound(loseGammon, 1-c[win])
	if pos.Mine[board.Off] > 0 {
		c[loseGammon] = 0
	}
	bound(winBackgammon, c[winGammon])
	bound(loseBackgammon, c[loseGammon])
}

// lost returns the chances of a side whose opponent has borne off.
func lost(side *board.Side) (c Chances) {
	for i := range int(side.Loss() - board.Single) {
		c[loseGammon+i] = 1
	}
	return c
}

// A payoff is what a single game, a gammon and a backgammon are worth to one player.
type payoff struct{ won, lost [3]float32 }

var money = payoff{[3]float32{1, 2, 3}, [3]float32{-1, -2, -3}}

// split returns the parts of the expected payoff that come from wins and from losses.
func (p *payoff) split(c *Chances) (wins, losses float32) {
	return c[win]*p.won[0] + c[winGammon]*(p.won[1]-p.won[0]) + c[winBackgammon]*(p.won[2]-p.won[1]),
		(1-c[win])*p.lost[0] + c[loseGammon]*(p.lost[1]-p.lost[0]) + c[loseBackgammon]*(p.lost[2]-p.lost[1])
}

func (p *payoff) of(c *Chances) float32 {
	wins, losses := p.split(c)
	return wins + losses
}

// A guide is what each outcome's chance is worth in choosing a play, where a win in place of a loss is worth 2.
type guide Chances

func (g *guide) of(c *Chances) float32 {
	return g[0]*c[0] + g[1]*c[1] + g[2]*c[2] + g[3]*c[3] + g[4]*c[4]
}

// guideBy returns the mean of what some payoffs say.
func guideBy(payoffs ...*payoff) guide {
	var g Chances
	for _, p := range payoffs {
		steps := Chances{
			p.won[0] - p.lost[0], p.won[1] - p.won[0], p.won[2] - p.won[1],
			p.lost[1] - p.lost[0], p.lost[2] - p.lost[1],
		}
		g.add(&steps, 2/max(steps[win], 1e-9)/float32(len(payoffs)))
	}
	return guide(g)
}
