package letter

import (
	"fmt"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
	"ldb/internal/words/intent"
	"ldb/internal/words/tell"
)

// toGuest words the mail that a guest is owed: what happened, the board, and how to answer.
func (w *writer) toGuest(v *table.View) {
	w.askForReply()
	if v.Dealt {
		v.Score = v.Terms.Capped(v.Score)
	}
	if due := v.Visit.Due(); due.Occasion == visit.ForStop {
		w.lastMail(due)
		return
	}
	w.message.Subject = guestSubject(v, w.me)
	w.subject = w.message.Subject
	w.Small(headline(v, w.me))
	w.message.Automatic = !w.rules.TellsHost ||
		v.Visit.Due().Occasion != visit.ForTurn && v.Visit.Due().Occasion != visit.ForMessage
	w.occasion(v)
	w.story(v)
	w.proposal(v)
	w.Lead(w.question(v))
	if v.State == table.Invited {
		w.Para(render.Novelties(v.Terms.Rules)...)
	}
	if v.Begun() {
		w.draw(&v.Match, w.boardLink(v))
		w.offerBoard(v)
	}
	w.offerRace(v)
	w.choices(v)
	if !w.Deadline.IsZero() {
		w.Para("Please answer by " + w.Deadline.UTC().Format(deadlineLayout) + ", or you lose the match on time.")
	}
	if v.Begun() {
		w.position(v)
	}
	w.linkToSite(&w.Page)
	if v.State == table.Over {
		w.ending(v)
	} else {
		w.footer(v)
	}
}

// lastMail answers a stop that leaves some matches unfinished.
func (w *writer) lastMail(due visit.Due) {
	w.message.Subject, w.message.Automatic = "[ldb] The mail has stopped. Do you leave?", true
	w.Para("You wrote STOP, so this is the last mail that you get from " + w.me + "'s ldb, unless you answer it.")
	w.Lead(fmt.Sprintf("Do you leave your %s too? That is a forfeit, which %s wins.",
		render.Count(due.Matches, "unfinished match"), w.me))
	w.Para(fmt.Sprintf("As things stand it costs you %s, since a game that is left counts as the most that you "+
		"could still lose in it.", render.Count(due.Points, "point")))
	w.Links(w.From, w.token, Choice{"no", "No, play on", false}, Choice{"yes", "Yes, I leave", true})
	w.Para("Reply with the word NO to play on, or YES to leave.",
		"Afterwards, the word BOARD would bring you the record and the secret of the dice.",
		fmt.Sprintf("If you do nothing, %s can claim the win once a turn has waited %d days for you.",
			w.me, exchange.ClaimDays))
}

// confirming reports whether the open question is if the guest means to give up a game or a match.
func confirming(v *table.View) bool {
	return v.Visit.Question().Confirming != visit.Loss{} && v.State.MyTurn() && !v.Unposed
}

// lossVerb names what the guest would do by a yes to that question.
func lossVerb(v *table.View) string {
	switch v.State {
	case table.Invited:
		return "forfeit"
	case table.Doubled:
		return "pass"
	default:
		return "resign"
	}
}

// cost asks that question, with what a yes would cost.
func (w *writer) cost(v *table.View) string {
	if v.State == table.Invited {
		return fmt.Sprintf("Declining would forfeit your match against %s in %s. Do you forfeit it?", w.me, v.Event)
	}
	what, stake := "pass the double", board.Single
	if loss := v.Visit.Question().Confirming; loss.Way == visit.Concede {
		what, stake = "resign a "+render.Stake(loss.Stake), loss.Stake
	}
	s := &v.Match.State
	points := int(stake) * s.Cube
	text := fmt.Sprintf("Do you %s, and lose %s?", what, render.Count(points, "point"))
	if s.Wins(v.Seat().Other(), points) {
		text += " That would lose you the match."
	}
	return text
}

// guestSubject is the same throughout a match, or Gmail would make a conversation of each mail.
func guestSubject(v *table.View, host string) string {
	return fmt.Sprintf("[ldb] Your %s against %s (%s)", render.Rules(v.Terms.Rules), host, v.ID.Short())
}

