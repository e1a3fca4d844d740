package matfile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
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
		"an indent that was eaten":  {"1) 31: 8/5 6/5\n2) Doubles => 2 Drops\n", [2]int{1, 0}, "8/5 6/5"},
		"rolled, then resigned":     {"  1) 31: 8/5 6/5                42: ????\n      Wins 2 point\n", [2]int{2, 0}, "8/5 6/5"},
		"thousands for the match":   {"  1)                            31: 8/5 6/5\n  2) 32: ????                    Wins 4016 point\n  3)   \n", [2]int{0, 5}, "8/5 6/5"},
		"losses":                    {"  1) 31: 8/5 6/5                 Losses 5 point\n\n      Wins 5 point and the match\n", [2]int{5, 0}, "8/5 6/5"},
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
		"Dear Bob,":                   "line 1: this is not a match file",
		heading + "  1) 71: 13/6 6/5": "line 5: ",
		heading + "  1) hello":        `line 5: "hello" is not`,
		heading + "  1) 31: 8/5 6/5\n Game 2\n a : 0  b : 0": "line 7: the game before",
		"(;GM[1];B[aa])":                                             "line 1: this .sgf file is of another game",
		"(;GM[6]\n;W[31qtst]\n;B[42hdf":                              "line 3: a [ is never closed",
		"(;GM[6]RE[W+1])\nx(;GM[6])":                                 `line 2: "x(;GM[6])" has no place`,
		"(;GM[6]" + strings.Repeat(";W[21];B[21]", maxTurns/2) + ")": "at most 100000 turns",
		"(;GM[6]\n;AE[a:y]AW[a]AB[x])":                               "line 2: the position is set up by hand",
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
	m := match.New(match.Rules{Length: length, Crawford: length > 1 && seed&4 == 0, Jacoby: seed&8 != 0, European: seed&16 != 0,
		Beavers: length == 0, Variant: board.Variant(seed % 3)})
	for m.Phase != match.Over {
		var err error
		roll := board.Roll{board.Die(1 + r.IntN(6)), board.Die(1 + r.IntN(6))}
		switch n := r.IntN(600); {
		case m.Phase == match.Opening:
			if !roll.Double() {
				err = m.Open(roll, 0)
			}
		case n%2 == 0 && m.CanBeaver() == nil:
			err = m.Beaver()
		case m.Phase == match.Doubled:
			err = m.AnswerDouble(n < 400)
		case m.Phase == match.Conceded:
			err = m.AnswerConcession(n < 300)
		case n < 3 || n < 30 && len(m.Games[len(m.Games)-1].Events) == 0:
			err = m.Concede(min(board.Stake(1+n%3), m.ConcessionLimit()))
		case n < 12+48/(1+length) && m.CanDouble() == nil:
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
		f := File{Date: time.Unix(0, 0), Names: [2]string{"A: 1\n; [x]", "A: 1\n; [x]"}, Match: randomMatch(t, seed)}
		for _, data := range [][]byte{f.Bytes(), f.SGF()} {
			again, err := Read(data)
			if err != nil {
				t.Fatalf("seed %d: %v\n%s", seed, err, data)
			}
			m := &again.Match
			m.AutoDoubles = 0
			if m.Tally(0) != f.Match.Tally(0) || m.Score != f.Match.Score || m.Rules != f.Match.Rules || again.Warnings != nil {
				t.Fatalf("seed %d: %+v, %q\n%s", seed, m.Rules, again.Warnings, data)
			}
		}
	}
}

// doubledByTies returns a money game with automatic doubles and a comment.
func doubledByTies(t *testing.T) *File {
	m := match.New(match.Rules{AutoDoubles: 2})
	if err := errors.Join(m.Open(board.Roll{3, 1}, 2), m.Move("8/5 6/5"), m.Double(), m.AnswerDouble(false)); err != nil {
		t.Fatal(err)
	}
	m.Annotate("No [way]:\\\nGrüße")
	return &File{Names: [2]string{"Zoë A", "Bob"}, Match: m}
}

func TestSGFKeepsCommentsAndAutomaticDoubles(t *testing.T) {
	f := doubledByTies(t)
	again, err := Read(f.SGF())
	if err != nil || again.Match.Score != [2]int{0, 4} || again.Match.LastEvent().Comment != f.Match.LastEvent().Comment {
		t.Errorf("%+v, %v", again, err)
	}
}

func TestFilesThatWereReadWrongly(t *testing.T) {
	for name, want := range map[string]struct {
		score   [2]int
		over    bool
		warning string
	}{
		"losses-alone.txt":        {[2]int{1, 0}, true, ""},
		"result-joined.txt":       {[2]int{0, 1}, true, ""},
		"match-resigned.txt":      {[2]int{5, 0}, true, ""},
		"one-game-stake.txt":      {[2]int{1, 0}, true, "line 4: the file has one game"},
		"illegal-play.mat":        {[2]int{1, 0}, false, `line 8: "13/8 6/5" is an illegal play of 4-1`},
		"session-zero-scores.mat": {[2]int{2, 0}, true, ""},
		"match.sgf":               {[2]int{1, 0}, true, ""},
	} {
		data, _ := os.ReadFile("../../../testdata/dialects/" + name)
		f, err := Read(data)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		warnings := strings.Join(f.Warnings, "\n")
		if f.Match.Score != want.score || (f.Match.Phase == match.Over) != want.over || !strings.HasPrefix(warnings, want.warning) || want.warning == "" && warnings != "" {
			t.Errorf("%s: %v in phase %v, %q", name, f.Match.Score, f.Match.Phase, warnings)
		}
	}
}

