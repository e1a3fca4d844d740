package club

import (
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
)

// A LetterKind says what a letter is about.
type LetterKind string

const (
	answer       LetterKind = "answer"  // Text
	notice       LetterKind = "notice"  // likewise, unasked
	refusal      LetterKind = "refusal" // Text is the cause
	confirmation LetterKind = "confirmation"
	farewell     LetterKind = "farewell" // the last, to a member who has said stop
	welcome      LetterKind = "welcome"
	help         LetterKind = "help"
	status       LetterKind = "status"
	ratings      LetterKind = "ratings"
	standings    LetterKind = "standings" // of Event, or of all
	position     LetterKind = "position"  // of Match
	bulletin     LetterKind = "bulletin"
	opening      LetterKind = "opening"   // of Event
	rollCall     LetterKind = "rollcall"  // for Match
	forwarded    LetterKind = "forwarded" // Text, which About has written for the organiser
	inquiry      LetterKind = "inquiry"   // for a member's copy of Match, which the club has lost
	lostMatch    LetterKind = "lost"      // which the organiser has given up

	// These may go to someone who is no member, and so repeat nothing of theirs.
	invitation  LetterKind = "invitation"
	outsider    LetterKind = "outsider"
	misdirected LetterKind = "upgrade"   // to an ldb that has invited the club itself
	moving      LetterKind = "moving"    // to the address that a member wants to move to
	challenge   LetterKind = "challenge" // to Key, which has asked to join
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
func (l *Letter) ID() LetterID { return LetterID{l.Entry, whoOf(l.To), l.Kind} }

// answers reports whether such a letter counts among the day's answers to its reader.
func (k LetterKind) answers() bool {
	return !slices.Contains([]LetterKind{invitation, forwarded, notice, opening, rollCall}, k)
}

const dateAndTime = "2 January, 15:04 MST"
