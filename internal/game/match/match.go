package match

import (
	"errors"
	"iter"
	"slices"

	"ldb/internal/base/lang"
	"ldb/internal/game/board"
)

// An Act is something that a player does in a game.
type Act uint8

// The acts of a game.
const (
	Play Act = iota
	Double
	Take
	Drop
	Concede
	Agree  // to a concession
	PlayOn // in spite of one
	Beaver // takes a double, and offers twice that without giving up the cube
)

// An Event is one act and the moment at which it was made.
type Event struct {
	Act     Act
	Before  State
	Play    board.Play  // for Play
	Stake   board.Stake // for Concede
	Final   bool        // a concession that needed no answer
	Unasked bool        // a play before which its player was not asked about the cube
	Aided   bool        // a play that ldb chose for its player
	Illegal bool        // a play in another program's record that the rules forbid
	Unread  bool        // a concession that stands for the rest of a record's game, which could not be followed
	Comment string
}

// Seat returns the player who acted.
func (e *Event) Seat() Seat { return e.Before.Actor() }

// Offered returns the value to which a double or a beaver would bring the cube.
func (e *Event) Offered() int {
	if e.Act == Beaver {
		return 4 * e.Before.Cube
	}
	return 2 * e.Before.Cube
}

// A Result is how a game ended. Points is 0 while it goes on.
type Result struct {
	Winner Seat
	Points int
	Stake  board.Stake
	By     Act  // Play, Drop or Concede
	Whole  bool // in another program's record: the whole match was resigned, for the points still needed
}

// A Game is the record of one game.
type Game struct {
	Start  State // just after the opening roll
	Events []Event
	Result Result
	End    State // the final position and the new score
}

// A Match is the present State and the games that led to it.
type Match struct {
	State
	Games []Game
}

// New returns a match that waits for its first opening roll.
func New(rules Rules) Match {
	m := Match{State: State{Rules: rules}}
	m.NextGame()
	return m
}

// Clone returns a match that can be played on without changing m.
func (m *Match) Clone() Match {
	c := Match{m.State, slices.Clone(m.Games)}
	if n := len(c.Games); n > 0 {
		c.Games[n-1].Events = slices.Clip(c.Games[n-1].Events)
	}
	return c
}

// NextGame sets up the checkers. A match does so by itself; a money game is
// over after one game unless this continues it as a session.
func (m *Match) NextGame() {
	m.State = State{Rules: m.Rules, Score: m.Score, Position: m.Variant.Start(), Cube: 1, Owner: Nobody}
	m.CrawfordGame = m.Crawford && m.Length > 1 && slices.Contains(m.Score[:], m.Length-1) &&
		!slices.ContainsFunc(m.Games, func(g Game) bool { return slices.Contains(g.Start.Score[:], m.Length-1) })
}

func (m *Match) expect(phases ...Phase) error {
	if slices.Contains(phases, m.Phase) {
		return nil
	}
	return errors.New([...]string{
		Opening:  "the game has not begun",
		Rolling:  "the dice have not been rolled",
		Moving:   "the dice have been rolled and must be played",
		Doubled:  "a double is waiting for an answer",
		Conceded: "a concession is waiting for an answer",
		Over:     "the match is over",
	}[m.Phase])
}

// Open begins a game. Each seat threw its die of roll, after some ties.
func (m *Match) Open(roll board.Roll, ties int) error {
	if err := m.expect(Opening); err != nil {
		return err
	}
	if roll.Double() {
		return errors.New("an opening roll cannot be a double")
	}
	if m.Length == 0 {
		m.Cube <<= min(ties, m.AutoDoubles, MaxAutoDoubles)
	}
	if roll[1] > roll[0] {
		m.Turn = 1
	}
	m.Phase, m.Roll = Moving, roll.Sorted()
	m.Games = append(m.Games, Game{Start: m.State})
	return nil
}

// Throw gives Turn the dice to play.
func (m *Match) Throw(roll board.Roll) error {
	if err := m.expect(Rolling); err != nil {
		return err
	}
	m.Phase, m.Roll = Moving, roll.Sorted()
	return nil
}

// Move makes the play written in text, which is empty for a pass.
func (m *Match) Move(text string) error {
	if err := m.expect(Moving); err != nil {
		return err
	}
	play, err := board.ParsePlay(m.Position, m.Roll, text)
	if err != nil {
		return err
	}
	m.play(Event{Act: Play, Play: play})
	return nil
}

func (m *Match) play(e Event) {
	m.record(e)
	m.Position, m.Roll = e.Play.Result, board.Roll{}
	if m.Position.Won() {
		m.finish(m.Turn, min(m.Position.Theirs.Loss(), m.MaxStake()), Play)
		return
	}
	m.Phase, m.Turn, m.Position = Rolling, m.Turn.Other(), m.Position.Flip()
}

// Double offers the cube.
func (m *Match) Double() error {
	if err := m.CanDouble(); err != nil {
		return err
	}
	m.record(Event{Act: Double})
	m.Phase = Doubled
	return nil
}

// AnswerDouble takes or drops the cube.
func (m *Match) AnswerDouble(take bool) error {
	if m.Phase != Doubled {
		return errors.New("there is no double to answer")
	}
	if !take {
		m.record(Event{Act: Drop})
		m.finish(m.Actor().Other(), board.Single, Drop)
		return nil
	}
	m.record(Event{Act: Take})
	m.Phase, m.Cube, m.Owner, m.Redoubles = Rolling, 2*m.Cube, m.Turn.Other(), 0
	return nil
}

// Beaver takes a double and redoubles at once. The doubler must take or drop that.
func (m *Match) Beaver() error {
	if err := m.CanBeaver(); err != nil {
		return err
	}
	m.redouble()
	return nil
}

