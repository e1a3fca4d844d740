package render

import (
	"strings"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func TestBoard(t *testing.T) {
	s := match.State{Cube: 2, Owner: 1, Turn: 1}
	s.Position, _ = board.NewPosition(board.Side{board.Bar: 1, 6: 2}, board.Side{6: 12, 13: 1})
	v := Viewpoint{Names: [2]string{1: "Bob"}, Marks: [2]byte{'X', 'O'}}
	want := ` 13 14 15 16 17 18  19 20 21 22 23 24
+------------------+------------------+
| X  .  .  .  .  . | O  .  .  .  .  . |
|                  | O                |
|                  |                  |
|                  |                  |
|                  |                  |
|                  |                  |
|                  |12                |
|                  | X                |
|                  | X                |
|                  | X                |
| .  .  .  .  .  . | X  .  .  .  .  . |
+------------------+------------------+
 12 11 10  9  8  7   6  5  4  3  2  1
X you: 85 pips, 2 off
O Bob: 37 pips, 1 on the bar, 12 off
Cube: 2, held by Bob
`
	if got := v.Board(&s); got != want {
		t.Errorf("got:\n%s", got)
	}
	// Counting up, my home is points 19 to 24, which inverting brings to the bottom.
	v.Direction, v.Inverted = board.Up, true
	if lines := strings.Split(v.Board(&s), "\n"); !strings.Contains(lines[14], "19 20") || lines[8] != "|                  |12                |" {
		t.Errorf("got:\n%s", v.Board(&s))
	}
}

func TestStoryWritesAPlayByTheReadersNumbers(t *testing.T) {
	m := match.New(match.Rules{Length: 1})
	if err := m.Open(board.Roll{1, 3}, 0); err != nil || m.Move("8/5 6/5") != nil || m.Concede(board.Single) != nil {
		t.Fatal("the game did not go as planned")
	}
	m.Annotate("well\nplayed")
	got := strings.Join(Viewpoint{Names: [2]string{1: "Bob"}}.Story(&m, 2, true), "|")
	if want := `Bob rolled 3-1 and played 17/20 19/20.|You conceded a single game.|  "well played"|Bob won a single game for 1 point, and the match 1-0.`; got != want {
		t.Error(got)
	}
}

func TestFitComment(t *testing.T) {
	long := strings.Repeat("abcdefghi ", 11)
	for comment, want := range map[string]string{"a\nb": "a\nb", "a\nb\nc": "a b c", "\x1b[2Jhi": "[2Jhi", long: long[:56] + "\n" + long[56:109]} {
		if got, err := FitComment(comment); got != want || err != nil {
			t.Errorf("%q: got %q, %v", comment, got, err)
		}
	}
	if _, err := FitComment(long + "more"); err == nil {
		t.Error("114 characters were accepted")
	}
}

func TestWrap(t *testing.T) {
	for name, c := range map[string]struct {
		wrap       func(string, int) []string
		text, want string
	}{
		"between words":    {Wrap, "play 24/18 13/11", "play 24/18|13/11"},
		"a link is whole":  {Wrap, "at https://example.org", "at|https://example.org"},
		"on a screen, cut": {Fold, "at https://example.org", "at|https://ex|ample.org"},
		"Japanese":         {Wrap, "これは良い。勝負ですね", "これは良|い。勝負で|すね"},
		"Korean":           {Wrap, "좋은 게임이었습니다", "좋은 게임|이었습니다"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := strings.Join(c.wrap(c.text, 10), "|"); got != c.want {
				t.Errorf("got %q", got)
			}
		})
	}
}
