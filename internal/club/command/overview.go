package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"ldb/internal/club/book"
	"ldb/internal/club/tournament"
	"ldb/internal/member/report"
)

// Overview returns a whole state for the organiser's screen.
func (it Interpreter) Overview() report.Overview {
	return report.Overview{Title: it.Settings.Name, Sections: []report.Section{
		{Title: "Needs you", Rows: Attention(it.State, it.Now())}, {Title: "Events", Rows: eventRows(it.State)},
		{Title: "Members", Rows: memberRows(it.State)}, {Title: "Matches", Rows: matchRows(it.State, it.Now())},
	}, Powers: []report.Power{
		power("o", "Open event", "event "), power("i", "Invite", "invite "), power("p", "Pause clocks", "pause "),
		power("n", "News", "news "), power("b", "Bulletin", "bulletin"), power(":", "", ""),
	}}
}

func power(key, label, command string) report.Power {
	p := report.Power{Key: key, Label: label, Command: command, Usage: "Any command: help lists them."}
	word, _, _ := strings.Cut(command, " ")
	for _, v := range organiserVerbs() {
		if v.word == word {
			p.Usage = v.usage() + " - " + v.help + "."
		}
	}
	return p
}

// Attention returns what waits for the organiser, the most pressing first.
func Attention(s *book.State, now time.Time) (rows []report.Row) {
	add := func(powers []report.Power, format string, args ...any) {
		rows = append(rows, report.Row{Text: fmt.Sprintf(format, args...), Powers: powers})
	}
	for _, short := range slices.Sorted(maps.Keys(s.Restore.Missing)) {
		add([]report.Power{power("g", "Give up", "resume")}, "Match %s is missing since a restore: %s.",
			short, s.Restore.Missing[short])
	}
	for _, m := range s.Matches {
		if id := m.ID.Short(); !m.Over() && (m.Progress.Held != [2]bool{} || m.Progress.Stuck()) {
			powers := []report.Power{power("a", "Allow", "allow "+id), power("g", "Ignore", "ignore "+id)}
			if m.Progress.Stuck() {
				powers = []report.Power{power("r", "Repair", string(Repair)), power("g", "Give up", "resume")}
			}
			add(powers, "Match %s: %s.", id, s.Standing(m, now))
		}
	}
	for _, who := range slices.Sorted(maps.Keys(s.Troubles)) {
		switch reason, m := s.Troubles[who].Reason, s.Member(who); {
		case reason == "":
		case m != nil:
			add(memberPowers(m), "Mail has not reached %s: %s", m.Address, reason)
		case s.Invited[who]:
			add([]report.Power{power("v", "Remove", "remove "+string(who))},
				"The invitation has not reached %s: %s", who, reason)
		}
	}
	for _, m := range s.Matches {
		for seat, who := range m.Players {
			if c := &m.Clocks[seat]; c.Running && c.Reminders > 0 && c.Left() <= c.Grace && s.Member(who) != nil {
				add(memberPowers(s.Member(who)), "%s loses match %s on time after %s.", s.Name(who), m.ID.Short(),
					c.Deadline(now, s.ExcusedUntil(who)).Format(book.DateAndTime))
			}
		}
	}
	for _, w := range s.Words {
		address := string(s.Address(w.Who))
		add([]report.Power{power("t", "Tell", "tell "+address+": "), power("d", "Dismiss", "dismiss "+address)},
			"%s wrote on %s: %s", s.Name(w.Who), w.Time.Format("2 January"), w.Text)
	}
	return rows
}

func eventRows(s *book.State) (rows []report.Row) {
	for _, e := range slices.Backward(s.Events) {
		row := report.Row{Text: s.Headline(e), Detail: s.TableLines(e)}
		row.Powers = []report.Power{
			power("r", "Rename", "rename "+e.Name+" to "), power("t", "Tell", "tell "+e.Name+": "),
		}
		switch {
		case e.Stage == book.Open:
			row.Powers = append(row.Powers, power("s", "Start", "start "+e.Name))
		case e.Stage == book.Over && e.Draw.Format == tournament.League:
			row.Powers = append(row.Powers, power("s", "Season", "season "+e.Name))
		}
		if !e.Ended() {
			row.Powers = append(row.Powers, power("c", "Cancel", "cancel "+e.Name))
		}
		rows = append(rows, row)
	}
	return rows
}

func memberPowers(m *book.Member) []report.Power {
	who := string(m.Address)
	return []report.Power{
		power("t", "Tell", "tell "+who+": "), power("x", "Extend", "extend "+who+" "),
		power("e", "Enter", "enter "+who+" in "), power("w", "Withdraw", "withdraw "+who+" from "),
		power("l", "Replace", "replace "+who+" with "), power("r", "Rename", "rename "+who+" to "),
		power("m", "Move", "move "+who+" to "), power("v", "Remove", "remove "+who),
	}
}

func memberRows(s *book.State) (rows []report.Row) {
	for _, m := range s.Ranking() {
		text := fmt.Sprintf("%-5s %s <%s>", m.Figure(), m.Name, m.Address)
		rows = append(rows, report.Row{Text: text, Powers: memberPowers(m)})
	}
	return rows
}

func matchRows(s *book.State, now time.Time) (rows []report.Row) {
	for _, m := range s.Recent() {
		id, score := m.ID.Short(), m.Progress.Score
		text := fmt.Sprintf("%s %s - %s, %d-%d to %d%s: %s", id, s.Name(m.Players[0]), s.Name(m.Players[1]),
			score[0], score[1], m.Length, book.In(m.Occasion()), s.Standing(m, now))
		if m.Over() {
			text = id + " " + m.Told()
		}
		rows = append(rows, report.Row{Text: text, Match: id, Powers: []report.Power{
			power("a", "Award", "award "+id+" "), power("u", "Annul", "annul "+id),
		}})
	}
	return rows
}
