package client

import (
	"ldb/internal/config"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// say writes our next packet.
func (t *tx) say(m *store.Match, f packet.Fields, automatic bool) error {
	f.Comment = tidy(f.Comment)
	seen := m.Seen == m.Len()
	if err := m.Say(t.player(m), f, automatic, t.now); err != nil {
		return err
	}
	if m.Changed = t.now; seen && (!automatic || f.Kind != packet.Move) {
		m.Seen = m.Len()
	}
	return nil
}

// commit adds whatever needs no decision, and saves.
func (t *tx) commit(m *store.Match) error {
	if err := t.settle(m); err != nil {
		m.Notice = render.Sentence(err.Error()) // what came before must still be saved
	}
	if m.Holders.AllHere() {
		m.Outbox, m.Rematch = nil, m.Over() && m.Terms().Permanent
	}
	if m.State() == store.ToRoll && t.Config.AutoRoll && m.Match.CanDouble() != nil {
		m.Rolled = m.RollNumber()
	}
	return t.Store.Save(m)
}

// settle writes packets until a person must decide.
func (t *tx) settle(m *store.Match) (err error) {
	for err == nil && !m.Ended() {
		if m.Holders.AllHere() && !m.MyTurn() {
			err = t.computerTurn(m)
		} else if f, ok := t.automatic(m); ok {
			err = t.say(m, f, true)
		} else {
			break
		}
	}
	return err
}

// automatic returns the packet that we owe without being asked, if there is one.
func (t *tx) automatic(m *store.Match) (packet.Fields, bool) {
	if !m.MyTurn() {
		return packet.Fields{}, false
	}
	if kind, ok := t.me.Owed(&m.Log); ok {
		return packet.Fields{Kind: kind}, true
	}
	state := m.State()
	if t.Config.AutoMove != config.MoveSend || state != store.ToRoll && state != store.ToMove ||
		m.Match.CanDouble() == nil && !m.Committed() {
		return packet.Fields{}, false
	}
	s := t.me.Peek(&m.Log)
	f := packet.Fields{Kind: packet.Move}
	plays := s.Position.Plays(nil, s.Roll)
	if len(plays) == 1 {
		f.Play = plays[0].String()
	}
	return f, len(plays) <= 1
}
