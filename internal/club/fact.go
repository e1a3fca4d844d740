package club

import (
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/tournament"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// A Who names a member, or someone who has written: the address in lower case.
type Who string

// House is the club's computer.
const House Who = table.ComputerAlias

func whoOf(address plain.Address) Who { return Who(strings.ToLower(string(address))) }

// An entry is one line of the ledger: facts that become true together, or not at all.
type entry struct {
	Time  time.Time `json:"time"`
	Facts []fact    `json:"facts"`
}

// A factKind says which of a fact's fields count.
type factKind string

const (
	founded factKind = "founded"
	revised factKind = "revised" // from here on, events go by the rules with play-offs
	looked  factKind = "looked"  // at the mailbox; Until is when the look began
	paused  factKind = "paused"  // Until

	wentBack  factKind = "wentback"  // the club has found out that it was restored
	missed    factKind = "missed"    // a match whose id begins Name was paired, and is not here; Text tells of it
	recovered factKind = "recovered" // nothing is missing any more; On if the organiser has given the rest up

	invited     factKind = "invited"     // Who
	joined      factKind = "joined"      // Who, Address, Name, Key; also a change of name or key
	left        factKind = "left"        // Who; On if they want no more mail
	hushed      factKind = "hushed"      // Who stays, and wants no mail if On, by a mail written at Until
	removed     factKind = "removed"     // Who
	asked       factKind = "asked"       // Who is to confirm the command Text; without one, no longer
	handled     factKind = "handled"     // a command of Who's, with the digest Text, written at Until
	undelivered factKind = "undelivered" // mail to Who, because of Text; without one, no longer. It is tried again at Until
	subscribed  factKind = "subscribed"  // Who gets the bulletin if On
	away        factKind = "away"        // Who, Until, and N more days of the allowance
	named       factKind = "named"       // Who is now called Name
	awaited     factKind = "awaited"     // Who would move to Address, which is to say yes
	moved       factKind = "moved"       // Who is now at Address
	seeded      factKind = "seeded"      // Who begins with the rating N
	spoke       factKind = "spoke"       // Who has written Text for the organiser
	dismissed   factKind = "dismissed"   // the organiser has read what Who has written
	standby     factKind = "standby"     // Who, On

	sought   factKind = "sought"   // Seek
	unsought factKind = "unsought" // Who, and the length N and Variant, or else all

	announced factKind = "announced" // Event, Format, N places, Length, Variant, Terms
	entered   factKind = "entered"   // Event, Who
	withdrew  factKind = "withdrew"  // Event, Who; On if the club has taken them out for not showing up
	summoned  factKind = "summoned"  // in Event, Who has no opponent and is asked, or reminded, to show up; Terms has the clock
	began     factKind = "began"     // Event, with the entrants in Seeds, and N for its lots
	replaced  factKind = "replaced"  // in Event, Who by Seeds[0]

	renamed   factKind = "renamed"   // Event is now Name
	cancelled factKind = "cancelled" // Event, which is now Name
	satOut    factKind = "satout"    // in Event, Who has a bye in round N

	paired     factKind = "paired"     // Match, Pairing
	progressed factKind = "progressed" // Match, Progress, and whose Reminder is queued
	ended      factKind = "ended"      // Match, Result
	overruled  factKind = "overruled"  // likewise, of one that had ended
	called     factKind = "called"     // Who is asked, or reminded, to show up for Match
	present    factKind = "present"    // Who has; On if in person
	extended   factKind = "extended"   // Who has N more days in each running match
	ruled      factKind = "ruled"      // Match's file has its result
	shelved    factKind = "shelved"    // Match needs nothing more

	news      factKind = "news"      // Text
	published factKind = "published" // the bulletin
	wrote     factKind = "wrote"     // Letter is to go
	sent      factKind = "sent"      // a mail: the letter N, or Who's bulletin, or else one of a match
)

// A fact is one change to the club.
type fact struct {
	Kind     factKind          `json:"kind"`
	Who      Who               `json:"who,omitzero"`
	Address  plain.Address     `json:"address,omitzero"`
	Name     string            `json:"name,omitzero"`
	Key      packet.Key        `json:"key,omitzero"`
	Text     string            `json:"text,omitzero"`
	N        int               `json:"n,omitzero"`
	On       bool              `json:"on,omitzero"`
	Until    time.Time         `json:"until,omitzero"`
	Seek     Seek              `json:"seek,omitzero"`
	Event    string            `json:"event,omitzero"`
	Format   tournament.Format `json:"format,omitzero"`
	Length   int               `json:"length,omitzero"`
	Variant  board.Variant     `json:"variant,omitzero"`
	Terms    Terms             `json:"terms,omitzero"`
	Seeds    []Who             `json:"seeds,omitzero"`
	Match    packet.ID         `json:"match,omitzero"`
	Pairing  Pairing           `json:"pairing,omitzero"`
	Progress Progress          `json:"progress,omitzero"`
	Reminder [2]bool           `json:"reminder,omitzero"`
	Result   Result            `json:"result,omitzero"`
	Letter   Letter            `json:"letter,omitzero"`
}
