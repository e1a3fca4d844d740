package club

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

const (
	maxNewsText  = 2000
	maxPauseDays = 366
)

func organiserVerbs() []verb {
	return []verb{
		{"invite", "ADDRESS...", "invite people, or those in a roster file", true, (*errand).invite},
		{
			"event", "NAME FORMAT PLAYERS LENGTH [OPTION...]", "open a roundrobin, knockout, swiss or league",
			true, (*errand).announce,
		},
		{"season", "EVENT [OPTION...]", "open the next season of a league", true, (*errand).nextSeason},
		{"start", "NAME", "start one before it is full", true, (*errand).start},
		{"cancel", "EVENT", "call one off", true, (*errand).cancel},
		{"rename", "EVENT|WHO to NAME", "rename an event or a member", true, (*errand).renameFor},
		{"enter", "WHO in EVENT", "enter a member, whatever their rating", true, (*errand).enterFor},
		{"withdraw", "WHO from EVENT", "take one out, forfeiting their matches", true, (*errand).withdrawFor},
		{"replace", "WHO with WHO in EVENT", "give a place to another member", true, (*errand).replaceFor},
		{"extend", "WHO DAYS", "give a member more time in their matches", true, (*errand).extend},
		{"move", "WHO to ADDRESS", "move a member, once that address says yes", true, (*errand).moveFor},
		{"tell", "EVENT|WHO: TEXT", "write to an event's players, or to a member", true, (*errand).tellThem},
		{"dismiss", "WHO", "take a member's words off your list", true, (*errand).dismiss},
		{"award", "MATCH WHO", "give a match to one player", true, (*errand).award},
		{"annul", "MATCH", "strike a match out", true, (*errand).annul},
		{"remove", "WHO", "put a member out", true, (*errand).remove},
		{"pause", "DAYS", "stop all clocks; 0 starts them again", true, (*errand).pause},
		{"news", "TEXT", "add words to the next bulletin", true, (*errand).addNews},
		{"bulletin", "", "send the bulletin now", true, (*errand).publish},
		{"allow", "MATCH", "take a reply from another address as the guest's", true, judge(true)},
		{"ignore", "MATCH", "drop such a reply", true, judge(false)},
		{repairWord, "", "keep what can be read of damaged files", true, (*errand).repair},
		{"resume", "", "go on without what a restore has lost", true, (*errand).giveUp},
		{FoundWord, "", "begin a new club in an empty datadir", true, (*errand).foundAgain},
		{"help", "", "this list", false, (*errand).listVerbs},
	}
}

// Do carries out a command of the organiser's, and returns the answer. Mail waits for [Club.Tend].
func (c *Club) Do(text string) (said string, err error) {
	if strings.EqualFold(strings.TrimSpace(text), FoundWord) {
		if isNew, err := c.Found(); isNew || err != nil {
			return c.Title() + " is founded, in " + c.config.DataDir + ".", err
		}
	}
	if strings.EqualFold(strings.TrimSpace(text), repairWord) && c.ledger.Exists() {
		said, err = c.repairLedger()
		if err != nil {
			return "", err
		}
	}
	err = c.with(true, func() error {
		o, err := c.carryOut(organiserVerbs(), "", text, "")
		if err != nil {
			return err
		}
		said += o.answer.Text
		return c.commit(o.facts...)
	})
	return said, err
}

func (o *errand) foundAgain() error {
	o.say("%s was founded on %s, and is unchanged.", o.Title(), o.Founded.Format("2 January 2006"))
	return nil
}

func (o *errand) listVerbs() error {
	for _, v := range organiserVerbs() {
		o.answer.Text += fmt.Sprintf("%-44s %s\n", v.usage(), v.help)
	}
	o.answer.Text += "An event's options: " + optionNames + "."
	return nil
}

func (o *errand) remove() error {
	m, err := o.find(o.args)
	if err != nil {
		return err
	}
	o.add(Wrote{Letter: Letter{Kind: answer, To: m.Address,
		Text: "The organiser has ended your membership."}}, Removed{Who: m.Who})
	o.say("%s is removed, and forfeits %d matches. Only an invitation lets them join again.",
		m.Name, len(o.matchesOf(m.Who)))
	return nil
}

func (o *errand) pause() error {
	days, err := number(o.args[0], "a number of days", 0, maxPauseDays)
	if err != nil {
		return err
	}
	until := o.now().Add(time.Duration(days) * plain.Day)
	o.say("All clocks are stopped until %s.", until.Format(dateAndTime))
	if days == 0 {
		o.say("The clocks run again.")
	}
	o.add(Paused{Until: until}, News{Text: o.answer.Text})
	return nil
}

func (o *errand) addNews() error {
	text := strings.Join(o.args, " ")
	if len(text) > maxNewsText {
		return fmt.Errorf("the news has %d bytes, and the limit is %d", len(text), maxNewsText)
	}
	o.add(News{Text: text})
	o.say("That goes into the next bulletin.")
	return nil
}

func (o *errand) publish() error {
	o.add(Published{})
	o.say("The bulletin goes to %s.", render.Count(len(o.Ranking()), "member"))
	return nil
}

// judge settles a guest's reply that came from another address.
func judge(allow bool) func(*errand) error {
	return func(o *errand) error {
		id, err := o.findMatch(o.args[0])
		if err != nil {
			return err
		}
		m, err := o.store.Load(id)
		if err != nil {
			return err
		}
		for seat := range match.Nobody {
			if held := m.Seats[seat].Visit.Held(); held != nil {
				o.say("The reply from %s is settled.", held.From)
				return errors.Join(o.guests.Judge(id, seat, held, allow), o.sync(id))
			}
		}
		return errors.New("no reply from another address waits in that match")
	}
}
