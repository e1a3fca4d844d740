package matfile

import (
	"fmt"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// SGF writes the match in GNU Backgammon's own format, with its comments and any verdicts.
func (f *File) SGF() []byte {
	var b strings.Builder
	for i := range f.Match.Games {
		if g := &f.Match.Games[i]; len(g.Events) > 0 {
			f.sgfRoot(&b, i)
			sgfMoves(&b, g, f.Verdicts)
			b.WriteString(")\n")
		}
	}
	return []byte(b.String())
}

var sgfEscapes = strings.NewReplacer(`\`, `\\`, "]", `\]`, ":", `\:`)

func (f *File) sgfRoot(b *strings.Builder, game int) {
	m, g := &f.Match, &f.Match.Games[game]
	white, black := distinctNames(f.Names)
	fmt.Fprintf(b, "(;FF[4]GM[6]CA[UTF-8]AP[ldb:2]MI[length:%d][game:%d][ws:%d][bs:%d]PW[%s]PB[%s]",
		m.Length, game, g.Start.Score[0], g.Start.Score[1], sgfEscapes.Replace(white), sgfEscapes.Replace(black))
	if !f.Date.IsZero() {
		fmt.Fprintf(b, "DT[%s]", f.Date.Format(time.DateOnly))
	}
	var rules []string
	for _, rule := range []struct {
		word string
		on   bool
	}{
		{"Crawford", m.Crawford}, {"CrawfordGame", g.Start.CrawfordGame}, {"Jacoby", m.Jacoby},
		{"Nackgammon", m.Variant == board.Nackgammon}, {"Hypergammon3", m.Variant == board.Hypergammon},
		{"European", m.European}, {"Beavers", m.Beavers}, // which other programs pass over
	} {
		if rule.on {
			rules = append(rules, rule.word)
		}
	}
	if rules != nil {
		fmt.Fprintf(b, "RU[%s]", strings.Join(rules, ":"))
	}
	if g.Start.Cube > 1 {
		fmt.Fprintf(b, "CV[%d]", g.Start.Cube)
	}
	if r := g.Result; r.Points > 0 {
		resigned := ""
		if r.By == match.Concede || unwritten(g, &g.Events[len(g.Events)-1]) {
			resigned = "R"
		}
		fmt.Fprintf(b, "RE[%c+%d%s]", sgfSeats[r.Winner], r.Points, resigned)
	}
}

// unwritten reports whether a play is [reduced] by a rule that GNU Backgammon does not know.
func unwritten(g *match.Game, e *match.Event) bool {
	jacoby := g.End.Jacoby && g.End.Length == 0 && g.End.Owner == match.Nobody
	return e.Act == match.Play && reduced(g, e) && !jacoby
}

func sgfMoves(b *strings.Builder, g *match.Game, verdicts map[*match.Event]*Verdict) {
	var comments []string // a node has one, so those of what is left out join the last
	flush := func() {
		if text := strings.TrimSpace(strings.Join(comments, "\n")); text != "" {
			fmt.Fprintf(b, "C[%s]", sgfEscapes.Replace(plain.Lines(text)))
		}
		comments = nil
	}
	for i := range g.Events {
		e := &g.Events[i]
		if value := sgfValue(e); value != "" && !unwritten(g, e) {
			flush()
			fmt.Fprintf(b, "\n;%c[%s]", sgfSeats[e.Seat()], value)
			if v := verdicts[e]; v != nil {
				v.write(b, e)
			}
		}
		if e.Comment != "" {
			comments = append(comments, e.Comment)
		}
	}
	flush()
}

// sgfValue returns "" for a concession, which only the result shows.
func sgfValue(e *match.Event) string {
	switch e.Act {
	case match.Play:
		return fmt.Sprintf("%d%d%s", e.Before.Roll[0], e.Before.Roll[1], sgfPlay(e.Seat(), e.Play))
	case match.Double, match.Beaver:
		return "double"
	case match.Take:
		return "take"
	case match.Drop:
		return "drop"
	default:
		return ""
	}
}

func sgfPlay(seat match.Seat, play board.Play) (letters []byte) {
	for _, m := range play.Moves() {
		letters = append(letters, sgfLetter(seat, m.From), sgfLetter(seat, m.To()))
	}
	return letters
}
