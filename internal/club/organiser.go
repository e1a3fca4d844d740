package club

import (
	"fmt"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/render"
	"ldb/internal/member/report"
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

func (o *errand) invite() error {
	people, err := readRoster(o.args)
	if err != nil {
		return err
	}
	var lines []string
	for _, p := range people {
		who, line := whoOf(p.Address), strings.TrimSpace(p.Name+" <"+string(p.Address)+">")
		_, asking := o.Pending[who]
		switch m := o.Members[who]; {
		case p.Address.Is(o.config.MyAddress):
			line += " is the club itself."
		case o.member(who) != nil:
			line += " is a member already."
		case m != nil && m.Quiet:
			line += " has asked for no more mail."
		case o.Invited[who] && asking:
			line += " has an invitation already."
		default:
			line += " is invited."
			o.add(Invited{Who: who}, Asked{Who: who, Commands: report.JoinWord + " " + p.Name},
				Wrote{Letter: Letter{Kind: invitation, To: p.Address}})
		}
		if m := o.Members[who]; p.Rating > 0 && m != nil && m.Experience > 0 {
			line += " Their rating stays, as they have played rated matches."
		} else if p.Rating > 0 && p.Rating != o.Starts[who] {
			line += fmt.Sprintf(" Their rating begins at %d.", p.Rating)
			o.add(Seeded{Who: who, Rating: p.Rating})
			o.add(o.notice(who, fmt.Sprintf("The organiser has set your rating to %d.", p.Rating))...)
		}
		lines = append(lines, line)
	}
	o.say("%s", strings.Join(lines, "\n"))
	return nil
}

// repairWord is the organiser's command that keeps what can be read of a damaged store.
const repairWord = "repair"

// FoundWord is the organiser's command that founds a club.
const FoundWord = "found"
