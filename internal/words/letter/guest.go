package letter

import (
	"fmt"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
	"ldb/internal/words/intent"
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
	w.joinConversation()
	w.Small(w.headline(v)...)
	w.message.Automatic = !w.rules.TellsHost ||
		v.Visit.Due().Occasion != visit.ForTurn && v.Visit.Due().Occasion != visit.ForMessage
	w.occasion(v)
	w.story(v)
	w.proposal(v)
	w.Lead(w.question(v))
	if isRuled(v) { // the reason is signed, and so only to be had in the club's own words
		w.Quote(plain.Line(w.Name), v.Ruling.Comment)
	}
	if v.State == table.Invited {
		w.novelties(v.Terms.Rules)
	}
	if v.Begun() {
		w.draw(&v.Match, w.boardLink(v))
		w.offerBoard(v)
	}
	w.offerRace(v)
	w.choices(v)
	if !w.Deadline.IsZero() {
		w.Para(w.say("ask.deadline", w.deadline(w.Deadline)))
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

// joinConversation gives the mail the subject of all the match's, or Gmail would make a conversation of each.
func (w *writer) joinConversation() {
	w.subject = plain.Line(fmt.Sprintf("[ldb] %s (%s)", w.say("subject.match"), w.Match.ID.Short()))
	w.message.Subject = w.subject
}

// lastMail answers a stop that leaves some matches unfinished.
func (w *writer) lastMail(due visit.Due) {
	w.message.Subject, w.message.Automatic = "[ldb] "+w.say("subject.stopped"), true
	w.Para(w.say("stop.last"))
	w.Lead(w.say("stop.leave", lang.N(due.Matches)))
	w.Para(w.say("stop.cost", lang.N(due.Points)))
	w.offer(w.say("stop.how", claimDays), w.choice("no", "button.play-on"), w.choice("yes", "button.leave"))
}

// headline is the first line, which a list of mail shows after the subject.
func (w *writer) headline(v *table.View) (sentences []string) {
	if v.Visit.Due().Occasion == visit.ForReminder {
		sentences = append(sentences, w.say("subject.reminder"))
	}
	sentences = append(sentences, w.say(headlineOf(v), rolled(v.Match.Roll), w.terms(v.Terms.Rules)))
	switch length := v.Terms.Length; {
	case v.State == table.Invited, length == 1, length == 0 && v.Score == [2]int{}:
		return sentences
	case length == 0 || v.State == table.Over:
		return append(sentences, w.say("head.score", scoreOf(v)...))
	}
	return append(sentences, w.say("head.score-to", scoreOf(v)...))
}

func scoreOf(v *table.View) []lang.Arg {
	return []lang.Arg{
		lang.Number("mine", v.Score[0]), lang.Number("theirs", v.Score[1]), lang.Number("length", v.Terms.Length),
	}
}

var headlines = map[table.State]lang.Key{
	table.Invited: "head.invited", table.ToMove: "head.move", table.ToRoll: "head.roll",
	table.Doubled: "head.doubled", table.Conceded: "head.conceded", table.Waiting: "head.waiting",
}

func headlineOf(v *table.View) lang.Key {
	switch {
	case confirming(v) && v.State == table.Invited:
		return "head.forfeit"
	case confirming(v) && v.State == table.Doubled:
		return "head.pass"
	case confirming(v):
		return "head.resign"
	case v.State != table.Over:
		return headlines[v.State]
	case v.Ruling != nil && v.Ruling.Verdict == packet.Awarded:
		return "head.ruled"
	case v.Ruling != nil && v.Ruling.Verdict == packet.Annulled:
		return "head.off"
	case v.Left == table.Them:
		return "head.won-forfeit"
	case v.Left == table.Us && (v.Dealt || v.Claimed):
		return "head.lost-forfeit"
	case v.Abandoned:
		return "head.off"
	case v.Score[0] > v.Score[1]:
		return "head.won"
	}
	return "head.lost"
}

// occasion says why a mail comes that is not simply the next turn.
func (w *writer) occasion(v *table.View) {
	switch due := v.Visit.Due(); due.Occasion {
	case visit.ForProblem:
		w.Para(w.say("occasion.problem", lang.Part("why", due.Cause)))
		if last := v.Visit.Question().Misses >= intent.MaxMisses; last && !w.rules.CarriesAll {
			w.Para(w.say("occasion.last-miss"))
		} else if last {
			w.Para(w.say("occasion.last-miss-told"))
		}
	case visit.ForHeard:
		w.Para(w.say("occasion.heard"), w.sayIf(v.State.MyTurn(), "occasion.still-yours"))
	case visit.ForHelp:
		w.help()
	case visit.ForLate:
		w.Para(w.sayIf(w.rules.OnlyCopy, "occasion.late"), w.sayIf(!w.rules.OnlyCopy, "occasion.taken"))
	case visit.ForReminder:
		if w.LastCall {
			w.lastCall(w.message, w.Deadline)
		} else if v.Dealt { // a clock runs, so this one must stand out
			w.message.Subject = marked(w.message.Subject, w.say("subject.reminder"))
			w.Para(w.say("occasion.reserve"))
		}
		w.Para(w.say("occasion.again"))
		w.warnOfClaim()
	case visit.ForRestore:
		w.Para(w.say("occasion.restored"))
	case visit.ForSecondThoughts:
		w.Para(w.say("occasion.second-thoughts"))
	case visit.ForRace:
		runs := v.Orders.On(table.RunRace)
		w.Para(w.sayIf(runs, "occasion.race"), w.sayIf(!runs, "occasion.no-race"))
	case visit.ForSwitch:
		w.Para(w.say("occasion.noted"), w.say(w.cubeHabit(&v.Visit)))
	default:
	}
}

// position completes the text, which has no picture.
func (w *writer) position(v *table.View) {
	s, view := v.Match.Showing(), w.viewpoint()
	w.text.WriteString(harmless(view.Board(s)) + "\n")
	w.wrapped(w.say("board.side") + " " + view.InWords(s))
	id := "GNU Backgammon ID: " + s.GNUID(view.Seat)
	w.text.WriteString(id + "\n\n")
	w.element("p", smallStyle, w.say("board.side")+" "+w.language.LeftToRight(id))
}
