package board

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func position(mine, theirs Side) Position { return must(NewPosition(mine, theirs)) }

func TestRulesAndNotation(t *testing.T) {
	start, far := Start(), Side{1: 2}
	for _, c := range []struct {
		rule       string
		pos        Position
		roll       Roll
		text, want string // want is the play, or "!" and part of the error
	}{
		{"both dice when another checker can play one", position(Side{24: 1, 10: 1}, Side{12: 2, 6: 2, 21: 2}), Roll{6, 5}, "24/18", "!every die"},
		{"larger die when only one plays", position(Side{24: 1}, Side{12: 2}), Roll{6, 5}, "24/19", "!must be the 6"},
		{"smaller die when the larger is blocked", position(Side{24: 1}, Side{12: 2, 7: 2}), Roll{6, 5}, "24/19", "24/19"},
		{"all moves after entering", position(Side{Bar: 1, 13: 3}, far), Roll{2, 2}, "bar/23 13/11(3)", "bar/23 13/11 13/11 13/11"},
		{"bar first", position(Side{Bar: 1, 13: 3}, far), Roll{3, 2}, "13/10 13/11", "!must enter first"},
		{"bear-off opens in mid-turn", position(Side{8: 1, 3: 2}, far), Roll{3, 2}, "3/off 8/6", "8/6 3/off"},
		{"no early bear-off", position(Side{12: 1, 3: 2}, far), Roll{3, 2}, "3/off 12/10", "!must be home"},
		{"no overshoot below the rearmost", position(Side{5: 2, 2: 2}, far), Roll{6, 4}, "2/off 5/1", "!point 5 is occupied"},
		{"leftover dice after the winning move", position(Side{4: 1}, far), Roll{6, 1}, "4/off", "4/off"},
		{"winning move need not hit", position(Side{4: 1}, Side{22: 1}), Roll{6, 1}, "4/off", "4/off"},
		{"one route blocked is not ambiguous", start, Roll{6, 5}, "24/13", "24/18 18/13"},
		{"routes that differ are refused", position(Side{24: 1}, Side{7: 1}), Roll{6, 5}, "24/13", "!24/18* 18/13 or 24/19 19/13"},
		{"hit without a star", position(Side{24: 1}, Side{7: 1}), Roll{6, 5}, "24/18/13", "24/18* 18/13"},
		{"blocked point", start, Roll{5, 1}, "24/19 6/5", "!point 19 is blocked"},
		{"errors use the writer's numbering", start, Roll{5, 1}, "1-6 19-20", "!point 6 is blocked"},
		{"dashes and commas", start, Roll{3, 1}, "8-5,6-5", "8/5 6/5"},
		{"spaces", start, Roll{3, 3}, " 8 / 5 (2),  6 - 3 (2)", "8/5 8/5 6/3 6/3"},
		{"up numbering", start, Roll{3, 1}, "17-20 19-20", "8/5 6/5"},
		{"up from the bar", position(Side{Bar: 2}, far), Roll{5, 3}, "Bar-5 BAR-3", "bar/20 bar/22"},
		{"down from the bar all the way", position(Side{Bar: 1}, far), Roll{5, 5}, "bar/5", "bar/20 20/15 15/10 10/5"},
		{"25 and 0", position(Side{Bar: 1}, far), Roll{5, 3}, "25/17", "bar/20 20/17"},
		{"up and off", position(Side{6: 3}, far), Roll{6, 1}, "19-off 19-20", "6/off 6/5"},
		{"wrong dice", start, Roll{3, 1}, "13/7 8/7", "!do not fit the dice"},
		{"empty point", start, Roll{3, 1}, "9/6 6/5", "!no checker of yours on point 9"},
		{"mixed directions", start, Roll{3, 1}, "8/5 19/20", "!is not a move"},
		{"pass with a legal move", start, Roll{3, 1}, "", "!every die"},
		{"forced pass", position(Side{Bar: 1}, Side{6: 2}), Roll{6, 6}, "", ""},
	} {
		play, err := ParsePlay(c.pos, c.roll, c.text)
		if cause, refused := strings.CutPrefix(c.want, "!"); refused {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, %v; want error %q", c.rule, play, err, cause)
			}
		} else if err != nil || play.String() != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.rule, play, err, c.want)
		}
	}
}

