package coach

import (
	"context"
	"fmt"
	"slices"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

// The tutor lets a player take an error back. Progress and drills count the first try all the same.

func triesFile(id packet.ID) store.Document { return store.CoachFile(id.String() + ".tries") }

// isOf reports whether two marks are about one decision. A turn may have two: the cube, and then the play.
func (m Mark) isOf(other Mark) bool {
	return m.Game == other.Game && m.Event == other.Event && (m.Better == match.Play) == (other.Better == match.Play)
}

// Tries returns the errors that the tutor has caught in a match.
func (c *Coach) Tries(id packet.ID) (tries []Mark, err error) {
	err = store.Read(c.store, triesFile(id), &tries)
	return tries, err
}

// answerOf returns the decision that an action makes, if it is one that can be judged.
func answerOf(v *table.View, a table.Action) (Answer, bool) {
	switch s := &v.Match.State; {
	case v.State == table.ToMove && a.Verb == table.Play:
		play, err := board.ParsePlay(s.Position, s.Roll, a.Play)
		return Answer{match.Play, play.Result}, err == nil
	case v.State == table.ToRoll && s.CanDouble() == nil:
		act, decides := map[table.Verb]match.Act{table.Roll: match.PlayOn, table.Double: match.Double}[a.Verb]
		return Answer{Act: act}, decides
	case v.State == table.Doubled && v.Refusal(a.Verb) == nil:
		acts := map[table.Verb]match.Act{table.Accept: match.Take, table.Decline: match.Drop, table.Beaver: match.Beaver}
		act, decides := acts[a.Verb]
		return Answer{Act: act}, decides
	}
	return Answer{}, false
}

// Tutor says why an action would be an error, and notes the try. It returns "" if there is nothing to say.
func (c *Coach) Tutor(ctx context.Context, v *table.View, a table.Action) (warning string, err error) {
	answer, decides := answerOf(v, a)
	if isFair := v.Record().MayStudy() == nil; !decides || !isFair {
		return "", nil
	}
	verdict := Judge(ctx, &v.Match.State, answer, v.Viewpoint.Direction)
	if verdict.Loss < bot.Error.Least() {
		return "", nil
	}
	what := "That is an error"
	if bot.GradeOf(verdict.Loss) == bot.Blunder {
		what = "That is a big error"
	}
	return fmt.Sprintf("%s (-%.3f). %v", what, verdict.Loss, verdict.Why), c.noteTry(v.Record(), verdict)
}

// noteTry records an error in the decision that a match waits for, unless an earlier try has been.
func (c *Coach) noteTry(v *table.Record, verdict Verdict) error {
	game := len(v.Match.Games) - 1
	mistake := bot.Mistake{Game: game, Seat: v.Seat(), Loss: verdict.Loss, Better: verdict.Best.Act}
	try := Mark{
		Problem: problemOf(&match.Event{Before: v.Match.State}, mistake, Source(v)+", a first try"),
		Game:    game, Event: len(v.Match.Games[game].Events), Seat: v.Seat(),
		Better: verdict.Best.Act, Play: verdict.Play.String(),
	}
	return c.store.Lock(func() error {
		tries, err := c.Tries(v.ID)
		if err != nil || slices.ContainsFunc(tries, try.isOf) {
			return err
		}
		tries = append(tries, try)
		return store.Write(c.store, triesFile(v.ID), &tries)
	})
}

// settledTries returns those of a match, each with the loss of what was done in the end.
func (c *Coach) settledTries(v *table.Record, a *bot.Analysis) []Mark {
	tries, _ := c.Tries(v.ID) // without them, the match counts as it was played
	turns := Turns(&v.Match, a)
	for i, try := range tries {
		if at := StepOf(turns, try.Game, try.Event, false); at >= 0 && try.Better == match.Play {
			tries[i].Final = turns[at].PlayLoss
		} else if at >= 0 {
			tries[i].Final = turns[at].CubeLoss
		}
	}
	return tries
}

// Faults returns the marks of a match, with each first try in place of what was done in the end.
func (r *Report) Faults() []Mark {
	wasTried := func(m Mark) bool { return slices.ContainsFunc(r.Tries, m.isOf) }
	return append(slices.DeleteFunc(slices.Clone(r.Marks), wasTried), r.Tries...)
}

// Mine returns how we played at the first try.
func (r *Report) Mine() bot.Rating {
	rating := r.Ratings[r.Seat]
	for _, try := range r.Tries {
		more := try.Loss - try.Final
		if try.Better == match.Play {
			rating.PlayLoss += more
		} else {
			rating.CubeLoss += more
		}
		if s, err := try.State(); err == nil {
			rating.ByPhase[bot.PhaseOf(&s.Position, try.Event)].Loss += more
		}
	}
	return rating
}
