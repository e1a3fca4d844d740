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
	"ldb/internal/ui/format"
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
	if s.JSON {
		return printJSON(s, format.NewAuditJSON(v, sealed, audited.Coins))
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
		printLines(&s.out, format.DescribeSeal(sealed, v.Log[:2])...)
	}
	return nil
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
