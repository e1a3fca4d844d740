package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/member/report"
	"ldb/internal/table"
)

// Limits on a member.
const (
	MaxAwayDays   = 30 // a year
	maxMatches    = 50 // outside events
	maxChallenges = 5  // that wait for an answer
	maxName       = 40
	highestRating = 9999
)

func memberVerbs() []verb {
	return []verb{
		{report.JoinWord, "[NAME]", "join, or change your name", true, (*errand).rename},
		{"seek", "LENGTH [VARIANT] [LOW-HIGH]", "play anyone, or anyone so rated", true, (*errand).seek},
		{"unseek", "", "withdraw your seeks", true, (*errand).unseekAll},
		{"challenge", "WHO LENGTH [VARIANT]", "play a member, or the computer", true, (*errand).challenge},
		{"enter", "EVENT", "enter an open event", true, (*errand).enter},
		{"withdraw", "EVENT", "leave one, forfeiting its matches", true, (*errand).withdraw},
		{"standby", "", "replace a no-show; again to cancel", true, (*errand).standBy},
		{"away", "DAYS", "stop your clocks", true, (*errand).goAway},
		{"back", "", "start them again", true, (*errand).comeBack},
		{hereWord, "", "claim a walkover, when you are asked to", true, showUp(true)},
		{report.RunningWord, "", "", true, showUp(false)},
		{"move", "ADDRESS", "change your address", true, (*errand).moveSelf},
		{organiserWord, "TEXT", "write to the organiser", false, (*errand).speak},
		{"status", "", "your matches, and what is on", false, show(status)},
		{"ratings", "", "the rating list", false, show(ratings)},
		{"standings", "[EVENT]", "how the events stand", false, (*errand).standings},
		{"show", "MATCH", "the board of a match, by its id", false, (*errand).showMatch},
		{unsubscribeWord, "", "get no more bulletins", false, subscribe(false)},
		{"subscribe", "", "get them again", true, subscribe(true)},
		{"help", "", "this list", false, show(help)},
		{"leave", "", "leave, forfeiting your matches", true, (*errand).leave},
	}
}

func show(kind LetterKind) func(*errand) error {
	return func(o *errand) error {
		o.answer.Kind = kind
		return nil
	}
}

// unsubscribeWord is what a mail app sends for its button. It needs no token, as it costs nothing.
const unsubscribeWord = "unsubscribe"

func subscribe(on bool) func(*errand) error {
	return func(o *errand) error {
		o.add(Subscribed{Who: o.who, On: on})
		o.say("You get no more bulletins, until you say SUBSCRIBE. " +
			"The mail of your matches goes on; STOP ends that too.")
		if on {
			o.say("You get the bulletin again.")
		}
		return nil
	}
}

func (o *errand) rename() error {
	m := o.member(o.who)
	if len(o.args) == 0 {
		o.answer.Kind = welcome
		return nil
	}
	name := o.freeName(o.who, strings.Join(o.args, " "))
	o.add(Joined{Who: o.who, Address: m.Address, Name: name, Key: m.Key})
	o.say("You are a member, and are now called %s.", name)
	return nil
}

func (o *errand) leave() error {
	o.add(Left{Who: o.who})
	o.say("You have left %s. Your rating is kept, should you join again.", o.Title())
	return nil
}

func (o *errand) hasRoom() error {
	casual := slices.DeleteFunc(o.matchesOf(o.who), func(m *Match) bool { return m.Event != "" })
	if len(casual) >= maxMatches {
		return fmt.Errorf("you have %d matches going outside events, which is the most", len(casual))
	}
	return nil
}

func (o *errand) seek() error {
	n, err := length(o.args[0])
	if err := cmp.Or(err, o.hasRoom()); err != nil {
		return err
	}
	rest, variant := cutVariant(o.args[1:], 0)
	s := Seek{Who: o.who, Length: n, Variant: variant, Cause: o.cause}
	if bounds := strings.Join(rest, ""); bounds != "" {
		s.Low, s.High, err = ratingRange(bounds)
		if err != nil {
			return fmt.Errorf("%w, nor %s", err, variantNames)
		}
	}
	o.add(Sought{Seek: s})
	o.say("Your seek for %s is posted. A match begins as soon as another fits it.",
		render.A(render.Rules(rulesOf(n, s.Variant))))
	return nil
}

