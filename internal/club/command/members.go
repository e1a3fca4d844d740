package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/game/render"
	"ldb/internal/member/report"
	"ldb/internal/table"
)

// Limits on a member.
const (
	MaxAwayDays   = 30 // a year
	maxMatches    = 50 // outside events
	maxChallenges = 5  // that wait for an answer
	highestRating = 9999
)

func memberVerbs() []verb {
	return []verb{
		{report.JoinWord, "[NAME]", "join, or change your name", (*request).rename},
		{"seek", "LENGTH [VARIANT] [LOW-HIGH]", "play anyone, or anyone so rated", (*request).seek},
		{"unseek", "", "withdraw your seeks", (*request).unseekAll},
		{"challenge", "WHO LENGTH [VARIANT]", "play a member, or the computer", (*request).challenge},
		{"enter", "EVENT", "enter an open event, or a Swiss late", (*request).enter},
		{"withdraw", "EVENT", "leave one, forfeiting its matches", (*request).withdraw},
		{"standby", "", "replace a no-show; again to cancel", (*request).standBy},
		{"away", "DAYS", "stop your clocks", (*request).goAway},
		{"back", "", "start them again", (*request).comeBack},
		{HereWord, "", "claim a walkover, when you are asked to", showUp(true)},
		{report.RunningWord, "", "", showUp(false)},
		{"move", "ADDRESS", "change your address", (*request).moveSelf},
		{OrganiserWord, "TEXT", "write to the organiser", (*request).speak},
		{"status", "", "your matches, and what is on", show(book.StatusLetter)},
		{"ratings", "", "the rating list", show(book.RatingsLetter)},
		{"standings", "[EVENT]", "how the events stand", (*request).standings},
		{"show", "MATCH", "the board of a match, by its id", (*request).showMatch},
		{UnsubscribeWord, "", "get no more bulletins", subscribe(false)},
		{"subscribe", "", "get them again", subscribe(true)},
		{"help", "", "this list", show(book.HelpLetter)},
		{"leave", "", "leave, forfeiting your matches", (*request).leave},
	}
}

func show(kind book.LetterKind) func(*request) error {
	return func(r *request) error {
		r.Answer.Kind = kind
		return nil
	}
}

// UnsubscribeWord is what a mail app sends for its button. It needs no token, as it costs nothing.
const UnsubscribeWord = "unsubscribe"

func subscribe(on bool) func(*request) error {
	return func(r *request) error {
		r.add(book.Subscribed{Who: r.who, On: on})
		r.say("You get no more bulletins, until you say SUBSCRIBE. " +
			"The mail of your matches goes on; STOP ends that too.")
		if on {
			r.say("You get the bulletin again.")
		}
		return nil
	}
}

func (r *request) rename() error {
	m := r.Member(r.who)
	if len(r.args) == 0 {
		r.Answer.Kind = book.WelcomeLetter
		return nil
	}
	name := r.FreeName(r.who, strings.Join(r.args, " "))
	r.add(book.Joined{Who: r.who, Address: m.Address, Name: name, Key: m.Key})
	r.say("You are a member, and are now called %s.", name)
	return nil
}

func (r *request) leave() error {
	r.add(book.Left{Who: r.who})
	r.say("You have left %s. Your rating is kept, should you join again.", r.Settings.Name)
	return nil
}

func (r *request) hasRoom() error {
	casual := slices.DeleteFunc(r.MatchesOf(r.who), func(m *book.Match) bool { return m.Event != "" })
	if len(casual) >= maxMatches {
		return fmt.Errorf("you have %d matches going outside events, which is the most", len(casual))
	}
	return nil
}

