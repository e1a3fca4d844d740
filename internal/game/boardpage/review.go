package boardpage

import (
	"bytes"
	"fmt"
	"html/template"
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
	White                         bool // has made it
	Brief, Story, Comment, Remark string
	Grade, FaultMark, LuckMark    string
	Chance                        float32 // white's, after it
	Dice, Cube, Score             string
	Made, Better                  Outcome
}

// An Outcome is the position after a play, and the points on which its checkers have landed.
type Outcome struct{ Position, Landed string }

// OutcomeOf returns that of a play of white's, or of red's.
func OutcomeOf(play board.Play, white bool) Outcome {
	pos, landed := play.Result, []string{}
	if !white {
		pos = pos.Flip()
	}
	for _, m := range play.Moves() {
		switch to := m.To(); {
		case to == board.Off || play.Result.Mine[to] == 0:
		case white:
			landed = append(landed, fmt.Sprint(int(to)))
		default:
			landed = append(landed, fmt.Sprint(int(to.Opposite())))
		}
	}
	return Outcome{pos.ID(), strings.Join(landed, " ")}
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
		Chart                 chart
		Style                 template.CSS
		Script, Catalogue     template.JS
		StyleHash, ScriptHash string
	}{
		r, r.chart(), template.CSS(style), template.JS(code), //nolint:gosec // both are built in
		template.JS(catalogue(code, lang.English)), hash(style), hash(code), //nolint:gosec // likewise
	})
	return page.Bytes(), err
}
