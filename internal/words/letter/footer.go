package letter

import (
	"cmp"
	"slices"

	"ldb/internal/table"
	"ldb/internal/table/visit"
)

func (w *writer) help() {
	w.Para("Reply to the newest mail with one of these, on a line of its own. Your other lines go to " + w.me +
		" as a comment.")
	for _, line := range []string{
		"A play is written like 24/18 13/11, bar/20, 6/off or 13/9(2).",
		"The words YES and NO answer an invitation or an offer, and TAKE and PASS a double.",
		"The word ASK has you asked to ROLL or DOUBLE before your next roll. With MANUAL you are asked before every " +
			"roll, with AUTO never, and with USUAL at times, which is how a match begins.",
		"With RACE, ldb plays your checkers once they have passed the others, to the end of that game.",
		"With RESIGN, or RESIGN GAMMON, you give up the game, after one more mail to confirm.",
		"The word BOARD brings the last mail again.",
	} {
		w.Para(line)
	}
	if w.rules.Stop != visit.ThisMatch {
		w.Para("The word STOP ends all mail to you. One last mail asks whether you leave your matches too.")
	}
}

// cubeHabit tells when a guest gets the chance to double.
func (w *writer) cubeHabit(v *visit.Visit) string {
	switch {
	case !w.rules.Advised && !v.RollsAtOnce():
		return "You are asked before each roll whether you double. Reply AUTO to have your dice rolled for you."
	case v.Asking() == visit.AskAlways:
		return "You are asked before each roll whether you double. Reply USUAL to be asked less often."
	case v.AsksNext():
		return "You will be asked before your next roll, if you can double then."
	case v.Asking() == visit.AskNever:
		return "Your dice are always rolled for you. To double, reply ASK, and you are asked before your next roll."
	}
	return "You are asked about the cube when a double might be near, and also at random, so being asked is no hint. " +
		"To be asked before your next roll, add the word ASK on a line of its own."
}

func (w *writer) footer(v *table.View) {
	if !v.Begun() {
		if v.Dealt {
			w.showSeal()
		}
		return
	}
	if w.rules.Stop == visit.ThisMatch {
		w.Small("Your own ldb has sent this, and plays your reply as yours. Other lines go to "+w.me+".",
			"Reply HELP for more, or STOP for no more mail about this match.")
		return
	}
	links := []Choice{{"help", "Help", true}}
	hasCube := v.Terms.Length != 1 && !v.Match.CrawfordGame
	if hasCube && v.Visit.Asking() == visit.AskAlways {
		links = slices.Insert(links, 0, Choice{"usual", "Ask me less often", true})
	} else if hasCube && !v.Visit.AsksNext() {
		links = slices.Insert(links, 0, Choice{"ask", "Ask me before my next roll", true})
	}
	habit := w.cubeHabit(&v.Visit)
	isTheQuestion := v.Visit.AsksNext() && v.State == table.ToRoll || v.State == table.Doubled
	if isTheQuestion || !hasCube {
		habit = ""
	}
	w.Small(habit, "Reply HELP for more, or STOP for no more mail.")
	w.Links(w.From, w.token, links...)
	if v.Visit.Since() > 1 {
		return
	}
	if yes := v.Log[v.Viewpoint.Seat].Yes; yes.MessageID == "" {
		w.Small("Your yes reached ldb without its header, so the dice of this match are not sealed.")
	} else {
		date := ""
		if yes.Date != "" {
			date = "the Date " + yes.Date
		}
		w.Small("The dice follow from the sealed secret, your decisions and your yes, which had the Message-ID <" +
			yes.MessageID + "> and " + cmp.Or(date, "no Date") + ".")
	}
}