func (r *request) seek() error {
	n, err := length(r.args[0])
	if err := cmp.Or(err, r.hasRoom()); err != nil {
		return err
	}
	rest, variant := cutVariant(r.args[1:], 0)
	s := book.Seek{Who: r.who, Length: n, Variant: variant, Cause: r.cause}
	if bounds := strings.Join(rest, ""); bounds != "" {
		s.Low, s.High, err = ratingRange(bounds)
		if err != nil {
			return fmt.Errorf("%w, nor %s", err, variantNames)
		}
	}
	r.add(book.Sought{Seek: s})
	r.say("Your seek for %s is posted. A match begins as soon as another fits it.",
		render.A(render.Rules(book.RulesOf(n, s.Variant))))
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

func (r *request) unseekAll() error {
	if !slices.ContainsFunc(r.Seeks, func(s book.Seek) bool { return s.Who == r.who }) {
		return errors.New("you have no seek")
	}
	r.add(book.Unsought{Who: r.who})
	r.say("Your seeks are withdrawn.")
	return nil
}

func (r *request) challenge() error {
	args, variant := cutVariant(r.args, max(len(r.args)-1, 2))
	last := len(args) - 1
	n, err := lastLength(args)
	if err := cmp.Or(err, r.hasRoom()); err != nil {
		return err
	}
	if table.IsComputer(phrase(args[:last])) {
		r.add(r.Pair(book.Pairing{Players: [2]book.Who{r.who, book.House}, Length: n, Variant: variant}, r.cause))
		r.say("Your %s against the computer begins. It is not rated.", render.Rules(book.RulesOf(n, variant)))
		return nil
	}
	other, err := r.find(args[:last])
	if err != nil {
		return err
	}
	waiting := slices.DeleteFunc(r.MatchesOf(r.who), func(m *book.Match) bool {
		return m.Accepted() || m.Asked == "" || m.Asked == r.who
	})
	switch {
	case other.Who == r.who:
		return errors.New("you cannot play yourself")
	case other.Quiet:
		return fmt.Errorf("%s has asked for no more mail", other.Name)
	case slices.ContainsFunc(waiting, func(m *book.Match) bool { return m.Asked == other.Who }):
		return fmt.Errorf("%s has yet to answer your last challenge", other.Name)
	case len(waiting) >= maxChallenges:
		return fmt.Errorf("%d of your challenges wait for an answer, which is the most", len(waiting))
	}
	f := r.Pair(
		book.Pairing{Players: [2]book.Who{r.who, other.Who}, Length: n, Variant: variant, Asked: other.Who},
		r.cause,
	)
	r.add(f)
	r.say("%s is asked to play you %s.", other.Name, report.To(n, variant))
	if !book.IsRated(variant) {
		r.Answer.Text += " Hypergammon is not rated."
	} else if !f.Pairing.Rated {
		r.Answer.Text += " It is not rated, as you two have had a rated match this week."
	}
	return nil
}

func (r *request) enter() error {
	e, err := r.findEvent(r.args)
	switch {
	case err != nil:
		return err
	case e.Seed(r.who) >= 0:
		return fmt.Errorf("you have entered %s already", e.Name)
	case !e.TakesEntries():
		return fmt.Errorf("%s takes no more entries: say standby to replace anyone who does not start", e.Name)
	case !e.Admits(r.Member(r.who)):
		return fmt.Errorf("%s is for ratings from %d to %d, and yours is %.0f",
			e.Name, e.Low, e.High, r.Member(r.who).Value)
	}
	r.add(book.Entered{Event: e.Name, Who: r.who})
	r.say("You have place %d of %d in %s, which starts when it is full%s.",
		len(e.Entrants)+1, e.Places, e.Name, orOn(e.Closes))
	if e.Stage == book.Playing {
		r.say("You have entered %s%s", e.Name, lateWords(e))
	}
	return nil
}

// lateWords ends a sentence about an entry with what it means, if that is late.
func lateWords(e *book.Event) string {
	if missed := e.Draw.Round(); missed > 0 {
		return fmt.Sprintf(" from round %d on. Each round before that counts as a loss.", missed+1)
	}
	return "."
}

func (r *request) withdraw() error {
	e, err := r.findEvent(r.args)
	switch {
	case err != nil:
		return err
	case !e.Has(r.who) || e.Ended():
		return fmt.Errorf("you are not playing in %s", e.Name)
	}
	r.add(book.Withdrew{Event: e.Name, Who: r.who})
	r.say("You have withdrawn from %s.", e.Name)
	return nil
}

func (r *request) standBy() error {
	on := !slices.Contains(r.Standbys, r.who)
	r.add(book.StoodBy{Who: r.who, Ready: on})
	r.say("You are no longer a standby.")
	if on {
		r.say("You are standby number %d, and may take the place of an entrant who never starts.", len(r.Standbys)+1)
	}
	return nil
}

// unusedDays returns the whole days that are left of a member's holiday.
func (r *request) unusedDays() int {
	return max(0, int(r.Member(r.who).AwayUntil.Sub(r.Now())/plain.Day))
}

func (r *request) goAway() error {
	days, err := number(r.args[0], "a number of days", 1, MaxAwayDays)
	if err != nil {
		return err
	}
	m, allowed := r.Member(r.who), MaxAwayDays
	if m.AwayYear == r.Now().Year() {
		allowed = min(MaxAwayDays, MaxAwayDays-m.AwayDays+r.unusedDays())
	}
	if days > allowed {
		return fmt.Errorf("you have %s of holiday left this year", render.Count(allowed, "day"))
	}
	until := r.Now().Add(time.Duration(days) * plain.Day)
	r.add(book.Away{Who: r.who, Days: -r.unusedDays()}, book.Away{Who: r.who, Until: until, Days: days})
	r.say("Your clocks are stopped until %s. That leaves you %s this year.",
		until.Format(book.DateAndTime), render.Count(allowed-days, "day"))
	return nil
}

func (r *request) comeBack() error {
	if !r.Member(r.who).AwayUntil.After(r.Now()) {
		return errors.New("you are not away")
	}
	r.add(book.Away{Who: r.who, Until: r.Now(), Days: -r.unusedDays()})
	r.say("Welcome back. Your clocks run again, and you keep the days that you did not use.")
	return nil
}

func (r *request) standings() error {
	r.Answer.Kind = book.StandingsLetter
	if len(r.args) == 0 {
		return nil
	}
	e, err := r.findEvent(r.args)
	if err == nil {
		r.Answer.Event = e.Name
	}
	return err
}

func (r *request) showMatch() (err error) {
	r.Answer.Kind = book.PositionLetter
	r.Answer.Match, err = r.FindMatch(r.args[0])
	return err
}

// HereWord answers a roll call.
const HereWord = "here"

func showUp(inPerson bool) func(*request) error {
	return func(r *request) error {
		if !r.IsCalled(r.who) {
			return errors.New("you are not asked to show up for any match")
		}
		r.add(book.ShowedUp{Who: r.who, InPerson: inPerson})
		r.say("Thank you. The club has noted that you are there.")
		return nil
	}
}

func (r *request) moveSelf() error { return r.askToMove(r.Member(r.who), r.args[0]) }

// askToMove is the first step of a move: the new address must still say yes.
func (r *request) askToMove(m *book.Member, text string) error {
	address, err := plain.PastedAddress(strings.TrimRight(text, "."))
	switch {
	case err != nil || !strings.Contains(text, "@"):
		return fmt.Errorf("%q is not a mail address", plain.Clip(text, 60))
	case r.Members[book.WhoOf(address)] != nil || address.Is(r.Settings.Address):
		return fmt.Errorf("the club knows %s already", address)
	}
	question := r.WriteTo(book.Letter{Kind: book.MovingLetter, To: address})
	if len(question) == 0 {
		return fmt.Errorf("the club cannot write to %s again today: ask tomorrow", address)
	}
	r.add(book.Awaited{Who: m.Who, Address: address})
	r.add(question...)
	r.say("%s is asked to confirm. If it says yes within a week, the rating and the matches are there.", address)
	return nil
}

func (r *request) speak() error {
	r.add(r.Forward(r.Member(r.who), strings.Join(r.args, " "))...)
	r.say("Your words have gone to the organiser. The club itself has done nothing by them: HELP lists what it can do.")
	return nil
}
