package render

import (
	"ldb/internal/base/lang"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// Moves tells some of a seat's moves to someone who has never seen notation.
// A checker that goes on is followed, as in "24 to 18 to 13".
func (v Viewpoint) Moves(seat match.Seat, moves []board.Move) string {
	var told []string
	say := func(key lang.Key, move string, args ...lang.Arg) string {
		return v.Language.Say(key, append(args, lang.Text("move", move))...)
	}
	for i, alone := 0, false; i < len(moves); {
		m, goesOn, n := moves[i], alone && moves[i-1].To() == moves[i].From, 0
		for ; i < len(moves) && moves[i].From == m.From && moves[i].To() == m.To(); i++ {
			n++
		}
		from := v.place(seat, m.From)
		if goesOn && n == 1 {
			from, told = told[len(told)-1], told[:len(told)-1]
		}
		text := v.Language.LeftToRight(
			v.Language.Say("move.to", lang.Text("from", from), lang.Text("to", v.place(seat, m.To()))))
		if n > 1 {
			text = say("move.times", text, lang.N(n))
		}
		if m.Hit {
			text = say("move.hit", text)
		}
		told, alone = append(told, text), n == 1
	}
	return v.Language.Join(told...)
}

func (v Viewpoint) place(seat match.Seat, p board.Point) string {
	switch p {
	case board.Bar:
		return v.Language.Say("move.bar")
	case board.Off:
		return v.Language.Say("move.off")
	}
	return v.Numbering(seat).Label(p)
}

// Told is [Viewpoint.Event] in words, and in the reader's language.
func (v Viewpoint) Told(e *match.Event) string {
	tell := func(key lang.Key, args ...lang.Arg) string {
		return v.About(e.Seat(), key, append(args, lang.Text("roll", e.Before.Roll.String()))...)
	}
	switch e.Act {
	case match.Play:
		moves := v.Moves(e.Seat(), new(e.Play.Sorted(e.Before.Position)).Moves())
		return tell(playKey(e), lang.Part("moves", lang.Phrase(moves)))
	case match.Double:
		return tell("story.doubled", lang.Number("cube", 2*e.Before.Cube))
	case match.Beaver:
		return tell("story.beavered", lang.Number("cube", e.Offered()))
	case match.Take:
		return tell("story.took")
	case match.Drop:
		return tell("story.passed")
	case match.Concede:
		conceded := lang.Part("stake", e.Stake.Phrase())
		if winner, stake, decided := e.Before.Decided(); decided && winner != e.Seat() && stake == e.Stake {
			return v.Language.Say("story.decided")
		} else if e.Final {
			return tell("story.conceded", conceded)
		}
		return tell("story.offered", conceded, lang.N(int(e.Stake)*e.Before.Cube))
	case match.Agree:
		return tell("story.agreed")
	default:
		return tell("story.refused")
	}
}

func playKey(e *match.Event) lang.Key {
	switch {
	case e.StaysOnBar():
		return "story.barred"
	case len(e.Play.Moves()) == 0:
		return "story.stuck"
	case e.Aided:
		return "story.aided"
	}
	return "story.moved"
}
