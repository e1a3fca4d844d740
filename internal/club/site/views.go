package site

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"ldb/internal/club"
	"ldb/internal/club/tournament"
	"ldb/internal/protocol/packet"
)

// recent is how many results the first page lists.
const recent = 20

// A link is some text, and where it leads if anywhere.
type link struct{ Text, To string }

type rated struct {
	Rank       int
	Member     link
	Rating     string
	Experience int
}

type listedEvent struct {
	Event  link
	About  string
	Winner link
}

type result struct{ Date, Words, Record string }

type frontView struct {
	Ratings []rated
	Events  []listedEvent
	Results []result
}

type memberView struct {
	Rating     string
	Experience int
	Chart      *chart
	Results    []result
}

func (s *site) player(who club.Who) link {
	if m := s.Members[who]; m != nil {
		return link{m.Name, memberFile(m)}
	}
	return link{}
}

// results lists the finished matches that were played or that count, the newest first.
func (s *site) results(wanted func(*club.Match) bool) (list []result) {
	for _, m := range slices.Backward(s.finished) {
		if wanted(m) && (m.Accepted() || m.Result.Winner != "") {
			list = append(list, result{m.EndedAt.Format(time.DateOnly), m.Result.Words, s.record(m.ID)})
		}
	}
	return list
}

func (s *site) record(id packet.ID) string {
	if s.records[id] {
		return recordFile(id)
	}
	return ""
}

func (s *site) front() (v frontView) {
	for i, m := range s.Ranking() {
		v.Ratings = append(v.Ratings, rated{i + 1, s.player(m.Who), m.Figure(), m.Experience})
	}
	for i, e := range slices.Backward(s.Events) {
		v.Events = append(v.Events, listedEvent{link{e.Name, eventFile(i)}, e.About(), s.player(e.Winner())})
	}
	v.Results = s.results(func(*club.Match) bool { return true })
	v.Results = v.Results[:min(len(v.Results), recent)]
	return v
}

func (s *site) member(m *club.Member) memberView {
	played := func(played *club.Match) bool { return slices.Contains(played.Players[:], m.Who) }
	return memberView{m.Figure(), m.Experience, newChart(m.Chart), s.results(played)}
}

// A cell is one score of a crosstable or a bracket.
type cell struct {
	Text  string
	Class string // won, lost, self or none
}

type standing struct {
	Rank      int
	Player    link
	Won, Lost int
	Cells     []cell
}

type slot struct {
	Player link
	Score  cell
}

type round struct {
	Name string
	Ties [][2]slot
}

type eventView struct {
	About     string
	Winner    link
	Standings []standing
	Bracket   []round
	Results   []result
}

func (s *site) event(e *club.Event) eventView {
	v := eventView{About: e.About(), Winner: s.player(e.Winner()), Results: s.results(func(m *club.Match) bool {
		return m.Event == e.Name
	})}
	for i, line := range e.Standings() {
		row := standing{i + 1, s.player(e.Entrants[line.Player].Who), line.Won, line.Lost, nil}
		if e.Draw.Format == tournament.RoundRobin {
			for _, other := range e.Table {
				row.Cells = append(row.Cells, crossCell(e.Draw, line.Player, other.Player))
			}
		}
		v.Standings = append(v.Standings, row)
	}
	if e.Draw.Format == tournament.Knockout && e.Stage != club.Open {
		v.Bracket = s.bracket(e)
	}
	return v
}

// scoreOf returns a player's side of a game.
func scoreOf(g *tournament.Game, player int) (points int, class string) {
	points = g.Score[slices.Index(g.Players[:], player)]
	switch g.Winner {
	case player:
		return points, "won"
	case tournament.Unknown, tournament.Nobody:
		return points, ""
	}
	return points, "lost"
}

func crossCell(d tournament.Draw, player, other int) cell {
	g := d.Between(player, other)
	switch {
	case player == other:
		return cell{Class: "self"}
	case g == nil || g.Winner == tournament.Unknown:
		return cell{Text: "·"}
	case g.Winner == tournament.Nobody:
		return cell{Text: "void"}
	}
	mine, class := scoreOf(g, player)
	theirs, _ := scoreOf(g, other)
	return cell{fmt.Sprintf("%d–%d", mine, theirs), class}
}

func (s *site) bracket(e *club.Event) (rounds []round) {
	for i, ties := range e.Draw.Bracket() {
		r := round{
			Name: cmp.Or(map[int]string{1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}[len(ties)],
				fmt.Sprint("Round ", i+1)),
		}
		for _, tie := range ties {
			r.Ties = append(r.Ties, [2]slot{s.slot(e, tie, 0), s.slot(e, tie, 1)})
		}
		rounds = append(rounds, r)
	}
	return rounds
}

func (s *site) slot(e *club.Event, tie tournament.Tie, side int) slot {
	player := tie.Players[side]
	switch player {
	case tournament.Nobody:
		return slot{Player: link{Text: "bye"}}
	case tournament.Unknown:
		return slot{Player: link{Text: "…"}}
	}
	filled := slot{Player: s.player(e.Entrants[player].Who)}
	if tie.Game != nil && tie.Game.Winner >= 0 {
		points, class := scoreOf(tie.Game, player)
		filled.Score = cell{strconv.Itoa(points), class}
	}
	return filled
}