func TestEveryPlayReadsBackAndCanBeDrafted(t *testing.T) {
	r := rand.New(rand.NewPCG(1992, 2))
	for range 400 {
		pos, roll := scatter(r), Rolls()[r.IntN(21)]
		start := NewDraft(pos, roll)
		for _, play := range start.Legal()[:min(20, len(start.Legal()))] {
			play = play.Sorted(pos)
			text := play.Format(Direction(r.IntN(2)))
			if got, err := ParsePlay(pos, roll, text); err != nil || got.Result != play.Result && !got.Result.Won() {
				t.Fatalf("%s %v %q: got %v, %v", pos.ID(), roll, text, got, err)
			}
			d := start
			for _, m := range play.Moves() {
				d = must(d.Move(m.From, m.Die))
			}
			if !d.Done() || len(d.Undo().Left()) != len(d.Left())+1 {
				t.Fatalf("%s %v: draft of %v is wrong", pos.ID(), roll, play)
			}
		}
	}
}

func TestDraftRefusesAMoveThatStrandsADie(t *testing.T) {
	// After 7/1 no 5 can be played, but 24/18 and 7/2 use both dice.
	d := NewDraft(position(Side{24: 1, 7: 1}, Side{6: 2, 12: 2}), Roll{6, 5})
	if got := d.Movable(6); !slices.Equal(got, []Point{24}) {
		t.Errorf("the 6 moves from %v", got)
	}
}

func TestBackgammonNeedsTheBarOrTheWinnersHome(t *testing.T) {
	for side, want := range map[Side]Stake{
		{Off: 1, 24: 14}: Single, {6: 15}: Gammon, {6: 14, 18: 1}: Gammon,
		{6: 14, 19: 1}: Backgammon, {6: 14, Bar: 1}: Backgammon,
	} {
		if got := side.Loss(); got != want {
			t.Errorf("%v loses %v, want %v", side, got, want)
		}
	}
}

func TestPositionID(t *testing.T) {
	if got := must(ParsePlay(Start(), Roll{3, 1}, "8/5 6/5")).Result.Flip().ID(); got != "sGfwATDgc/ABMA" {
		t.Errorf("after 8/5 6/5: %s", got)
	}
	pos := position(Side{Bar: 1, 6: 3}, Side{Bar: 2, 4: 1})
	if got := must(ParseID(pos.ID())); got != pos {
		t.Errorf("checkers on the bar were lost: %v", got)
	}
	for _, id := range []string{"", "4HPwATDgc/ABM", "//////////////"} {
		if _, err := ParseID(id); err == nil {
			t.Errorf("%q was accepted", id)
		}
	}
}

func FuzzParsePlay(f *testing.F) {
	for _, text := range []string{"8/5 6/5", "24/13", "13/7(2)", "bar/20*", "17-20,19-20", "6/off", "1/0(9)"} {
		f.Add(text, uint64(1))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		pos, roll := scatter(rand.New(rand.NewPCG(seed, 0))), Rolls()[seed%21]
		play, err := ParsePlay(pos, roll, text)
		legal := naivePlays(pos, roll)
		if err == nil && len(legal) > 0 && !legal[play.Result] && !play.Result.Won() {
			t.Errorf("%s %v: %q gave the illegal %v", pos.ID(), roll, text, play)
		}
	})
}

func TestGreedyBearOff(t *testing.T) {
	for _, c := range []struct {
		mine, theirs Side
		roll         Roll
		want         string
	}{
		{Side{6: 3, 2: 2, 1: 1}, Side{1: 2}, Roll{2, 1}, "2/off 1/off"},
		{Side{6: 3, 5: 3, 4: 2, 1: 1}, Side{1: 2}, Roll{4, 3}, "6/3 4/off"},
		{Side{7: 1, 2: 2}, Side{1: 2}, Roll{6, 2}, ""},  // not all home
		{Side{6: 3, 2: 2}, Side{24: 1}, Roll{2, 1}, ""}, // there is contact
	} {
		pos := must(NewPosition(c.mine, c.theirs))
		if play, ok := pos.Greedy(c.roll); play.Book() != c.want || ok != (c.want != "") {
			t.Errorf("%v with %v: %q", c.mine, c.roll, play.Book())
		}
	}
}
