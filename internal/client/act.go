package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// ErrStale reports an action on a view that another process has outdated.
var ErrStale = errors.New("the match has changed since it was shown")

// A Verb is something that a player can do to a match.
type Verb string

// The verbs of play.
const (
	Accept  Verb = "accept"
	Decline Verb = "decline"
	Roll    Verb = "roll"
	Double  Verb = "double"
	Play    Verb = "play"
	Pass    Verb = "pass"
	Concede Verb = "concede"
)

// The verbs of -control.
const (
	Resend    Verb = "resend"
	GetResend Verb = "getresend"
	Invert    Verb = "invert"
	Delete    Verb = "delete"
	Stop      Verb = "stop"
)

// An Action is a verb with its particulars.
type Action struct {
	Verb    Verb
	Play    string
	Stake   board.Stake
	Comment string
}

// ParseAction reads the argument of -do.
func ParseAction(text string) (Action, error) {
	words := strings.Fields(strings.ToLower(text))
	verb := Verb(strings.Join(words, " "))
	verb = cmp.Or(map[Verb]Verb{"take": Accept, "drop": Decline, Concede: "concede single"}[verb], verb)
	if slices.Contains([]Verb{Accept, Decline, Roll, Double, Pass, Resend, GetResend, Invert, Delete, Stop}, verb) {
		return Action{Verb: verb}, nil
	}
	if word, ok := strings.CutPrefix(string(verb), "concede "); ok {
		if stake, ok := board.ParseStake(word); ok {
			return Action{Verb: Concede, Stake: stake}, nil
		}
		return Action{}, fmt.Errorf("cannot concede a %q: choose single, gammon or backgammon", word)
	}
	if strings.ContainsAny(text, "0123456789") {
		return Action{Verb: Play, Play: text}, nil
	}
	return Action{}, fmt.Errorf("%q is not an action: choose accept, decline, roll, double, concede, pass, "+
		"a play like '8/5 6/5', resend, getresend, invert, delete or stop", text)
}

// Act does something to the match that v shows, and returns the new view.
// What results is saved, and waits for [Client.Flush].
func (c *Client) Act(v *View, a Action) (next *View, err error) {
	err = c.locked(func(t *tx) error {
		m, err := t.Store.Load(v.ID)
		if err != nil {
			return err
		}
		if m.Deleted || m.Head() != v.head || m.State() != v.State {
			return ErrStale
		}
		m.Seen, m.Notice = m.Len(), ""
		if err := t.act(m, a); err != nil {
			return err
		}
		if err := t.commit(m); err != nil {
			return err
		}
		next = t.view(m, t.me, t.people)
		return nil
	})
	return next, err
}

func (t *tx) act(m *store.Match, a Action) error {
	if err := allowed(m, a.Verb); err != nil {
		return fmt.Errorf("cannot %s: %w", a.Verb, err)
	}
	f := packet.Fields{Comment: a.Comment}
	switch state := m.State(); a.Verb {
	case Accept, Decline:
		if state == store.Invited {
			return t.answer(m, a, false)
		}
		f.Kind = answer(m.Match.Phase, a.Verb == Accept)
	case Roll:
		if !m.MustAsk() {
			m.Rolled = m.RollNumber()
			return nil
		}
		f.Kind = packet.Roll
	case Double:
		f.Kind = packet.Double
	case Concede:
		f.Kind, f.Stake = packet.Concede, a.Stake
	case Play, Pass:
		s := t.me.Peek(&m.Log)
		play, err := board.ParsePlay(s.Position, s.Roll, a.Play)
		if err != nil {
			return fmt.Errorf("cannot %s with %v: %w", strings.TrimSpace(string(a.Verb)+" "+a.Play), s.Roll, err)
		}
		f.Kind, f.Play = packet.Move, play.String()
	default:
		return t.control(m, a)
	}
	if err := t.say(m, f, false); err != nil {
		return fmt.Errorf("cannot %s: %w", a.Verb, err)
	}
	return nil
}

// answer returns the packet that says yes or no to a double or a concession.
func answer(to match.Phase, yes bool) packet.Kind {
	if to == match.Doubled {
		return map[bool]packet.Kind{true: packet.Take, false: packet.Drop}[yes]
	}
	return map[bool]packet.Kind{true: packet.Agree, false: packet.PlayOn}[yes]
}

// allowed says why a verb does not suit the state of a match, or returns nil.
func allowed(m *store.Match, verb Verb) error {
	state := m.State()
	var ok bool
	switch verb {
	case Accept, Decline:
		if ok = state == store.Invited || state == store.Doubled || state == store.Conceded; !ok && state.MyTurn() {
			return errors.New("there is no invitation, double or concession to answer")
		}
	case Roll:
		ok = state == store.ToRoll
	case Double:
		if ok = state == store.ToRoll; ok || state == store.ToMove && m.Match.CanDouble() != nil {
			return m.Match.CanDouble()
		}
	case Play, Pass:
		ok = state == store.ToMove
	case Concede:
		ok = state == store.ToRoll || state == store.ToMove
	default:
		return allowedControl(m, verb)
	}
	if ok {
		return nil
	}
	return errors.New(map[store.State]string{
		store.Invited:  "the invitation must be accepted or declined first",
		store.Doubled:  "the double must be accepted or declined first",
		store.Conceded: "the concession must be accepted or declined first",
		store.ToRoll:   "you have not rolled yet",
		store.ToMove:   "you have already rolled",
		store.Waiting:  "it is not your turn",
		store.Over:     "the match is over",
	}[state])
}