func TestADisagreementIsNeverSettledInSilence(t *testing.T) {
	const opening, next = "  1) 31: 8/5 6/5                42: 8/4 6/4\n", "\n Game 2\n Zoë van Dijk : "
	const dropped = opening + "  2)  Doubles => 2               Drops\n"
	for text, want := range map[string]struct {
		score   [2]int
		warning string
	}{
		dropped + "                                 Wins 1 point":               {[2]int{1, 0}, "line 7: this line gives Bo 1 point, but ldb follows the moves"},
		dropped + "      Wins 2 points":                                         {[2]int{1, 0}, "line 7: this line gives Zoë van Dijk 2 points"},
		dropped + "      Wins 1 point and the match":                            {[2]int{5, 0}, "line 7: the games do not reach 5 points"},
		dropped + next + "0   Bo : 1":                                           {[2]int{0, 1}, "line 9: the score is given as 0-1, but the games add up to 1-0"},
		opening + "      Wins 1 point" + next + "0   Bo : 1":                    {[2]int{0, 1}, "but ldb follows the next game's score"},
		opening + next + "2   Bo : 0":                                           {[2]int{2, 0}, "line 8: the game before this one has no result"},
		opening + "  2)  Losses 1 point\n      Wins 1 point":                    {[2]int{0, 1}, "line 7: this line gives Zoë van Dijk 1 point, but ldb follows line 6"},
		opening + " Losses 1 point":                                             {[2]int{0, 1}, "line 6: only the column"},
		opening + "      Wins 4 points":                                         {[2]int{3, 0}, "line 6: this line gives Zoë van Dijk 4 points, which no game is worth with the cube at 1; ldb gives 3"},
		opening + "  2)                              Doubles => 2\n  3)  Drops": {[2]int{0, 1}, "line 6: a turn of Zoë van Dijk is missing"},
		opening + "  2)  Doubles => 2\n  3)  Drops":                             {[2]int{1, 0}, "line 7: this answer is given to Zoë van Dijk, who has just doubled"},
		opening + "  2)  Doubles => 2    Doubles => 2\n  3)  Drops":             {[2]int{0, 2}, "line 6: this answers a double with a double"},
		"  1) 31:                        42: 8/4 6/4":                           {[2]int{}, "line 5: the roll before, 3-1, was not played"},
		"  1) 51: 24/19 6/5   66: 1/0\n  2) Doubles Takes\n  Wins 4 points":     {[2]int{4, 0}, "so the rest of this game's moves are left out"},
	} {
		f, err := Read([]byte(heading + text))
		if err != nil || f.Match.Score != want.score || len(f.Warnings) != 1 || !strings.Contains(f.Warnings[0], want.warning) {
			t.Errorf("%v, %v from\n%s", f, err, text)
		}
	}
}

func TestAnSGFFileSaysWhoActs(t *testing.T) {
	f, err := Read([]byte("\f(;GM[6]PB[Bo];W[31qtst]\n;W[double];B[drop])\nRegards, Al"))
	if err != nil || f.Match.Score != [2]int{1, 0} || !slices.Equal(f.Warnings, []string{"line 2: a turn of Bo is missing before this line; ldb goes on as if it had no move"}) {
		t.Errorf("%+v, %v", f, err)
	}
}

func TestEachGameOfASessionKeepsItsAutomaticDoubles(t *testing.T) {
	const game = ";W[31qtst];B[double];W[drop])"
	f, err := Read([]byte("(;GM[6]CV[2]" + game + "(;GM[6]MI[bs:2]" + game + "(;GM[6]MI[bs:3]CV[4]" + game))
	if err == nil {
		f, err = Read(f.Bytes())
	}
	if err != nil || f.Match.Score != [2]int{0, 7} || f.Warnings != nil {
		t.Errorf("%+v, %v", f, err)
	}
}

func TestBeaversAsOthersWriteThem(t *testing.T) {
	const start = "0 point match\n Game 1\n A : 0    B : 0\n  1) 31: 8/5 6/5                Doubles => 2\n"
	for text, cube := range map[string]int{
		"  2)  Beavers => 4              42: 8/4 6/4":                                    4,
		"  2)  Doubles => 4              Takes\n  3)                        42: 8/4 6/4": 4,
		"  2)  Beavers => 4              Raccoons => 8\n  3)  Takes         42: 8/4 6/4": 8,
	} {
		if f, err := Read([]byte(start + text)); err != nil || f.Match.Cube != cube || f.Match.Owner != 0 || f.Match.Turn != 0 {
			t.Errorf("%v from\n%s", err, text)
		}
	}
}

// FuzzRead covers .mat. Its seeds are short, since minimising a long one stalls a fuzzer.
func FuzzRead(f *testing.F) {
	f.Add([]byte(heading + "  1) 31: 8/5 6/5     Doubles => 2\n  2)  Takes     66: ????\n      Wins 2 points\n"))
	f.Add([]byte(heading + "  1) 31: 8/2     Doubles\n  2)  Beavers  3) Losses 1\n Game 2\n a : 0  b : 4\n Wins 1 and the match"))
	f.Fuzz(readAndWrite)
}

func FuzzSGF(f *testing.F) {
	f.Add([]byte("(;GM[6]MI[length:3][ws:1]RU[Crawford:Nackgammon]RE[W+1R]\n;W[31qtst]C[a\\]];B[double](;W[drop])(;W[take]))"))
	f.Add([]byte("(;GM[6]RU[Hypergammon3]CV[2];B[65xrwr];W[double];B[double];W[take];W[11yaaz])(;MI[bs:2])"))
	f.Fuzz(readAndWrite)
}

func readAndWrite(t *testing.T, data []byte) {
	file, err := Read(data)
	if err != nil {
		if !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("no line in %q", err)
		}
		return
	}
	file.Match.RollStats()
	render.Viewpoint{}.Story(&file.Match, len(data), true)
	file.Bytes()
	file.SGF()
}
