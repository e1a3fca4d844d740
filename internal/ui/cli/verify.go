package cli

import (
	"fmt"
	"strings"

	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

func (s *session) verify() error {
	v, err := s.record()
	if err != nil {
		return err
	}
	// Our own store trusts signatures that it has checked once.
	text, err := v.SignedLog()
	var audited *exchange.Record
	if err == nil {
		audited, err = exchange.Audit(text)
	}
	var sealed seal.State
	if err == nil {
		sealed, err = seal.Check(v.Log, ending(v))
	}
	if err != nil {
		return fmt.Errorf("cannot verify: %w", err)
	}
	names, stats, score := v.Players(), v.Match.RollStats(), v.For(v.Seat()).Score
	outcome := "unfinished"
	if v.Match.Phase == match.Over {
		outcome = "finished"
	}
	if s.json {
		return printJSON(s, newAuditJSON(v, sealed, audited.Coins))
	}
	if v.Quit != nil && v.Quit.Kind == packet.Claim && v.Abandoned {
		outcome += " (claimed from a silent opponent)"
	} else if v.Abandoned {
		outcome += " (abandoned)"
	}
	printLines(&s.out, fmt.Sprintf("Match %s: %s", v.ID, tell.Terms(v.Terms)),
		fmt.Sprintf("Verified %s: every signature, play and die is good.", render.Count(len(v.Log), "packet")),
		fmt.Sprintf("The match is %s: %s %d, %s %d.", outcome, names[0], score[0], names[1], score[1]))
	if c := audited.Coins; c != (exchange.Coins{}) {
		printLines(&s.out, fmt.Sprintf("The coin after each taken double is good: it kept %s, and drew %d afresh.",
			render.Count(c.Stood, "roll"), c.Fresh))
	}
	for seat, p := range v.Log[:min(2, len(v.Log))] {
		st := stats[seat]
		printLines(&s.out, fmt.Sprintf("\n%s (%s), key %s", names[seat], p.From, p.Key.Fingerprint()),
			fmt.Sprintf("  %s, %s (expected %.1f), %d pips (expected %.0f)", render.Count(st.Rolls, "roll"),
				render.Count(st.Doubles, "double"), st.ExpectedDoubles(), st.Pips, st.ExpectedPips()),
			fmt.Sprintf("  faces 1 to 6: %s (expected %.1f each)",
				strings.Trim(fmt.Sprint(st.Faces), "[]"), st.ExpectedFace()))
	}
	for _, p := range v.Rivals {
		printLines(&s.out, fmt.Sprintf("\n%s signed packet %d twice: %s stands, and %s is set aside.",
			names[p.Seq%2], p.Seq, table.Gist(v.Log[p.Seq], v.Viewpoint), table.Gist(p, v.Viewpoint)))
	}
	if sealed != seal.None {
		printLines(&s.out, describeSeal(sealed, v.Log[:2])...)
	}
	return nil
}

type auditJSON struct {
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

func newAuditJSON(v *table.Record, sealed seal.State, coins exchange.Coins) auditJSON {
	out := auditJSON{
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

// ending returns the packet that ended a match, and so shows a guest's secret, or nil.
func ending(v *table.Record) *packet.Packet {
	switch {
	case v.Ruling != nil || v.InClub:
		return v.Ruling
	case v.Match.Phase == match.Over:
		return v.Log[len(v.Log)-1]
	}
	return v.Quit
}

// describeSeal tells what a guest should compare with their own mail.
func describeSeal(state seal.State, first []*packet.Packet) []string {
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
