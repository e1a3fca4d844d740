package book

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"ldb/internal/club/tournament"
	"ldb/internal/game/render"
	"ldb/internal/member/report"
)

// A Section is one table of an event, in words that mail, pages and the screen share.
type Section struct {
	Title string // of a division; otherwise empty
	Lines []Line
}

// A Line is one player's.
type Line struct {
	tournament.Standing
	Who    Who
	Remark string // how wins and losses came about that were not played, and how a tie was broken
}

// Sections returns an event's tables. Before the start there is one, of its entrants.
func (s *State) Sections(e *Event) (sections []Section) {
	if len(e.Tables) == 0 {
		var entrants Section
		for i, entrant := range e.Entrants {
			entrants.Lines = append(entrants.Lines,
				Line{Standing: tournament.Standing{Player: i, Place: i + 1}, Who: entrant.Who})
		}
		return []Section{entrants}
	}
	for i, table := range e.Tables {
		var section Section
		if len(e.Tables) > 1 {
			section.Title = fmt.Sprint("Division ", i+1)
		}
		for _, standing := range table.Lines {
			entrant := e.Entrants[standing.Player]
			standing.Left = entrant.Withdrawn
			section.Lines = append(section.Lines, Line{standing, entrant.Who, remarkOn(standing, entrant.Absent)})
		}
		sections = append(sections, section)
	}
	return sections
}

func remarkOn(s tournament.Standing, absent bool) string {
	var remarks []string
	say := func(applies bool, text string) {
		if applies {
			remarks = append(remarks, text)
		}
	}
	count := func(n int, what string) { say(n > 0, fmt.Sprint(n, " ", what)) }
	say(s.Left && !absent, "withdrew")
	say(absent, "did not show up")
	say(s.Move == tournament.Up, "goes up")
	say(s.Move == tournament.Down, "goes down")
	say(s.Consoled, "won the consolation")
	say(s.Ahead != "", "ahead on "+string(s.Ahead)+marginOf(s))
	say(s.Missed > 0, "entered late, "+render.Count(s.Missed, "round")+" missed")
	say(s.Byes > 0, render.Count(s.Byes, "bye"))
	count(s.Void, "void")
	count(s.WonBy[tournament.Forfeit], "won by forfeit")
	count(s.WonBy[tournament.Ruling], "won by ruling")
	count(s.LostBy[tournament.Forfeit], "lost by forfeit")
	count(s.LostBy[tournament.Ruling], "lost by ruling")
	return strings.Join(remarks, ", ")
}

// marginOf gives the figures by which a line is ahead of the next, if its tie-break has any.
func marginOf(s tournament.Standing) string {
	switch s.Ahead {
	case tournament.ByBuchholz, tournament.ByMeeting:
		return fmt.Sprintf(" (%d to %d)", s.Margin[0], s.Margin[1])
	case tournament.ByPoints:
		return strings.ReplaceAll(fmt.Sprintf(" (%+d to %+d)", s.Margin[0], s.Margin[1]), "+0", "0")
	}
	return ""
}

// Rounds tells how a Swiss player has fared, with each opponent's name, or returns "".
func (s *State) Rounds(e *Event, line Line) string {
	var rounds []string
	for i, g := range line.Met {
		opponent, verb := g.Players[0]+g.Players[1]-line.Player, "lost to"
		switch {
		case g.Round == 0:
			continue
		case g.IsBye():
			rounds = append(rounds, fmt.Sprintf("R%d bye", i+1))
			continue
		case g.Winner == tournament.Unknown:
			verb = "plays"
		case g.Winner == tournament.Nobody:
			verb = "void with"
		case g.Winner == line.Player:
			verb = "beat"
		}
		rounds = append(rounds, fmt.Sprintf("R%d %s %s", i+1, verb, s.Name(e.Entrants[opponent].Who)))
	}
	return strings.Join(rounds, ", ")
}

// ending tells a line's player how they have finished.
func (l Line) ending(section Section) string {
	text := fmt.Sprintf("Your place is %d of %d%s: you won %d and lost %d",
		l.Place, len(section.Lines), In(section.Title), l.Won, l.Lost)
	switch {
	case l.Move == tournament.Up:
		return text + ", and go up next season."
	case l.Move == tournament.Down:
		return text + ", and go down next season."
	case l.Consoled:
		return text + ", and have won the consolation flight."
	}
	return text + "."
}

