package table

import "ldb/internal/game/match"

// Foreseen is what a view of the end of a line assumes.
type Foreseen struct {
	Events  int            // that have not happened yet
	Guessed []*match.Event // the opponent's choices among them
}

// Imagined reports whether a view shows a board that has not come about.
func (v *View) Imagined() bool { return v.Foreseen != nil && v.Foreseen.Events > 0 }

// LookAhead turns a view of the end of a line into what its player is shown. present is the match as it stands.
func (v *View) LookAhead(future, present *Match) {
	ahead, stands := future.Match.Events()[len(present.Match.Events()):], present.Summary(v.Seat())
	v.Foreseen = &Foreseen{Events: len(ahead)}
	v.Unsent, v.Queued, v.Orders, v.Trouble = stands.Unsent, stands.Queued, stands.Orders, stands.Trouble
	if !v.Imagined() {
		return
	}
	v.News, v.Notice, v.Unseen, v.Unread, v.Messages = 0, "", false, false, nil
	for _, e := range ahead {
		v.News++
		if e.Seat() == v.Seat() && !e.Aided {
			v.News = 0
		} else if e.Seat() != v.Seat() && isChoice(e) {
			v.Foreseen.Guessed = append(v.Foreseen.Guessed, e)
		}
	}
	if v.State == Over || v.Queued >= MaxAhead {
		v.State, v.Actions, v.Match = Waiting, []Verb{}, future.Match
	}
}

// isChoice reports whether a player would be asked for an act.
func isChoice(e *match.Event) bool {
	if e.Act == match.Play {
		return !e.Aided && len(e.Before.Position.Plays(nil, e.Before.Roll)) > 1
	}
	return e.Act != match.Concede && e.Act != match.Agree
}
