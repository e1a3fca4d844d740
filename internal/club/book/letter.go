package book

import (
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
)

// A LetterKind says what a letter is about.
type LetterKind string

// The kinds of letter.
const (
	AnswerLetter       LetterKind = "answer"  // Text
	NoticeLetter       LetterKind = "notice"  // likewise, unasked
	RefusalLetter      LetterKind = "refusal" // Text is the cause
	ConfirmationLetter LetterKind = "confirmation"
	FarewellLetter     LetterKind = "farewell" // the last, to a member who has said stop
	WelcomeLetter      LetterKind = "welcome"
	HelpLetter         LetterKind = "help"
	StatusLetter       LetterKind = "status"
	RatingsLetter      LetterKind = "ratings"
	StandingsLetter    LetterKind = "standings" // of Event, or of all
	PositionLetter     LetterKind = "position"  // of Match
	BulletinLetter     LetterKind = "bulletin"
	OpeningLetter      LetterKind = "opening"   // of Event
	RollCallLetter     LetterKind = "rollcall"  // for Match
	ForwardedLetter    LetterKind = "forwarded" // Text, which About has written for the organiser
	InquiryLetter      LetterKind = "inquiry"   // for a member's copy of Match, which the club has lost
	LostMatchLetter    LetterKind = "lost"      // which the organiser has given up
	CopyLetter         LetterKind = "copy"      // Text, which the club mails to itself of an organiser's command

	// InvitationLetter and the rest may go to someone who is no member, and so repeat nothing of theirs.
	InvitationLetter  LetterKind = "invitation"
	OutsiderLetter    LetterKind = "outsider"
	MisdirectedLetter LetterKind = "upgrade"   // to an ldb that has invited the club itself
	MovingLetter      LetterKind = "moving"    // to the address that a member wants to move to
	KeyCheckLetter    LetterKind = "challenge" // to Key, which has asked to join
)

// A Letter is a mail that is no match's. It is worded when it goes.
type Letter struct {
	Entry  int           `json:"-"` // of the ledger, that has caused it
	Serial int           `json:"-"`
	Kind   LetterKind    `json:"kind"`
	To     plain.Address `json:"to"`
	Text   string        `json:"text,omitzero"`
	Event  string        `json:"event,omitzero"`
	About  Who           `json:"about,omitzero"`
	Match  packet.ID     `json:"match,omitzero"`
	Key    packet.Key    `json:"key,omitzero"`
	Prev   packet.Hash   `json:"prev,omitzero"`  // the signed command that it answers
	After  time.Time     `json:"after,omitzero"` // when it may go
}

// A LetterID says in the ledger which letter has gone. It does not depend on what else was written.
type LetterID struct {
	Entry  int        `json:"entry"`
	Reader Who        `json:"to"`
	Kind   LetterKind `json:"kind"`
}

// ID returns what the ledger calls a letter.
func (l *Letter) ID() LetterID { return LetterID{l.Entry, WhoOf(l.To), l.Kind} }

// answers reports whether such a letter counts among the day's answers to its reader.
func (k LetterKind) answers() bool {
	unasked := []LetterKind{InvitationLetter, ForwardedLetter, NoticeLetter, OpeningLetter, RollCallLetter, CopyLetter}
	return !slices.Contains(unasked, k)
}

// DateAndTime is how a club writes a moment.
const DateAndTime = "2 January, 15:04 MST"

// Notice returns the fact of a letter that tells a member something, if they want mail.
func (s *State) Notice(who Who, text string) []Fact {
	if m := s.Member(who); m != nil && !m.Quiet {
		return []Fact{Wrote{Letter: Letter{Kind: NoticeLetter, To: m.Address, Text: text}}}
	}
	return nil
}

// NoticeAll is notice for each player of an event.
func (s *State) NoticeAll(e *Event, text string) (facts []Fact) {
	for _, entrant := range e.Entrants {
		if !entrant.Withdrawn {
			facts = append(facts, s.Notice(entrant.Who, text)...)
		}
	}
	return facts
}
