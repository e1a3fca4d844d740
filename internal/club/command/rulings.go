package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/club/book"
	"ldb/internal/club/tournament"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
)

// ruling finds a match that the organiser may decide.
func (r *request) ruling() (*book.Match, error) {
	digits := strings.ToLower(r.args[0])
	fitting := slices.DeleteFunc(slices.Clone(r.History), func(m *book.Match) bool {
		return !strings.HasPrefix(m.ID.String(), digits)
	})
	if len(fitting) != 1 || len(digits) < 4 {
		return nil, fmt.Errorf("%q is not the id of one match: ldb -host -show lists them", digits)
	}
	m := fitting[0]
	if e := r.Event(m.Event); e != nil && m.Over() && e.Stage != book.Cancelled && !slices.Contains(e.MatchIDs, m.ID) {
		return nil, fmt.Errorf("that match is no longer in the draw of %s", e.Name)
	}
	return m, nil
}

// decideBy gives a match a result. The matches that rest on its old one are called off, unless one has a move.
func (r *request) decideBy(m *book.Match, result book.Result) error {
	r.add(m.Decision(result))
	r.say("%s", result.Words)
	e := r.Event(m.Event)
	if e == nil || e.Stage == book.Cancelled {
		return nil
	}
	if err := r.checkSeason(e, m, result); err != nil {
		return err
	}
	for _, i := range e.RestingOn(m, result) {
		later := r.Past(e.MatchIDs[i])
		if later == nil {
			continue // a bye
		}
		if later.Progress.HasMove() {
			return fmt.Errorf("a move has been made in match %s, which was paired by that result, so it stands",
				later.ID.Short())
		}
		off := r.Annulment(later, "the organiser has changed the draw of "+e.Name)
		r.add(later.Decision(off))
		r.Answer.Text += " " + off.Words
	}
	return nil
}

// checkSeason refuses a new winner in a league's match once the next season has been opened from its tables.
func (it Interpreter) checkSeason(e *book.Event, m *book.Match, result book.Result) error {
	for _, next := range it.Events {
		if next.Follows == e.Cause && next.Stage != book.Cancelled && result.Winner != m.Result.Winner {
			return fmt.Errorf("%s has been seeded by that result: cancel that season first", next.Name)
		}
	}
	return nil
}

func (r *request) award() error {
	m, err := r.ruling()
	if err != nil {
		return err
	}
	winner, err := r.find(r.args[1:])
	switch e := r.Event(m.Event); {
	case err != nil:
		return err
	case m.SeatOf(winner.Who) == match.Nobody:
		return fmt.Errorf("%s does not play in that match", winner.Name)
	case e != nil && e.Draw.Format == tournament.Knockout && !e.Has(winner.Who):
		return fmt.Errorf("%s has withdrawn from %s", winner.Name, e.Name)
	}
	words := fmt.Sprintf("The organiser has awarded %s the match against %s%s.",
		winner.Name, r.Name(m.Players[m.SeatOf(winner.Who).Other()]), book.In(m.Event))
	return r.decideBy(m, book.Result{Verdict: packet.Awarded, Winner: winner.Who, Words: words})
}

func (r *request) annul() error {
	m, err := r.ruling()
	if err != nil {
		return err
	}
	if m.Result.Verdict == packet.Annulled && !m.Result.Void {
		return errors.New("that match is annulled already")
	}
	words := fmt.Sprintf("The organiser has annulled the match of %s and %s%s.",
		r.Name(m.Players[0]), r.Name(m.Players[1]), book.In(m.Event))
	return r.decideBy(m, book.Result{Verdict: packet.Annulled, Words: words})
}
