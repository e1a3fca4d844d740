package intent

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/table"
)

// findPlay reads the play of a reply, which may be spread over several lines.
func findPlay(state table.State, s *match.State, commands []command) (answer, error) {
	if state != table.ToMove {
		return answer{}, nil
	}
	var lines []command
	for _, c := range commands {
		if c.kind == play {
			lines = append(lines, c)
		}
	}
	if len(lines) == 0 {
		return answer{}, nil
	}
	// A lone number that the dice could never play, such as a shop's 24/7, is no part of the play.
	fitting := slices.DeleteFunc(slices.Clone(lines), func(c command) bool { return isStray(s, c.play) })
	if len(fitting) > 0 {
		lines = fitting
	}
	chosen, err := playOf(s, lines)
	if err != nil {
		return answer{}, err
	}
	// "No, wait: 24/13" must not be passed over as chat.
	for _, c := range commands {
		for _, named := range c.playsNamed() {
			if other, err := readPlay(s, asPlay(named)); err == nil && other.Result != chosen.Result {
				return answer{}, between("problem.two-plays", chosen, other)
			}
		}
	}
	return answer{action: table.Action{Verb: table.Play, Play: chosen.String()}, used: lines}, nil
}

// playOf reads some lines as one play. The dice may stand on a line of their own, and the play may be repeated.
func playOf(s *match.State, lines []command) (board.Play, error) {
	var all, needed []string
	for _, c := range lines {
		all = append(all, c.play)
		roll, err := board.ParseRoll(c.play)
		if (err != nil || roll.Sorted() != s.Roll) && !slices.Contains(needed, c.play) {
			needed = append(needed, c.play)
		}
	}
	chosen, problem := readPlay(s, strings.Join(all, " "))
	if problem == nil {
		return chosen, nil
	}
	if chosen, err := readPlay(s, strings.Join(needed, " ")); err == nil {
		return chosen, nil
	}
	return chosen, lang.Of("problem.illegal", lang.Text("play", plain.Clip(strings.Join(all, " "), 60)),
		lang.Text("roll", s.Roll.String()), lang.Part("why", lang.Explain(problem)))
}

// between returns a doubt about which of two plays is meant.
func between(doubt lang.Key, first, second board.Play) error {
	return lang.Of(doubt, lang.Text("first", first.Book()), lang.Text("second", second.Book()))
}

// readPlay is [board.ParsePlay] for someone whose board has only one numbering:
// rising numbers may be the other one, or each move written backwards.
func readPlay(s *match.State, text string) (board.Play, error) {
	read, err := board.ParsePlay(s.Position, s.Roll, text)
	if err != nil || !rises(text) {
		return read, err
	}
	other, err := board.ParsePlay(s.Position, s.Roll, backwards(text))
	if err == nil && other.Result != read.Result {
		return read, between("problem.backwards", other, read)
	}
	return read, nil
}

func backwards(text string) string {
	moves := strings.Fields(strings.NewReplacer("-", "/", ",", " ").Replace(text))
	for i, word := range moves {
		path, times, repeated := strings.Cut(word, "(")
		stops := strings.Split(path, "/")
		slices.Reverse(stops)
		moves[i] = strings.Join(stops, "/")
		if repeated {
			moves[i] += "(" + times
		}
	}
	return strings.Join(moves, " ")
}

// rises reports whether a play's first move goes to a higher number.
func rises(text string) bool {
	var from, to int
	_, err := fmt.Sscanf(strings.NewReplacer("-", " ", "/", " ", "*", "").Replace(text), "%d %d", &from, &to)
	return err == nil && from < to
}

// isStray reports whether some text is one move between two numbers, by a distance that the roll does not give.
func isStray(s *match.State, text string) bool {
	var from, to int
	var more string
	n, _ := fmt.Sscanf(strings.NewReplacer("-", " ", "/", " ").Replace(text), "%d %d %s", &from, &to, &more)
	distance, high, low := max(from-to, to-from), int(s.Roll[0]), int(s.Roll[1])
	fits := distance == high || distance == low || distance == high+low ||
		high == low && distance%high == 0 && distance <= 4*high
	return n == 2 && to != 0 && !fits
}
