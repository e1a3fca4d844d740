package client

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"ldb/internal/engine/bot"
	"ldb/internal/fault"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/store"
)

// A Comment is the last thing that one side said.
type Comment struct {
	Text  string
	Fresh bool // nothing has been played by that side since
}

// A View is a match as its owner may see it at one moment.
type View struct {
	store.Summary
	Match     match.Match // with our dice, once they are rolled
	Viewpoint render.Viewpoint
	Colors    packet.Colors
	MyKey     packet.Key
	Actions   []Verb // of play, that are open now
	Log       []*packet.Packet
	Quit      *packet.Packet
	File      string    // for a match that is read from one
	Level     bot.Level // the computer's

	Sent, Received Comment
	News           int    // events that have not been shown
	Notice         string // to show once
	Warning        string // about an invitation, or missing mail
	Stopped        bool   // the permanent series ends with this match

	head    packet.Hash
	refusal map[Verb]error
	status  string
}

// Open returns the present view of a match.
func (c *Client) Open(id packet.ID) (*View, error) {
	m, err := c.Store.Load(id)
	if errors.Is(err, store.ErrNotFound) || err == nil && m.Deleted {
		return nil, fault.Hint(fmt.Errorf("there is no match %s", id.Short()), "ldb -list shows your matches")
	} else if err != nil {
		return nil, err
	}
	identity, err := c.Identity()
	if err != nil {
		return nil, err
	}
	people, err := c.Store.People()
	if err != nil {
		return nil, err
	}
	return c.view(m, &exchange.Player{Identity: identity}, people), nil
}

func (c *Client) view(m *store.Match, me *exchange.Player, people *store.People) *View {
	v := &View{
		Summary: m.Summary(), Match: m.Match, Colors: cmp.Or(m.Colors, c.Config.Colors), MyKey: me.Key(), Log: m.Packets, Quit: m.Quit, Level: bot.Level(m.Level),
		News: events(m.Packets[min(max(m.Seen, 0), m.Len()):]), Notice: m.Notice, Stopped: m.Stopped,
		head: m.Head(), refusal: map[Verb]error{},
	}
	v.Viewpoint = render.Viewpoint{
		Seat: m.Seat, Direction: *cmp.Or(c.Config.Direction, &m.Direction), Inverted: m.Inverted, Marks: [2]byte([]byte(v.Colors)),
	}
	if m.Insisted {
		v.Viewpoint.Direction = m.Direction
	}
	if person := people.ByKey(v.Opponent.Key); person != nil {
		v.Opponent.Address, v.Opponent.Name = person.Address, cmp.Or(person.Name, v.Opponent.Name)
	}
	v.Viewpoint.Names[m.Seat.Other()] = v.Opponent.Called()
	switch {
	case m.Len() == 0:
		v.Match = match.New(v.Terms.Rules)
	case v.State == store.ToMove:
		v.Match = me.Peek(&m.Log)
	}
	if v.State == store.Invited {
		v.Warning = c.warning(proposal(m), v.MyKey, people)
	}
	if m.Gap() && v.State != store.Waiting {
		v.Warning = "Some mail is missing, and has been asked for. This turn may have been played already."
	}
	v.findComments(m)
	v.findActions(m)
	v.status = c.status(v, m)
	return v
}

func (v *View) findComments(m *store.Match) {
	for _, p := range slices.Concat([]*packet.Packet{m.Order}, m.Packets, []*packet.Packet{m.Quit}) {
		if p == nil {
			continue
		}
		comment := &v.Received
		if p.Key == v.MyKey {
			comment = &v.Sent
		}
		if p.Comment != "" {
			*comment = Comment{plain.Lines(p.Comment), true}
		} else if events([]*packet.Packet{p}) > 0 {
			comment.Fresh = false
		}
	}
}

func (v *View) findActions(m *store.Match) {
	v.Actions = []Verb{}
	for _, verb := range []Verb{Accept, Decline, Roll, Double, Play, Concede} {
		if v.refusal[verb] = allowed(m, verb); v.refusal[verb] != nil {
			continue
		}
		if verb == Play && len(v.Plays()) == 0 {
			verb = Pass
		}
		v.Actions = append(v.Actions, verb)
	}
	for _, verb := range []Verb{Resend, GetResend, Stop} {
		v.refusal[verb] = allowed(m, verb)
	}
}

