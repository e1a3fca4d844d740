package store

import (
	"time"

	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/plain"
)

// A Visit is what is kept of the mail with a guest, beside the log.
type Visit struct {
	Version   int             `json:"version"`            // counts the changes
	Manual    bool            `json:"manual,omitzero"`    // ask before each roll that gives up a double
	Silenced  bool            `json:"silenced,omitzero"`  // the guest has said stop
	StopDate  string          `json:"stopdate,omitzero"`  // the Date of that mail
	Bury      bool            `json:"bury,omitzero"`      // the host has deleted the match, whose log the last mail still needs
	Addresses []plain.Address `json:"addresses,omitzero"` // others that the host has allowed
	Replies   []string        `json:"replies,omitzero"`   // digests of those dealt with
	Held      *Reply          `json:"held,omitzero"`      // from another address, until the host decides

	Agreed   *packet.Yes `json:"agreed,omitzero"` // to a club's match, which may still wait for the other guest
	Question Question    `json:"question,omitzero"`
	Since    int         `json:"since,omitzero"` // the packets before the guest's last decision
	Answers  Answers     `json:"answers,omitzero"`
	Due      Due         `json:"due,omitzero"`
	Chats    int         `json:"chats,omitzero"`  // the messages that need no more mailing
	Closed   bool        `json:"closed,omitzero"` // the last mail is due or sent
}

// A Question is the decision that the guest was last asked for. The invitation is number 0.
type Question struct {
	Number    int         `json:"number"`
	First     int         `json:"first"` // the number before any resignation was asked about
	Packets   int         `json:"packets"`
	State     State       `json:"state"`
	Resigning board.Stake `json:"resigning,omitzero"` // what a yes to Number concedes
	Misses    int         `json:"misses,omitzero"`    // unreadable replies
	Repeated  bool        `json:"repeated,omitzero"`  // a late reply has had the board
}

// A Reply is a guest's mail, as far as it matters.
type Reply struct {
	From     plain.Address `json:"from,omitzero"`
	Name     string        `json:"name,omitzero"`
	Yes      packet.Yes    `json:"yes,omitzero"` // its Message-ID and Date
	Question int           `json:"question"`
	Lines    []string      `json:"lines"`
	TooLong  bool          `json:"toolong,omitzero"`
}

// Answers counts one day's mails that only answer a reply, and bring no new turn.
type Answers struct {
	Day   string `json:"day"`
	Count int    `json:"count"`
}

// On returns the count for the day of some time.
func (a Answers) On(t time.Time) int {
	if a.Day != t.UTC().Format(time.DateOnly) {
		return 0
	}
	return a.Count
}

// Add counts one more.
func (a *Answers) Add(t time.Time) { *a = Answers{t.UTC().Format(time.DateOnly), a.On(t) + 1} }

// An Occasion is why a guest gets a mail.
type Occasion string

// The occasions.
const (
	ForTurn     Occasion = "turn" // a decision, or the result
	ForMessage  Occasion = "message"
	ForReminder Occasion = "reminder"
	ForBoard    Occasion = "board"
	ForHelp     Occasion = "help"
	ForLate     Occasion = "late" // a reply to an earlier mail
	ForProblem  Occasion = "problem"
	ForSwitch   Occasion = "switch" // between auto and manual
)

// Due is the one mail that a guest is owed. It is worded when it goes, so it
// shows the match as it is then.
type Due struct {
	Occasion Occasion `json:"occasion"`
	Cause    string   `json:"cause,omitzero"` // of a problem
	Serial   int      `json:"serial"`
}

// Owe makes a mail due, in place of any that has not gone.
func (v *Visit) Owe(occasion Occasion, cause string) {
	v.Version++
	v.Due = Due{occasion, cause, v.Version}
}

// MayBeGuest reports whether the opponent is a guest, or could still answer as one.
func (m *Match) MayBeGuest() bool {
	invited := m.Holders.Theirs == Remote && !m.Hosted() && m.Seat == 0 && (m.Len() == 1 || m.Deleted)
	return !m.Elsewhere && (m.Holders.Theirs == Guest || invited && m.Opponent.Key == packet.Key{})
}

// Posed reports whether the guest's last question is the decision that the match waits for.
func (m *Match) Posed() bool {
	q, state := m.Visit.Question, m.StateOf(m.Seat.Other())
	return state == Invited || q.Packets == m.Len() && q.State == state
}

// Pose makes the decision that the match waits for the guest's next question.
func (m *Match) Pose() {
	n := m.Visit.Question.Number + 1
	m.Visit.Question = Question{Number: n, First: n, Packets: m.Len(), State: m.StateOf(m.Seat.Other())}
	m.Visit.Owe(ForTurn, "")
}

// A GuestSummary is what lists and limits must know of a visit.
type GuestSummary struct {
	Unposed  bool    `json:"unposed,omitzero"` // it is the guest's turn, and the right question is not out
	Held     bool    `json:"held,omitzero"`
	Silenced bool    `json:"silenced,omitzero"`
	Answers  Answers `json:"answers,omitzero"`
}

func (m *Match) guestSummary() GuestSummary {
	v := &m.Visit
	return GuestSummary{
		Unposed: m.Holders.Theirs == Guest && m.TurnOf(m.Seat.Other()) && (!m.Posed() || !v.Manual && v.Question.State == ToRoll),
		Held:    v.Held != nil, Silenced: v.Silenced, Answers: v.Answers,
	}
}
