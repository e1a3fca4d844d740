package table

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"ldb/internal/base/lang"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/table/visit"
)

// A Trace rides in the header of each ordinary mail, so that the sent copies hold the match.
type Trace struct {
	Match    packet.ID   `json:"match"`
	Machine  string      `json:"machine,omitzero"` // that sent it
	Seat     match.Seat  `json:"seat"`             // that it went to
	Players  [2]Player   `json:"players"`
	Visit    visit.Visit `json:"visit"`
	Language lang.Code   `json:"language,omitzero"`
	Rolled   [2]int      `json:"rolled"`  // see [Notes]
	Signed   [][]byte    `json:"packets"` // since that seat's last decision

	Packets []*packet.Packet `json:"-"` // the same, read
}

const tracedPackets = 30 // with more, a header would be too long for some servers

// Trace returns the trace for an ordinary mail, which only this store's owner can have written.
func (mail Mail) Trace() string {
	k, m, seat := mail.Keys, mail.Match, mail.Reader
	if m.Deleted || !m.restsOnMail(seat) {
		return ""
	}
	v := m.Seats[seat].Visit.Traced()
	tr := Trace{
		Match: m.ID, Machine: k.Machine, Seat: seat, Players: [2]Player{m.Seats[0].Player, m.Seats[1].Player}, Visit: v,
		Rolled: [2]int{m.Rolled, m.RolledFor}, Language: mail.Language,
	}
	packets := slices.Concat([]*packet.Packet{m.Origin}, m.Packets, []*packet.Packet{m.Quit, m.Ruling})
	for _, p := range packets {
		if p != nil && (v.Since() <= 2 || p.Seq >= v.Since() || p == m.Quit || p == m.Ruling) {
			tr.Signed = append(tr.Signed, p.Bytes())
		}
	}
	tr.Signed = tr.Signed[max(0, len(tr.Signed)-tracedPackets):]
	data, _ := json.Marshal(tr) // it holds nothing that JSON cannot
	return seal.Wrap(k.Owner.Dice, data)
}

// ReadTrace returns the trace in a header, or nil unless an identity wrote it.
func ReadTrace(owner exchange.Identity, header string) *Trace {
	var tr Trace
	if json.Unmarshal(seal.Unwrap(owner.Dice, header), &tr) != nil {
		return nil
	}
	for _, data := range tr.Signed {
		if p, err := packet.Restore(data); err == nil {
			tr.Packets = append(tr.Packets, p)
		}
	}
	return &tr
}

// Lacks reports whether a trace holds a turn or a question that this store does not.
func (m *Match) Lacks(tr *Trace) bool {
	v := m.Seats[tr.Seat].Visit
	if m.Deleted || v == nil {
		return false
	}
	log, joins := m.Joined(tr.Packets)
	shared := exchange.Shared(log.Packets, m.Packets)
	theirs, ours := tr.Visit.Question().Number, v.Question().Number
	switch {
	case !joins:
		return theirs > ours
	case shared == m.Len():
		asksMore := theirs > ours && tr.Visit.Question().Packets >= m.Len()
		return log.Len() > m.Len() || asksMore || tr.quit() != nil && !m.Ended() && tr.Visit.Version() > v.Version()
	}
	// Two boards have been mailed for one turn, and the first stands.
	return theirs > ours || theirs == ours && log.Packets[shared].Time.Before(m.Packets[shared].Time)
}

func (tr *Trace) quit() *packet.Packet {
	if i := slices.IndexFunc(tr.Packets, func(p *packet.Packet) bool { return p.Kind.Abandons() }); i >= 0 {
		return tr.Packets[i]
	}
	return nil
}

// Retrace takes what it lacks from a trace, and reports whether that joins the log. If not, the match is behind.
func (m *Match) Retrace(tr *Trace, now time.Time) bool {
	s := &m.Seats[tr.Seat]
	log, joins := m.Joined(tr.Packets)
	if !joins {
		s.Visit.WasMailed(tr.Visit.Question().Number)
		return false
	}
	if log.Len() >= 2 && s.Signer == Remote {
		s.Signer, s.Player = Guest, tr.Players[tr.Seat]
	}
	m.Regain(log, now)
	m.Rolled, m.RolledFor, m.Quit = tr.Rolled[0], tr.Rolled[1], cmp.Or(m.Quit, tr.quit())
	m.Nudged = now
	s.Visit.Retrace(tr.Visit, len(m.Chats))
	m.Delivered(tr.Seat, now)
	return true
}
