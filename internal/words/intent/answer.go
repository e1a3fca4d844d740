package intent

import (
	"cmp"
	"slices"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// An answer is what a reply says to the question that it was asked.
type answer struct {
	action table.Action // without a verb if the reply holds none
	loss   visit.Loss   // asked for, and still to be confirmed
	used   []command
	// proposal is the answer as a link would send it, if it stands among other words and must be asked about.
	proposal string
}

// A question is what a reply has been asked.
type question struct {
	state      table.State
	game       *match.Match
	forfeits   bool       // declining an invitation loses the match
	confirming visit.Loss // what a yes would make final
	proposed   string     // the answer that was asked about
}

// findAnswer picks the one answer out of a reply. It never guesses: an error says why there is not exactly one.
func findAnswer(q question, commands []command) (answer, error) {
	if found, confirms := q.confirmation(commands); confirms {
		return found, nil
	}
	found, err := q.exactAnswer(commands)
	switch {
	case err != nil:
		return answer{}, err
	case len(found.used) == 0:
		return q.answerAmongWords(commands)
	case found.action.Verb == "" || !q.isInDoubt(found, commands): // a loss is asked about in any case
		return found, nil
	case q.state == table.Invited:
		return answer{}, lang.Of("problem.taken-back")
	}
	return q.propose(found), nil
}

// confirmation returns the answer of a reply that begins by confirming what was asked about, whatever follows.
func (q question) confirmation(commands []command) (answer, bool) {
	first := slices.IndexFunc(commands, func(c command) bool { return !c.polite })
	if first < 0 || q.proposed == "" && q.confirming == (visit.Loss{}) {
		return answer{}, false
	}
	c := commands[first]
	if q.state == table.ToMove && q.proposed != "" && c.kind == yes {
		c.kind, c.play = play, q.proposed
	}
	found, err := q.exactAnswer([]command{c})
	found.used = commands[first : first+1]
	isAsked := found.action.Verb != table.Play || q.propose(found).proposal == q.proposed
	return found, err == nil && found.action.Verb != "" && isAsked
}

// exactAnswer returns what the lines say that are answers by themselves.
func (q question) exactAnswer(commands []command) (answer, error) {
	s := &q.game.State
	found, err := findPlay(q.state, s, commands)
	if err != nil {
		return answer{}, err
	}
	for _, c := range commands {
		next, fits := q.fit(c)
		if !fits {
			continue
		}
		if len(found.used) > 0 && (next.action != found.action || next.loss != found.loss) {
			return answer{}, lang.Of("problem.both", cite("first", found.used[0]), cite("second", c))
		}
		next.used = append(found.used, c)
		found = next
	}
	if found.action.Verb == table.Beaver && s.CanBeaver() != nil {
		return answer{}, lang.Of("problem.no-beaver")
	}
	if found.loss.Way == visit.Concede {
		return found, q.game.CanConcede(found.loss.Stake)
	}
	return found, nil
}

// isInDoubt reports whether an answer is taken back or, if points hang on it, does not stand alone.
func (q question) isInDoubt(found answer, commands []command) bool {
	mustStandAlone := q.state != table.ToMove && q.state != table.Invited
	first := slices.Index(commands, found.used[0])
	for i, c := range commands {
		bearsOnIt := i >= first || i == first-1 && !strings.HasSuffix(c.line, ".")
		isChat := c.rest != "" || !c.polite && !c.isAside() && !slices.Contains(found.used, c)
		if c.kind == stop && !isListWord(c) || bearsOnIt && c.takesBack() || mustStandAlone && isChat {
			return true
		}
	}
	return false
}

// isListWord reports whether a stop may be a footer's.
func isListWord(c command) bool { return strings.Contains(normal(c.line), "unsubscribe") }

// takesBack reports whether a line has one of a few plain retractions.
func (c command) takesBack() bool { return c.tongue.mentions(c.line, "word.retraction") }

// playsNamed returns the stretches of a line that look like a play.
func (c command) playsNamed() []string {
	return mention().FindAllString(inNotation(c.tongue.normal(c.line)), -1)
}

// propose turns an answer into a question about it.
func (q question) propose(found answer) answer {
	proposal := map[table.Verb]string{table.Accept: "yes", table.Decline: "no"}[found.action.Verb]
	switch verb := found.action.Verb; {
	case verb == table.Play:
		chosen, _ := board.ParsePlay(q.game.Position, q.game.Roll, found.action.Play) // it has been read once
		proposal = chosen.Book()
	case q.state == table.Doubled && verb == table.Decline:
		return answer{loss: visit.Loss{Way: visit.Decline}, used: found.used}
	case q.state == table.Doubled && verb == table.Accept:
		proposal = "take"
	}
	return answer{proposal: cmp.Or(proposal, string(found.action.Verb)), used: found.used}
}

// answerAmongWords proposes the one answer that a reply names in passing.
func (q question) answerAmongWords(commands []command) (answer, error) {
	var named []answer
	for _, c := range commands {
		candidates := c.tongue.cubeAnswers(c.line)
		for _, text := range c.playsNamed() {
			candidates = append(candidates, c.tongue.understand(text))
		}
		for _, candidate := range candidates {
			candidate.tongue = c.tongue
			found, err := q.exactAnswer([]command{candidate})
			found.used = nil // the whole line is passed on
			isNew := !slices.ContainsFunc(named, func(other answer) bool { return other.action == found.action })
			if err == nil && found.action.Verb != "" && isNew && !c.polite {
				named = append(named, found)
			}
		}
	}
	if len(named) != 1 {
		return answer{}, nothingFits(q.state, commands)
	}
	return q.propose(named[0]), nil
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

func cite(name string, c command) lang.Arg { return lang.Text(name, plain.Clip(c.line, 60)) }

func nothingFits(state table.State, commands []command) error {
	for _, c := range commands {
		switch {
		case c.kind == double && state == table.ToMove:
			return lang.Of("problem.too-late-to-double")
		case c.kind == garbled && state == table.ToMove:
			return lang.Of("problem.not-only-a-play", cite("line", c))
		case c.kind != words && !c.isAside():
			return lang.Of("problem.other-question", cite("line", c))
		}
	}
	if state == table.ToMove {
		return lang.Of("problem.no-play")
	}
	return lang.Of("problem.no-answer")
}

// isAside reports whether a command is about the mail, not the game.
func (c command) isAside() bool {
	asides := []kind{usual, manual, auto, askNext, again, help, stop, narrow, rematch, race, noRace, speak}
	return slices.Contains(asides, c.kind)
}
