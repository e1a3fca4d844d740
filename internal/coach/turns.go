package coach

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// A Turn is one event of a match, with what an analysis says of it.
type Turn struct {
	*match.Event
	bot.Turn
	Game, Number int          // from 0
	After        *match.State // that follows it
	Last         bool         // of a game that has ended
	Mistakes     []bot.Mistake
	Undoubled    bool // it stands for the choice to roll, before the event with its number
}

// Turns lists a match's. The analysis may be nil.
func Turns(m *match.Match, a *bot.Analysis) (turns []Turn) {
	firsts := make([]int, len(m.Games))
	for i := range m.Games {
		g := &m.Games[i]
		firsts[i] = len(turns)
		for j := range g.Events {
			last := j == len(g.Events)-1 && g.Result.Points > 0
			turns = append(turns, Turn{Event: &g.Events[j], Game: i, Number: j, After: m.After(i, j), Last: last})
		}
	}
	if a == nil {
		return turns
	}
	for i, found := range a.Turns {
		turns[i].Turn = found
	}
	for _, mistake := range a.Mistakes {
		t := &turns[firsts[mistake.Game]+mistake.Event]
		t.Mistakes = append(t.Mistakes, mistake)
	}
	return turns
}

// Steps is [Turns] with a step of its own for each double that was missed, so that no step has two mistakes.
func Steps(m *match.Match, a *bot.Analysis) (steps []Turn) {
	for _, t := range Turns(m, a) {
		if len(t.Mistakes) > 0 && t.Mistakes[0].Better == match.Double {
			e := &match.Event{Act: match.PlayOn, Before: beforeTheRoll(t.Before)}
			cube := Turn{Event: e, Game: t.Game, Number: t.Number, After: &e.Before, Undoubled: true}
			cube.Cube, cube.Chance, cube.Mistakes, t.Mistakes = t.Cube, t.Chance, t.Mistakes[:1], t.Mistakes[1:]
			if len(steps) > 0 {
				cube.Chance = steps[len(steps)-1].Chance
			}
			steps = append(steps, cube)
		}
		steps = append(steps, t)
	}
	return steps
}

// StepOf returns the index of the step that shows an event, or its missed double; or -1.
func StepOf(steps []Turn, game, event int, undoubled bool) int {
	return slices.IndexFunc(steps, func(t Turn) bool {
		return t.Game == game && t.Number == event && (undoubled || !t.Undoubled)
	})
}

// ChanceOf returns a seat's after the turn.
func (t *Turn) ChanceOf(seat match.Seat) float32 {
	if seat == 1 {
		return 1 - t.Chance
	}
	return t.Chance
}

// Grade returns that of the turn's worst mistake, or "".
func (t *Turn) Grade() bot.Grade {
	var worst float32
	for _, m := range t.Mistakes {
		worst = max(worst, m.Loss)
	}
	if worst == 0 {
		return ""
	}
	return bot.GradeOf(worst)
}

// MarksHelp explains the signs beside a turn.
const MarksHelp = "?! is doubtful, ? an error, ?? a blunder; " +
	"+ is a lucky roll, ++ a very lucky one, - and -- the opposite"

// FaultMark returns the sign for the turn's worst mistake, or "".
func (t *Turn) FaultMark() string {
	return map[bot.Grade]string{bot.Slip: "?!", bot.Error: "?", bot.Blunder: "??"}[t.Grade()]
}

// LuckMark returns the sign for a roll that was far from average, or "".
func (t *Turn) LuckMark() string { return [...]string{"--", "-", "", "+", "++"}[2+t.luckGrade()] }

// luckGrade goes from -2 to 2.
func (t *Turn) luckGrade() int {
	const lucky = 0.3 // as GNU Backgammon has it
	return max(-2, min(int(t.Luck/lucky), 2))
}

// BetterPlay returns what should have been played, or nil.
func (t *Turn) BetterPlay() *board.Play {
	for i := range t.Mistakes {
		if m := &t.Mistakes[i]; m.Better == match.Play {
			return &m.Play
		}
	}
	return nil
}

// Remark tells the turn's mistakes, or else its luck if that is marked.
func (t *Turn) Remark(v render.Viewpoint) string {
	var remarks []string
	for _, m := range t.Mistakes {
		better := render.Better(m.Better, v.Play(t.Seat(), m.Play))
		remarks = append(remarks, render.Sentence(fmt.Sprintf("%s (-%.3f): better was %s",
			bot.GradeOf(m.Loss), m.Loss, better)))
	}
	luck := map[string]string{
		"+": "A lucky", "++": "A very lucky", "-": "An unlucky", "--": "A very unlucky",
	}[t.LuckMark()]
	if luck != "" && remarks == nil {
		return fmt.Sprintf("%s roll (%+.3f).", luck, t.Luck)
	}
	return strings.Join(remarks, " ")
}

// Story tells what was done, and the result of a game that it has ended.
func (t *Turn) Story(m *match.Match, v render.Viewpoint) string {
	switch {
	case t.Undoubled:
		return v.Subject(t.Seat()) + " did not double."
	case t.Last:
		return v.Event(t.Event) + " " + v.Result(&m.Games[t.Game])
	}
	return v.Event(t.Event)
}

// Brief tells it for a list.
func (t *Turn) Brief(v render.Viewpoint) string {
	if t.Undoubled {
		return render.Better(match.PlayOn, "")
	}
	return v.Brief(t.Event)
}