// Refusal says why a verb is not open now, or returns nil.
func (v *View) Refusal(verb Verb) error { return v.refusal[verb] }

// Same reports whether nobody has acted between two views.
func (v *View) Same(other *View) bool { return v.head == other.head && v.State == other.State }

// Plays returns our legal plays, once we have rolled.
func (v *View) Plays() []board.Play {
	if v.State != store.ToMove {
		return nil
	}
	plays := v.Match.Position.Plays(nil, v.Match.Roll)
	for i := range plays {
		plays[i] = plays[i].Sorted(v.Match.Position)
	}
	return plays
}

// TermsText tells the terms of the match.
func (v *View) TermsText() string { return TermsText(v.Terms) }

// TermsText tells some terms.
func TermsText(t packet.Terms) string {
	text := render.Rules(t.Rules)
	if t.Permanent {
		text += ", permanent"
	}
	if t.Dice == "" {
		return text
	}
	return text + " with " + string(t.Dice) + " dice"
}

// Status tells in a sentence or two where the match stands.
func (v *View) Status() string { return v.status }

func (c *Client) status(v *View, m *store.Match) string {
	them, s := v.Opponent.Called(), &v.Match.State
	switch v.State {
	case store.Invited:
		if p := proposal(m); p.Kind == packet.Order {
			return fmt.Sprintf("%s asks you to invite %s to a %s.", p.From, v.Opponent.Address, v.TermsText())
		}
		return fmt.Sprintf("%s invites you to a %s.", them, v.TermsText())
	case store.ToRoll:
		if s.CanDouble() == nil {
			return "Your turn: roll or double."
		}
		return "Your turn to roll."
	case store.ToMove:
		return toMove(v)
	case store.Doubled:
		return fmt.Sprintf("Accept the cube at %d, or decline and lose %s.", 2*s.Cube, render.Count(s.Cube, "point"))
	case store.Conceded:
		return fmt.Sprintf("Accept and win %s, or decline and play on.", render.Count(int(s.Offer)*s.Cube, "point"))
	case store.Waiting:
		return waiting(them, m, c.Now())
	default:
		return ending(v, m)
	}
}

func toMove(v *View) string {
	s := &v.Match
	switch {
	case len(v.Plays()) == 0:
		return fmt.Sprintf("You rolled %v and cannot move.", s.Roll)
	case len(s.Games[len(s.Games)-1].Events) > 0:
		return fmt.Sprintf("You rolled %v.", s.Roll)
	case s.Cube > 1:
		return fmt.Sprintf("You won the opening roll with %v, after ties that doubled the cube to %d.", s.Roll, s.Cube)
	}
	return fmt.Sprintf("You won the opening roll with %v.", s.Roll)
}

func waiting(them string, m *store.Match, now time.Time) string {
	switch {
	case m.Gap():
		return "Some mail is missing; " + them + " has been asked to send it again."
	case m.Timeouts > 0 && !m.Expecting():
		return fmt.Sprintf("%s has been silent for %s, and ldb has stopped resending.", them, render.Age(now.Sub(m.Changed)))
	case m.Len() == 1:
		return "Waiting for " + them + " to accept."
	case m.Len() > 0 && m.Last().Kind == packet.Roll:
		return "Waiting for your dice, which " + them + "'s ldb sends by itself."
	}
	return "Waiting for " + them + "."
}

func ending(v *View, m *store.Match) string {
	if m.Deleted {
		return "The match is deleted."
	}
	if m.Over() {
		return v.Viewpoint.Result(&m.Match.Games[len(m.Match.Games)-1])
	}
	who := v.Opponent.Called()
	if m.Quit.Key == v.MyKey {
		who = "You"
	}
	if !m.Begun() && (m.Quit.Key == v.MyKey) == (m.Seat == 1 || m.Len() == 0) {
		return who + " declined the invitation."
	}
	return who + " abandoned the match."
}
