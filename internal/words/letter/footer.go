package letter

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

func (w *writer) help() {
	w.Para(w.say("help.reply"))
	w.Para(w.say("help.play", lang.Text("example", "24/18 13/11, bar/20, 6/off, 13/9(2)")))
	for _, key := range []lang.Key{"help.answers", "help.cube", "help.race", "help.resign", "help.board"} {
		w.Para(w.say(key))
	}
	w.Para(w.sayIf(w.rules.Stop != visit.ThisMatch, "help.stop"))
	w.nameLanguages()
}

func (w *writer) otherLanguages() []lang.Code {
	return slices.DeleteFunc(lang.All(), func(code lang.Code) bool { return code.String() == w.language.String() })
}

// nameLanguages tells a reader of the text how to change its language.
func (w *writer) nameLanguages() {
	var names []string
	for _, code := range w.otherLanguages() {
		names = append(names, code.Name())
	}
	w.wrapped(w.say("footer.languages", lang.Text("names", strings.Join(names, ", "))))
}

// linkLanguages does that in the HTML, for someone who may not be able to read the rest.
func (w *writer) linkLanguages() {
	fmt.Fprintf(&w.html, "<p style=\"%s;line-height:32px\">\n", smallStyle)
	for _, code := range w.otherLanguages() {
		fmt.Fprintf(&w.html, "<a lang=\"%s\" href=\"%s\"\n style=\"display:inline-block;margin:0 4px\">%s</a>\n", code,
			html.EscapeString(w.replyLink(w.From, w.token, code.Name())), labelMark+html.EscapeString(code.Name()))
	}
	w.html.WriteString("</p>\n")
}

// cubeHabit tells when a guest gets the chance to double.
func (w *writer) cubeHabit(v *visit.Visit) lang.Key {
	switch {
	case !w.rules.Advised && !v.RollsAtOnce():
		return "footer.always-own"
	case v.Asking() == visit.AskAlways:
		return "footer.always"
	case v.AsksNext():
		return "footer.next"
	case v.Asking() == visit.AskNever:
		return "footer.never"
	}
	return "footer.at-times"
}

func (w *writer) footer(v *table.View) {
	switch {
	case !v.Begun():
		w.showSeal()
		w.nameLanguages()
	case w.rules.Stop == visit.ThisMatch:
		w.Small(w.say("footer.own"))
	default:
		w.offerHabits(v)
		if v.Visit.Since() <= 1 {
			w.Small(w.sealOf(v.Log[v.Viewpoint.Seat].Yes))
		}
	}
	w.linkLanguages()
}

func (w *writer) offerHabits(v *table.View) {
	var links []Choice
	hasCube := v.Terms.Length != 1 && !v.Match.CrawfordGame
	if hasCube && v.Visit.Asking() == visit.AskAlways {
		links = append(links, Choice{"usual", w.say("button.usual"), true})
	} else if hasCube && !v.Visit.AsksNext() {
		links = append(links, Choice{"ask", w.say("button.ask"), true})
	}
	isTheQuestion := v.Visit.AsksNext() && v.State == table.ToRoll || v.State == table.Doubled
	w.Small(w.sayIf(hasCube && !isTheQuestion, w.cubeHabit(&v.Visit)), w.say("footer.more"))
	w.Links(w.From, w.token, append(links, Choice{"help", w.say("button.help"), true})...)
}

// sealOf tells what a guest's yes has put into the dice.
func (w *writer) sealOf(yes packet.Yes) string {
	id := lang.Text("id", yes.MessageID)
	switch {
	case yes.MessageID == "":
		return w.say("footer.unsealed")
	case yes.Date == "":
		return w.say("footer.sealed-undated", id)
	}
	return w.say("footer.sealed", id, lang.Text("date", yes.Date))
}
