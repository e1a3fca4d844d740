package letter

import (
	"slices"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func playing(t *testing.T, seat match.Seat, mine, theirs board.Side, roll board.Roll, text string) match.Event {
	t.Helper()
	position, err := board.NewPosition(mine, theirs)
	if err != nil {
		t.Fatal(err)
	}
	e := match.Event{Act: match.Play, Before: match.State{Position: position, Turn: seat, Roll: roll, Phase: match.Moving}}
	if text == "" {
		return e
	}
	e.Play, err = board.ParsePlay(position, roll, text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAnAccountCallsAHitAHitAndFoldsTurnsOnTheBar(t *testing.T) {
	closed := board.Side{6: 2, 5: 2, 13: 1}
	events := []match.Event{
		playing(t, 1, board.Side{13: 1, 6: 2}, board.Side{18: 1, 17: 1}, board.Roll{5, 1}, "13/8* 8/7*"),
		playing(t, 0, board.Side{board.Bar: 2}, closed, board.Roll{6, 5}, ""),
		playing(t, 1, closed, board.Side{board.Bar: 2}, board.Roll{2, 1}, "13/10"),
		playing(t, 0, board.Side{board.Bar: 2}, closed, board.Roll{5, 5}, ""),
	}
	w := &writer{me: "Ann"}
	want := []string{
		"Ann hit two of your checkers.", "Ann rolled 5-1 and moved 12 to 17 (hit) to 18 (hit).",
		"You could not come in from the bar, twice.", "Ann rolled 2-1 and moved 12 to 14 to 15.",
	}
	if got := append([]string{w.hits(events)}, w.turns(events)...); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}
