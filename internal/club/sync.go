package club

import (
	"cmp"
	"slices"

	"ldb/internal/club/book"
	"ldb/internal/dealer"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
	"ldb/internal/table"
)

func measure(m *table.Match) book.Progress {
	p := book.Progress{Packets: m.Len(), Score: m.Match.Score, Finished: m.Over(), Behind: m.Behind()}
	for seat := range match.Nobody {
		s := &m.Seats[seat]
		p.Acted[seat] = m.Len() > int(seat)
		p.Moved[seat] = slices.ContainsFunc(m.Packets, func(said *packet.Packet) bool {
			return said.Kind.IsEvent() && said.Key == s.Key
		})
		if _, agreed := s.Visit.Agreed(); agreed {
			p.Acted[seat] = true
		}
		if held := s.Visit.Held(); held != nil {
			p.Held[seat] = held.Question == s.Visit.Question().Number
		}
		p.Owes[seat] = m.StateOf(seat).MyTurn() && s.GetsMail() && !p.Held[seat] && !p.Behind
		p.Quit[seat] = m.Quit != nil && m.Quit.Key == s.Key
		p.Due[seat] = dealer.Owes(m, seat)
	}
	return p
}

// load returns a match's file, with its players' present addresses. It learns of a move only here, and so
// does one that has been put back or rebuilt.
func (w *work) load(id packet.ID) (*table.Match, error) {
	m, err := w.store.Load(id)
	if err != nil || !m.Dealt() {
		return nil, cmp.Or(err, store.ErrNotFound)
	}
	for seat := range match.Nobody {
		filed := book.WhoOf(m.Seats[seat].Address)
		who := w.Former[filed].To
		if known := w.Match(id); known != nil && known.Players[seat] != "" {
			who = known.Players[seat]
		} else if w.Members[filed] != nil {
			continue
		}
		if w.Members[who] == nil || who == filed {
			continue
		}
		if err := w.dealer.Readdress(id, seat, w.Address(who)); err != nil {
			return nil, err
		}
		return w.load(id)
	}
	return m, nil
}

// progressOf lets the seats held here answer, and returns the fact of how far a match has got.
func (w *work) progressOf(id packet.ID) (book.Progressed, error) {
	for caught := true; ; {
		if _, err := deciders.Play(w.client, id); err != nil {
			return book.Progressed{}, err
		}
		m, err := w.load(id)
		switch known := w.Match(id); {
		case err != nil:
		case known != nil && !known.Progress.Behind && known.Progress.Packets > max(m.Len(), m.Had):
			err = w.dealer.CutShort(id, known.Progress.Packets) // the file is older than the ledger
		case m.Behind() && caught:
			_, caught, err = w.guests.CatchUp(id)
		default:
			return book.Progressed{Match: id, Progress: measure(m)}, nil
		}
		if err != nil {
			return book.Progressed{}, err
		}
	}
}

// sync brings the ledger up to date with a match's file.
func (w *work) sync(id packet.ID) error {
	f, err := w.progressOf(id)
	m := w.Match(id)
	if err != nil || m == nil && !f.Progress.NeedsMail() || m != nil && m.Opened && m.Progress == f.Progress {
		return err
	}
	return w.Commit(f)
}
