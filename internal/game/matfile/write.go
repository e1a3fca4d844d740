package matfile

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

const (
	columnWidth = 28
	maxName     = 28 // bytes that fit a column, and GNU Backgammon's buffer
)

// Bytes writes the match as GNU Backgammon does.
func (f *File) Bytes() []byte {
	m := &f.Match
	var b strings.Builder
	tag := func(name, value string) { fmt.Fprintf(&b, "; [%s %q]\n", name, value) }
	if !f.Date.IsZero() {
		tag("EventDate", f.Date.Format("2006.01.02"))
	}
	if m.Length > 1 {
		tag("Crawford", onOff(m.Crawford))
	}
	if m.Length == 0 || m.Jacoby {
		tag("Jacoby", onOff(m.Jacoby))
	}
	if m.European {
		tag("European", "On")
	}
	switch m.Variant {
	case board.Nackgammon:
		tag("Variation", "NackGammon")
	case board.Hypergammon:
		tag("Variation", "HyperGammon (3)")
	case board.Standard:
	}
	if m.Beavers {
		tag("Beaver", "On")
	}
	doubles := func(game int) {
		if game < len(m.Games) && m.Games[game].Start.Cube > 1 {
			tag("AutomaticDoubles", fmt.Sprint(bits.Len(uint(m.Games[game].Start.Cube))-1))
		}
	}
	doubles(0) // the first game's stand among the other tags
	fmt.Fprintf(&b, "\n %d point match\n", m.Length)
	left, right := distinctNames(f.Names)
	for i := range m.Games {
		g := &m.Games[i]
		if len(g.Events) == 0 {
			continue
		}
		if i > 0 {
			doubles(i)
		}
		fmt.Fprintf(&b, "\n Game %d\n %-30s %s : %d\n",
			i+1, fmt.Sprintf("%s : %d", left, g.Start.Score[0]), right, g.Start.Score[1])
		writeGame(&b, g)
	}
	return []byte(b.String())
}

// Caveat says why another program may show another score, or returns "".
func (f *File) Caveat() string {
	switch m := &f.Match; {
	case slices.ContainsFunc(m.Games, func(g match.Game) bool { return g.Start.Cube > 1 }):
		return "other programs will miss its automatic doubles, which an .sgf file keeps"
	case m.Length == 0 && !m.Jacoby && slices.ContainsFunc(m.Games, func(g match.Game) bool {
		return g.Result.Stake > board.Single && g.End.Owner == match.Nobody
	}):
		return "GNU Backgammon counts its gammon only after: set jacoby off"
	}
	return ""
}

func onOff(on bool) string {
	if on {
		return "On"
	}
	return "Off"
}

func distinctNames(names [2]string) (left, right string) {
	left, right = name(names[0]), name(names[1])
	if strings.EqualFold(left, right) {
		right = plain.Clip(right, maxName-1) + "2"
	}
	return left, right
}

// name removes what would be read as part of the score line, or as a comment.
func name(s string) string {
	s = strings.Join(strings.Fields(strings.NewReplacer(":", " ", ",", " ", ";", " ", "#",
		" ").Replace(plain.Line(s))), " ")
	return cmp.Or(strings.TrimSpace(plain.Clip(s, maxName)), "Player")
}

func writeGame(b *strings.Builder, g *match.Game) {
	var cells []string
	put := func(seat match.Seat, text string) {
		if len(cells)%2 != int(seat) {
			cells = append(cells, "")
		}
		cells = append(cells, text)
	}
	for i := range g.Events {
		switch e := &g.Events[i]; e.Act {
		case match.Play:
			if reduced(g, e) {
				continue
			}
			put(e.Seat(), fmt.Sprintf("%d%d: %s", e.Before.Roll[0], e.Before.Roll[1], moves(&e.Play)))
		case match.Double, match.Beaver:
			word := "Doubles"
			if e.Act == match.Beaver && playedOn(g, i) {
				word = "Beavers"
			}
			put(e.Seat(), fmt.Sprintf(" %s => %d", word, e.Offered()))
		case match.Take:
			if !e.Before.Beavered() || !playedOn(g, i) {
				put(e.Seat(), " Takes")
			}
		case match.Drop:
			put(e.Seat(), " Drops")
		default: // only the result shows a concession
		}
	}
	if len(cells) == 0 && g.Result.Points > 0 && g.Start.Roll != (board.Roll{}) {
		// GNU Backgammon takes no result for a game without a roll.
		put(g.Start.Turn, fmt.Sprintf("%d%d: ????", g.Start.Roll[0], g.Start.Roll[1]))
	}
	row := func(number, left, right string) {
		b.WriteString(strings.TrimRight(fmt.Sprintf("%4s %-*s %s", number, columnWidth-1, left, right), " ") + "\n")
	}
	var result [2]string
	if r := g.Result; r.Points > 0 {
		result[r.Winner] = fmt.Sprintf(" Wins %d point", r.Points)
		if r.Points > 1 {
			result[r.Winner] += "s"
		}
		if r.Whole {
			result[r.Winner] += " and the match"
		}
		if r.By == match.Drop && r.Winner == 1 {
			// GNU Backgammon counts a drop twice if it is alone on its line.
			cells, result[1] = append(cells, result[1]), ""
		}
	}
	for i := 0; i < len(cells); i += 2 {
		row(fmt.Sprintf("%d)", i/2+1), cells[i], append(cells, "")[i+1])
	}
	if result != [2]string{} {
		row("", result[0], result[1])
	}
}

// playedOn reports whether a play is written after some event. To GNU Backgammon the
// word Beavers means that the next roll takes, even if that is in another game.
func playedOn(g *match.Game, event int) bool {
	return slices.ContainsFunc(g.Events[event:], func(e match.Event) bool {
		return e.Act == match.Play && !reduced(g, &e)
	})
}

// reduced reports whether a play wins a gammon that the rules count for less. Another
// program would score it in full, so the game is written as resigned before it.
func reduced(g *match.Game, e *match.Event) bool {
	return e.Play.Result.Won() && e.Play.Result.Theirs.Loss() != g.Result.Stake
}

func moves(p *board.Play) string {
	return strings.NewReplacer("bar", "25", "off", "0").Replace(p.String())
}
