package table

import (
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/table/visit"
)

// Rules says how a seat's ordinary mail behaves. No other code asks whose mail it is.
func (m *Match) Rules(seat match.Seat) visit.Rules {
	switch {
	case m.Seats[seat].Signer == Owner:
		return visit.OwnersPhone
	case m.Dealt():
		return visit.ClubsGuest
	}
	return visit.HostsGuest
}

// restsOnMail reports whether ordinary mail is the only copy of a seat's turns.
func (m *Match) restsOnMail(seat match.Seat) bool {
	return m.Seats[seat].Visit != nil && m.Rules(seat).OnlyCopy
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
		invitee.Visit = visit.Invite()
	}
}

// Unposed reports whether a seat that is asked by mail must decide, and that question is not out.
func (m *Match) Unposed(seat match.Seat) bool {
	s, state := &m.Seats[seat], m.StateOf(seat)
	if !s.AskedByMail() || !state.MyTurn() || state == Invited {
		return false
	}
	return !s.Visit.Asks(m.Len(), visit.State(state))
}

// Pose makes the decision that the match waits for a seat's next question.
func (m *Match) Pose(seat match.Seat) {
	state := m.StateOf(seat)
	m.Seats[seat].Visit.Pose(m.Len(), visit.State(state), m.BoardAt(seat, state))
	m.Wait.Since, m.Timeouts = time.Time{}, 0
}

// Remind has a seat that is asked by mail sent its question again.
func (m *Match) Remind(seat match.Seat) {
	if s := &m.Seats[seat]; s.AskedByMail() {
		s.Visit.Owe(visit.ForReminder, "")
	}
}

// tendVisit tells a seat's visit how the match stands.
func (m *Match) tendVisit(seat match.Seat) {
	s := &m.Seats[seat]
	if !s.AskedByMail() {
		return
	}
	state := m.StateOf(seat)
	standing := visit.Standing{
		State: visit.State(state), OnTurn: state.MyTurn(), Messages: len(m.Unmailed(seat)) > 0,
		Ruled: m.Ruling != nil && m.Ruling.Verdict != packet.Annulled,
	}
	if state == Over {
		standing.Board = m.BoardAt(seat, Over)
	}
	s.Visit.Tend(m.Rules(seat), standing)
}

// Unmailed returns the messages that a visited seat has not been sent.
func (m *Match) Unmailed(seat match.Seat) (texts []string) {
	for _, p := range m.chatsFor(seat, m.Seats[seat].Visit.Chats()) {
		if m.Begun() {
			texts = append(texts, p.Comment)
		}
	}
	return texts
}

// A VisitSummary is what lists and limits must know of a match's ordinary mail.
type VisitSummary struct {
	Unposed  bool           `json:"unposed,omitzero"` // the right question is not out, to either seat
	Held     bool           `json:"held,omitzero"`
	Silenced bool           `json:"silenced,omitzero"`
	Answers  visit.DayCount `json:"answers,omitzero"`
}

func (m *Match) visitSummary(seat match.Seat) VisitSummary {
	v := m.Seats[seat].Visit
	if v == nil {
		return VisitSummary{}
	}
	wantsItsRoll := v.RollsAtOnce() && m.StateOf(seat) == ToRoll
	races := m.Seats[seat].Plan.Orders.On(RunRace) && m.StateOf(seat) == ToMove && !m.Match.Position.Contact()
	return VisitSummary{
		Unposed: m.Unposed(seat) || wantsItsRoll || races, Held: v.Held() != nil,
		Silenced: v.Silenced(), Answers: v.Answers(),
	}
}

// askedAt returns the address to which a seat's open question has been put, if any.
func (m *Match) askedAt(seat match.Seat) plain.Address {
	if s := &m.Seats[seat]; s.AskedByMail() && m.StateOf(seat).MyTurn() && (!m.Unposed(seat) || s.Visit.Silenced()) {
		return s.MailAddress()
	}
	return ""
}
