package letter

import (
	"cmp"
	"slices"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/board"
)

const (
	// htmlRoom leaves room for the rest of a mail and its encoding, below the 102 KB at which Gmail clips.
	htmlRoom  = 82_000
	maxListed = 60 // plays in the text
)

// A group is the plays that share their next move.
type group struct {
	start []board.Move // the moves that they all begin with
	plays []board.Play
}

// plays offers the legal plays in the order of the board, never by merit.
// starting is the moves that the reader has asked them to begin with, if any.
func (w *writer) plays(plays []board.Play, starting string) {
	slices.SortFunc(plays, func(a, b board.Play) int {
		return slices.CompareFunc(a.Moves(), b.Moves(), func(x, y board.Move) int {
			return cmp.Or(cmp.Compare(y.From, x.From), cmp.Compare(y.Die, x.Die))
		})
	})
	plays, chosen := narrow(plays, starting)
	groups := groupsOf(plays, chosen+1)
	w.linkPlays(groups)
	if chosen > 0 {
		w.Links(w.From, w.token, Choice{"board", w.say("button.start-again"), true})
	}
	w.listPlays(plays, groups)
}

// narrow returns the plays that begin with some moves, and how many moves that is. If none does, it returns them all.
func narrow(plays []board.Play, starting string) ([]board.Play, int) {
	n := len(strings.Fields(starting))
	fitting := slices.DeleteFunc(slices.Clone(plays), func(p board.Play) bool {
		return len(p.Moves()) <= n || inNotation(p.Moves()[:n]) != strings.ReplaceAll(starting, "*", "")
	})
	if len(fitting) == 0 {
		return plays, 0
	}
	return fitting, n
}

// groupsOf parts some sorted plays by their first few moves. Each keeps at least one move for its link.
func groupsOf(plays []board.Play, shared int) (groups []group) {
	for _, p := range plays {
		start := p.Moves()[:min(shared, len(p.Moves())-1)]
		if last := len(groups) - 1; last >= 0 && slices.Equal(groups[last].start, start) {
			groups[last].plays = append(groups[last].plays, p)
		} else {
			groups = append(groups, group{start, []board.Play{p}})
		}
	}
	return groups
}

// linkPlays gives each play a link, as handsome as there is room for. The few rolls with
// more plays than any mail can hold get a link for each group, which brings that group's.
func (w *writer) linkPlays(groups []group) {
	for _, link := range []func(*Page, plain.Address, string, ...Choice){(*Page).Links, (*Page).linkList} {
		trial := Page{subject: w.subject}
		trial.element("p", smallStyle, w.say("how.tap"))
		for _, g := range groups {
			if len(g.start) > 0 {
				trial.element("p", groupStyle, w.say("how.group", w.moves("moves", g.start)))
			}
			link(&trial, w.From, w.token, w.choicesIn(g)...)
		}
		if w.html.Len()+trial.html.Len() <= htmlRoom {
			w.html.WriteString(trial.html.String())
			return
		}
	}
	w.element("p", plainStyle, w.say("how.tap-start"))
	var choices []Choice
	for _, g := range groups {
		choices = append(choices, w.choice(g.command(), "button.begin", w.moves("moves", g.start)))
	}
	w.Links(w.From, w.token, choices...)
}

// command asks for the group's plays.
func (g group) command() string { return "start with " + inNotation(g.start) }

func (w *writer) choicesIn(g group) (choices []Choice) {
	for _, p := range g.plays {
		rest := w.viewpoint().Moves(w.Reader, p.Moves()[len(g.start):])
		choices = append(choices, Choice{Command: p.Book(), Label: rest})
	}
	return choices
}

// listPlays is linkPlays for the text.
func (w *writer) listPlays(plays []board.Play, groups []group) {
	if len(plays) > maxListed {
		w.wrapped(w.say("how.write") + " " + w.say("how.many-plays", lang.N(len(plays)), lang.Text("play", plays[0].Book())))
		w.wrapped(w.say("how.list", lang.Text("command", groups[0].command())))
		return
	}
	w.wrapped(w.say("how.write") + " " + w.say("how.plays"))
	for _, p := range plays {
		w.text.WriteString("  + " + p.Book() + "\n")
	}
	w.text.WriteString("\n")
}

func inNotation(moves []board.Move) string {
	var words []string
	for _, m := range moves {
		words = append(words, board.Down.Label(m.From)+"/"+board.Down.Label(m.To()))
	}
	return strings.Join(words, " ")
}
