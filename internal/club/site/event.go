package site

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/club/book"
	"ldb/internal/club/tournament"
)

// A cell is one score of a crosstable or a bracket.
type cell struct {
	Text  string
	Class string // won, lost, self or none
}

type standing struct {
	book.Line
	Name  link
	Cells []cell
}

type tableView struct {
	Title   string
	Columns []string // of the cells
	Lines   []standing
}

type slot struct {
	Player link
	Score  cell
}

type round struct {
	Name string
	Ties [][2]slot
}

type bracket struct {
	Title  string
	Rounds []round
}

type eventView struct {
	About     string
	Winner    link
	Brackets  []bracket
	Tables    []tableView
	TieBreaks string
	Results   []result
}

func (s *site) event(e *book.Event) eventView {
	v := eventView{About: e.About(), Winner: s.player(e.Winner()), TieBreaks: e.TieBreaks()}
	v.Results = s.results(func(m *book.Match) bool { return m.Event == e.Name })
	for _, section := range s.Sections(e) {
		v.Tables = append(v.Tables, s.table(e, section))
	}
	if len(e.Tables) == 0 {
		return v
	}
	if e.Draw.Format == tournament.Knockout {
		v.Brackets = []bracket{{"", s.rounds(e, e.Draw.Bracket())}}
	}
	if flight := e.Draw.ConsolationBracket(); len(flight) > 0 {
		v.Brackets = append(v.Brackets, bracket{"Consolation", s.rounds(e, flight)})
	}
	if ties := s.playOffs(e); len(ties) > 0 {
		v.Brackets = append(v.Brackets, bracket{"Play-off", ties})
	}
	return v
}

// table has a column for each opponent in a round robin, and for each round of a Swiss.
func (s *site) table(e *book.Event, section book.Section) tableView {
	t, d := tableView{Title: section.Title}, e.Draw
	for _, line := range section.Lines {
		row := standing{Line: line, Name: s.player(line.Who)}
		switch {
		case len(e.Tables) == 0 || d.Format == tournament.Knockout:
		case d.Format == tournament.Swiss:
			row.Cells = swissCells(d, line.Player)
		default:
			for _, other := range section.Lines {
				row.Cells = append(row.Cells, crossCell(d, line.Player, other.Player))
			}
		}
		t.Lines = append(t.Lines, row)
	}
	for i := 0; len(t.Lines) > 0 && i < len(t.Lines[0].Cells); i++ {
		if d.Format == tournament.Swiss {
			t.Columns = append(t.Columns, fmt.Sprint("R", i+1))
		} else {
			t.Columns = append(t.Columns, strconv.Itoa(section.Lines[i].Place))
		}
	}
	return t
}

// marks stand for a score that was not played.
var marks = map[tournament.Way][2]string{tournament.Forfeit: {"+F", "−F"}, tournament.Ruling: {"+R", "−R"}}

// scoreOf returns a player's side of a game. whole adds the opponent's points.
func scoreOf(g *tournament.Game, player int, whole bool) cell {
	side := slices.Index(g.Players[:], player)
	c, mark := cell{strconv.Itoa(g.Score[side]), "won"}, marks[g.By][0]
	if whole {
		c.Text += fmt.Sprint("–", g.Score[1-side])
	}
	switch {
	case g.Winner == tournament.Unknown:
		return cell{Text: "·"}
	case g.Winner == tournament.Nobody:
		return cell{Text: "void"}
	case g.IsBye():
		mark = "bye"
	case g.Winner != player:
		c.Class, mark = "lost", marks[g.By][1]
	}
	c.Text = cmp.Or(mark, c.Text)
	return c
}

func crossCell(d tournament.Draw, player, other int) cell {
	if player == other {
		return cell{Class: "self"}
	} else if g := d.Between(player, other, 0); g != nil {
		return scoreOf(g, player, true)
	}
	return cell{Text: "·"}
}

func swissCells(d tournament.Draw, player int) []cell {
	cells := make([]cell, d.SwissRounds())
	for i := range d.Games {
		if g := &d.Games[i]; g.Round > 0 && g.Round <= len(cells) && slices.Contains(g.Players[:], player) {
			cells[g.Round-1] = scoreOf(g, player, true)
		}
	}
	return cells
}

func (s *site) rounds(e *book.Event, ties [][]tournament.Tie) (rounds []round) {
	for i := range ties {
		name := tournament.RoundName(i, len(ties))
		r := round{Name: strings.ToUpper(name[:1]) + name[1:]}
		if strings.HasSuffix(name, "-final") {
			r.Name += "s"
		}
		for _, tie := range ties[i] {
			r.Ties = append(r.Ties, [2]slot{s.slot(e, tie, 0), s.slot(e, tie, 1)})
		}
		rounds = append(rounds, r)
	}
	return rounds
}

func (s *site) playOffs(e *book.Event) (rounds []round) {
	for i := range e.Draw.Games {
		g := &e.Draw.Games[i]
		for len(rounds) < g.PlayOff {
			rounds = append(rounds, round{Name: []string{"All who are level", "Knockout"}[min(len(rounds), 1)]})
		}
		if tie := (tournament.Tie{Players: g.Players, Game: g}); g.PlayOff > 0 {
			r := &rounds[g.PlayOff-1]
			r.Ties = append(r.Ties, [2]slot{s.slot(e, tie, 0), s.slot(e, tie, 1)})
		}
	}
	return rounds
}

func (s *site) slot(e *book.Event, tie tournament.Tie, side int) slot {
	player := tie.Players[side]
	switch player {
	case tournament.Nobody:
		return slot{Player: link{Text: "bye"}}
	case tournament.Unknown:
		return slot{Player: link{Text: "…"}}
	}
	filled := slot{Player: s.player(e.Entrants[player].Who)}
	if tie.Game != nil && tie.Game.Winner != tournament.Unknown {
		filled.Score = scoreOf(tie.Game, player, false)
	}
	return filled
}
