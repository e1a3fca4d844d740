package clip

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
)

// ScoreHelp tells what [SetScore] reads.
const ScoreHelp = "3-2 to 7, 6-4 to 7 crawford, money, or money jacoby beavers"

var scoreText = plain.Pattern(`^(?:(\d{1,2})\s*[-: ]\s*(\d{1,2})\s*(?:to|of|/|\s)\s*(\d{1,2})|money)\b(.*)$`)

// SetScore gives a position the score and the rules in some words. The first number is one seat's.
func SetScore(s *match.State, seat match.Seat, text string) error {
	found := scoreText().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if found == nil {
		return errors.New("write it like " + ScoreHelp)
	}
	var numbers [3]int
	for i := range numbers {
		numbers[i], _ = strconv.Atoi(found[i+1]) // for money there are none
	}
	next := *s
	next.Rules = match.Rules{Length: numbers[2], Crawford: numbers[2] > 1, Variant: s.Variant}
	next.Score[seat], next.Score[seat.Other()], next.CrawfordGame = numbers[0], numbers[1], false
	for word := range strings.FieldsSeq(strings.ReplaceAll(found[4], ",", " ")) {
		switch money := next.Length == 0; {
		case word == "crawford" && !money:
			next.CrawfordGame = true
		case word == "jacoby" && money:
			next.Jacoby = true
		case word == "beavers" && money:
			next.Beavers = true
		default:
			return fmt.Errorf("%q does not go with that: write it like %s", plain.Clip(word, 20), ScoreHelp)
		}
	}
	*s = next
	return nil
}