func ratingRange(text string) (low, high int, err error) {
	first, second, _ := strings.Cut(strings.NewReplacer("–", "-", "—", "-").Replace(text), "-")
	low, lowErr := number(first, "", 0, highestRating)
	high, highErr := number(second, "", max(low, 1), highestRating)
	if lowErr != nil || highErr != nil {
		return 0, 0, fmt.Errorf("%q is not a range of ratings, like 1400-1600", plain.Clip(text, 30))
	}
	return low, high, nil
}

func (o *errand) unseekAll() error {
	if !slices.ContainsFunc(o.Seeks, func(s Seek) bool { return s.Who == o.who }) {
		return errors.New("you have no seek")
	}
	o.add(Unsought{Who: o.who})
	o.say("Your seeks are withdrawn.")
	return nil
}

func (o *errand) challenge() error {
	args, variant := cutVariant(o.args, max(len(o.args)-1, 2))
	last := len(args) - 1
	n, err := lastLength(args)
	if err := cmp.Or(err, o.hasRoom()); err != nil {
		return err
	}
	if table.IsComputer(phrase(args[:last])) {
		o.add(o.pairing(Pairing{Players: [2]Who{o.who, House}, Length: n, Variant: variant}, o.cause))
		o.say("Your %s against the computer begins. It is not rated.", render.Rules(rulesOf(n, variant)))
		return nil
	}
	other, err := o.find(args[:last])
	if err != nil {
		return err
	}
	waiting := slices.DeleteFunc(o.matchesOf(o.who), func(m *Match) bool {
		return m.Accepted() || m.Asked == "" || m.Asked == o.who
	})
	switch {
	case other.Who == o.who:
		return errors.New("you cannot play yourself")
	case other.Quiet:
		return fmt.Errorf("%s has asked for no more mail", other.Name)
	case slices.ContainsFunc(waiting, func(m *Match) bool { return m.Asked == other.Who }):
		return fmt.Errorf("%s has yet to answer your last challenge", other.Name)
	case len(waiting) >= maxChallenges:
		return fmt.Errorf("%d of your challenges wait for an answer, which is the most", len(waiting))
	}
	f := o.pairing(Pairing{Players: [2]Who{o.who, other.Who}, Length: n, Variant: variant, Asked: other.Who}, o.cause)
	o.add(f)
	o.say("%s is asked to play you %s.", other.Name, report.To(n, variant))
	if variant == board.Hypergammon {
		o.answer.Text += " Hypergammon is not rated."
	} else if !f.Pairing.Rated {
		o.answer.Text += " It is not rated, as you two have had a rated match this week."
	}
	return nil
}

func (o *errand) enter() error {
	e, err := o.findEvent(o.args)
	switch {
	case err != nil:
		return err
	case e.seed(o.who) >= 0:
		return fmt.Errorf("you have entered %s already", e.Name)
	case e.Stage != Open || len(e.Entrants) >= e.Places:
		return fmt.Errorf("%s takes no more entries: say standby to replace anyone who does not start", e.Name)
	case !e.admits(o.member(o.who)):
		return fmt.Errorf("%s is for ratings from %d to %d, and yours is %.0f",
			e.Name, e.Low, e.High, o.member(o.who).Value)
	}
	o.add(Entered{Event: e.Name, Who: o.who})
	o.say("You have place %d of %d in %s, which starts when it is full%s.",
		len(e.Entrants)+1, e.Places, e.Name, orOn(e.Closes))
	return nil
}

