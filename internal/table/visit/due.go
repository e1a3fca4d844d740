package visit

import (
	"cmp"
	"slices"
	"time"

	"ldb/internal/base/lang"
	"ldb/internal/protocol/seal"
)

// An Occasion is why a mail goes.
type Occasion string

// The occasions.
const (
	ForTurn           Occasion = "turn" // a decision, or the result
	ForMessage        Occasion = "message"
	ForReminder       Occasion = "reminder"
	ForBoard          Occasion = "board"
	ForHelp           Occasion = "help"
	ForLate           Occasion = "late"  // a reply to an earlier mail
	ForHeard          Occasion = "heard" // a reply that was only a message
	ForProblem        Occasion = "problem"
	ForSwitch         Occasion = "switch"          // of Asking
	ForRace           Occasion = "race"            // ldb is to run it, or no longer
	ForSecondThoughts Occasion = "second thoughts" // a loss is called off
	ForRestore        Occasion = "restore"         // the store has gone back, and the match goes on from there
	ForStop           Occasion = "stop"            // the last mail, which asks whether to leave
)

// ShowsTheTurn reports whether such a mail gives its reader the board to answer.
func (o Occasion) ShowsTheTurn() bool { return o != ForMessage && o != ForStop }

// Due is the one mail that is owed. It is worded when it goes, so it shows the match as it is then.
type Due struct {
	Occasion Occasion    `json:"occasion"`
	Cause    lang.Phrase `json:"cause,omitzero"`   // of a problem
	Matches  int         `json:"matches,omitzero"` // that a stop leaves unfinished
	Points   int         `json:"points,omitzero"`  // that leaving those would cost
	Serial   int         `json:"serial"`
}

// Due returns the mail that is owed, or zero.
func (v *Visit) Due() Due { return v.now.Due }

// Owed reports whether there is one. A seat without a visit is owed none.
func (v *Visit) Owed() bool { return v != nil && v.now.Due != Due{} }

// Owe makes a mail due, in place of any that has not gone.
func (v *Visit) Owe(occasion Occasion, cause lang.Phrase) {
	if s := v.change(); !s.Silenced {
		s.Due = Due{Occasion: occasion, Cause: cause, Serial: s.Version}
	}
}

// Drop calls off the mail that is owed.
func (v *Visit) Drop() {
	if v.Owed() {
		v.change().Due = Due{}
	}
}

// Mailed notes that a mail has left, which was worded when some messages had been written.
// One that has become due since then is still owed.
func (v *Visit) Mailed(sent Due, chats int) {
	s := v.change()
	s.Chats = max(s.Chats, chats)
	if s.Due.Serial == sent.Serial {
		s.Due = Due{}
	}
}

// Chats returns how many of the match's messages need no more mailing.
func (v *Visit) Chats() int { return v.now.Chats }

// Worded notes the prints of a mail's words.
func (v *Visit) Worded(prints []byte) {
	s := v.change()
	s.Prints = [2][]byte{prints, s.Prints[0]}
}

// Prints returns those of the last two mails, by which they are known in a quote.
func (v *Visit) Prints() []byte { return slices.Concat(v.now.Prints[0], v.now.Prints[1]) }

// Close notes that the reader needs no mail about the end, having brought it about.
func (v *Visit) Close() { v.change().Closed = true }

// Reopen notes that the ending which was told no longer holds.
func (v *Visit) Reopen() { v.change().Closed = false }

// A Standing is what a visit must know of its match, to see what is due.
type Standing struct {
	State    State
	OnTurn   bool
	Ruled    bool       // a club has given the match to one side
	Messages bool       // some have not been mailed
	Board    seal.Board // the last, once the match is over
}

// Tend makes due the mails that nobody poses: the invitation, the result and the other seat's words.
func (v *Visit) Tend(rules Rules, m Standing) {
	s, over := &v.now, m.State == Over
	endedByMail := over && s.Since >= s.Question.Packets
	switch {
	case s.Silenced:
	case !rules.CarriesAll && !endedByMail:
		if s.Due.Occasion == ForTurn && !m.OnTurn && !s.Closed { // the screen was first
			v.Drop()
		}
	case s.Question.State == untold && !m.Ruled:
		if m.State == Invited {
			s.Question.State = Invited
			v.Owe(ForTurn, "")
		}
	case over && !s.Closed:
		// With a new number and board, a reply to the result shows a restored store that the match has ended.
		q := &s.Question
		q.Number, q.Board, q.State = q.Number+1, m.Board, cmp.Or(q.State, Over)
		s.Closed = true
		v.Owe(ForTurn, "")
	case rules.CarriesAll && m.Messages && !v.Owed():
		v.Owe(ForMessage, "")
	}
}

// A DayCount counts the mails of one day.
type DayCount struct {
	Day   string `json:"day"`
	Count int    `json:"count"`
}

// On returns the count for the day of some time.
func (a DayCount) On(t time.Time) int {
	if a.Day != t.UTC().Format(time.DateOnly) {
		return 0
	}
	return a.Count
}

// Add counts one more.
func (a *DayCount) Add(t time.Time) { *a = DayCount{t.UTC().Format(time.DateOnly), a.On(t) + 1} }

// Answers counts the mails that have brought no new turn.
func (v *Visit) Answers() DayCount { return v.now.Answers }

// CountAnswer counts one more.
func (v *Visit) CountAnswer(now time.Time) { v.change().Answers.Add(now) }
