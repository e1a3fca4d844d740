package clubtest

import (
	"slices"
	"strings"

	"ldb/internal/club/book"
)

// Event has some members enter a new event, which is announced as "event Cup" and then some terms.
func (w *World) Event(name, terms string, members ...*Member) {
	w.tb.Helper()
	w.Organise("event " + name + " " + terms)
	for _, m := range members {
		w.Say(m, "enter "+name)
	}
}

// Running returns the unfinished matches of the club.
func (w *World) Running() []*book.Match {
	return slices.DeleteFunc(w.State().History, (*book.Match).Over)
}

// Beat has the organiser give one member their running match against another, and returns its id.
func (w *World) Beat(winner, loser *Member) string {
	w.tb.Helper()
	for _, m := range w.Running() {
		if slices.Contains(m.Players[:], winner.Who()) && slices.Contains(m.Players[:], loser.Who()) {
			w.Organise("award " + m.ID.Short() + " " + string(winner.Address))
			return m.ID.Short()
		}
	}
	w.tb.Fatalf("%s and %s have no match", winner.Name, loser.Name)
	return ""
}

// Guests returns members who have joined by ordinary mail.
func (w *World) Guests(names ...string) (members []*Member) {
	for _, name := range names {
		members = append(members, w.Guest(name))
	}
	return members
}

// Heard returns the words of all the mail that the member has got, on one line.
func (m *Member) Heard() string {
	var words []string
	for _, mail := range m.Got {
		words = append(words, strings.Fields(mail.Subject+" "+mail.Text)...)
	}
	return strings.Join(words, " ")
}
