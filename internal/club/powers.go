package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/render"
)

// The organiser's commands about one event or member. Each tells those whom it touches.

// cutAt parts some words at a joining word. As a name may hold that word too, it takes the first
// place at which find succeeds.
func cutAt[T *Member | *Event](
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
func (o *errand) memberAndEvent(words []string, joint string) (*Member, *Event, error) {
	m, rest, err := cutAt(words, joint, o.find)
	if err != nil {
		return nil, nil, err
	}
	e, err := o.findEvent(rest)
	return m, e, err
}

// eventOrMember returns the one of them that some words name.
func (o *errand) eventOrMember(words []string) (*Event, *Member, error) {
	e, noEvent := o.findEvent(words)
	m, noMember := o.find(words)
	switch {
	case noEvent != nil && noMember != nil:
		return nil, nil, fmt.Errorf("%w, and %w", noEvent, noMember)
	case e != nil && m != nil: // an address always names the member
		return e, nil, nil
	}
	return e, m, nil
}

func (o *errand) cancel() error {
	e, err := o.findEvent(o.args)
	if err != nil {
		return err
	} else if e.Ended() {
		return fmt.Errorf("%s is %s already", e.Name, e.Stage)
	}
	o.add(o.cancelling(e, "the organiser has called it off")...)
	o.say("%s is cancelled. Its unfinished matches are off, and its finished ones stay rated.", e.Name)
	return nil
}

func (o *errand) renameFor() error {
	var m *Member
	e, rest, err := cutAt(o.args, "to", func(words []string) (e *Event, err error) {
		e, m, err = o.eventOrMember(words)
		return e, err
	})
	if err != nil {
		return err
	}
	name := phrase(rest)
	if e != nil {
		if err := o.checkName(name, e); err != nil {
			return err
		}
		o.say("The event %s is now called %s.", e.Name, name)
		if !e.Ended() {
			o.add(o.noticeAll(e, o.answer.Text)...)
		}
		o.add(Renamed{Event: e.Name, Name: name})
		return nil
	}
	switch {
	case len(name) > maxName:
		return fmt.Errorf("a name has %d bytes at most", maxName)
	case strings.Contains(name, "@"):
		return errors.New("a name is public, and so holds no address")
	case o.freeName(m.Who, name) != name:
		return fmt.Errorf("the name %q is taken", name)
	}
	o.add(Named{Who: m.Who, Name: name})
	o.add(o.notice(m.Who, "The organiser has changed your name in the club to "+name+".")...)
	o.say("%s is now called %s.", m.Name, name)
	return nil
}

// mayTake says why a member cannot be given a place in an event.
func mayTake(e *Event, m *Member) error {
	switch {
	case e.seed(m.Who) >= 0:
		return fmt.Errorf("%s has entered %s already", m.Name, e.Name)
	case m.Quiet:
		return fmt.Errorf("%s has asked for no more mail", m.Name)
	}
	return nil
}

func (o *errand) enterFor() error {
	m, e, err := o.memberAndEvent(o.args, "in")
	switch {
	case err != nil:
		return err
	case e.Stage != Open || len(e.Entrants) >= e.Places:
		return fmt.Errorf("%s takes no more entries, but replace gives someone's place to another", e.Name)
	case mayTake(e, m) != nil:
		return mayTake(e, m)
	}
	o.add(Entered{Event: e.Name, Who: m.Who})
	o.add(o.notice(m.Who, "The organiser has entered you in "+e.Name+".")...)
	o.say("%s has place %d of %d in %s.", m.Name, len(e.Entrants)+1, e.Places, e.Name)
	return nil
}

func (o *errand) withdrawFor() error {
	m, e, err := o.memberAndEvent(o.args, "from")
	if err != nil {
		return err
	} else if !e.has(m.Who) || e.Ended() {
		return fmt.Errorf("%s is not playing in %s", m.Name, e.Name)
	}
	o.add(Withdrew{Event: e.Name, Who: m.Who})
	o.add(o.notice(m.Who, "The organiser has withdrawn you from "+e.Name+".")...)
	o.say("%s is withdrawn from %s.", m.Name, e.Name)
	return nil
}

func (o *errand) replaceFor() error {
	old, rest, err := cutAt(o.args, "with", o.find)
	if err != nil {
		return err
	}
	m, e, err := o.memberAndEvent(rest, "in")
	switch {
	case err != nil:
		return err
	case e.seed(old.Who) < 0 || e.Ended():
		return fmt.Errorf("%s is not playing in %s", old.Name, e.Name)
	case e.hasResult(old.Who):
		return fmt.Errorf("%s has a result in %s, so the place cannot pass to another: withdraw takes them out",
			old.Name, e.Name)
	case mayTake(e, m) != nil:
		return mayTake(e, m)
	case e.Stage == Open:
		o.add(Withdrew{Event: e.Name, Who: old.Who}, Entered{Event: e.Name, Who: m.Who})
	default:
		o.add(Replaced{Event: e.Name, Who: old.Who, By: [1]Who{m.Who}})
	}
	o.say("In %s, %s takes the place of %s.", e.Name, m.Name, old.Name)
	told := "The organiser has made a change. " + o.answer.Text
	o.add(slices.Concat(o.notice(old.Who, told), o.notice(m.Who, told))...)
	return nil
}

func (o *errand) extend() error {
	last := len(o.args) - 1
	if last > 1 && strings.HasPrefix(strings.ToLower(o.args[last]), "day") {
		last--
	}
	days, badDays := number(o.args[last], "a number of days", 1, maxPauseDays)
	m, err := o.find(o.args[:last])
	if err := cmp.Or(badDays, err); err != nil {
		return err
	}
	matches, more := o.matchesOf(m.Who), render.Count(days, "more day")
	if len(matches) == 0 {
		return fmt.Errorf("%s has no match going: annul or award changes one that was lost on time", m.Name)
	}
	o.add(Extended{Who: m.Who, Days: days})
	o.add(o.notice(m.Who, "The organiser has given you "+more+" in each of your matches.")...)
	told := map[Who]bool{}
	for _, playing := range matches {
		if other := playing.Players[playing.SeatOf(m.Who).Other()]; !told[other] {
			told[other] = true
			o.add(o.notice(other, "The organiser has given "+m.Name+" "+more+" in your match.")...)
		}
	}
	o.say("%s has %s in %s.", m.Name, more, render.Count(len(matches), "match"))
	return nil
}

func (o *errand) tellThem() error {
	readers, text, _ := strings.Cut(strings.Join(o.args, " "), ": ")
	if text == "" {
		return errors.New("that command is written: tell EVENT|WHO: TEXT")
	} else if len(text) > maxNewsText {
		return fmt.Errorf("the text has %d bytes, and the limit is %d", len(text), maxNewsText)
	}
	e, m, err := o.eventOrMember(strings.Fields(readers))
	switch {
	case err != nil:
		return err
	case e != nil:
		o.add(o.noticeAll(e, "The organiser writes to the players of "+e.Name+": "+text)...)
	default:
		o.add(o.notice(m.Who, "The organiser writes: "+text)...)
	}
	if len(o.facts) == 0 {
		return errors.New("nobody would get that: there is no player, or they want no mail")
	}
	o.say("That goes to %s.", render.Count(len(o.facts), "member"))
	if e == nil {
		o.add(Dismissed{Who: m.Who})
	}
	return nil
}

func (o *errand) moveFor() error {
	m, rest, err := cutAt(o.args, "to", o.find)
	if err != nil {
		return err
	}
	o.add(o.notice(m.Who, "The organiser is moving your membership to "+phrase(rest)+
		", once that address says yes.")...)
	return o.askToMove(m, phrase(rest))
}

func (o *errand) dismiss() error {
	who := whoOf(plain.Address(phrase(o.args))) // they may have left
	if m, err := o.find(o.args); err == nil {
		who = m.Who
	}
	if !slices.ContainsFunc(o.Words, func(w Words) bool { return w.Who == who }) {
		return fmt.Errorf("no words of %s are waiting", plain.Clip(phrase(o.args), maxName))
	}
	o.add(Dismissed{Who: who})
	o.say("The words of %s are off your list.", o.Name(who))
	return nil
}