// headline is the first line, which a list of mail shows after the subject.
func headline(v *table.View, host string) string {
	var text string
	switch {
	case confirming(v):
		text = "Do you " + lossVerb(v) + "?"
	case v.State == table.Invited:
		return "Invitation to " + render.A(render.Rules(v.Terms.Rules))
	case v.State == table.ToMove:
		text = fmt.Sprintf("Your move, %v to play.", v.Match.Roll)
	case v.State == table.ToRoll:
		text = "Your turn: roll or double?"
	case v.State == table.Doubled:
		text = "Your turn: take or pass?"
	case v.State == table.Conceded:
		text = "Your turn: accept a concession?"
	case v.State == table.Waiting:
		text = host + "'s turn."
	case v.Ruling != nil && v.Ruling.Verdict == packet.Awarded:
		text = "The organiser has ruled on the match."
	case v.Ruling != nil && v.Ruling.Verdict == packet.Annulled:
		text = "The match is off."
	case v.Left == table.Them:
		text = "You won by forfeit."
	case v.Left == table.Us && (v.Dealt || v.Claimed):
		text = "You lost by forfeit."
	case v.Abandoned:
		text = "The match is off."
	case v.Score[0] > v.Score[1]:
		text = "You won."
	default:
		text = "You lost."
	}
	if v.Visit.Due().Occasion == visit.ForReminder {
		text = "Reminder. " + text
	}
	return strings.TrimSpace(text + " " + standing(v, host))
}

// standing tells the score of a match that has one to tell.
func standing(v *table.View, host string) string {
	text := fmt.Sprintf("Score: you %d, %s %d", v.Score[0], host, v.Score[1])
	switch {
	case v.Terms.Length == 1 || v.Terms.Length == 0 && v.Score == [2]int{}:
		return ""
	case v.Terms.Length == 0 || v.State == table.Over:
		return text + "."
	}
	return fmt.Sprintf("%s; the first to %d wins.", text, v.Terms.Length)
}

// occasion says why a mail comes that is not simply the next turn.
func (w *writer) occasion(v *table.View) {
	switch due := v.Visit.Due(); due.Occasion {
	case visit.ForProblem:
		w.Para("Nothing was done with your reply: " + due.Cause + ".")
		if last := v.Visit.Question().Misses >= intent.MaxMisses; last && !w.rules.CarriesAll {
			w.Para("If your next reply cannot be read either, it gets no answer.")
		} else if last {
			w.Para("If your next reply cannot be read either, it goes to " + w.me + " without an answer from ldb.")
		}
	case visit.ForHeard:
		w.Para(w.me+" has your message.", map[bool]string{true: "It is still your turn."}[v.State.MyTurn()])
	case visit.ForHelp:
		w.help()
	case visit.ForLate:
		if !w.rules.OnlyCopy {
			w.Para("That turn had been taken already, so your reply played nothing. This is how things stand.")
			return
		}
		w.Para("Your reply was to an earlier mail, so nothing was played. This is how things stand.")
	case visit.ForReminder:
		if w.LastCall {
			w.message.Subject = lastCall(w.message.Subject, w.Deadline)
			w.Lead(lastCallWords(w.Deadline))
		} else if v.Dealt { // a clock runs, so this one must stand out
			w.message.Subject = strings.Replace(w.message.Subject, "[ldb]", "[ldb] Reminder.", 1)
			w.Para("The usual time for a turn has passed, and your reserve for this match is running.")
		}
		w.Para("Here is the last mail again, in case it or your reply was lost.")
		w.warnOfClaim()
	case visit.ForRestore:
		w.Para("The computer that keeps this match has gone back to a backup, so its last mails may not fit together.",
			"This is how the match stands. Please answer only this mail, and later ones.")
	case visit.ForSecondThoughts:
		w.Para("You have given nothing up, so this is the question again.")
	case visit.ForRace:
		if v.Orders.On(table.RunRace) {
			w.Para("Noted. Once the checkers have passed each other, ldb plays yours to the end of this game.",
				"You are still asked about the cube. To take them back, reply NO RACE.")
		} else {
			w.Para("Noted. You play your checkers yourself.")
		}
	case visit.ForSwitch:
		w.Para("Noted.", w.cubeHabit(&v.Visit))
	default:
	}
}

// proposal asks about an answer that stood among other words.
func (w *writer) proposal(v *table.View) {
	answer := v.Visit.Question().Proposed()
	if answer == "" || !v.State.MyTurn() || v.Unposed {
		return
	}
	play, err := board.ParsePlay(v.Match.Position, v.Match.Roll, answer)
	if v.State != table.ToMove || err != nil {
		w.Para("Your answer stood among other words, so nothing is done yet. Please give it once more.")
		return
	}
	moves := inWords(new(play.Sorted(v.Match.Position)).Moves())
	w.Lead("Play " + moves + "?")
	w.Links(w.From, w.token, Choice{Command: answer, Label: "Yes, play " + moves})
	w.Para("That stood among other words, so nothing is played yet. Reply with the word YES, or with another play.")
}

