package format

import (
	"ldb/internal/game/match"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// AuditJSON is what -verify prints.
type AuditJSON struct {
	ID       string          `json:"id"`
	Terms    string          `json:"terms"`
	Packets  int             `json:"packets"`
	Finished bool            `json:"finished"`
	Seal     seal.State      `json:"seal,omitzero"`
	Coins    exchange.Coins  `json:"coins,omitzero"`
	Players  []auditedPlayer `json:"players"`
}

type auditedPlayer struct {
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
	Score       int    `json:"score"`
	match.RollStats
}

// NewAuditJSON describes a record that has been verified.
func NewAuditJSON(v *table.Record, sealed seal.State, coins exchange.Coins) AuditJSON {
	out := AuditJSON{
		Seal: sealed, Coins: coins, ID: v.ID.String(), Terms: tell.Terms(v.Terms),
		Packets: len(v.Log), Finished: v.Match.Phase == match.Over,
	}
	for seat, p := range v.Log[:min(2, len(v.Log))] {
		out.Players = append(out.Players, auditedPlayer{
			v.Players()[seat], p.Key.Fingerprint(), v.For(v.Seat()).Score[seat], v.Match.RollStats()[seat],
		})
	}
	return out
}

// DescribeSeal tells what a guest should compare with their own mail.
func DescribeSeal(state seal.State, first []*packet.Packet) []string {
	const trust = "The host signed the guest's plays, so those rest on the host's word."
	if state == seal.Unsealed {
		return []string{
			"\nThe guest's dice are unsealed: the yes was pasted by hand, so the host could have chosen them.", trust,
		}
	}
	verdict := "\nThe guest's dice follow from the sealed secret and the guest's yes."
	if state == seal.Closed {
		verdict = "\nThe guest's dice are sealed. They can be checked once the match has ended."
	}
	lines := []string{verdict, "  seal        " + seal.Spell(first[1].Seal)}
	for _, p := range first {
		if p.Seal != (packet.Hash{}) {
			lines = append(lines, "  Message-ID  <"+p.Yes.MessageID+">", "  Date        "+p.Yes.Date)
		}
	}
	if !first[1].Mix {
		lines = append(lines,
			"The guest's decisions did not go into the dice, so the host could have foreseen them all.")
	}
	return append(lines, "The guest should find that seal in the invitation, "+
		"and the other two on the yes that they sent.", trust)
}
