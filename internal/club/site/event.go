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

// A meeting is one of a player's matches in a table, as a narrow screen lists them.
type meeting struct {
	Round    string // of a Swiss
	Opponent link
	Score    cell
}

type standing struct {
	book.Line
	Name     link
	Cells    []cell // of a crosstable
	Meetings []meeting
}

type tableView struct {
	Title   string
	Columns []link // of the cells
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
	Entry     *entry
	Current   string // heads the fixtures
	Fixtures  []fixture
	Brackets  []bracket
	Tables    []tableView
	TieBreaks string
	Results   []result
}

func (s *site) event(e *book.Event) eventView {
	inEvent := func(m *book.Match) bool { return m.Event == e.Name }
	v := eventView{
		About: e.About(), Winner: s.player(e.Winner()), Entry: s.entry(e), TieBreaks: e.TieBreaks(),
		Current: "Being played", Fixtures: s.fixtures(inEvent), Results: s.results(inEvent),
	}
	if slices.ContainsFunc(s.Matches, func(m *book.Match) bool { return inEvent(m) && m.Round > 0 && !m.Over() }) {
		v.Current = fmt.Sprintf("Round %d of %d is being played", e.Draw.Round(), e.Draw.SwissRounds())
	}
	for _, section := range s.Sections(e) {
		v.Tables = append(v.Tables, s.table(e, section))
	}
	switch {
	case len(e.Tables) == 0:
	case e.Draw.Format == tournament.Knockout:
		v.Brackets = s.flights(e)
	case len(s.playOffs(e)) > 0:
		v.Brackets = []bracket{{"Play-off", s.playOffs(e)}}
	}
	return v
}

func (s *site) flights(e *book.Event) []bracket {
	flights := []bracket{{"Main draw", s.rounds(e, e.Draw.Bracket())}}
	if third := s.rounds(e, e.Draw.ThirdPlaceBracket()); len(third) > 0 {
		third[0].Name = "Third place"
		flights[0].Rounds = append(flights[0].Rounds, third...)
	}
	if flight := e.Draw.ConsolationBracket(); len(flight) > 0 {
		flights = append(flights, bracket{"Consolation", s.rounds(e, flight)})
	}
	return flights
}

// table lists each player's matches. A small round robin also has a column for each opponent.
func (s *site) table(e *book.Event, section book.Section) tableView {
	const mostColumns, initials = 10, 3
	t, d := tableView{Title: cmp.Or(section.Title, "Standings")}, e.Draw
	if len(e.Tables) == 0 {
		t.Title = "Entrants"
	}
	allMeet := len(e.Tables) > 0 && d.Format != tournament.Swiss && d.Format != tournament.Knockout
	for _, line := range section.Lines {
		row := standing{Line: line, Name: s.player(line.Who), Meetings: s.swissMeetings(e, line)}
		for i := 0; allMeet && i < len(section.Lines); i++ {
			other := section.Lines[i]
			score := crossCell(d, line.Player, other.Player)
			if len(section.Lines) <= mostColumns {
				row.Cells = append(row.Cells, score)
			}
			if other.Who != line.Who {
				row.Meetings = append(row.Meetings, meeting{Opponent: s.player(other.Who), Score: score})
			}
		}
		if name := []rune(row.Name.Text); len(row.Cells) > 0 {
			t.Columns = append(t.Columns, link{string(name[:min(len(name), initials)]), row.Name.To})
		}
		t.Lines = append(t.Lines, row)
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

func (s *site) swissMeetings(e *book.Event, line book.Line) (meetings []meeting) {
	for i, g := range line.Met {
		m := meeting{Round: fmt.Sprint("R", i+1)}
		switch {
		case i < line.Missed:
			m.Score = cell{"missed", "lost"}
		case g.Round == 0:
			continue
		case g.IsBye():
			m.Score = scoreOf(&g, line.Player, true)
		default:
			m.Opponent = s.player(e.Entrants[g.Players[0]+g.Players[1]-line.Player].Who)
			m.Score = scoreOf(&g, line.Player, true)
		}
		meetings = append(meetings, m)
	}
	return meetings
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
	return slices.DeleteFunc(rounds, func(r round) bool { return len(r.Ties) == 0 })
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
