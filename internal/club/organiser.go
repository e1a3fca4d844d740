package club

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"ldb/internal/club/member"
	"ldb/internal/club/roster"
	"ldb/internal/club/tournament"
	"ldb/internal/config"
	"ldb/internal/config/bounded"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/plain"
)

const (
	maxEventName = 40
	maxNewsText  = 2000
	maxPauseDays = 366
)

func organiserVerbs() []verb {
	return []verb{
		{"invite", "ADDRESS...", "invite people, or those in a roster file", true, (*errand).invite},
		{"event", "NAME roundrobin|knockout PLAYERS LENGTH [VARIANT]", "open an event", true, (*errand).announce},
		{"start", "NAME", "start one before it is full", true, (*errand).start},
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
		if said, err = c.repairLedger(); err != nil {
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
		o.answer.Text += fmt.Sprintf("%-46s %s\n", v.usage(), v.help)
	}
	o.answer.Text = strings.TrimSpace(o.answer.Text)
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
			o.add(fact{Kind: invited, Who: who}, fact{Kind: asked, Who: who, Text: member.JoinWord + " " + p.Name},
				fact{Kind: wrote, Letter: Letter{Kind: invitation, To: p.Address}})
		}
		lines = append(lines, line)
	}
	o.say("%s", strings.Join(lines, "\n"))
	return nil
}

// readRoster reads a file, or else the words themselves.
func readRoster(words []string) ([]roster.Person, error) {
	text := strings.Join(words, " ")
	path := plain.Unquote(text)
	if _, err := os.Stat(path); err != nil && strings.Contains(text, "@") {
		return roster.Read([]byte(text))
	} else if err != nil {
		return nil, fmt.Errorf("%q is neither a mail address nor a file that can be read", text)
	}
	data, err := bounded.ReadFile(path, roster.MaxMegabytes)
	if err != nil {
		return nil, fmt.Errorf("%w; nobody has been invited", err)
	}
	people, err := roster.Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; nobody has been invited", path, err)
	}
	return people, nil
}

func (o *errand) announce() error {
	args, variant := cutVariant(o.args, max(len(o.args)-1, 4))
	if i := len(args) - 4; strings.EqualFold(args[i]+args[i+1], string(tournament.RoundRobin)) {
		args = slices.Replace(args, i, i+2, string(tournament.RoundRobin))
	}
	last := len(args) - 1
	name, format := phrase(args[:last-2]), tournament.Format(strings.ReplaceAll(strings.ToLower(args[last-2]), "-", ""))
	places, placesErr := number(args[last-1], "a number of players", tournament.MinPlayers, tournament.MaxPlayers)
	n, lengthErr := lastLength(args)
	switch {
	case lengthErr != nil:
		return lengthErr
	case format != tournament.RoundRobin && format != tournament.Knockout:
		return fmt.Errorf("%q is not a format: choose roundrobin or knockout", args[last-2])
	case placesErr != nil:
		return placesErr
	case name == "" || len(name) > maxEventName:
		return fmt.Errorf("an event's name has from 1 to %d bytes", maxEventName)
	case o.Event(name) != nil:
		return fmt.Errorf("there is an event called %s already", name)
	}
	o.add(fact{Kind: announced, Event: name, Format: format, N: places, Length: n, Variant: variant})
	o.say("%s is open, and starts when %d have entered. The next bulletin announces it; "+
		"the command bulletin sends that now.", name, places)
	return nil
}

func (o *errand) start() error {
	e, err := o.findEvent(o.args)
	switch {
	case err != nil:
		return err
	case e.Stage != Open:
		return fmt.Errorf("%s has started already", e.Name)
	case len(e.Entrants) < tournament.MinPlayers:
		return fmt.Errorf("%s has %s, and needs %d",
			e.Name, render.Count(len(e.Entrants), "entrant"), tournament.MinPlayers)
	}
	o.add(o.beginning(e))
	o.say("%s has begun, with %d players.", e.Name, len(e.Entrants))
	return nil
}

// ruling finds a match that the organiser may decide.
func (o *errand) ruling() (*Match, error) {
	digits := strings.ToLower(o.args[0])
	fitting := slices.DeleteFunc(slices.Clone(o.History), func(m *Match) bool {
		return !strings.HasPrefix(m.ID.String(), digits)
	})
	if len(fitting) != 1 || len(digits) < 4 {
		return nil, fmt.Errorf("%q is not the id of one match: ldb -host -show lists them", digits)
	}
	m := fitting[0]
	if e := o.Event(m.Event); e != nil && e.builtOn(m) {
		return nil, fmt.Errorf("the next round of %s has been paired from that match, so its result stands", e.Name)
	}
	return m, nil
}

func (o *errand) decideBy(m *Match, r Result) {
	f := fact{Kind: ended, Match: m.ID, Result: r}
	if m.Over() {
		f.Kind = overruled
	}
	o.add(f)
	o.say("%s", r.Words)
}

func (o *errand) award() error {
	m, err := o.ruling()
	if err != nil {
		return err
	}
	winner, err := o.find(o.args[1:])
	switch {
	case err != nil:
		return err
	case m.SeatOf(winner.Who) == match.Nobody:
		return fmt.Errorf("%s does not play in that match", winner.Name)
	}
	words := fmt.Sprintf("The organiser has awarded %s the match against %s%s.",
		winner.Name, o.Name(m.Players[m.SeatOf(winner.Who).Other()]), in(m.Event))
	o.decideBy(m, Result{packet.Awarded, winner.Who, words})
	return nil
}

func (o *errand) annul() error {
	m, err := o.ruling()
	if err != nil {
		return err
	}
	if m.Result.Verdict == packet.Annulled {
		return errors.New("that match is annulled already")
	}
	words := fmt.Sprintf("The organiser has annulled the match of %s and %s%s.",
		o.Name(m.Players[0]), o.Name(m.Players[1]), in(m.Event))
	o.decideBy(m, Result{Verdict: packet.Annulled, Words: words})
	return nil
}

func (o *errand) remove() error {
	m, err := o.find(o.args)
	if err != nil {
		return err
	}
	o.add(fact{Kind: wrote, Letter: Letter{Kind: answer, To: m.Address,
		Text: "The organiser has ended your membership."}}, fact{Kind: removed, Who: m.Who})
	o.say("%s is removed, and forfeits %d matches. Only an invitation lets them join again.",
		m.Name, len(o.matchesOf(m.Who)))
	return nil
}

func (o *errand) pause() error {
	days, err := number(o.args[0], "a number of days", 0, maxPauseDays)
	if err != nil {
		return err
	}
	until := o.now().Add(time.Duration(days) * config.Day)
	o.say("All clocks are stopped until %s.", until.Format(dateAndTime))
	if days == 0 {
		o.say("The clocks run again.")
	}
	o.add(fact{Kind: paused, Until: until}, fact{Kind: news, Text: o.answer.Text})
	return nil
}

func (o *errand) addNews() error {
	text := strings.Join(o.args, " ")
	if len(text) > maxNewsText {
		return fmt.Errorf("the news has %d bytes, and the limit is %d", len(text), maxNewsText)
	}
	o.add(fact{Kind: news, Text: text})
	o.say("That goes into the next bulletin.")
	return nil
}

func (o *errand) publish() error {
	o.add(fact{Kind: published})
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
			if v := m.Seats[seat].Visit; v != nil && v.Held != nil {
				o.say("The reply from %s is settled.", v.Held.From)
				return errors.Join(o.guests.Judge(id, seat, v.Held, allow), o.sync(id))
			}
		}
		return errors.New("no reply from another address waits in that match")
	}
}
