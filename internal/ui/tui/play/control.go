package play

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/gdamore/tcell/v2"

	"ldb/internal/config"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/ui/tui"
	"ldb/internal/words/tell"
)

// DumpFile is where Screen Dump writes.
const DumpFile = "ldb_screen.dmp"

// A controller is the -control page. Its changes wait until the player quits.
type controller struct {
	*Pages
	view    *table.View
	queue   []table.Summary
	changes []change
	failed  error // in saving them
}

type change struct {
	id   packet.ID
	verb table.Verb
}

// Control opens the -control page on one match, or on each in turn if the id is zero.
func (ps *Pages) Control(only packet.ID) {
	ps.controlling = true
	c := &controller{Pages: ps}
	var err error
	c.queue, err = ps.Runner.List()
	if err != nil {
		ps.ui.Fail(err)
	}
	c.queue = slices.DeleteFunc(c.queue, func(s table.Summary) bool { return s.Deleted })
	if only != (packet.ID{}) {
		c.queue = []table.Summary{{ID: only}}
	}
	ps.ui.Page = c
	if !c.advance() {
		ps.ShowList()
		ps.ui.Notice = cmp.Or(ps.ui.Notice, tui.Notice{Text: "There are no matches to control."})
	}
}

// advance shows the next match that opens, and reports whether there is one.
func (c *controller) advance() bool {
	for len(c.queue) > 0 {
		v, err := c.Runner.Client.Open(c.queue[0].ID)
		c.queue = c.queue[1:]
		if err == nil {
			c.view = v
			return true
		}
		c.ui.Fail(err)
	}
	return false
}

func (c *controller) Refresh() {
	if v, err := c.Runner.Client.Open(c.view.ID); err == nil {
		c.view = v
	}
}

func (c *controller) marked(verb table.Verb) bool {
	return slices.Contains(c.changes, change{c.view.ID, verb})
}

func (c *controller) toggle(verb table.Verb) func() {
	return func() {
		if i := slices.Index(c.changes, change{c.view.ID, verb}); i >= 0 {
			c.changes = slices.Delete(c.changes, i, i+1)
		} else {
			c.changes = append(c.changes, change{c.view.ID, verb})
		}
	}
}

func (c *controller) mail(verb table.Verb, done string) func() {
	return func() {
		c.Refresh()
		if c.do(c.view, verb) {
			c.ui.Say(done + c.ByHandNote())
			c.Flush()
		}
	}
}

func (c *controller) do(v *table.View, verb table.Verb) bool {
	err := c.ui.Deliberate()
	if err == nil {
		_, err = c.Runner.Act(v, table.Action{Verb: verb})
	}
	c.ui.Check(err)
	return err == nil
}

func (c *controller) menu() tui.Commands {
	cs := tui.Commands{
		tui.Item("Invert", "turn the board over, on your screen only", c.toggle(table.Invert)),
		tui.Item("Resend", "send your last mail again", c.mail(table.Resend, "Your last mail is queued again.")),
		tui.Item("Get Resend", "ask the opponent's ldb for anything that you lack",
			c.mail(table.GetResend, "A resend request is queued.")),
		tui.Item("Screen Dump", "copy the screen to "+DumpFile, c.dump),
		tui.Item("Delete Game", "mark the match for deletion, or unmark it", c.toggle(table.Delete)),
	}
	if c.view.Terms.Permanent && !c.view.Stopped {
		cs = append(cs, tui.Item("End Series", "make this the last match of the permanent game", c.toggle(table.Stop)))
	}
	return append(cs,
		tui.Item("Next Game", "the next match; after the last, the same as Quit", func() {
			if !c.advance() {
				c.leave()
			}
		}),
		tui.Item("Quit", "leave, with an offer to save", c.leave))
}

func (c *controller) Key(ev *tcell.EventKey) {
	c.ui.Dispatch(
		ev,
		"Nothing is deleted or changed until you quit and save.",
		append(c.menu(), c.study.StatsCommand(c.view.Record())),
	)
}

func (c *controller) leave() {
	if len(c.changes) == 0 {
		c.ui.Quit()
		return
	}
	text, save := "Save your changes?", func() { c.ui.WhenDeliberate(func() { c.save() }) }
	if doomed := c.doomed(); len(doomed) > 0 {
		text += " Deleting cannot be undone."
		risk := tell.RiskOfDeleting(doomed...)
		save = func() { c.ui.Confirm(tui.Confirming(risk.Word, risk.Text), func() { c.save(doomed...) }) }
	}
	c.ui.Ask(text, tui.Item("Yes, save", "", save), tui.Item("No, discard", "", c.ui.Quit))
}

// doomed returns the matches that are marked for deletion, as they stand now.
func (c *controller) doomed() (views []*table.View) {
	for _, ch := range c.changes {
		if ch.verb != table.Delete {
			continue
		}
		v, err := c.Runner.Client.Open(ch.id)
		if err != nil {
			c.failed = errors.Join(c.failed, err)
			continue
		}
		views = append(views, v)
	}
	return views
}

// save deletes only what still stands as it did when its cost was told.
func (c *controller) save(doomed ...*table.View) {
	for _, ch := range c.changes {
		if ch.verb == table.Delete {
			continue
		}
		v, err := c.Runner.Client.Open(ch.id)
		if err == nil {
			_, err = c.Runner.Act(v, table.Action{Verb: ch.verb})
		}
		c.failed = errors.Join(c.failed, err)
	}
	for _, v := range doomed {
		_, err := c.Runner.Act(v, table.Action{Verb: table.Delete})
		c.failed = errors.Join(c.failed, err)
	}
	c.ui.Close(c.failed)
}

func (c *controller) dump() {
	if err := os.WriteFile(DumpFile, []byte(c.ui.PlainText()), 0o600); err != nil {
		c.ui.Fail(fmt.Errorf("cannot dump the screen: %w", err))
		return
	}
	c.ui.Say("The screen is saved in " + DumpFile + ".")
}

func (c *controller) Draw(cv *tui.Canvas) {
	s, blocks := sceneOf(c.view, config.Current)
	s.View.Inverted, s.Dice[0] = s.View.Inverted != c.marked(table.Invert), nil
	l := drawMatch(cv, c.view, s, blocks, config.Current)
	standing := tui.Notice{Text: fmt.Sprintf("Match %s, and %d more. %s", c.view.ID.Short(), len(c.queue), tell.Status(c.view))}
	switch {
	case c.marked(table.Delete):
		const doomed = "Deleted when you quit; d keeps it. "
		standing = tui.Alarming(doomed + tell.CostOfLeaving(c.view))
	case c.marked(table.Stop):
		standing = tui.Notice{Text: "The series will end with this match. Press e to let it go on."}
	case c.view.Trouble != "":
		standing = tui.Alarming("Not delivered: " + c.view.Trouble)
	}
	tui.DrawNotice(cv, l.Footer(0, 2), cmp.Or(c.ui.Notice, standing))
	c.menu().DrawBar(cv, l.Whole.X)
}