func (o *errand) withdraw() error {
	e, err := o.findEvent(o.args)
	switch {
	case err != nil:
		return err
	case !e.has(o.who) || e.Ended():
		return fmt.Errorf("you are not playing in %s", e.Name)
	}
	o.add(Withdrew{Event: e.Name, Who: o.who})
	o.say("You have withdrawn from %s.", e.Name)
	return nil
}

func (o *errand) standBy() error {
	on := !slices.Contains(o.Standbys, o.who)
	o.add(StoodBy{Who: o.who, Ready: on})
	o.say("You are no longer a standby.")
	if on {
		o.say("You are standby number %d, and may take the place of an entrant who never starts.", len(o.Standbys)+1)
	}
	return nil
}

// unusedDays returns the whole days that are left of a member's holiday.
func (o *errand) unusedDays() int {
	return max(0, int(o.member(o.who).AwayUntil.Sub(o.now())/plain.Day))
}

func (o *errand) goAway() error {
	days, err := number(o.args[0], "a number of days", 1, MaxAwayDays)
	if err != nil {
		return err
	}
	m, allowed := o.member(o.who), MaxAwayDays
	if m.AwayYear == o.now().Year() {
		allowed = min(MaxAwayDays, MaxAwayDays-m.AwayDays+o.unusedDays())
	}
	if days > allowed {
		return fmt.Errorf("you have %s of holiday left this year", render.Count(allowed, "day"))
	}
	until := o.now().Add(time.Duration(days) * plain.Day)
	o.add(Away{Who: o.who, Days: -o.unusedDays()}, Away{Who: o.who, Until: until, Days: days})
	o.say("Your clocks are stopped until %s. That leaves you %s this year.",
		until.Format(dateAndTime), render.Count(allowed-days, "day"))
	return nil
}

func (o *errand) comeBack() error {
	if !o.member(o.who).AwayUntil.After(o.now()) {
		return errors.New("you are not away")
	}
	o.add(Away{Who: o.who, Until: o.now(), Days: -o.unusedDays()})
	o.say("Welcome back. Your clocks run again, and you keep the days that you did not use.")
	return nil
}

func (o *errand) standings() error {
	o.answer.Kind = standings
	if len(o.args) == 0 {
		return nil
	}
	e, err := o.findEvent(o.args)
	if err == nil {
		o.answer.Event = e.Name
	}
	return err
}

func (o *errand) showMatch() (err error) {
	o.answer.Kind = position
	o.answer.Match, err = o.findMatch(o.args[0])
	return err
}

// hereWord answers a roll call.
const hereWord = "here"

func showUp(inPerson bool) func(*errand) error {
	return func(o *errand) error {
		if !o.isCalled(o.who) {
			return errors.New("you are not asked to show up for any match")
		}
		o.add(ShowedUp{Who: o.who, InPerson: inPerson})
		o.say("Thank you. The club has noted that you are there.")
		return nil
	}
}

func (o *errand) moveSelf() error { return o.askToMove(o.member(o.who), o.args[0]) }

// askToMove is the first step of a move: the new address must still say yes.
func (o *errand) askToMove(m *Member, text string) error {
	address, err := plain.ParseAddress(strings.Trim(text, "<>."))
	switch {
	case err != nil || !strings.Contains(text, "@"):
		return fmt.Errorf("%q is not a mail address", plain.Clip(text, 60))
	case o.Members[whoOf(address)] != nil || address.Is(o.config.MyAddress):
		return fmt.Errorf("the club knows %s already", address)
	}
	question := o.writeTo(Letter{Kind: moving, To: address})
	if len(question) == 0 {
		return fmt.Errorf("the club cannot write to %s again today: ask tomorrow", address)
	}
	o.add(Awaited{Who: m.Who, Address: address})
	o.add(question...)
	o.say("%s is asked to confirm. If it says yes within a week, the rating and the matches are there.", address)
	return nil
}

func (o *errand) speak() error {
	o.add(o.forward(o.member(o.who), strings.Join(o.args, " "))...)
	o.say("Your words have gone to the organiser. The club itself has done nothing by them: HELP lists what it can do.")
	return nil
}
