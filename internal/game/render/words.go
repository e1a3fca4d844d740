package render

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"ldb/internal/base/lang"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

// Name returns what the reader calls the player in a seat.
func (v Viewpoint) Name(seat match.Seat) string {
	if v.Names[seat] == "" {
		return "you"
	}
	return v.Names[seat]
}

// Subject is Name at the start of a sentence.
func (v Viewpoint) Subject(seat match.Seat) string {
	if v.Names[seat] == "" {
		return "You"
	}
	return v.Names[seat]
}

// Numbering returns the direction in which a seat's moves run on the reader's board.
func (v Viewpoint) Numbering(seat match.Seat) board.Direction {
	if seat == v.Seat || v.AsInBooks {
		return v.Direction
	}
	return v.Direction.Opposite()
}

// ForStudy returns the same, with the numbers of books and other programs.
func (v Viewpoint) ForStudy() Viewpoint {
	v.Direction, v.AsInBooks = board.Down, true
	return v
}

// Play writes a seat's play by the numbers on the reader's board.
func (v Viewpoint) Play(seat match.Seat, p board.Play) string { return p.BookIn(v.Numbering(seat)) }

// Event tells what a player did.
func (v Viewpoint) Event(e *match.Event) string {
	who := v.Subject(e.Seat())
	switch e.Act {
	case match.Play:
		if e.Illegal && len(e.Play.Moves()) == 0 && e.Play.Result != e.Before.Position {
			return fmt.Sprintf("%s rolled %v and made an illegal play.", who, e.Before.Roll)
		}
		if e.Illegal {
			return fmt.Sprintf("%s rolled %v and played %s, which is illegal.",
				who, e.Before.Roll, cmp.Or(v.Play(e.Seat(), e.Play), "nothing"))
		}
		if len(e.Play.Moves()) == 0 {
			return fmt.Sprintf("%s rolled %v and could not move.", who, e.Before.Roll)
		}
		if e.Aided {
			return fmt.Sprintf("%s rolled %v, and ldb played %s.", who, e.Before.Roll, v.Play(e.Seat(), e.Play))
		}
		return fmt.Sprintf("%s rolled %v and played %s.", who, e.Before.Roll, v.Play(e.Seat(), e.Play))
	case match.Double:
		return fmt.Sprintf("%s doubled to %d.", who, 2*e.Before.Cube)
	case match.Beaver:
		return fmt.Sprintf("%s beavered to %d.", who, e.Offered())
	case match.Take:
		return who + " took the " + Offer(&e.Before) + "."
	case match.Drop:
		return who + " passed the " + Offer(&e.Before) + "."
	case match.Concede:
		if e.Unread {
			return "The rest of the game could not be read."
		}
		if winner, stake, decided := e.Before.Decided(); decided && winner != e.Seat() && stake == e.Stake {
			return fmt.Sprintf("No dice could change the result, so %s gave up a %s.", v.Name(e.Seat()), Stake(e.Stake))
		}
		if e.Final {
			return fmt.Sprintf("%s conceded a %s.", who, Stake(e.Stake))
		}
		return fmt.Sprintf("%s offered to concede a %s (%s).",
			who, Stake(e.Stake), Count(int(e.Stake)*e.Before.Cube, "point"))
	case match.Agree:
		return who + " accepted the concession."
	default:
		return who + " declined the concession."
	}
}

// Offer names what must be taken or passed.
func Offer(s *match.State) string {
	if s.Redoubles > 0 {
		return "beaver"
	}
	return "double"
}

// Brief tells an event for a list of moves.
func (v Viewpoint) Brief(e *match.Event) string {
	switch e.Act {
	case match.Play:
		return fmt.Sprintf("%v %s", e.Before.Roll, cmp.Or(v.Play(e.Seat(), e.Play), "no move"))
	case match.Double:
		return fmt.Sprintf("double to %d", 2*e.Before.Cube)
	case match.Beaver:
		return fmt.Sprintf("beaver to %d", e.Offered())
	case match.Take:
		return "take"
	case match.Drop:
		return "pass"
	case match.Concede:
		return "concede a " + Stake(e.Stake)
	case match.Agree:
		return "accept"
	default:
		return "play on"
	}
}

