package table

import (
	"cmp"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
)

// A Visit is what is kept of the ordinary mail with a seat, beside the log.
type Visit struct {
	To      plain.Address `json:"to,omitzero"` // where its mail goes, if not to the player's address
	Version int           `json:"version"`     // counts the changes
	Asking  Asking        `json:"asking,omitzero"`
	AskNext bool          `json:"asknext,omitzero"` // before the next roll that gives up a double, whatever Asking says
	Silence
	Addresses []plain.Address `json:"addresses,omitzero"` // others that the host has allowed
	Replies   []string        `json:"replies,omitzero"`   // digests of those dealt with
	Held      *Reply          `json:"held,omitzero"`      // from another address, until the host decides

	Prints   [2][]byte `json:"prints,omitzero"`   // of the words of the last two mails, to know them in a quote
	Habitual []uint32  `json:"habitual,omitzero"` // digests of the lines that have stood beside its answers

	Kept  []Reply `json:"kept,omitzero"`  // to boards that this store has not reached: see [Match.Behind]
	Ahead int     `json:"ahead,omitzero"` // a question with this number is known to have been mailed

	Agreed   *packet.Yes `json:"agreed,omitzero"` // to a club's match, which may still wait for the other guest
	Question Question    `json:"question,omitzero"`
	Since    int         `json:"since,omitzero"`   // the packets before the guest's last decision
	Answers  DayCount    `json:"answers,omitzero"` // mails that bring no new turn
	Due      Due         `json:"due,omitzero"`
	Chats    int         `json:"chats,omitzero"`  // the messages that need no more mailing
	Closed   bool        `json:"closed,omitzero"` // the last mail is due or sent
}

// A Silence is a guest's wish for no more mail. It ends no match.
type Silence struct {
	Silenced bool   `json:"silenced,omitzero"`
	StopDate string `json:"stopdate,omitzero"` // the Date of the mail that said stop
	Leaving  int    `json:"leaving,omitzero"`  // the question whose yes leaves every match; it answers no other
}

// IsLeaving reports whether a question is the one about leaving.
func (s Silence) IsLeaving(question int) bool { return s.Leaving > 0 && question == s.Leaving }

// Asking says before which of its rolls a seat is asked whether it doubles.
type Asking string

// The choices.
const (
	AskIfNear Asking = ""       // when a double is anywhere near, and now and then when it is not
	AskAlways Asking = "manual" // whenever it may double
	AskNever  Asking = "auto"
)

// RollsAtOnce reports whether the seat has asked to be spared the next question about the cube.
func (v *Visit) RollsAtOnce() bool { return v.Asking == AskNever && !v.AskNext }

// answered reports whether the last question was answered by mail.
func (v *Visit) answered() bool { return v.Since >= v.Question.Packets }

// A Question is the decision that the guest was last asked for. The invitation is number 0,
// and the State is empty until the guest has been told of the match.
type Question struct {
	Number   int        `json:"number"`
	First    int        `json:"first"` // the number before any peril was asked about
	Packets  int        `json:"packets"`
	State    State      `json:"state"`
	Board    seal.Board `json:"board,omitzero"`
	Peril    Peril      `json:"peril,omitzero"`    // what a yes to Number does
	Starting string     `json:"starting,omitzero"` // the first move, if only the plays that begin so are to be listed
	Misses   int        `json:"misses,omitzero"`   // unreadable replies
	Repeated bool       `json:"repeated,omitzero"` // a late reply has had the board
}

// A Peril is an action that would lose a game or a match, and so waits for a yes.
type Peril struct {
	Verb  Verb        `json:"verb"`
	Stake board.Stake `json:"stake,omitzero"`
}

