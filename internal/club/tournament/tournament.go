// Package tournament works out who plays whom, and who leads. Players are
// numbered from 0, the first seed. docs/events.md has the rules.
package tournament

import "slices"

// A Format is a kind of event.
type Format string

// The formats.
const (
	RoundRobin Format = "roundrobin"
	Knockout   Format = "knockout"
	Swiss      Format = "swiss"
	League     Format = "league" // round robins in divisions
)

// Formats returns all that there are.
func Formats() []Format { return []Format{RoundRobin, Knockout, Swiss, League} }

// MinPlayers is the fewest that an event can have.
const MinPlayers = 2

// MaxPlayers returns the most that a format takes.
func (f Format) MaxPlayers() int {
	if f == RoundRobin { // whose matches all begin together
		return 64
	}
	return 256
}

// What stands in a player's place.
const (
	Nobody  = -1 // a bye, or no winner
	Unknown = -2 // the winner of a match that goes on
)

// A Way is how a game was decided.
type Way uint8

// The ways.
const (
	Played Way = iota
	Forfeit
	Ruling
)

// A Stage places a game in its event, where its players alone do not.
type Stage struct {
	Round   int `json:"round,omitzero"`   // of a Swiss, from 1
	PlayOff int `json:"playoff,omitzero"` // 1 for the first, or for third place; 2 for the second
}

// A Game is one match of an event, or a Swiss bye, whose second player is Nobody.
type Game struct {
	Players [2]int
	Stage
	Score  [2]int
	Winner int // a player, Unknown while it goes on, or Nobody if it is void
	By     Way
}

// IsBye reports whether a game has only one player.
func (g *Game) IsBye() bool { return g.Players[1] == Nobody }

func (g *Game) has(player int) bool { return g.Players[0] == player || g.Players[1] == player }

// loser returns who has lost a game that has a winner.
func (g *Game) loser() int { return g.Players[0] + g.Players[1] - g.Winner }

func goesOn(g Game) bool { return g.Winner == Unknown }

// A Player is what a draw must know of one.
type Player struct {
	Left bool // has withdrawn, or been removed
	Idle bool // has done nothing in person yet
	// KeepsPlace says that they left once a knockout play-off had been drawn, which stays as it is.
	KeepsPlace bool
	// Missed is how many rounds of a Swiss were paired before they entered. Each counts as a loss.
	Missed int
}

// Options are what a format leaves open.
type Options struct {
	Consolation bool `json:"consolation,omitzero"` // of a knockout
	ThirdPlace  bool `json:"third,omitzero"`       // likewise: a match for it
	Rounds      int  `json:"rounds,omitzero"`      // of a Swiss; zero for as many as leave one player unbeaten
	Division    int  `json:"division,omitzero"`    // the size of a league's
}

// An Edition is a set of rules. An event that has ended keeps its own.
type Edition int

// The editions.
const (
	TiesBySeed      Edition = iota // no play-off
	PlayOffs                       // among those who are level on everything
	UnbeatenPlayOff                // and among the unbeaten of a Swiss
	Latest          = UnbeatenPlayOff
)

// A Draw is an event that has started.
type Draw struct {
	Format Format
	Options
	Players []Player
	Games   []Game
	Lot     uint32 // orders a knockout play-off
	Edition Edition
}

// A Fixture is a game that should start.
type Fixture struct {
	Players [2]int
	Stage
	Name   string // such as "semi-final"; empty in a round robin
	ToCome int    // rounds after it that decide the title; Unknown if it is no such round
}

// Between returns the game of two players in a play-off, or for 0 outside any, or nil. No two meet twice in one.
func (d Draw) Between(a, b, playOff int) *Game {
	for i := range d.Games {
		if g := &d.Games[i]; g.PlayOff == playOff && g.has(a) && g.has(b) {
			return g
		}
	}
	return nil
}

// Due returns the games that should start now.
func (d Draw) Due() (due []Fixture) {
	if d.Format == Knockout {
		return d.knockoutDue()
	}
	for _, group := range d.Groups() {
		regular := d.regularDue(group)
		if len(regular) == 0 && !d.groupGoesOn(group) {
			_, regular = d.title(group)
		}
		due = append(due, regular...)
	}
	return due
}

func (d Draw) regularDue(group Group) []Fixture {
	if d.Format == Swiss {
		return d.swissDue()
	}
	return d.allMeet(group.players(), Fixture{ToCome: Unknown})
}

func (d Draw) groupGoesOn(group Group) bool {
	return slices.ContainsFunc(d.Games, func(g Game) bool { return goesOn(g) && group.has(g.Players[0]) })
}

// allMeet returns the games of a round robin that have not begun.
// They begin together, as rounds would wait for the slowest.
func (d Draw) allMeet(players []int, like Fixture) (due []Fixture) {
	met := d.meetings(like.PlayOff)
	for i, a := range players {
		for _, b := range players[i+1:] {
			like.Players = [2]int{a, b}
			if !met.has(a, b) {
				due = append(due, like)
			}
		}
	}
	return due
}

// meetings says which players have been paired.
type meetings struct {
	players int
	met     []bool
}

func (d Draw) meetings(playOff int) meetings {
	m := meetings{len(d.Players), make([]bool, len(d.Players)*len(d.Players))}
	for _, g := range d.Games {
		if a, b := g.Players[0], g.Players[1]; g.PlayOff == playOff && !g.IsBye() {
			m.met[a*m.players+b], m.met[b*m.players+a] = true, true
		}
	}
	return m
}

func (m meetings) has(a, b int) bool { return m.met[a*m.players+b] }

// InKnockoutPlayOff reports whether one has begun.
func (d Draw) InKnockoutPlayOff() bool {
	return slices.ContainsFunc(d.Games, func(g Game) bool { return g.PlayOff == secondPlayOff })
}

// Over reports whether every match has been played.
func (d Draw) Over() bool {
	return !slices.ContainsFunc(d.Games, goesOn) && len(d.Due()) == 0 && len(d.Awaited()) == 0
}

// Undone returns the games that rest on one game's result, and would not have been
// paired with another winner. That is Unknown if the game is to be played again.
func (d Draw) Undone(game, winner int) (undone []int) {
	changed := d.Games[game]
	if changed.Winner == winner {
		return nil
	}
	d.Games, d.Players = slices.Clone(d.Games), slices.Clone(d.Players)
	d.Games[game].Winner = winner
	if winner >= 0 {
		d.Players[winner].Idle = false // whoever rules vouches for them
	}
	var rests func(i int) bool
	if d.Format == Knockout {
		ties := d.ties()
		rests = func(i int) bool {
			return !slices.ContainsFunc(ties, func(t Tie) bool { return t.Game == &d.Games[i] })
		}
	} else {
		group := d.groupOf(changed.Players[0])
		rests = func(i int) bool {
			g := &d.Games[i]
			later := g.PlayOff > changed.PlayOff || changed.PlayOff == 0 && g.Round > changed.Round
			return group.has(g.Players[0]) && (later || g.PlayOff == secondPlayOff && i > game && g.has(changed.Winner))
		}
	}
	for i := range d.Games {
		if i != game && rests(i) {
			undone = append(undone, i)
		}
	}
	return undone
}