func (m *Match) redouble() {
	m.record(Event{Act: Beaver})
	m.Cube, m.Owner, m.Redoubles = 2*m.Cube, m.Turn.Other(), m.Redoubles+1
}

// Concede gives up the game for stake, or offers to: see [State.Binding].
func (m *Match) Concede(stake board.Stake) error {
	if err := m.expect(Rolling, Moving); err != nil {
		return err
	}
	if limit := m.ConcessionLimit(); stake < board.Single || stake > limit {
		return lang.Of("problem.concede-limit", lang.Part("stake", limit.Phrase()))
	}
	m.record(Event{Act: Concede, Stake: stake, Final: m.Binding(stake)})
	if m.Binding(stake) {
		m.finish(m.Turn.Other(), stake, Concede)
	} else {
		m.Phase, m.Offer = Conceded, stake
	}
	return nil
}

// CanConcede says why Turn should not concede some stake, or returns nil.
// A log may hold an offer twice, but ldb writes none.
func (m *Match) CanConcede(stake board.Stake) error {
	switch limit := m.ConcessionLimit(); {
	case stake > limit:
		return lang.Of("problem.concede-limit", lang.Part("stake", limit.Phrase()))
	case m.offers(stake) > 0 && !m.Binding(stake):
		return lang.Of("problem.concede-again", lang.Part("stake", stake.Phrase()))
	}
	return nil
}

// OfferIsRepeated reports whether the offer that waits has been declined before, on this turn.
func (m *Match) OfferIsRepeated() bool { return m.Phase == Conceded && m.offers(m.Offer) > 1 }

func (m *Match) offers(stake board.Stake) (n int) {
	if m.Phase == Opening {
		return 0
	}
	for _, e := range slices.Backward(m.Games[len(m.Games)-1].Events) {
		if e.Act == Play {
			break
		}
		if e.Act == Concede && e.Stake == stake {
			n++
		}
	}
	return n
}

// AnswerConcession accepts an offer, or resumes the turn where it was.
func (m *Match) AnswerConcession(agree bool) error {
	if m.Phase != Conceded {
		return errors.New("there is no concession to answer")
	}
	if agree {
		m.record(Event{Act: Agree})
		m.finish(m.Turn.Other(), m.Offer, Concede)
		return nil
	}
	m.record(Event{Act: PlayOn})
	m.Phase, m.Offer = Moving, 0
	if m.Roll == (board.Roll{}) {
		m.Phase = Rolling
	}
	return nil
}

// Annotate attaches a comment to the latest event.
func (m *Match) Annotate(comment string) {
	if e := m.LastEvent(); e != nil {
		e.Comment = comment
	}
}

// LastEvent returns the latest event of the match, or nil.
func (m *Match) LastEvent() *Event {
	for i := len(m.Games) - 1; i >= 0; i-- {
		if events := m.Games[i].Events; len(events) > 0 {
			return &events[len(events)-1]
		}
	}
	return nil
}

// Latest yields each game that has some of the match's last n events, and those events.
func (m *Match) Latest(n int) iter.Seq2[*Game, []Event] {
	return func(yield func(*Game, []Event) bool) {
		skip := -n
		for i := range m.Games {
			skip += len(m.Games[i].Events)
		}
		for i := range m.Games {
			g := &m.Games[i]
			if first := max(skip, 0); first < len(g.Events) && !yield(g, g.Events[first:]) {
				return
			}
			skip -= len(g.Events)
		}
	}
}

// Showing returns the moment to look at: between games, the end of the last one.
func (m *Match) Showing() *State {
	if m.Phase == Opening && len(m.Games) > 0 {
		return &m.Games[len(m.Games)-1].End
	}
	return &m.State
}

func (m *Match) record(e Event) {
	g := &m.Games[len(m.Games)-1]
	e.Before = m.State
	g.Events = append(g.Events, e)
}

func (m *Match) finish(winner Seat, stake board.Stake, by Act) {
	m.end(Result{Winner: winner, Points: int(stake) * m.Cube, Stake: stake, By: by})
}

func (m *Match) end(result Result) {
	g := &m.Games[len(m.Games)-1]
	g.Result = result
	m.Score[result.Winner] += result.Points
	m.Phase, m.Offer, m.Roll, m.Redoubles = Over, 0, board.Roll{}, 0
	g.End = m.State
	if m.Score[result.Winner] < m.Length {
		m.NextGame()
	}
}

// StaysOnBar reports whether an event is a roll that brought no checker in.
func (e *Event) StaysOnBar() bool {
	return e.Act == Play && len(e.Play.Moves()) == 0 && e.Before.Position.Mine[board.Bar] > 0
}

// PlayOnBoard returns a seat's play if it is the last that moved the checkers on show, or nil.
func (m *Match) PlayOnBoard(seat Seat) *Event {
	if len(m.Games) == 0 {
		return nil
	}
	events := m.Games[len(m.Games)-1].Events
	for i := range slices.Backward(events) {
		if e := &events[i]; e.Act == Play && e.Seat() == seat {
			return e
		} else if e.Act == Play {
			break
		}
	}
	return nil
}

// Events returns those of all games, in order.
func (m *Match) Events() (events []*Event) {
	for i := range m.Games {
		for j := range m.Games[i].Events {
			events = append(events, &m.Games[i].Events[j])
		}
	}
	return events
}

// After returns the moment that follows an event of a game. It may hold the next roll.
func (m *Match) After(game, event int) *State {
	switch g := &m.Games[game]; {
	case event+1 < len(g.Events):
		return &g.Events[event+1].Before
	case g.Result.Points > 0:
		return &g.End
	}
	return &m.State
}
