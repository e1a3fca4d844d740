package table

import (
	"cmp"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/protocol/packet"
	"ldb/internal/table/visit"
)

// A Player is who sits in a seat.
type Player struct {
	Name    string        `json:"name,omitzero"`
	Address plain.Address `json:"address"`
	Key     packet.Key    `json:"key,omitzero"` // zero until they accept
}

// Called returns the name, or the address if there is none.
func (p Player) Called() string { return cmp.Or(p.Name, string(p.Address)) }

// HasKey reports whether the player's key is known.
func (p Player) HasKey() bool { return p.Key != packet.Key{} }

// A Signer says for whom this store signs in a seat.
type Signer string

// The signers.
const (
	Remote   Signer = ""      // nobody: another ldb signs
	Owner    Signer = "owner" // the person whose store this is
	Computer Signer = "computer"
	Guest    Signer = "guest" // a person who has only ordinary mail
)

// ComputerAlias names the built-in opponent, so no person gets it.
const ComputerAlias = "computer"

// ComputerName is what the built-in opponent is called.
const ComputerName = "Computer"

// IsComputer reports whether a name means the built-in opponent.
func IsComputer(who string) bool { return strings.EqualFold(who, ComputerAlias) }

// A Seat is one side of a match. Both sides are alike: what sets them apart is which parts are filled in.
type Seat struct {
	Player   `json:"player"`
	Signer   Signer       `json:"signer,omitzero"`
	Strength              // of the computer
	Plan     Plan         `json:"plan,omitzero"`
	Visit    *visit.Visit `json:"visit,omitzero"` // if it is asked by ordinary mail, or may answer so
	Relay    *Relay       `json:"relay,omitzero"` // if its packets go through a club
	Feed     Feed         `json:"feed,omitzero"`  // if this store is that club

	// RolledFor lists the seat's plays, by seq, before which it could have doubled and was not asked.
	RolledFor []int `json:"rolledfor,omitzero"`

	Display Display `json:"display,omitzero"`
	Seen    int     `json:"seen,omitzero"`    // packets that its player has been shown
	Read    int     `json:"read,omitzero"`    // and messages
	Notice  string  `json:"notice,omitzero"`  // to show when next opened
	Trouble string  `json:"trouble,omitzero"` // why mail did not reach it
}

// A Strength is how well the computer plays: at a level, or if that is 0 as an amateur of some PR.
type Strength struct {
	Level int `json:"level,omitzero"`
	PR    int `json:"pr,omitzero"`
}

// A Plan is what a seat has decided in advance.
type Plan struct {
	Orders Orders `json:"orders,omitzero"`
	Line   Line   `json:"line,omitzero"`
	// Dropped counts the turns of a line that has parted, until its player has been shown a board again.
	// A line without any has still shown a board that has not come about.
	Dropped *int `json:"dropped,omitzero"`
}

// A Display is how a player likes to see the board.
type Display struct {
	Colors    packet.Colors   `json:"colors,omitzero"`
	Direction board.Direction `json:"direction"`
	Insisted  bool            `json:"insisted,omitzero"` // Direction beats the setting
	Painted   bool            `json:"painted,omitzero"`  // and so does Colors
	Inverted  bool            `json:"inverted,omitzero"`
}

// DirectionOr returns how the player's points are numbered, given their usual way.
func (d Display) DirectionOr(usual board.Direction) board.Direction {
	if d.Insisted {
		return d.Direction
	}
	return usual
}

// ColorsOr returns the colours of the player's checkers and the opponent's, given their usual ones.
// Red against white is what every invitation once said, so that counts only if the player has asked for it.
// Nor does an invitation overrule colours that they have chosen.
func (d Display) ColorsOr(usual packet.Colors) packet.Colors {
	wasDefault := d.Colors == "" || d.Colors == packet.DefaultColors || d.Colors == packet.DefaultColors.Swap()
	if !d.Painted && (wasDefault || usual != packet.DefaultColors) {
		return usual
	}
	return d.Colors
}

// GetsMail reports whether the seat hears of the match by mail, of either kind.
func (s *Seat) GetsMail() bool { return s.Signer == Remote || s.Visit != nil }

// AskedByMail reports whether this store signs what the seat decides in ordinary mail.
func (s *Seat) AskedByMail() bool { return s.Signer != Remote && s.Visit != nil }

// Owed reports whether an ordinary mail is due to the seat.
func (s *Seat) Owed() bool { return s.Visit.Owed() }

// MailAddress returns where the seat's mail goes.
func (s *Seat) MailAddress() plain.Address {
	if s.Visit == nil {
		return s.Address
	}
	return cmp.Or(s.Visit.To(), s.Address)
}

// PlayedByMail is the notice for an owner whose reply has been played.
const PlayedByMail = "You have taken a turn by mail."

// AskAt has the seat asked at an address, unless that is empty.
func (s *Seat) AskAt(address plain.Address) {
	if address == "" {
		return
	}
	const lastTurns = 2 // which the mail tells again
	s.Visit = s.Visit.MovedTo(address)
	s.Visit.SawOnScreen(s.Seen-lastTurns, s.Read)
}
