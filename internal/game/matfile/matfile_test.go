package matfile

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
)

func TestGNUBackgammonsExports(t *testing.T) {
	expected, err := os.ReadFile("../../../testdata/matches/EXPECTED.txt")
	if err != nil {
		t.Fatal(err)
	}
	for want := range strings.Lines(string(expected)) {
		got, _, _ := strings.Cut(want, " ")
		data, _ := os.ReadFile("../../../testdata/matches/" + got + ".mat")
		f, err := Read(data)
		if err != nil {
			t.Fatalf("%s: %v", got, err)
		}
		for _, g := range f.Match.Games {
			r := g.Result
			got += fmt.Sprintf(" %s+%d:cube%d,", f.Names[r.Winner], r.Points, g.End.Cube) +
				map[match.Act]string{match.Play: r.Stake.String(), match.Drop: "drop", match.Concede: r.Stake.String() + ",resign"}[r.By] +
				map[bool]string{true: ",CRAWFORD"}[g.Start.CrawfordGame]
		}
		if got != strings.TrimSpace(want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

const heading = "5 point match\n\n Game 1\n Zoë van Dijk : 0             Bo : 0\n"

func TestDialects(t *testing.T) {
	for quirk, c := range map[string]struct {
		text  string
		score [2]int
		plays string
	}{
		"merged steps and counts":   {"  1) 65: 24/13                  44: 24/20(2) 13/9(2)\n", [2]int{}, "24/18 18/13|24/20 24/20 13/9 13/9"},
		"25 for the bar, no stars":  {"  1) 21: 24/21                  21: 6/4 4/3\n  2) 41: 25/20\n", [2]int{}, "24/22 22/21|6/4* 4/3|bar/21 21/20"},
		"a short route hits nobody": {"  1) 21: 24/21                  21: 6/3\n", [2]int{}, "24/22 22/21|6/5 5/3"},
		"cannot move":               {"  1) 21: 24/21                  42: 8/4 6/4*\n  2) 66: Cannot Move   21: 6/3\n  3) 44:\n", [2]int{}, "24/22 22/21|8/4* 6/4||6/4 4/3|"},
		"rolled, then resigned":     {"  1) 31: 8/5 6/5                42: ????\n      Wins 2 point\n", [2]int{2, 0}, "8/5 6/5"},
		"thousands for the match":   {"  1)                            31: 8/5 6/5\n  2) 32: ????                    Wins 4016 point\n  3)   \n", [2]int{0, 3}, "8/5 6/5"},
		"losses":                    {"  1) 31: 8/5 6/5                 Losses 3 point\n\n      Wins 3 point and the match\n", [2]int{3, 0}, "8/5 6/5"},
		"the winner is on turn":     {"  1) 31: 8/5 6/5\n                                 Wins 1 point\n", [2]int{0, 1}, "8/5 6/5"},
		"numbered result, tabs":     {"1)\t31: 8/5 6/5\tDoubles => 2\n2)\tDrops\n3)\t\t\t\tWins 1 point\n", [2]int{0, 1}, "8/5 6/5"},
	} {
		for _, text := range []string{heading + c.text, "\ufeff; [Site \"x\"]\r\n" + strings.ReplaceAll(heading+c.text, "\n", " \r\n")} {
			f, err := Read([]byte(text))
			if err != nil {
				t.Errorf("%s: %v", quirk, err)
				continue
			}
			var plays []string
			for _, e := range f.Match.Games[0].Events {
				if e.Act == match.Play {
					plays = append(plays, e.Play.String())
				}
			}
			if got := strings.Join(plays, "|"); f.Match.Score != c.score || got != c.plays || f.Names != [2]string{"Zoë van Dijk", "Bo"} {
				t.Errorf("%s: %v %v %s", quirk, f.Names, f.Match.Score, got)
			}
		}
	}
}

func TestFaultsHaveALine(t *testing.T) {
	for text, want := range map[string]string{
		"Dear Bob,":                                                         "line 1: this is not a match file",
		heading + "  1) 51: 24/19 6/5":                                      `line 5: "51: 24/19 6/5": point 19 is blocked`,
		heading + "  1) 71: 13/6 6/5":                                       "line 5: ",
		heading + "  1) hello":                                              `line 5: "hello" is not`,
		heading + "  1) 31:    42: 8/4 6/4":                                 "was not played",
		heading + "  1) 31: 8/5 6/5\n Game 2\n a : 0  b : 0":                "line 7: the game before",
		heading + "      Wins 1 point\n Game 2\n a : 0               b : 1": "line 7: the score is given as 0-1",
	} {
		if _, err := Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// randomMatch plays at random, with every kind of ending.
func randomMatch(t testing.TB, seed uint64) match.Match {
	r := rand.New(rand.NewPCG(seed, 5))
	length := []int{0, 1, 3, 7}[seed%4]
	m := match.New(match.Rules{Length: length, Crawford: length > 1 && seed&4 == 0, Jacoby: seed&8 != 0, European: seed&16 != 0})
	for m.Phase != match.Over {
		var err error
		roll := board.Roll{board.Die(1 + r.IntN(6)), board.Die(1 + r.IntN(6))}
		switch n := r.IntN(600); {
		case m.Phase == match.Opening:
			if !roll.Double() {
				err = m.Open(roll, 0)
			}
		case m.Phase == match.Doubled:
			err = m.AnswerDouble(n < 400)
		case m.Phase == match.Conceded:
			err = m.AnswerConcession(n < 300)
		case n < 3 || n < 30 && len(m.Games[len(m.Games)-1].Events) == 0:
			err = m.Concede(min(board.Stake(1+n%3), m.ConcessionLimit()))
		case n < 12 && m.CanDouble() == nil:
			err = m.Double()
		case m.Phase == match.Rolling:
			err = m.Throw(roll)
		default:
			plays := append(m.Position.Plays(nil, m.Roll), board.Play{})
			err = m.Move(plays[n%max(len(plays)-1, 1)].String())
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return m
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for seed := range uint64(128) {
		f := File{Names: [2]string{"A: 1\n; [x]", "A: 1\n; [x]"}, Match: randomMatch(t, seed)}
		again, err := Read(f.Bytes())
		if err != nil || again.Match.Tally(0) != f.Match.Tally(0) || again.Match.Score != f.Match.Score {
			t.Fatalf("seed %d: %v\n%s", seed, err, f.Bytes())
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(heading + "  1) 31: 8/5 6/5     Doubles => 2\n  2)  Takes     66: ????\n      Wins 2 points\n"))
	f.Add((&File{Match: randomMatch(f, 4)}).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Read(data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Errorf("no line in %q", err)
			}
			return
		}
		file.Match.RollStats()
		file.Bytes()
	})
}
