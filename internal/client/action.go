package client

import (
	"fmt"
	"slices"
	"strings"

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

	// Automatic marks what no person has just asked for, so that it stays news to them.
	Automatic bool
	// AutoDoubles is the limit with which anyone but the owner accepts an invitation.
	AutoDoubles int
}

// ParseAction reads the argument of -do.
func ParseAction(text string) (Action, error) {
	words := strings.Fields(strings.ToLower(text))
	verb := Verb(strings.Join(words, " "))
	switch verb {
	case "take":
		verb = Accept
	case "drop":
		verb = Decline
	case Concede:
		verb = "concede single"
	}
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