// question tells what the guest must decide, and what is at stake.
func (w *writer) question(v *table.View) string {
	s := &v.Match.State
	points := func(stake board.Stake) string { return render.Count(int(stake)*s.Cube, "point") }
	switch {
	case confirming(v):
		return w.cost(v)
	case v.Ruling != nil && v.Ruling.Verdict != packet.Played:
		return v.Ruling.Comment
	case v.State == table.Invited && v.Dealt && v.Proposal != nil:
		return fmt.Sprintf("Will you play %s against %s%s?",
			render.A(render.Rules(v.Terms.Rules)), w.me, inEvent(v.Event))
	case v.State == table.Invited:
		return fmt.Sprintf("Will you play %s against %s?", render.A(render.Rules(v.Terms.Rules)), w.me)
	case v.State == table.ToMove:
		return tell.Status(v) + " What do you play?"
	case v.State == table.ToRoll:
		return fmt.Sprintf("Do you roll, or double to %d?", 2*s.Cube)
	case v.State == table.Doubled && s.CanBeaver() == nil:
		return fmt.Sprintf("Do you take the cube at %d, beaver to %d and keep it, or pass and lose %s?",
			2*s.Cube, 4*s.Cube, points(board.Single))
	case v.State == table.Doubled:
		return fmt.Sprintf("Do you take the cube at %d, or pass and lose %s?", 2*s.Cube, points(board.Single))
	case v.State == table.Conceded:
		return fmt.Sprintf("Do you accept and win %s, or play on?", points(s.Offer))
	case v.State == table.Waiting:
		return "It is " + w.me + "'s turn. A mail comes when it is yours."
	case v.Claimed:
		return w.claimed() + w.forfeit()
	case v.Left == table.Them:
		return w.hasLeft()
	case v.Abandoned:
		return "The match is off." + w.forfeit()
	case v.Score[0] > v.Score[1]:
		return fmt.Sprintf("You won, %d-%d. Well played!", v.Score[0], v.Score[1])
	}
	return fmt.Sprintf("%s won, %d-%d. Thank you for playing.", w.me, v.Score[1], v.Score[0])
}

// offerRace offers to play the checkers of a reader who has nothing left but to run.
func (w *writer) offerRace(v *table.View) {
	if v.State == table.ToMove && !v.Match.Position.Contact() && !confirming(v) {
		w.Para("Nobody can be hit any more. If you reply RACE, ldb plays your checkers to the end of this game,",
			"as well as it can, and asks you only about the cube.")
		w.Links(w.From, w.token, Choice{Command: "race", Label: "Let ldb run the race"})
	}
}

func inEvent(name string) string {
	if name == "" {
		return ""
	}
	return ", in " + name
}

// choices says how to answer: by a link in the HTML, and in words in both parts.
func (w *writer) choices(v *table.View) {
	offer := func(how string, choices ...Choice) {
		w.Links(w.From, w.token, choices...)
		w.Para(how)
	}
	pass := Choice{"pass", "Pass, and lose " + render.Count(v.Match.Cube, "point"), true}
	switch {
	case confirming(v) && v.State == table.Doubled:
		offer("Nothing is done yet. Reply with the word PASS to give up this game, or TAKE to play on.",
			Choice{"take", "Take", false}, pass)
	case confirming(v):
		offer("Nothing is done yet. Reply with the word YES to "+lossVerb(v)+", or NO to play on.",
			Choice{"no", "No, play on", false}, Choice{"yes", "Yes, I " + lossVerb(v), true})
	case v.State == table.Invited:
		offer("Reply with the word YES or NO.",
			Choice{"yes", "Yes, I will play", false}, Choice{"no", "No, thanks", true})
	case v.State == table.ToRoll:
		offer("Reply with the word ROLL or DOUBLE.", Choice{"roll", "Roll", false}, Choice{"double", "Double", true})
		w.Small("A double offers to play this game for twice the points, and suits whoever is well ahead. " +
			"If in doubt, roll.")
	case v.State == table.Doubled && v.Match.CanBeaver() == nil:
		offer("Reply with the word TAKE, BEAVER or PASS.",
			Choice{"take", "Take", false}, Choice{"beaver", "Beaver", true}, pass)
	case v.State == table.Doubled:
		offer("Reply with the word TAKE or PASS.", Choice{"take", "Take", false}, pass)
	case v.State == table.Conceded:
		offer("Reply with the word YES to accept, or NO to play on.",
			Choice{"yes", "Accept", false}, Choice{"no", "Play on", true})
	case v.State == table.ToMove:
		w.plays(v.Plays(), v.Visit.Question().Starting)
	}
}

// position completes the text, which has no picture.
func (w *writer) position(v *table.View) {
	s, view := v.Match.Showing(), w.viewpoint()
	w.text.WriteString(harmless(view.Board(s)) + "\n")
	w.wrapped("You are white (W), and move from 24 down to 1. " + view.InWords(s))
	w.wrapped(view.Score(v.For(v.Seat()).Score) + " (" + render.Rules(v.Terms.Rules) + ")")
	id := "GNU Backgammon ID: " + s.GNUID(view.Seat)
	w.text.WriteString(id + "\n\n")
	w.element("p", smallStyle, "You are white, and move from 24 down to 1. "+id)
}
