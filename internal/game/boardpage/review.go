package boardpage

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"sync"

	"ldb/internal/base/lang"
	"ldb/internal/game/board"
)

// A Review is a match to step through. Its list and its chart need no script, which a mail app's preview does not run.
type Review struct {
	White, Red    string
	About, Legend string
	Ratings       []string
	Checkers      int
	Analysed      bool
	OfMatch       bool // the chances are of winning that, not each game
	Games         []Game
	Back          Link // to the page that leads here, if there is one
}

// A Link is some text, and where it leads.
type Link struct{ Text, To string }

// A Game is one of a review's.
type Game struct {
	Title string
	Steps []Step
}

// A Step is one turn. Positions are IDs from white's side, and several numbers are parted by spaces.
type Step struct {
	White                         bool    // has made it
	Number                        int     // in its game
	Address                       string  // on the page
	Loss                          float32 // of its mistake, if it has one
	Brief, Story, Comment, Remark string
	Grade, FaultMark, LuckMark    string
	Chance                        float32 // white's, after it
	Dice, Cube, Score             string
	Made, Better                  Outcome
}

// An Outcome is the position after a play, and a point for each checker that has arrived there.
type Outcome struct{ Position, Landed string }

// OutcomeOf returns that of a play of white's, or of red's. A checker that only passes a point has not arrived on it.
func OutcomeOf(before board.Position, play board.Play, white bool) Outcome {
	pos, numbers, landed := play.Result, board.Down, []string{}
	if !white {
		pos, numbers = pos.Flip(), board.Up
	}
	for p := board.Off + 1; p < board.Bar; p++ {
		for n := before.Mine[p]; n < play.Result.Mine[p]; n++ {
			landed = append(landed, numbers.Label(p))
		}
	}
	return Outcome{pos.ID(), strings.Join(landed, " ")}
}

// A fault is a mistake, with its place in the match and on the chart.
type fault struct {
	*Step
	Game, X int
}

// worst returns the greatest mistakes of both sides.
func (r *Review) worst() (faults []fault) {
	const most = 8
	x := 0
	for game, g := range r.Games {
		for i := range g.Steps {
			if g.Steps[i].Loss > 0 {
				faults = append(faults, fault{&g.Steps[i], game + 1, x})
			}
			x++
		}
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(b.Loss, a.Loss) })
	return faults[:min(len(faults), most)]
}

// DropComments leaves out what the players have said.
func (r *Review) DropComments() {
	for _, g := range r.Games {
		for i := range g.Steps {
			g.Steps[i].Comment = ""
		}
	}
}

// A chart is the chances as a shape, with one unit across for each step and 100 down.
type chart struct {
	Steps  int
	Area   string
	Starts []int // of the games
}

func (r *Review) chart() (c chart) {
	var area strings.Builder
	area.WriteString("0,100")
	for _, g := range r.Games {
		c.Starts = append(c.Starts, c.Steps)
		for _, step := range g.Steps {
			y := 100 * (1 - step.Chance)
			fmt.Fprintf(&area, " %d,%.0f %d,%.0f", c.Steps, y, c.Steps+1, y)
			c.Steps++
		}
	}
	c.Area = fmt.Sprintf("%s %d,100", area.String(), c.Steps)
	return c
}

var reviewPage = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(file("review.html")))
})

// HTML returns the page, which needs no other file.
func (r *Review) HTML() ([]byte, error) {
	style, code := file("board.css")+file("review.css"), script("say.js", "rules.js", "draw.js", "review.js")
	var page bytes.Buffer
	err := reviewPage().Execute(&page, struct {
		*Review
		Worst                 []fault
		Chart                 chart
		Style                 template.CSS
		Script, Catalogue     template.JS
		StyleHash, ScriptHash string
	}{
		r, r.worst(), r.chart(), template.CSS(style), template.JS(code), //nolint:gosec // both are built in
		template.JS(catalogue(code, lang.English)), hash(style), hash(code), //nolint:gosec // likewise
	})
	return page.Bytes(), err
}
