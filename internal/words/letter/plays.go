package letter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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
		w.Links(w.From, w.token, Choice{"board", "Start again", true})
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
		trial.element("p", smallStyle, "Tap a play and send the mail that opens, "+
			"or reply with the play on a line of its own. A play is final once sent. Other lines go to "+w.me+".")
		for _, g := range groups {
			if len(g.start) > 0 {
				trial.element("p", groupStyle, "Begin with "+inWords(g.start)+", and then:")
			}
			link(&trial, w.From, w.token, g.choices()...)
		}
		if w.html.Len()+trial.html.Len() <= htmlRoom {
			w.html.WriteString(trial.html.String())
			return
		}
	}
	w.element("p", plainStyle, "This roll has more plays than a mail can hold. Tap the move of your rearmost checker "+
		"that is to move, and send the mail that opens. The answer has the plays that begin so.")
	var choices []Choice
	for _, g := range groups {
		choices = append(choices, Choice{
			Command: "start with " + inNotation(g.start), Label: "Begin with " + inWords(g.start),
		})
	}
	w.Links(w.From, w.token, choices...)
}

func (g group) choices() (choices []Choice) {
	for _, p := range g.plays {
		choices = append(choices, Choice{Command: p.Book(), Label: inWords(p.Moves()[len(g.start):])})
	}
	return choices
}

// listPlays is linkPlays for the text.
func (w *writer) listPlays(plays []board.Play, groups []group) {
	const how = "Reply with your play on a line of its own, each checker as from/to by the numbers on the board. " +
		"It is final once sent."
	if len(plays) > maxListed {
		w.wrapped(fmt.Sprintf("You have %d ways to play it. %s One of them is written %s.",
			len(plays), how, plays[0].Book()))
		w.wrapped("For a list, reply START WITH and the move of your rearmost checker that is to move, " +
			"like \"start with " + inNotation(groups[0].start) + "\".")
		return
	}
	w.wrapped(how + " You can play:")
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
