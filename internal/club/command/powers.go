package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/game/render"
)

// The organiser's commands about one event or member. Each tells those whom it touches.

// cutAt parts some words at a joining word. As a name may hold that word too, it takes the first
// place at which find succeeds.
func cutAt[T *book.Member | *book.Event](
	words []string, joint string, find func([]string) (T, error),
) (found T, rest []string, err error) {
	err = fmt.Errorf("the word %q is missing: help shows how that command is written", joint)
	for i := 1; i < len(words)-1; i++ {
		if !strings.EqualFold(words[i], joint) {
			continue
		}
		found, err = find(words[:i])
		if err == nil {
			return found, words[i+1:], nil
		}
	}
	return found, nil, err
}

// memberAndEvent reads "WHO joint EVENT".
func (r *request) memberAndEvent(words []string, joint string) (*book.Member, *book.Event, error) {
	m, rest, err := cutAt(words, joint, r.find)
	if err != nil {
		return nil, nil, err
	}
	e, err := r.findEvent(rest)
	return m, e, err
}

// eventOrMember returns the one of them that some words name.
func (r *request) eventOrMember(words []string) (*book.Event, *book.Member, error) {
	e, noEvent := r.findEvent(words)
	m, noMember := r.find(words)
	switch {
	case noEvent != nil && noMember != nil:
		return nil, nil, fmt.Errorf("%w, and %w", noEvent, noMember)
	case e != nil && m != nil: // an address always names the member
		return e, nil, nil
	}
	return e, m, nil
}

func (r *request) cancel() error {
	e, err := r.findEvent(r.args)
	if err != nil {
		return err
	} else if e.Ended() {
		return fmt.Errorf("%s is %s already", e.Name, e.Stage)
	}
	r.add(r.Cancelling(e, "the organiser has called it off")...)
	r.say("%s is cancelled. Its unfinished matches are off, and its finished ones stay rated.", e.Name)
	return nil
}

func (r *request) renameFor() error {
	var m *book.Member
	e, rest, err := cutAt(r.args, "to", func(words []string) (e *book.Event, err error) {
		e, m, err = r.eventOrMember(words)
		return e, err
	})
	if err != nil {
		return err
	}
	name := phrase(rest)
	if e != nil {
		if err := r.checkName(name, e); err != nil {
			return err
		}
		r.say("The event %s is now called %s.", e.Name, name)
		if !e.Ended() {
			r.add(r.NoticeAll(e, r.Answer.Text)...)
		}
		r.add(book.Renamed{Event: e.Name, Name: name})
		return nil
	}
	switch {
	case len(name) > clerk.MaxName:
		return fmt.Errorf("a name has %d bytes at most", clerk.MaxName)
	case strings.Contains(name, "@"):
		return errors.New("a name is public, and so holds no address")
	case r.FreeName(m.Who, name) != name:
		return fmt.Errorf("the name %q is taken", name)
	}
	r.add(book.Named{Who: m.Who, Name: name})
	r.add(r.Notice(m.Who, "The organiser has changed your name in the club to "+name+".")...)
	r.say("%s is now called %s.", m.Name, name)
	return nil
}

// mayTake says why a member cannot be given a place in an event.
func mayTake(e *book.Event, m *book.Member) error {
	switch {
	case e.Seed(m.Who) >= 0:
		return fmt.Errorf("%s has entered %s already", m.Name, e.Name)
	case m.Quiet:
		return fmt.Errorf("%s has asked for no more mail", m.Name)
	}
	return nil
}

func (r *request) enterFor() error {
	m, e, err := r.memberAndEvent(r.args, "in")
	switch {
	case err != nil:
		return err
	case !e.TakesEntries():
		return fmt.Errorf("%s takes no more entries, but replace gives someone's place to another", e.Name)
	case mayTake(e, m) != nil:
		return mayTake(e, m)
	}
	r.add(book.Entered{Event: e.Name, Who: m.Who})
	r.add(r.Notice(m.Who, "The organiser has entered you in "+e.Name+lateWords(e))...)
	r.say("%s has place %d of %d in %s.", m.Name, len(e.Entrants)+1, e.Places, e.Name)
	if e.Stage == book.Playing {
		r.say("%s plays in %s%s", m.Name, e.Name, lateWords(e))
	}
	return nil
}

