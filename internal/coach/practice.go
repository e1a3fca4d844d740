package coach

import (
	"errors"
	"math/rand/v2"
	"slices"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// A Practice is one game against the computer, from some position on. Nothing is signed, saved or scored.
type Practice struct {
	match.Match
	Seat match.Seat // the player's, who had the first decision

	dice   *rand.Rand
	engine *bot.Engine
}

// NewPractice begins one, and goes on to the player's first decision.
func NewPractice(s match.State, dice *rand.Rand) (*Practice, error) {
	if s.Phase != match.Rolling && s.Phase != match.Moving && s.Phase != match.Doubled {
		return nil, errors.New("there is no turn to play on from")
	}
	s.Beavers = s.Beavers && s.Redoubles > 0 // the computer is asked only to take or pass
	b := &Practice{Match: match.Resume(s), Seat: s.Actor(), dice: dice, engine: bot.New()}
	return b, b.goOn()
}

// Over reports whether the game has ended.
func (b *Practice) Over() bool { return b.Games[0].Result.Points > 0 }

// Answer makes the player's decision, and goes on to the next.
func (b *Practice) Answer(a Answer) error {
	if err := b.act(a); err != nil {
		return err
	}
	return b.goOn()
}

func (b *Practice) act(a Answer) error {
	switch a.Act {
	case match.Play:
		plays := b.Position.Plays(nil, b.Roll)
		if i := slices.IndexFunc(plays, func(p board.Play) bool { return p.Result == a.Result }); i >= 0 {
			return b.Move(plays[i].Sorted(b.Position).String())
		}
		return b.Move("")
	case match.PlayOn:
		return b.Throw(board.Roll{board.Die(1 + b.dice.IntN(6)), board.Die(1 + b.dice.IntN(6))})
	case match.Double:
		return b.Double()
	default:
		return b.AnswerDouble(a.Act != match.Drop)
	}
}

// goOn makes the computer's decisions, and the rolls and passes that are none.
func (b *Practice) goOn() (err error) {
	for !b.Over() && err == nil {
		s := &b.State
		switch {
		case s.Phase == match.Rolling && s.CanDouble() != nil:
			err = b.act(Answer{Act: match.PlayOn})
		case s.Phase == match.Moving && len(s.Position.Plays(nil, s.Roll)) == 0:
			err = b.Move("")
		case s.Actor() == b.Seat:
			return nil
		default:
			err = b.act(b.computers(s))
		}
	}
	return err
}

func (b *Practice) computers(s *match.State) Answer {
	switch {
	case s.Phase == match.Moving:
		return Answer{match.Play, b.engine.Play(s, bot.Expert).Result}
	case s.Phase == match.Rolling && b.engine.Doubles(s, bot.Expert):
		return Answer{Act: match.Double}
	case s.Phase == match.Rolling:
		return Answer{Act: match.PlayOn}
	case b.engine.Accepts(s, bot.Expert):
		return Answer{Act: match.Take}
	}
	return Answer{Act: match.Drop}
}
