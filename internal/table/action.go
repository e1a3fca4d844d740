package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
)

// A Verb is something that a player can do to a match.
type Verb string

// The verbs of play.
const (
	Accept  Verb = "accept"
	Decline Verb = "decline"
	Roll    Verb = "roll"
	Double  Verb = "double"
	Beaver  Verb = "beaver"
	Play    Verb = "play"
	Pass    Verb = "pass"
	Concede Verb = "concede"
)

// The verbs that need no turn.
const (
	Say    Verb = "say"
	Give   Verb = "order" // a standing order
	Cancel Verb = "cancel"
	Claim  Verb = "claim" // the match, from a silent opponent
)

// The verbs of a match with a guest.
const (
	Allow  Verb = "allow" // a reply that came from another address
	Ignore Verb = "ignore"
	Resume Verb = "resume" // go on without the turns that a restore has lost
	Pose   Verb = "pose"   // a decider's way to have a seat asked by mail
)

// The verbs of -control.
const (
	Resend    Verb = "resend"
	GetResend Verb = "getresend"
	Invert    Verb = "invert"
	Delete    Verb = "delete"
	Stop      Verb = "stop"
	Repair    Verb = "repair" // of a whole store: keep what can be read of each damaged match
)

// Timeless reports whether a verb means the same whatever has happened meanwhile.
func (v Verb) Timeless() bool { return v == Say || v == Cancel }

// An Action is a verb with its particulars.
type Action struct {
	Verb    Verb          `json:"verb"`
	Play    string        `json:"play,omitzero"`
	Stake   board.Stake   `json:"stake,omitzero"`
	Order   StandingOrder `json:"-"` // for Give; for Cancel, or empty for all
	Comment string        `json:"comment,omitzero"`
	To      plain.Address `json:"-"` // for Pose, if not the player's own address

	// Automatic marks what no person has just asked for, so that it stays news to them.
	Automatic bool `json:"automatic,omitzero"`
	// Aided marks a play that ldb has chosen, so that it is not rated.
	Aided bool `json:"aided,omitzero"`

	AutoDoubles int `json:"-"` // the limit of anyone but the owner who accepts an invitation
}

// Verbs lists the words that an action can begin with, for help and completion.
func Verbs() []Verb {
	return []Verb{
		Accept, Decline, "take", "drop", Beaver, Roll, Double, Pass, Concede, Say, Give, Cancel, Claim,
		Allow, Ignore, Resend, GetResend, Invert, Delete, Stop, Resume, Repair,
	}
}

// ParseAction reads the argument of -do.
func ParseAction(text string) (Action, error) {
	first, rest, _ := strings.Cut(strings.Join(strings.Fields(strings.ToLower(text)), " "), " ")
	switch verb := Verb(first); {
	case verb == Concede:
		stake, err := parseStake(rest)
		return Action{Verb: Concede, Stake: stake}, err
	case verb == Give, verb == Cancel && rest != "":
		return parseOrder(verb, rest)
	case verb == Say && rest != "":
		return Action{}, errors.New("the words to say go in -comment")
	case verb == "take" && rest == "":
		return Action{Verb: Accept}, nil
	case verb == "drop" && rest == "":
		return Action{Verb: Decline}, nil
	case slices.Contains(Verbs(), verb) && rest == "":
		return Action{Verb: verb}, nil
	case strings.ContainsAny(text, "0123456789"):
		return Action{Verb: Play, Play: text}, nil
	}
	return Action{}, fmt.Errorf("%q is %w: give a play like '8/5 6/5', or %s",
		plain.Clip(text, 40), ErrNoAction, oneOf(Verbs()))
}

// ErrNoAction is the fault of a text that is neither a verb nor a play.
var ErrNoAction = errors.New("not an action")

func parseStake(word string) (board.Stake, error) {
	stake, ok := board.ParseStake(cmp.Or(word, board.Single.String()))
	if !ok {
		return 0, fmt.Errorf("cannot concede a %q: choose single, gammon or backgammon", word)
	}
	return stake, nil
}

func parseOrder(verb Verb, text string) (a Action, err error) {
	name, rest, _ := strings.Cut(text, " ")
	a = Action{Verb: verb, Order: StandingOrder(name)}
	if name == "drop" {
		a.Order = PassNext
	}
	switch {
	case a.Order == ConcedeNext:
		a.Stake, err = parseStake(rest)
	case rest != "" || !slices.Contains(StandingOrders(), a.Order):
		err = fmt.Errorf("%q is not a standing order: choose %s", text, oneOf(StandingOrders()))
	}
	return a, err
}

func oneOf[T ~string](choices []T) string {
	var b strings.Builder
	for _, choice := range choices[:len(choices)-1] {
		b.WriteString(string(choice) + ", ")
	}
	return strings.TrimSuffix(b.String(), ", ") + " or " + string(choices[len(choices)-1])
}

// ParseTyped is [ParseAction] for someone who will be asked to confirm whatever is grave.
func (v *View) ParseTyped(text string) (Action, error) {
	if verb, words, _ := strings.Cut(text, " "); strings.EqualFold(verb, string(Say)) {
		return Action{Verb: Say, Comment: words}, nil
	}
	action, err := ParseAction(text)
	if action.Verb == Pass && v.State == Doubled {
		action.Verb = Decline // here a confirmation follows
	}
	return action, err
}
