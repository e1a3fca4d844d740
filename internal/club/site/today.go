package site

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"ldb/internal/club/book"
	"ldb/internal/club/tournament"
	"ldb/internal/game/match"
	"ldb/internal/member/report"
)

// A fixture is a match that goes on. It has no board, since that would let anyone advise a player.
type fixture struct {
	Players     [2]link
	Score       [2]int
	Terms, Turn string
	Occasion    link
}

// A prospect is what comes next for a member in an event in which they have no match now.
type prospect struct {
	Event link
	Words string
}

// An entry says how to enter an event.
type entry struct{ Command, Address, Mailto, Note string }

func (s *site) fixtures(wanted func(*book.Match) bool) (list []fixture) {
	for _, m := range s.Matches {
		if m.Over() || !wanted(m) {
			continue
		}
		f := fixture{
			Players: [2]link{s.player(m.Players[0]), s.player(m.Players[1])}, Score: m.Score(),
			Terms: report.To(m.Length, m.Variant), Turn: s.turn(m),
		}
		if e := s.Event(m.Event); e != nil {
			f.Occasion = link{m.Occasion(), s.PageOf(e)}
		}
		list = append(list, f)
	}
	return list
}

// turn tells who must act in a match, and by when.
func (s *site) turn(m *book.Match) string {
	if m.Call.Running {
		deadline := m.Call.Deadline(s.now, s.ExcusedUntil(m.Called))
		return fmt.Sprintf("%s to claim a walkover by %s.", s.Name(m.Called), deadline.UTC().Format(book.DateAndTime))
	}
	var turns []string
	for seat := range match.Nobody {
		deed := "move"
		if !m.Progress.Acted[seat] {
			deed = "accept"
		}
		if deadline := s.TimesOf(m, seat, s.now).Deadline; !deadline.IsZero() {
			turns = append(turns,
				fmt.Sprintf("%s to %s by %s.", s.Name(m.Players[seat]), deed, deadline.UTC().Format(book.DateAndTime)))
		}
	}
	if len(turns) == 0 {
		return "It waits for the organiser."
	}
	return strings.Join(turns, " ")
}

func (s *site) prospects(who book.Who) (list []prospect) {
	for _, e := range s.Events {
		playing := slices.ContainsFunc(s.MatchesOf(who), func(m *book.Match) bool { return m.Event == e.Name })
		if e.Has(who) && !e.Ended() && !playing {
			list = append(list, prospect{link{e.Name, s.PageOf(e)}, s.prospect(e, e.Seed(who))})
		}
	}
	return list
}

func (s *site) prospect(e *book.Event, seed int) string {
	d := e.Draw
	switch {
	case e.Stage == book.Open:
		return "has entered, and waits for the start"
	case d.Format == tournament.Swiss && d.Round() < d.SwissRounds():
		return fmt.Sprintf("is paired for round %d when round %d has ended", d.Round()+1, d.Round())
	}
	feeder, waits := d.Feeder(seed)
	switch {
	case !waits:
		return "has no match to come, as things stand"
	case feeder == nil:
		return "waits for an opponent from matches that are still to be played"
	}
	return fmt.Sprintf("meets the winner of %s and %s",
		s.Name(e.Entrants[feeder.Players[0]].Who), s.Name(e.Entrants[feeder.Players[1]].Who))
}

// entry returns nil for an event that takes none.
func (s *site) entry(e *book.Event) *entry {
	if !e.TakesEntries() {
		return nil
	}
	command := "enter " + e.Name
	subject := strings.ReplaceAll(url.QueryEscape(command), "+", "%20")
	mailto := "mailto:" + url.PathEscape(string(s.address.Punycode())) + "?subject=" + subject
	return &entry{command, string(s.address), mailto, e.LateNote()}
}