// TieBreaks tells how an event's tables are ordered.
func (e *Event) TieBreaks() string {
	switch {
	case len(e.Tables) == 0:
		return ""
	case len(e.Draw.ThirdPlaceBracket()) > 0:
		return "Players are placed by the round that they reached, and then by any match for third place."
	case e.Draw.Format == tournament.Knockout:
		return "Players are placed by the round that they reached, and share that place."
	case e.Draw.Edition == tournament.TiesBySeed:
		return "Ties were broken by head-to-head, then points, then seeding."
	case e.Draw.Format == tournament.Swiss && e.Draw.Edition >= tournament.UnbeatenPlayOff:
		return "Ties are broken by opponents' wins, then head-to-head, then points. " +
			"Unbeaten leaders play off, as do those who are still level for first."
	case e.Draw.Format == tournament.Swiss:
		return "Ties are broken by opponents' wins, then head-to-head, then points. A tie for first is then played off."
	}
	return "Ties are broken by head-to-head, then points. A tie for first is then played off."
}

// FormatNames are what the formats of events are called.
var FormatNames = map[tournament.Format]string{
	tournament.RoundRobin: "round robin", tournament.Knockout: "knockout",
	tournament.Swiss: "Swiss", tournament.League: "league",
}

// About tells an event's format, size and stage.
func (e *Event) About() string {
	text := FormatNames[e.Draw.Format] + " " + report.To(e.Length, e.Variant)
	if len(e.Longer) > 0 {
		text += fmt.Sprint(", rising to ", e.Longer[len(e.Longer)-1])
	}
	if e.Consolation {
		text += ", with a consolation"
	}
	if e.ThirdPlace && (e.Stage == Open || len(e.Entrants) >= 4) {
		text += ", with a match for third place"
	}
	if !IsRated(e.Variant) {
		text += ", unrated"
	}
	if e.High > 0 {
		text += fmt.Sprintf(", for ratings %d-%d", e.Low, e.High)
	}
	if e.Grace > 0 {
		text += fmt.Sprintf(", %s a turn and %s in reserve", render.Age(e.Grace), reserve(e.Pool))
	}
	switch {
	case e.Stage != Open && e.Draw.Format == tournament.Swiss && len(e.Tables) > 0:
		return fmt.Sprintf("%s, %d players, %s, %s", text, len(e.Entrants),
			render.Count(e.Draw.SwissRounds(), "round"), e.Stage)
	case e.Stage != Open:
		return fmt.Sprintf("%s, %d players, %s", text, len(e.Entrants), e.Stage)
	case !e.Closes.IsZero():
		text += ", open until " + e.Closes.Add(-time.Minute).Format(DateAndTime)
	}
	return fmt.Sprintf("%s, %d of %d places taken", text, len(e.Entrants), e.Places)
}

// LateNote tells what an entry now would mean, after a space, if the event has begun.
func (e *Event) LateNote() string {
	if e.Stage != Playing {
		return ""
	}
	return " It has begun, and each round that you have missed counts as a loss."
}

func reserve(pool time.Duration) string {
	if pool == 0 {
		return "nothing"
	}
	return render.Age(pool)
}

// Headline names an event, with its terms and how it has ended.
func (s *State) Headline(e *Event) string {
	text := e.Name + ": " + e.About()
	switch {
	case e.Winner() != "":
		return text + ", won by " + s.Name(e.Winner())
	case e.Stage == Over:
		return text + ", with no winner"
	}
	return text
}

// TableLines returns an event's tables as lines of text.
func (s *State) TableLines(e *Event) (lines []string) {
	for _, section := range s.Sections(e) {
		if section.Title != "" {
			lines = append(lines, section.Title)
		}
		width := 0
		for _, line := range section.Lines {
			width = max(width, utf8.RuneCountInString(s.Name(line.Who)))
		}
		for _, line := range section.Lines {
			text := fmt.Sprintf("%3d  %-*s  won %d  lost %d  %s",
				line.Place, width, s.Name(line.Who), line.Won, line.Lost, line.Remark)
			lines = append(lines, strings.TrimRight(text, " "))
		}
	}
	if breaks := e.TieBreaks(); breaks != "" {
		lines = append(lines, breaks)
	}
	return lines
}