// A Reply is a guest's mail, as far as it matters.
type Reply struct {
	From      plain.Address `json:"from,omitzero"`
	Name      string        `json:"name,omitzero"`
	Yes       packet.Yes    `json:"yes,omitzero"` // its Message-ID and Date
	Question  int           `json:"question"`
	Board     seal.Board    `json:"board,omitzero"`
	Lines     []string      `json:"lines"`
	Signature []string      `json:"signature,omitzero"` // lines that are an answer only if no other is
	Bulk      bool          `json:"bulk,omitzero"`      // it may be a robot's, so it gets no answer of its own
	Digest    string        `json:"digest,omitzero"`    // tells it from all others, however often it is delivered
	Stamp     packet.Stamp  `json:"-"`
	TooLong   bool          `json:"toolong,omitzero"`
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

// An Occasion is why a guest gets a mail.
type Occasion string

// The occasions.
const (
	ForTurn           Occasion = "turn" // a decision, or the result
	ForMessage        Occasion = "message"
	ForReminder       Occasion = "reminder"
	ForBoard          Occasion = "board"
	ForHelp           Occasion = "help"
	ForLate           Occasion = "late" // a reply to an earlier mail
	ForProblem        Occasion = "problem"
	ForSwitch         Occasion = "switch"          // of Asking
	ForRace           Occasion = "race"            // ldb is to run it, or no longer
	ForSecondThoughts Occasion = "second thoughts" // a peril is called off
	ForRestore        Occasion = "restore"         // the store has gone back, and the match goes on from there
	ForStop           Occasion = "stop"            // the last mail, which asks whether to leave
)

func (o Occasion) isTurn() bool { return o != ForMessage && o != ForStop }

// Due is the one mail that a guest is owed. It is worded when it goes, so it
// shows the match as it is then.
type Due struct {
	Occasion Occasion `json:"occasion"`
	Cause    string   `json:"cause,omitzero"`   // of a problem
	Matches  int      `json:"matches,omitzero"` // that a stop leaves unfinished
	Points   int      `json:"points,omitzero"`  // that leaving those would cost
	Serial   int      `json:"serial"`
}

// Owe makes a mail due, in place of any that has not gone.
func (v *Visit) Owe(occasion Occasion, cause string) {
	v.Version++
	if !v.Silenced {
		v.Due = Due{Occasion: occasion, Cause: cause, Serial: v.Version}
	}
}

// AskAboutLeaving makes due the one mail that follows a stop, which leaves some matches unfinished.
func (v *Visit) AskAboutLeaving(matches, points int) {
	v.Version++
	v.Leaving = v.Question.Number + 1
	v.Question.Number, v.Question.Peril = v.Leaving+1, Peril{}
	v.Due = Due{Occasion: ForStop, Matches: matches, Points: points, Serial: v.Version}
}

// Visited reports whether this store takes a seat's replies in ordinary mail.
func (m *Match) Visited(seat match.Seat) bool { return m.Seats[seat].Visit != nil && !m.Elsewhere }

// awaitVisitor lets an invitation to an unknown key be answered by ordinary mail, until an ldb answers.
func (m *Match) awaitVisitor() {
	switch invitee := &m.Seats[1]; {
	case invitee.Signer != Remote:
	case invitee.HasKey():
		invitee.Visit = nil
		m.Elsewhere = m.Elsewhere && m.Sealed(1)
	case invitee.Visit == nil && m.OnlyInvited():
		invitee.Visit = &Visit{Question: Question{State: Invited}}
	}
}

// Unasked reports whether a seat that is asked by mail must decide, and that question is not out.
func (m *Match) Unasked(seat match.Seat) bool {
	s, state := &m.Seats[seat], m.StateOf(seat)
	if !s.AskedByMail() || !state.MyTurn() || state == Invited {
		return false
	}
	return s.Visit.Question.Packets != m.Len() || s.Visit.Question.State != state
}

// Pose makes the decision that the match waits for a seat's next question.
func (m *Match) Pose(seat match.Seat) {
	v := m.Seats[seat].Visit
	n := v.Question.Number + 1
	v.Question = Question{
		Number: n, First: n, Packets: m.Len(), State: m.StateOf(seat), Board: m.BoardAt(seat, m.StateOf(seat)),
	}
	v.Owe(ForTurn, "")
	m.Wait.Since, m.Timeouts = time.Time{}, 0
}

// Remind has a seat that is asked by mail sent its question again.
func (m *Match) Remind(seat match.Seat) {
	if s := &m.Seats[seat]; s.AskedByMail() {
		s.Visit.Owe(ForReminder, "")
	}
}

// tendVisit makes due the mails that no decider poses: the invitation, the result and the other seat's words.
func (m *Match) tendVisit(seat match.Seat) {
	s := &m.Seats[seat]
	decided := m.Ruling != nil && m.Ruling.Verdict != packet.Annulled
	switch v := s.Visit; {
	case v != nil && v.Silenced:
		if v.Due.Occasion != ForStop {
			v.Due = Due{}
		}
	case !s.AskedByMail():
	case s.Signer == Owner && (!m.Ended() || !v.answered()): // who has a screen for all but the turns
		if v.Due.Occasion == ForTurn && !m.StateOf(seat).MyTurn() && !v.Closed {
			v.Due = Due{}
		}
	case v.Question.State == "" && !decided:
		if m.StateOf(seat) == Invited {
			v.Question.State = Invited
			v.Owe(ForTurn, "")
		}
	case m.Ended() && !v.Closed:
		v.Closed = true
		v.Question.Repeated = false
		// A reply to the result then shows a restored store that the match has ended.
		v.Question.Number, v.Question.Board = v.Question.Number+1, m.BoardAt(seat, Over)
		v.Question.State = cmp.Or(v.Question.State, Over)
		v.Owe(ForTurn, "")
	case !s.Owed() && len(m.Unmailed(seat)) > 0 && s.Signer != Owner:
		v.Owe(ForMessage, "")
	}
}

// Unmailed returns the messages that a visited seat has not been sent.
func (m *Match) Unmailed(seat match.Seat) (texts []string) {
	for _, p := range m.chatsFor(seat, m.Seats[seat].Visit.Chats) {
		if m.Begun() {
			texts = append(texts, p.Comment)
		}
	}
	return texts
}

// A VisitSummary is what lists and limits must know of a match's ordinary mail.
type VisitSummary struct {
	Unposed  bool     `json:"unposed,omitzero"` // the right question is not out, to either seat
	Held     bool     `json:"held,omitzero"`
	Silenced bool     `json:"silenced,omitzero"`
	Answers  DayCount `json:"answers,omitzero"`
}

func (m *Match) visitSummary(seat match.Seat) VisitSummary {
	v := m.Seats[seat].Visit
	if v == nil {
		return VisitSummary{}
	}
	wantsItsRoll := v.RollsAtOnce() && m.StateOf(seat) == ToRoll
	races := m.Seats[seat].Plan.Orders.On(RunRace) && m.StateOf(seat) == ToMove && !m.Match.Position.Contact()
	return VisitSummary{
		Unposed: m.Unasked(seat) || wantsItsRoll || races, Held: v.Held != nil,
		Silenced: v.Silenced, Answers: v.Answers,
	}
}

// askedAt returns the address to which a seat's open question has been put, if any.
func (m *Match) askedAt(seat match.Seat) plain.Address {
	if s := &m.Seats[seat]; s.AskedByMail() && m.StateOf(seat).MyTurn() && (!m.Unasked(seat) || s.isSilenced()) {
		return s.MailAddress()
	}
	return ""
}
