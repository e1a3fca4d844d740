package table

import (
	"slices"

	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// Nobody is to be charged for a double that they were never asked about. A guest's
// plays say so in the log, for any reader; the owner's are noted only here.

// NoteRoll records whether the seat on turn has chosen to roll, or is rolled for.
func (m *Match) NoteRoll(automatic bool) {
	if automatic && m.Seats[m.Writer()].Signer != Computer {
		m.RolledFor = m.RollNumber()
	}
}

// NotePlay records that with the play which is about to be written.
func (m *Match) NotePlay(f *packet.Fields) {
	asked := m.RolledFor != m.RollNumber()
	switch s := &m.Seats[m.Writer()]; {
	case m.Match.CanDouble() != nil:
	case m.Sealed(m.Writer()):
		f.Asked = asked
	case !asked:
		s.RolledFor = append(s.RolledFor, m.Len())
	}
}

// markUnasked marks a seat's noted plays in a copy of the match.
func (m *Match) markUnasked(seat match.Seat, played *match.Match) {
	noted := m.Seats[seat].RolledFor
	if len(noted) == 0 {
		return
	}
	played.Games = slices.Clone(played.Games)
	acts := slices.DeleteFunc(slices.Clone(m.Packets), func(p *packet.Packet) bool { return !p.Kind.IsEvent() })
	for i := range played.Games {
		events := slices.Clone(played.Games[i].Events)
		for j := range events {
			if _, found := slices.BinarySearch(noted, acts[j].Seq); found {
				events[j].Unasked = true
			}
		}
		played.Games[i].Events, acts = events, acts[len(events):]
	}
}
