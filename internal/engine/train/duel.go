package train

import (
	"math/rand/v2"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// A Contest says how the engine plays another program, or itself.
type Contest struct {
	match.Rules
	Cube       bool
	Level      bot.Level
	TheirPlies int
	Seed       uint64
}

// A Player makes the next decision in a match, unless that is to roll.
type Player interface {
	act(m *match.Match) (rolls bool, err error)
}

type ownPlayer struct {
	engine *bot.Engine
	Contest
}

// Player returns an engine as a player in the contest.
func (c Contest) Player(e *bot.Engine) Player { return ownPlayer{e, c} }

func (p ownPlayer) act(m *match.Match) (rolls bool, err error) {
	switch s := &m.State; {
	case s.Phase == match.Moving && !p.Cube:
		var best board.Play
		search := bot.Search{Level: p.Level, Lazy: true}
		if choices := p.engine.Rank(p.problem(s), s.Roll, search); len(choices) > 0 {
			best = choices[0].Sorted(s.Position)
		}
		return false, m.Move(best.String())
	case s.Phase == match.Moving:
		return false, m.Move(p.engine.Play(s, p.Level).String())
	case s.Phase == match.Doubled:
		return false, m.AnswerDouble(p.engine.Accepts(s, p.Level))
	case p.engine.Doubles(s, p.Level):
		return false, m.Double()
	}
	return true, nil
}

func (c Contest) problem(s *match.State) bot.Problem {
	if c.Cube {
		return bot.Cubeful(s)
	}
	return bot.Cubeless(s.Position)
}

// A Trial is one money game or one match of a contest.
type Trial struct {
	match.Match
	Luck float64 // seat 0's, on the scale of Result
}

// Result returns seat 0's points for money. In a match it is 1 for a win and -1 for a loss.
func (b *Trial) Result() float64 {
	lead := b.Score[0] - b.Score[1]
	if b.Length > 0 {
		return float64(max(-1, min(lead, 1)))
	}
	return float64(lead)
}

// Play plays a trial, whose number picks its dice. The judge only measures luck.
func (c Contest) Play(players [2]Player, judge *bot.Engine, number uint64) (b Trial, err error) {
	dice := rand.New(rand.NewPCG(c.Seed, number))
	for b.Match = match.New(c.Rules); err == nil && b.Phase != match.Over; {
		opening := b.Phase == match.Opening
		rolls := opening || b.Phase == match.Rolling && (!c.Cube || b.CanDouble() != nil)
		if !rolls {
			rolls, err = players[b.Actor()].act(&b.Match)
		}
		if !rolls {
			continue
		}
		if roll := throw(dice, opening).Sorted(); !opening {
			err = b.Throw(roll)
		} else if (int(number)+len(b.Games))%2 == 0 { // taking turns to begin is one piece of luck less
			err = b.Open(roll, 0)
		} else {
			err = b.Open(board.Roll{roll[1], roll[0]}, 0)
		}
		b.Luck += float64(1-2*int(b.Turn)) * float64(judge.Swing(c.problem(&b.State), b.Roll, opening))
	}
	return b, err
}

func throw(dice *rand.Rand, opening bool) board.Roll {
	for {
		if roll := (board.Roll{board.Die(1 + dice.IntN(6)), board.Die(1 + dice.IntN(6))}); !opening || !roll.Double() {
			return roll
		}
	}
}
