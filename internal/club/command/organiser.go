package command

import (
	"fmt"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/game/render"
	"ldb/internal/member/report"
)

const maxPauseDays = 366

func organiserVerbs() []verb {
	return []verb{
		{"invite", "ADDRESS...", "invite people, or those in a roster file", (*request).invite},
		{
			"event", "NAME FORMAT PLAYERS LENGTH [OPTION...]", "open a roundrobin, knockout, swiss or league",
			(*request).announce,
		},
		{"season", "EVENT [OPTION...]", "open the next season of a league", (*request).nextSeason},
		{"start", "NAME", "start one before it is full", (*request).start},
		{"cancel", "EVENT", "call one off", (*request).cancel},
		{"rename", "EVENT|WHO to NAME", "rename an event or a member", (*request).renameFor},
		{"enter", "WHO in EVENT", "enter a member, whatever their rating", (*request).enterFor},
		{"withdraw", "WHO from EVENT", "take one out, forfeiting their matches", (*request).withdrawFor},
		{"replace", "WHO with WHO in EVENT", "give a place to another member", (*request).replaceFor},
		{"extend", "WHO DAYS", "give a member more time in their matches", (*request).extend},
		{"move", "WHO to ADDRESS", "move a member, once that address says yes", (*request).moveFor},
		{"tell", "EVENT|WHO: TEXT", "write to an event's players, or to a member", (*request).tellThem},
		{"dismiss", "WHO", "take a member's words off your list", (*request).dismiss},
		{"award", "MATCH WHO", "give a match to one player", (*request).award},
		{"annul", "MATCH", "strike a match out", (*request).annul},
		{"remove", "WHO", "put a member out, or take back an invitation", (*request).remove},
		{"pause", "DAYS", "stop all clocks; 0 starts them again", (*request).pause},
		{"news", "TEXT", "add words to the next bulletin", (*request).addNews},
		{"bulletin", "", "send the bulletin now", (*request).publish},
		{"allow", "MATCH", "take a reply from another address as the guest's", chore(Allow)},
		{"ignore", "MATCH", "drop such a reply", chore(Ignore)},
		{string(Repair), "", "keep what can be read of damaged files", chore(Repair)},
		{"resume", "", "go on without what a restore has lost", chore(Resume)},
		{FoundWord, "", "begin a new club in an empty datadir", (*request).foundAgain},
		{"help", "", "this list", (*request).listVerbs},
	}
}

func (r *request) foundAgain() error {
	r.say("%s was founded on %s, and is unchanged.", r.Settings.Name, r.Founded.Format("2 January 2006"))
	return nil
}

func (r *request) listVerbs() error {
	for _, row := range OrganiserHelp() {
		r.Answer.Text += fmt.Sprintf("%-44s %s\n", row[0], row[1])
	}
	r.Answer.Text += "An event's options: " + optionNames + "."
	return nil
}

func (r *request) remove() error {
	if who := book.WhoOf(plain.Address(strings.Trim(phrase(r.args), "<>"))); r.Invited[who] && r.Member(who) == nil {
		r.add(book.Uninvited{Who: who})
		r.say("The invitation to %s is taken back.", who)
		return nil
	}
	m, err := r.find(r.args)
	if err != nil {
		return err
	}
	r.add(book.Wrote{Letter: book.Letter{Kind: book.AnswerLetter, To: m.Address,
		Text: "The organiser has ended your membership."}}, book.Removed{Who: m.Who})
	r.say("%s is removed, and forfeits %d matches. Only an invitation lets them join again.",
		m.Name, len(r.MatchesOf(m.Who)))
	return nil
}

func (r *request) pause() error {
	days, err := number(r.args[0], "a number of days", 0, maxPauseDays)
	if err != nil {
		return err
	}
	until := r.Now().Add(time.Duration(days) * plain.Day)
	r.say("All clocks are stopped until %s.", until.Format(book.DateAndTime))
	if days == 0 {
		r.say("The clocks run again.")
	}
	r.add(book.Paused{Until: until}, book.News{Text: r.Answer.Text})
	return nil
}

func (r *request) addNews() error {
	text := strings.Join(r.args, " ")
	if len(text) > clerk.MaxText {
		return fmt.Errorf("the news has %d bytes, and the limit is %d", len(text), clerk.MaxText)
	}
	r.add(book.News{Text: text})
	r.say("That goes into the next bulletin.")
	return nil
}

func (r *request) publish() error {
	r.add(book.Published{})
	r.say("The bulletin goes to %s.", render.Count(len(r.Ranking()), "member"))
	return nil
}

func (r *request) invite() error {
	people, err := r.Roster(r.args)
	if err != nil {
		return err
	}
	var lines []string
	for _, p := range people {
		who, line := book.WhoOf(p.Address), strings.TrimSpace(p.Name+" <"+string(p.Address)+">")
		_, asking := r.Pending[who]
		switch m := r.Members[who]; {
		case p.Address.Is(r.Settings.Address):
			line += " is the club itself."
		case r.Member(who) != nil:
			line += " is a member already."
		case m != nil && m.Quiet, r.Unwilling[who]:
			line += " has asked for no more mail."
		case r.Invited[who] && asking && (r.Troubles[who].Reason == "" || r.Troubles[who].RetryAt.After(r.Now())):
			line += " has an invitation already."
		default:
			line += " is invited."
			r.add(book.Invited{Who: who}, book.Asked{Who: who, Commands: report.JoinWord + " " + p.Name},
				book.Wrote{Letter: book.Letter{Kind: book.InvitationLetter, To: p.Address}})
		}
		if m := r.Members[who]; p.Rating > 0 && m != nil && m.Experience > 0 {
			line += " Their rating stays, as they have played rated matches."
		} else if p.Rating > 0 && p.Rating != r.Starts[who] {
			line += fmt.Sprintf(" Their rating begins at %d.", p.Rating)
			r.add(book.Seeded{Who: who, Rating: p.Rating})
			r.add(r.Notice(who, fmt.Sprintf("The organiser has set your rating to %d.", p.Rating))...)
		}
		lines = append(lines, line)
	}
	r.say("%s", strings.Join(lines, "\n"))
	return nil
}

// FoundWord is the organiser's command that founds a club.
const FoundWord = "found"

// chore leaves a command to whoever has the files. Its one word, if it has any, names a match.
func chore(c Chore) func(*request) error {
	return func(r *request) (err error) {
		r.Chore = c
		if len(r.args) > 0 {
			r.Match, err = r.FindMatch(r.args[0])
		}
		return err
	}
}
