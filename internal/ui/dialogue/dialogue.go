// Package dialogue is ldb in lines of text, for a screen reader or a terminal that can do no more.
// It tells everything in words, and never draws or moves the cursor.
package dialogue

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/client"
	"ldb/internal/engine/bot"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/runner"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// A Dialogue is one sitting.
type Dialogue struct {
	Runner *runner.Runner
	In     io.Reader
	Out    io.Writer
	Prompt string // before each line that is read
	Send   func() // whatever mail is due
	Fetch  func() // and take it in

	ctx     context.Context
	lines   *bufio.Scanner
	ahead   string // what is left of the last line, since a CR by itself ends one too
	ended   bool
	visited map[packet.ID]bool
	spent   string // the line that ended the last match's turn, lest it be sent twice
}

// Begin readies a dialogue that lasts no longer than ctx.
func (d *Dialogue) Begin(ctx context.Context) *Dialogue {
	d.ctx, d.lines, d.visited = ctx, bufio.NewScanner(d.In), map[packet.ID]bool{}
	return d
}

// say writes some lines, which may hold other people's words.
func (d *Dialogue) say(lines ...string) {
	for _, line := range lines {
		line = strings.TrimSpace(plain.Line(line))
		if line != "" {
			fmt.Fprintln(d.Out, line)
		}
	}
}

// check tells an error, and reports whether there is none.
func (d *Dialogue) check(err error) bool {
	if err != nil {
		d.say(render.Sentence(err.Error()) + " " + render.Sentence(fault.HintOf(err)))
	}
	return err == nil
}

// read returns the next line. The end of the input, or the word quit, ends the dialogue.
func (d *Dialogue) read() string {
	if !d.ended && d.ahead == "" {
		fmt.Fprint(d.Out, d.Prompt)
		d.ended = d.ctx.Err() != nil || !d.lines.Scan()
		d.check(d.lines.Err())
		d.ahead = strings.TrimPrefix(d.lines.Text(), "\ufeff")
	}
	var line string
	line, d.ahead, _ = strings.Cut(d.ahead, "\r")
	line = strings.TrimSpace(plain.Line(line))
	d.ended = d.ended || strings.EqualFold(line, "quit")
	if d.ended {
		return ""
	}
	return line
}

// A command is a word that can be typed.
type command struct {
	word, help string
	run        func(rest string)
}

// converse takes lines until done says so. One that begins with no command's word goes to otherwise.
func (d *Dialogue) converse(intro string, commands []command, otherwise func(line string), done func() bool) {
	for !done() {
		line := d.read()
		word, rest, _ := strings.Cut(line, " ")
		switch i := slices.IndexFunc(commands, func(c command) bool { return strings.EqualFold(c.word, word) }); {
		case d.ended:
			return
		case i >= 0:
			commands[i].run(strings.TrimSpace(rest))
		case strings.EqualFold(word, "help") || word == "?":
			d.say(intro)
			for _, c := range commands {
				d.say(c.word + ": " + c.help)
			}
			d.say("quit: leaves ldb.")
		case line != "":
			otherwise(line)
		}
	}
}

// Run goes through the matches that wait, beginning with one if that is not zero, and then asks what to do.
func (d *Dialogue) Run(first packet.ID) {
	d.goRound(first)
	if !d.ended {
		d.say(d.nothingWaits() + " Type computer for a game, learn for lessons, help, or quit.")
	}
	unknown := func(string) { d.say("That is no command here. Type help, or quit.") }
	d.converse("You are in no match.", d.general(), unknown, func() bool { return d.ended })
}

func (d *Dialogue) nothingWaits() string {
	if len(d.visited) == 0 {
		return "No match waits for you."
	}
	return "No other match waits for you."
}

func (d *Dialogue) general() []command {
	return []command{
		{"list", "names your matches.", func(string) { d.list() }},
		{"open", "with a name or a match's id, opens that match.", func(name string) {
			if id, err := d.Runner.Select(name); d.check(err) {
				d.visit(id)
			}
		}},
		{"computer", "begins a game against the computer. A number from 2 to 30 after it gives its PR.", d.playComputer},
		{"mail", "takes in mail, and goes through the matches that wait.", func(string) {
			d.Fetch()
			clear(d.visited)
			d.goRound(packet.ID{})
			d.say(d.nothingWaits())
		}},
		{"learn", "opens the lessons.", func(string) { d.Learn() }},
		{"drill", "sets your past mistakes as problems.", func(string) { d.drillDue() }},
	}
}

func (d *Dialogue) goRound(first packet.ID) {
	if first != (packet.ID{}) {
		d.visit(first)
	}
	for !d.ended {
		list, err := d.Runner.List()
		d.check(err)
		i := slices.IndexFunc(list, func(s table.Summary) bool { return !d.visited[s.ID] && s.NeedsALook() })
		if i < 0 {
			return
		}
		d.visit(list[i].ID)
	}
}

func (d *Dialogue) list() {
	list, err := d.Runner.List()
	if d.check(err) && len(list) == 0 {
		d.say("You have no matches going.")
	}
	for i := range list {
		s := &list[i]
		d.say(fmt.Sprintf("%s, match %s: you %d, they %d; %s. %s", s.Opponent.Called(), s.ID.Short(),
			s.Score[0], s.Score[1], tell.Standing(s), render.Sentence(tell.MailStanding(s, d.Runner.Now()))))
	}
}

func (d *Dialogue) playComputer(pr string) {
	ch := d.Runner.NewChallenge()
	if pr != "" {
		n, err := strconv.Atoi(pr)
		if err != nil || n < bot.BestPR || n > bot.WorstPR {
			d.say(fmt.Sprintf("A PR is a number from %d to %d.", bot.BestPR, bot.WorstPR))
			return
		}
		ch.Strength = table.Strength{PR: n}
	}
	d.start(ch)
}

func (d *Dialogue) start(ch client.Challenge) {
	if id, err := d.Runner.Start(table.ComputerAlias, ch); d.check(err) {
		d.visit(id)
	}
}
