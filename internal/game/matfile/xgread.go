package matfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/xgfile"
)

// ReadXGPosition reads the one position of an .xgp file, as a match that begins there.
func ReadXGPosition(data []byte) (*File, error) {
	s, err := xgfile.Read(data)
	if err != nil {
		return nil, err
	}
	if len(s.Games) == 0 || len(s.Games[0].Turns) == 0 {
		return nil, errors.New("it holds no position")
	}
	g := &s.Games[0]
	turn, notes := g.Turns[0], []string{s.Before, g.Before, g.Turns[0].Comment}
	if len(g.Turns) > 1 && g.Turns[1].Roll != (board.Roll{}) && len(turn.Doubles) == 0 { // a play is asked for
		turn, notes = g.Turns[1], append(notes, g.Turns[1].Comment)
	}
	state, err := stateAt(s.Rules, g, turn)
	if err != nil {
		return nil, err
	}
	return &File{
		Names: s.Names, Date: s.Date, Match: match.Resume(state), Note: paragraphs(append(notes, g.After, s.After)...),
	}, nil
}

func stateAt(rules match.Rules, g *xgfile.Game, turn xgfile.Turn) (s match.State, err error) {
	s = match.State{
		Rules: rules, Score: g.Score, CrawfordGame: g.Crawford && rules.Length > 1 && g.Score[0] != g.Score[1],
		Phase: match.Rolling, Turn: turn.Seat, Roll: turn.Roll, Cube: turn.Cube, Owner: turn.Owner,
	}
	if s.Roll != (board.Roll{}) {
		s.Phase = match.Moving
	}
	s.Position, err = rules.Variant.Adopt(turn.Position)
	if err != nil {
		return s, err
	}
	return s, s.Check()
}

// paragraphs joins comments, up to the limit for one: any number of records may wait for one event.
func paragraphs(texts ...string) string {
	texts = slices.DeleteFunc(texts, func(text string) bool { return text == "" })
	return plain.Clip(strings.Join(texts, "\n"), xgfile.MaxComment)
}

// An xgReader turns a session into a match.
type xgReader struct {
	transcript
	unplaced string // comments that wait for the next event
}

// ReadXG reads an .xg match, checking every move. An error names its game and turn.
func ReadXG(data []byte) (*File, error) {
	s, err := xgfile.Read(data)
	if err != nil {
		return nil, err
	}
	r := &xgReader{transcript{File: File{Names: s.Names, Date: s.Date, Match: match.New(s.Rules)}}, s.Before}
	r.goTo("the start")
	for i := range s.Games {
		if err := r.readGame(&s.Games[i], i+1); err != nil {
			return nil, fmt.Errorf("%s: %w", r.place(r.line), err)
		}
	}
	if err := r.closeGame(nil); err != nil {
		return nil, fmt.Errorf("%s: %w", r.place(r.line), err)
	}
	r.annotate(s.After)
	return &r.File, nil
}

func (r *xgReader) goTo(place string) { r.line, r.places = len(r.places), append(r.places, place) }

// annotate adds a comment, and those that have waited, to the latest event.
func (r *xgReader) annotate(comment string) {
	if e := r.Match.LastEvent(); e != nil {
		e.Comment, r.unplaced = paragraphs(e.Comment, r.unplaced, comment), ""
	}
}

func (r *xgReader) readGame(g *xgfile.Game, number int) error {
	r.goTo(fmt.Sprint("game ", number))
	if min(g.Score[0], g.Score[1]) < 0 {
		return errors.New("its score is below zero")
	}
	if err := r.startGame(g.Score); err != nil {
		return err
	}
	if !g.Crawford {
		r.Match.RecordPostCrawford()
	}
	r.ties, r.unplaced = g.AutoDoubles, paragraphs(r.unplaced, g.Before)
	made := 0
	for i, turn := range g.Turns {
		if turn.Roll == (board.Roll{}) && len(turn.Doubles) == 0 {
			r.unplaced = paragraphs(r.unplaced, turn.Comment)
			continue
		}
		made++
		r.goTo(fmt.Sprintf("game %d, turn %d", number, made))
		if err := r.heedPosition(g, turn); err != nil {
			return err
		}
		if err := r.readTurn(turn, i == len(g.Turns)-1); err != nil {
			return err
		}
	}
	r.annotate(g.After)
	if g.Points > 0 {
		r.goTo(fmt.Sprintf("the result of game %d", number))
		r.claims = append(r.claims, claim{line: r.line, winner: g.Winner, points: g.Points, whole: g.WholeMatch})
	} else if g.Settled && !r.decided() {
		r.warn(r.line, "this game was settled for no points, so ldb leaves it out")
		r.Match.Games, r.Partial = r.Match.Games[:r.game], true
		r.Match.NextGame()
	}
	return nil
}

// heedPosition follows a file whose board is not the one that its moves lead to: someone has set it up.
func (r *xgReader) heedPosition(g *xgfile.Game, turn xgfile.Turn) error {
	m := &r.Match
	given, err := m.Variant.Adopt(turn.Position)
	fromTheStart := turn.Cube == 1 && turn.Roll != (board.Roll{}) && !turn.Roll.Double()
	switch agrees := err != nil || given.Mine.Done() || given == m.SeenBy(turn.Seat); {
	case m.Phase == match.Opening && (!agrees || !fromTheStart):
		turn.Roll = board.Roll{}
		state, err := stateAt(m.Rules, g, turn)
		if err == nil {
			m.RecordSetUp(state)
		}
		return err
	case !agrees && !r.derailed && !r.decided() && !given.Theirs.Done():
		r.warn(r.line, "the board was changed by hand before this turn, and play goes on from there")
		m.Position, m.Turn, r.Partial = given, turn.Seat, true
	}
	return nil
}

func (r *xgReader) readTurn(turn xgfile.Turn, last bool) error {
	for i, act := range turn.Doubles {
		if err := r.cube(actor{turn.Seat, i == 0}, act); err != nil {
			return err
		}
		if i == 0 {
			r.annotate(turn.Comment)
		}
	}
	if turn.Roll == (board.Roll{}) {
		return nil
	}
	// A move may span several dice, and then only the result tells whether it hit on its way.
	text := turn.Play
	result, _ := r.Match.Variant.Adopt(turn.Result) // a bad one is no play's
	for _, play := range new(r.Match.SeenBy(turn.Seat)).Plays(nil, turn.Roll) {
		if play.Result == result {
			text = play.String()
		}
	}
	if last && !turn.Played {
		text = ""
	}
	err := r.move(actor{turn.Seat, true}, turn.Roll, text)
	r.annotate(turn.Comment)
	return err
}
