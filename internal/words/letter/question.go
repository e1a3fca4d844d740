package letter

import (
	"ldb/internal/base/lang"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// confirming reports whether the open question is if the guest means to give up a game or a match.
func confirming(v *table.View) bool {
	return v.Visit.Question().Confirming != visit.Loss{} && v.State.MyTurn() && !v.Unposed
}

// cost asks that question, with what a yes would cost.
func (w *writer) cost(v *table.View) string {
	if v.State == table.Invited {
		return w.say("ask.forfeit", lang.Text("event", v.Event))
	}
	key, stake := lang.Key("ask.pass"), board.Single
	if loss := v.Visit.Question().Confirming; loss.Way == visit.Concede {
		key, stake = "ask.resign", loss.Stake
	}
	points := int(stake) * v.Match.Cube
	return w.say(key, lang.N(points), lang.Part("stake", stake.Phrase())) + " " +
		w.sayIf(v.Match.Wins(v.Seat().Other(), points), "ask.loses-match")
}

// proposal asks about an answer that stood among other words.
func (w *writer) proposal(v *table.View) {
	answer := v.Visit.Question().Proposed()
	if answer == "" || !v.State.MyTurn() || v.Unposed {
		return
	}
	play, err := board.ParsePlay(v.Match.Position, v.Match.Roll, answer)
	if v.State != table.ToMove || err != nil {
		w.Para(w.say("how.once-more"))
		return
	}
	moves := w.moves("moves", new(play.Sorted(v.Match.Position)).Moves())
	w.Lead(w.say("ask.play", moves))
	w.offer(w.say("how.play"), w.choice(answer, "button.confirm", moves))
}

// moves tells some of the reader's, as an argument.
func (w *writer) moves(name string, moves []board.Move) lang.Arg {
	return said(name, w.viewpoint().Moves(w.Reader, moves))
}

// isRuled reports whether a club has ended the match otherwise than by play.
func isRuled(v *table.View) bool { return v.Ruling != nil && v.Ruling.Verdict != packet.Played }

// question tells what the guest must decide and what is at stake, or how the match has ended.
func (w *writer) question(v *table.View) string {
	s := &v.Match.State
	switch {
	case confirming(v):
		return w.cost(v)
	case v.State == table.Invited:
		return w.say("ask.invited", w.terms(v.Terms.Rules)) + " " +
			w.sayIf(v.Event != "", "ask.event", lang.Text("event", v.Event))
	case v.State == table.ToMove && len(v.Match.Games[len(v.Match.Games)-1].Events) == 0:
		return w.sayIf(s.Cube > 1, "ask.ties", cubeAt(s.Cube)) + " " + w.say("ask.opening", rolled(s.Roll))
	case v.State == table.ToMove:
		return w.say("ask.move", rolled(s.Roll))
	case v.State == table.ToRoll:
		return w.say("ask.roll", cubeAt(2*s.Cube))
	case v.State == table.Doubled && s.CanBeaver() == nil:
		return w.say("ask.beaver", cubeAt(2*s.Cube), lang.Number("beaver", 4*s.Cube), lang.N(s.Cube))
	case v.State == table.Doubled:
		return w.say("ask.take", cubeAt(2*s.Cube), lang.N(s.Cube))
	case v.State == table.Conceded:
		return w.say("ask.conceded", lang.N(int(s.Offer)*s.Cube))
	case v.State == table.Waiting:
		return w.say("ask.waiting")
	}
	return w.outcome(v)
}

func (w *writer) outcome(v *table.View) string {
	switch {
	case isRuled(v) && v.Ruling.Verdict == packet.Annulled:
		return w.say("head.off")
	case isRuled(v) && v.Ruling.Winner == w.Match.Paired(w.Reader):
		return w.say("head.won")
	case isRuled(v):
		return w.say("head.lost")
	case v.Claimed:
		return w.claimed()
	case v.Left == table.Them:
		return w.hasLeft()
	case v.Abandoned:
		return w.say("head.off") + " " + w.forfeit()
	case v.Score[0] > v.Score[1]:
		return w.say("end.won", scoreOf(v)...)
	}
	return w.say("end.lost", scoreOf(v)...)
}

// choice labels an answer. Links send English, which counts in every language.
func (w *writer) choice(command string, label lang.Key, args ...lang.Arg) Choice {
	return Choice{Command: command, Label: w.say(label, args...)}
}

// offer says how to answer: by links in the HTML, of which the first stands out, and in words in both parts.
func (w *writer) offer(how string, choices ...Choice) {
	for i := range choices {
		choices[i].Minor = i > 0
	}
	w.Links(w.From, w.token, choices...)
	w.Para(how)
}

// offerRace offers to play the checkers of a reader who has nothing left but to run.
func (w *writer) offerRace(v *table.View) {
	if v.State == table.ToMove && !v.Match.Position.Contact() && !confirming(v) {
		w.Para(w.say("how.race"))
		w.offer("", w.choice("race", "button.race"))
	}
}

func (w *writer) choices(v *table.View) {
	take, pass := w.choice("take", "button.take"), w.choice("pass", "button.pass", lang.N(v.Match.Cube))
	playOn := w.choice("no", "button.play-on")
	switch {
	case confirming(v) && v.State == table.Doubled:
		w.offer(w.say("how.pass"), take, pass)
	case confirming(v):
		w.offer(w.say("how.give-up"), playOn, w.choice("yes", "button.give-up"))
	case v.State == table.Invited:
		w.offerToPlay(w.say("how.invited"))
	case v.State == table.ToRoll:
		w.offer(w.say("how.roll"), w.choice("roll", "button.roll"), w.choice("double", "button.double"))
		w.Small(w.say("how.about-doubling"))
	case v.State == table.Doubled && v.Match.CanBeaver() == nil:
		w.offer(w.say("how.beaver"), take, w.choice("beaver", "button.beaver"), pass)
	case v.State == table.Doubled:
		w.offer(w.say("how.take"), take, pass)
	case v.State == table.Conceded:
		w.offer(w.say("how.conceded"), w.choice("yes", "button.accept"), playOn)
	case v.State == table.ToMove:
		w.plays(v.Plays(), v.Visit.Question().Starting)
	}
}

func (w *writer) offerToPlay(how string) {
	w.offer(how, w.choice("yes", "button.play"), w.choice("no", "button.decline"))
}
