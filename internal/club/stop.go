package club

import (
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/words/intent"
	"ldb/internal/words/letter"
)

// stop ends all mail to a member. One who would forfeit nothing leaves; any other is asked, in one last letter.
func (c *Club) stop(m *Member, p post) error {
	if !c.hasStake(m.Who) {
		c.tell("%s has left, and asks for no more mail.", m.Name)
		return c.commit(Left{Who: m.Who, Quiet: true}, Asked{Who: m.Who}, p.done(""))
	}
	c.tell("%s asks for no more mail. Their clocks run on, and one last mail asks whether they leave.", m.Name)
	return c.commit(slices.Concat(
		[]Fact{Hushed{Who: m.Who, Quiet: true, Written: p.written}, Asked{Who: m.Who, Commands: "leave"}},
		c.writeTo(Letter{Kind: farewell, To: m.Address}), []Fact{p.done("")},
	)...)
}

// hasStake reports whether leaving would cost a member a match, or a place in an event that has begun.
func (s *State) hasStake(who Who) bool {
	return slices.ContainsFunc(s.matchesOf(who), func(m *Match) bool { return m.Accepted() }) ||
		slices.ContainsFunc(s.Events, func(e *Event) bool { return e.Stage == Playing && e.has(who) })
}

// takeQuiet deals with the mail of a member who has said stop. Only mail with a token can undo that.
func (c *Club) takeQuiet(m *Member, p post) error {
	settled := Asked{Who: m.Who}
	switch {
	case p.written.Before(m.QuietSince):
		return nil
	case !p.recent:
		c.tell("%s has said stop, so this mail without a reference is not answered: %q",
			m.Name, plain.Clip(p.summary(), 80))
		return c.commit(p.done(""))
	case p.confirms && intent.Confirms(p.Reply):
		c.tell("%s has left.", m.Name)
		return c.commit(Left{Who: m.Who, Quiet: true}, settled, p.done(""))
	case intent.Stops(p.Reply):
		return nil
	case p.confirms && intent.Declines(p.Reply):
		p.commands = []string{"status"}
	case len(p.commands) == 0:
		return nil
	}
	if err := c.resume(m, p.written); err != nil {
		return err
	}
	return c.obeyAll(m, p, p.commands, false)
}

// resume lets mail go to a member again, for a command that was not written before their stop.
func (c *Club) resume(m *Member, written time.Time) error {
	if !m.Quiet || written.Before(m.QuietSince) {
		return nil
	}
	c.tell("%s wants mail again.", m.Name)
	return c.commit(Hushed{Who: m.Who}, Asked{Who: m.Who})
}

func (d *draft) farewell() string {
	if !d.ask("Yes, I leave") {
		d.page.Para("You wrote STOP, and have written again since, so the mail goes on.")
		return "done"
	}
	d.links = []letter.Choice{
		{Command: "no", Label: "No, play on"}, {Command: "yes", Label: "Yes, I leave", Minor: true},
	}
	d.page.Para("You wrote STOP, so this is the last mail that you get from the club, unless you answer it.")
	d.page.Lead("Do you leave the club too? That forfeits your unfinished matches, and your place in any event.")
	d.page.Para("Reply with the word NO to play on, or YES to leave.",
		"If you do nothing, your clocks run on, and you lose those matches on time.")
	return "the mail has stopped. Do you leave?"
}
