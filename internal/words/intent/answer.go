package intent

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// An answer is what a reply says to the question that it was asked.
type answer struct {
	action table.Action // without a verb if the reply holds none
	loss   visit.Loss   // asked for, and still to be confirmed
	used   []command
}

// A question is what a reply has been asked.
type question struct {
	state      table.State
	game       *match.Match
	forfeits   bool       // declining an invitation loses the match
	confirming visit.Loss // what a yes would make final
}

// findAnswer picks the one answer out of a reply. It never guesses: an error says why there is not exactly one.
func findAnswer(q question, commands []command) (answer, error) {
	state, s := q.state, &q.game.State
	found, err := findPlay(state, s, commands)
	if err != nil {
		return answer{}, err
	}
	for _, c := range commands {
		next, fits := q.fit(c)
		if !fits {
			continue
		}
		if len(found.used) > 0 && (next.action != found.action || next.loss != found.loss) {
			return answer{}, fmt.Errorf("it says both %s and %s", cite(found.used[0]), cite(c))
		}
		next.used = append(found.used, c)
		found = next
	}
	if len(found.used) == 0 {
		return answer{}, nothingFits(state, commands)
	}
	first := slices.Index(commands, found.used[0])
	for i, c := range commands {
		if i >= first && castsDoubt(state, c, found) || i < first && forewarns(state, c, found) {
			return answer{}, fmt.Errorf("%s leaves the answer in doubt", cite(c))
		}
	}
	if err := s.CanBeaver(); found.action.Verb == table.Beaver && err != nil {
		return answer{}, err
	}
	if found.loss.Way == visit.Concede {
		return found, q.game.CanConcede(found.loss.Stake)
	}
	return found, nil
}

// forewarns reports whether a line before an answer says that it is none. Most thinking aloud is settled by the answer.
func forewarns(state table.State, c command, found answer) bool {
	if state == table.Doubled || state == table.Conceded { // what costs points must stand alone
		return castsDoubt(state, c, found)
	}
	return c.kind == stop && !isListWord(c) || patterns().forewarning.MatchString(normal(c.line))
}

// isListWord reports whether a stop may be a footer's.
func isListWord(c command) bool { return strings.Contains(normal(c.line), "unsubscribe") }

// castsDoubt reports whether a line of a reply may take back the answer that another gives.
func castsDoubt(state table.State, c command, found answer) bool {
	text := normal(c.line)
	switch p := patterns(); {
	case c.kind == stop && !isListWord(c), p.hedge.MatchString(text),
		c.kind == words && c.takesBack() && p.mistake.MatchString(text):
		return true
	case c.kind != words:
		return false
	case state == table.ToMove:
		return p.retraction.MatchString(text) && strings.Contains(mention().FindString(text), "/")
	case p.correction.MatchString(text):
		return true
	case state == table.Doubled || state == table.Conceded:
		return namesAnother(p.cheer.ReplaceAllString(text, ""), found)
	}
	return false
}

// namesAnother reports whether some words name an answer to a double other than the one
// found. Beside a bare yes or no, which may be about anything, every answer is another.
func namesAnother(text string, found answer) bool {
	vague := found.used[0].kind == yes || found.used[0].kind == no
	return slices.ContainsFunc(patterns().cube.FindAllString(text, -1), func(word string) bool {
		return vague || cubeWords[word] != found.action.Verb
	})
}

var cubeWords = map[string]table.Verb{
	"take": table.Accept, "accept": table.Accept, "beaver": table.Beaver,
	"pass": table.Decline, "drop": table.Decline, "decline": table.Decline, "give up": table.Decline,
}

// fit returns what a word means in answer to a question, if it means anything there.
func (q question) fit(c command) (answer, bool) {
	if found, fits := q.settle(c); fits {
		return found, true
	}
	verb := func(verb table.Verb) (answer, bool) { return answer{action: table.Action{Verb: verb}}, true }
	switch k, state := c.kind, q.state; {
	case state.Playing() && k == resign:
		return answer{loss: visit.Loss{Way: visit.Concede, Stake: c.stake}}, true
	case state == table.ToRoll && k == roll:
		return verb(table.Roll)
	case state == table.ToRoll && k == double:
		return verb(table.Double)
	case state.Playing(), q.confirming != visit.Loss{} && (k == yesAnd || k == yes && !c.explicit):
		return answer{}, false
	case k == yes, state == table.Invited && k == yesAnd, state == table.Doubled && k == take:
		return verb(table.Accept)
	case state == table.Doubled && k == beaver:
		return verb(table.Beaver)
	case k == no && (state == table.Doubled || state == table.Invited && q.forfeits):
		return answer{loss: visit.Loss{Way: visit.Decline}}, true
	case k == no, state == table.Doubled && k == pass:
		return verb(table.Decline)
	}
	return answer{}, false
}

// settle returns what a word makes of a loss that waits for a yes. With no action, the loss is called off.
func (q question) settle(c command) (answer, bool) {
	loss := q.confirming
	switch {
	case loss == visit.Loss{}:
		return answer{}, false
	case c.kind == yes && !c.explicit && c.rest == "",
		loss.Way == visit.Decline && (c.kind == leave || c.kind == no && c.explicit):
		return answer{action: table.Action{Verb: table.Verb(loss.Way), Stake: loss.Stake}}, true
	}
	return answer{}, c.kind == no
}

func cite(c command) string { return `"` + plain.Clip(c.line, 60) + `"` }

func nothingFits(state table.State, commands []command) error {
	for _, c := range commands {
		switch {
		case c.kind == double && state == table.ToMove:
			return errors.New("you cannot double once you have seen your roll")
		case c.kind == garbled && state == table.ToMove:
			return fmt.Errorf("%s is not only a play: put other words on a line of their own", cite(c))
		case c.kind != words && !c.isAside():
			return fmt.Errorf("%s does not answer this question", cite(c))
		}
	}
	if state == table.ToMove {
		return errors.New("no line of it is a play")
	}
	return errors.New("no line of it is an answer")
}

// isAside reports whether a command is about the mail, not the game.
func (c command) isAside() bool {
	return slices.Contains([]kind{usual, manual, auto, askNext, again, help, stop, narrow, rematch, race, noRace},
		c.kind)
}