func (r *request) withdrawFor() error {
	m, e, err := r.memberAndEvent(r.args, "from")
	if err != nil {
		return err
	} else if !e.Has(m.Who) || e.Ended() {
		return fmt.Errorf("%s is not playing in %s", m.Name, e.Name)
	}
	r.add(book.Withdrew{Event: e.Name, Who: m.Who})
	r.add(r.Notice(m.Who, "The organiser has withdrawn you from "+e.Name+".")...)
	r.say("%s is withdrawn from %s.", m.Name, e.Name)
	return nil
}

func (r *request) replaceFor() error {
	old, rest, err := cutAt(r.args, "with", r.find)
	if err != nil {
		return err
	}
	m, e, err := r.memberAndEvent(rest, "in")
	switch {
	case err != nil:
		return err
	case e.Seed(old.Who) < 0 || e.Ended():
		return fmt.Errorf("%s is not playing in %s", old.Name, e.Name)
	case e.HasResult(old.Who):
		return fmt.Errorf("%s has a result in %s, so the place cannot pass to another: withdraw takes them out",
			old.Name, e.Name)
	case mayTake(e, m) != nil:
		return mayTake(e, m)
	case e.Stage == book.Open:
		r.add(book.Withdrew{Event: e.Name, Who: old.Who}, book.Entered{Event: e.Name, Who: m.Who})
	default:
		r.add(book.Replaced{Event: e.Name, Who: old.Who, By: [1]book.Who{m.Who}})
	}
	r.say("In %s, %s takes the place of %s.", e.Name, m.Name, old.Name)
	told := "The organiser has made a change. " + r.Answer.Text
	r.add(slices.Concat(r.Notice(old.Who, told), r.Notice(m.Who, told))...)
	return nil
}

func (r *request) extend() error {
	last := len(r.args) - 1
	if last > 1 && strings.HasPrefix(strings.ToLower(r.args[last]), "day") {
		last--
	}
	days, badDays := number(r.args[last], "a number of days", 1, maxPauseDays)
	m, err := r.find(r.args[:last])
	if err := cmp.Or(badDays, err); err != nil {
		return err
	}
	matches, more := r.MatchesOf(m.Who), render.Count(days, "more day")
	if len(matches) == 0 {
		return fmt.Errorf("%s has no match going: annul or award changes one that was lost on time", m.Name)
	}
	r.add(book.Extended{Who: m.Who, Days: days})
	r.add(r.Notice(m.Who, "The organiser has given you "+more+" in each of your matches.")...)
	told := map[book.Who]bool{}
	for _, playing := range matches {
		if other := playing.Players[playing.SeatOf(m.Who).Other()]; !told[other] {
			told[other] = true
			r.add(r.Notice(other, "The organiser has given "+m.Name+" "+more+" in your match.")...)
		}
	}
	r.say("%s has %s in %s.", m.Name, more, render.Count(len(matches), "match"))
	return nil
}

func (r *request) tellThem() error {
	readers, text, _ := strings.Cut(strings.Join(r.args, " "), ": ")
	if text == "" {
		return errors.New("that command is written: tell EVENT|WHO: TEXT")
	} else if len(text) > clerk.MaxText {
		return fmt.Errorf("the text has %d bytes, and the limit is %d", len(text), clerk.MaxText)
	}
	e, m, err := r.eventOrMember(strings.Fields(readers))
	switch {
	case err != nil:
		return err
	case e != nil:
		r.add(r.NoticeAll(e, "The organiser writes to the players of "+e.Name+": "+text)...)
	default:
		r.add(r.Notice(m.Who, "The organiser writes: "+text)...)
	}
	if len(r.Facts) == 0 {
		return errors.New("nobody would get that: there is no player, or they want no mail")
	}
	r.say("That goes to %s.", render.Count(len(r.Facts), "member"))
	if e == nil {
		r.add(book.Dismissed{Who: m.Who})
	}
	return nil
}

func (r *request) moveFor() error {
	m, rest, err := cutAt(r.args, "to", r.find)
	if err != nil {
		return err
	}
	r.add(r.Notice(m.Who, "The organiser is moving your membership to "+phrase(rest)+
		", once that address says yes.")...)
	return r.askToMove(m, phrase(rest))
}

func (r *request) dismiss() error {
	who := book.WhoOf(plain.Address(phrase(r.args))) // they may have left
	if m, err := r.find(r.args); err == nil {
		who = m.Who
	}
	if !slices.ContainsFunc(r.Words, func(w book.Words) bool { return w.Who == who }) {
		return fmt.Errorf("no words of %s are waiting", plain.Clip(phrase(r.args), clerk.MaxName))
	}
	r.add(book.Dismissed{Who: who})
	r.say("The words of %s are off your list.", r.Name(who))
	return nil
}
