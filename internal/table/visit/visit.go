// Package visit is the state of the ordinary mail with one seat: which question is out, which mail is
// due, which replies have come, and whether its reader has said stop.
//
// A [Visit] does not know its match. It is told what has happened, by one method for each thing that can,
// and [Rules] holds all that differs between a host's guest, a club's guest and the owner's phone.
package visit

import (
	"encoding/json"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
)

// A Visit is what is kept of the ordinary mail with a seat, beside the log.
// The zero value is one whose reader has not yet been told of the match.
type Visit struct{ now stored }

// stored is a visit as a match file and a mail's trace hold it.
type stored struct {
	To      plain.Address `json:"to,omitzero"` // where its mail goes, if not to the player's address
	Version int           `json:"version"`     // counts the changes
	Asking  Asking        `json:"asking,omitzero"`
	AskNext bool          `json:"asknext,omitzero"` // before the next roll that gives up a double, whatever Asking says
	silence

	Addresses []plain.Address `json:"addresses,omitzero"` // others that the host has allowed
	Replies   []string        `json:"replies,omitzero"`   // digests of those dealt with
	Held      *Reply          `json:"held,omitzero"`      // from another address, until the host decides

	Prints   [2][]byte `json:"prints,omitzero"`   // of the words of the last two mails, to know them in a quote
	Habitual []uint32  `json:"habitual,omitzero"` // digests of closing lines, once for each reply in a row

	Kept     []Reply `json:"kept,omitzero"`  // to boards that this store has not reached
	Furthest int     `json:"ahead,omitzero"` // a question with this number is known to have been mailed

	Agreed   *packet.Yes `json:"agreed,omitzero"` // to a club's match, which may still wait for the other guest
	Question Question    `json:"question,omitzero"`
	Since    int         `json:"since,omitzero"`   // the packets before the reader's last decision
	Answers  DayCount    `json:"answers,omitzero"` // mails that bring no new turn
	Due      Due         `json:"due,omitzero"`
	Chats    int         `json:"chats,omitzero"`  // the messages that need no more mailing
	Closed   bool        `json:"closed,omitzero"` // the last mail is due or sent
}

// change counts a change, and returns what to make it in.
func (v *Visit) change() *stored {
	v.now.Version++
	return &v.now
}

// Version returns a number that grows with every change.
func (v *Visit) Version() int { return v.now.Version }

// Invite returns the visit of someone whose invitation is out.
func Invite() *Visit { return &Visit{stored{Question: Question{State: Invited}}} }

// To returns where the mail goes, if not to the player's own address.
func (v *Visit) To() plain.Address { return v.now.To }

// MovedTo returns the visit that goes on at an address. Only a new address hears nothing of an old one's wishes.
func (v *Visit) MovedTo(address plain.Address) *Visit {
	switch {
	case v == nil:
		return &Visit{stored{To: address}}
	case v.now.To == address:
		return v
	}
	return &Visit{stored{To: address, Version: v.now.Version, Question: v.now.Question, Replies: v.now.Replies}}
}

// MarshalJSON writes the stored form.
func (v Visit) MarshalJSON() ([]byte, error) { return json.Marshal(&v.now) }

// UnmarshalJSON reads the stored form of any format.
func (v *Visit) UnmarshalJSON(data []byte) error {
	var read struct {
		stored
		Manual   bool `json:"manual"` // until format 2
		Question struct {
			Question
			Resigning board.Stake `json:"resigning"` // likewise
		} `json:"question"`
	}
	err := json.Unmarshal(data, &read)
	v.now = read.stored
	v.now.Question = read.Question.Question
	if read.Manual {
		v.now.Asking = AskAlways
	}
	if stake := read.Question.Resigning; stake != 0 {
		v.now.Question.Confirming = Loss{Way: Concede, Stake: stake}
	}
	return err
}
