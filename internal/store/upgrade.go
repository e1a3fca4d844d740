package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// lastOneSided is the last format that kept a match from its owner's side, with some notes in the summary.
const lastOneSided = 2

// summaryLine is the JSON of a match file's second line, in any format.
type summaryLine struct {
	table.Summary
	Computer bool `json:"computer"`
	Holders  struct {
		Ours   table.Signer `json:"ours"`
		Theirs table.Signer `json:"theirs"`
	} `json:"holders"`
}

func (l *summaryLine) upgrade() {
	if l.Computer {
		l.Against = table.Computer
	}
	l.Against = cmp.Or(l.Against, signerOf(l.Holders.Theirs))
}

func signerOf(holder table.Signer) table.Signer {
	if holder == "remote" {
		return table.Remote
	}
	return holder
}

// oneSidedNotes is the third line of formats 1 and 2. Its Visit is the opponent's.
type oneSidedNotes struct {
	Seat      match.Seat    `json:"seat"`
	MyAddress plain.Address `json:"myaddr"`
	Seen      int           `json:"seen"`
	Read      int           `json:"read"`
	Notice    string        `json:"notice"`
	Level     int           `json:"level"`
	Visit     oneSidedVisit `json:"visit"`
	Hosting   *struct {     // in a club, seat 0
		Player   table.Player  `json:"player"`
		Visit    oneSidedVisit `json:"visit"`
		Delivery [2]table.Feed `json:"delivery"`
	} `json:"hosting"`
	table.Display
	table.Notes
	exchange.Recovery
}

// oneSidedVisit also says whether its match is to be deleted.
type oneSidedVisit struct {
	visit.Visit
	bury bool
}

func (old *oneSidedVisit) UnmarshalJSON(data []byte) error {
	var beside struct{ Bury bool }
	err := cmp.Or(json.Unmarshal(data, &beside), old.Visit.UnmarshalJSON(data))
	old.bury = beside.Bury
	return err
}

// upgradeNotes seats both players of a one-sided match, whose packets have been read.
func upgradeNotes(m *table.Match, line summaryLine, data []byte) error {
	var old oneSidedNotes
	if err := json.Unmarshal(data, &old); err != nil {
		return err
	}
	if old.Seat > 1 {
		return errors.New("there is no such seat")
	}
	m.Notes, m.Recovery = old.Notes, old.Recovery
	m.Changed, m.Rematch = line.Changed, line.Rematch
	m.Discarded = old.Visit.bury
	if line.State == table.Waiting && line.Unsent == 0 {
		m.Wait = recallWait(m)
	}
	if m.Deleted {
		line.Left = cmp.Or(line.Left, recallLeaver(m, line.Result, old.Seen))
		m.Remains = line.For(old.Seat)
	}

	ours, theirs := &m.Seats[old.Seat], &m.Seats[old.Seat.Other()]
	*ours = table.Seat{
		Player: table.Player{Address: old.MyAddress}, Signer: signerOf(cmp.Or(line.Holders.Ours, table.Owner)),
		Plan: table.Plan{Orders: line.Orders}, Display: old.Display, Seen: old.Seen, Read: old.Read, Notice: old.Notice,
	}
	*theirs = table.Seat{Player: line.Opponent, Signer: line.Against, Trouble: line.Trouble}
	if line.Relayed() {
		ours.Relay = &line.Relay
	}
	visits := map[*table.Seat]*visit.Visit{ours: {}, theirs: &old.Visit.Visit}
	if old.Hosting != nil {
		ours.Player, visits[ours] = old.Hosting.Player, &old.Hosting.Visit.Visit
		m.Seats[0].Feed, m.Seats[1].Feed = old.Hosting.Delivery[0], old.Hosting.Delivery[1]
	} else { // the invitation was the first question
		visits[theirs].Told()
	}
	openInvitation := old.Seat == 0 && !theirs.HasKey() && (m.OnlyInvited() || m.Deleted)
	for seat, v := range visits {
		switch {
		case seat.Signer == table.Computer:
			seat.Level = old.Level
		case seat.Signer == table.Guest, seat == theirs && openInvitation:
			seat.Visit = v
		default:
			seat.Feed.Silenced = v.Silenced()
		}
	}
	return nil
}

// recallWait works out how long an opponent has had the turn, in their favour where the notes do not say.
func recallWait(m *table.Match) exchange.Wait {
	if m.Timeouts == 0 {
		return exchange.Wait{Since: cmp.Or(m.Nudged, m.Changed)}
	}
	return exchange.Wait{Since: m.Changed, Reminders: m.Timeouts, First: m.Nudged, Last: m.Nudged}
}

// recallLeaver works out who left, for a tombstone of format 1, which does not say.
// Deleting marks the whole log as seen, and only the owner's quit is a farewell.
func recallLeaver(m *table.Match, r table.Result, seen int) table.Side {
	switch {
	case !r.Abandoned || seen < 2:
		return ""
	case slices.ContainsFunc(m.Farewell, func(p *packet.Packet) bool { return p.Kind == packet.Quit }):
		return table.Us
	case seen > 2:
		return table.Them
	}
	return ""
}