// Result tells how a finished game ended.
func (v Viewpoint) Result(g *match.Game) string {
	r := g.Result
	if r.Whole {
		return fmt.Sprintf("%s resigned the match, which %s won %d-%d.",
			v.Subject(r.Winner.Other()), v.Name(r.Winner), g.End.Score[r.Winner], g.End.Score[r.Winner.Other()])
	}
	text := fmt.Sprintf("%s won a %s for %s", v.Subject(r.Winner), Stake(r.Stake), Count(r.Points, "point"))
	if g.End.Wins(r.Winner, 0) {
		text += fmt.Sprintf(", and the match %d-%d", g.End.Score[r.Winner], g.End.Score[r.Winner.Other()])
	}
	return text + "."
}

// Story tells the last n events of a match, with their results.
// Comments are quoted if comments is set.
func (v Viewpoint) Story(m *match.Match, n int, comments bool) []string {
	var lines []string
	for g, events := range m.Latest(n) {
		for i := range events {
			e := &events[i]
			lines = append(lines, v.Event(e))
			if comments && e.Comment != "" {
				lines = append(lines, Quote(e.Comment))
			}
		}
		if g.Result.Points > 0 {
			lines = append(lines, v.Result(g))
		}
	}
	return lines
}

// Quote sets off a comment on one line.
func Quote(comment string) string {
	return `  "` + strings.Join(strings.Fields(comment), " ") + `"`
}

// Cube tells the cube's value and owner.
func (v Viewpoint) Cube(s *match.State) string {
	switch {
	case s.CrawfordGame:
		return v.Language.Say("board.no-cube")
	case s.Owner == match.Nobody:
		return v.Language.Say("board.cube", lang.Number("cube", s.Cube))
	}
	return v.About(s.Owner, "board.cube-held", lang.Number("cube", s.Cube))
}

// Score tells the score, the reader's first.
func (v Viewpoint) Score(bySeat [2]int) string {
	return fmt.Sprintf("Score: %s %d, %s %d",
		v.Name(v.Seat), bySeat[v.Seat], v.Name(v.Seat.Other()), bySeat[v.Seat.Other()])
}

// Rules tells the length of a match and its unusual rules.
func Rules(r match.Rules) string {
	text := VariantPrefix(r.Variant) + "money game"
	if r.Length > 0 {
		text = fmt.Sprintf("%d-point %smatch", r.Length, VariantPrefix(r.Variant))
	}
	if r.Length > 1 && !r.Crawford {
		text += ", no Crawford"
	}
	if r.Jacoby {
		text += ", Jacoby"
	}
	if r.European {
		text += ", European"
	}
	if r.Beavers {
		text += ", beavers"
	}
	return text
}

// VariantPrefix returns a variant's name and a space, or nothing for the standard game.
func VariantPrefix(v board.Variant) string {
	if v == board.Standard {
		return ""
	}
	return v.String() + " "
}

// A puts the article before some rules: "an 8-point match".
func A(rules string) string {
	if strings.HasPrefix(rules, "8") || strings.HasPrefix(rules, "11-") || strings.HasPrefix(rules, "18-") {
		return "an " + rules
	}
	return "a " + rules
}

// Stake names a size of win.
func Stake(s board.Stake) string { return s.Phrase().In(lang.English) }

// Count returns "1 point" or "2 points".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if strings.HasSuffix(noun, "ch") {
		noun += "e"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Age tells a length of time roughly.
func Age(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "a moment"
	case d < time.Hour:
		return Count(int(d/time.Minute), "minute")
	case d < 48*time.Hour:
		return Count(int(d/time.Hour), "hour")
	}
	return Count(int(d/(24*time.Hour)), "day")
}

// Sentence gives an error message a capital and a full stop.
func Sentence(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return ""
	}
	s = string(unicode.ToUpper(first)) + s[size:]
	if strings.HasSuffix(s, "?") {
		return s
	}
	return strings.TrimSuffix(s, ".") + "."
}
