package client

import (
	"cmp"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"

	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

const computerName = "Computer"

// computer returns the second player of a local match. Its secrets follow from
// ours, so that a backup of one identity holds both.
func (t *tx) computer() *exchange.Player {
	if t.machine == nil {
		derive := func(purpose string) []byte {
			mac := hmac.New(sha256.New, t.me.Dice[:])
			mac.Write([]byte("ldb computer " + purpose))
			return mac.Sum(nil)
		}
		identity := exchange.Identity{Signing: ed25519.NewKeyFromSeed(derive("key")), Dice: [32]byte(derive("dice"))}
		t.machine = &exchange.Player{Identity: identity, Address: store.ComputerAlias}
	}
	return t.machine
}

// computerMatch returns an empty match against the computer, which needs no address.
func (t *tx) computerMatch(level bot.Level) *store.Match {
	return &store.Match{
		Notes: store.Notes{MyAddress: cmp.Or(t.myAddressFor(nil), "player"), Level: int(level)},
		Heading: store.Heading{
			Holders: store.Against(store.Computer), Changed: t.now,
			Opponent: store.Opponent{Name: computerName, Address: store.ComputerAlias, Key: t.computer().Key()},
		},
	}
}

// computerTurn writes the computer's next packet straight into the log, where
// it is checked like anyone's.
func (t *tx) computerTurn(m *store.Match) error {
	f, err := t.computerChoice(m)
	if err == nil {
		_, err = t.computer().Write(&m.Log, f, t.now)
	}
	return err
}

func (t *tx) computerChoice(m *store.Match) (packet.Fields, error) {
	if !m.Begun() {
		salt, err := t.salt()
		return packet.Fields{Kind: packet.Accept, Name: computerName, Salt: salt, AutoDoubles: match.MaxAutoDoubles}, err
	}
	if kind, ok := t.computer().Owed(&m.Log); ok {
		return packet.Fields{Kind: kind}, nil
	}
	// The cube is decided on the public state, before any look at the dice.
	engine, level, public := bot.New(), bot.Level(m.Level), &m.Match.State
	switch {
	case public.Phase == match.Doubled || public.Phase == match.Conceded:
		return packet.Fields{Kind: answer(public.Phase, engine.Accepts(public, level))}, nil
	case public.CanDouble() == nil && !m.Committed() && engine.Doubles(public, level):
		return packet.Fields{Kind: packet.Double}, nil
	case m.MustAsk():
		return packet.Fields{Kind: packet.Roll}, nil
	}
	rolled := t.computer().Peek(&m.Log)
	return packet.Fields{Kind: packet.Move, Play: engine.Play(&rolled.State, level).String()}, nil
}
