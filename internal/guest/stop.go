package guest

import (
	"cmp"

	"ldb/internal/client"
	"ldb/internal/table"
	"ldb/internal/table/visit"
	"ldb/internal/words/intent"
)

// heedStop decides what the word "stop" means, and what ends the silence after it.
// It reports whether the reply has nothing more to say.
func (t *turn) heedStop(r visit.Reply) (spent bool, err error) {
	v, scope := t.visit(), t.rules().Stop
	answersLeaving := v.Silenced() && v.IsLeaving(r.Question)
	switch {
	case scope == visit.ByDealer:
		return false, nil
	case answersLeaving && intent.Confirms(r):
		return true, t.whereSilenced((*turn).leave)
	case intent.Stops(r) && v.Silenced():
		t.tell(table.Replied, "")
		return true, nil
	case intent.Stops(r) && scope == visit.ThisMatch:
		v.Stop(r.Yes.Date)
		t.notify("Your turns in this match are no longer mailed to " + string(v.To()) + ", as a reply said STOP.")
		return true, nil
	case intent.Stops(r):
		return true, t.stopAll(r)
	case answersLeaving && intent.Declines(r):
		t.tell(table.Replied, t.sitter().Called()+" plays on.")
		return true, t.resumeAll()
	case !v.Silenced(), answersLeaving && intent.LeansToLeaving(r), !intent.Resumes(r, v.StopDate()):
		return false, nil
	case scope == visit.ThisMatch:
		v.Resume()
		return false, nil
	}
	return false, t.resumeAll()
}

// inOthers changes the visited seat of some other matches. They are saved before
// this one, so after a crash the reply is taken again, and finishes the work.
func (t *turn) inOthers(matches []table.Summary, change func(*turn) error) error {
	for _, s := range matches {
		if s.ID == t.Match.ID || !s.Opponent.Address.Is(t.sitter().Address) {
			continue
		}
		other := &turn{desk: t.desk}
		err := t.Also(s.ID, func(tx *client.Tx) error {
			other.Tx, other.seat = tx, tx.Match.Home().Other()
			if !tx.Match.Visited(other.seat) {
				return client.ErrUnchanged
			}
			return change(other)
		})
		if err != nil {
			return err
		}
		t.events = append(t.events, other.events...)
	}
	return nil
}

// everywhere changes this match, and the guest's others among some.
func (t *turn) everywhere(matches []table.Summary, change func(*turn) error) error {
	return cmp.Or(t.inOthers(matches, change), change(t))
}

func (t *turn) whereSilenced(change func(*turn) error) error {
	return t.everywhere(t.desk.store.Silenced(t.sitter().Address), change)
}

// stopAll ends all mail to a guest. If that leaves matches unfinished, one last mail asks whether to leave them.
func (t *turn) stopAll(r visit.Reply) error {
	unfinished, points, answered := 0, 0, t.answersToday()
	current, _ := t.desk.store.Current() // a damaged match sends no mail
	err := t.everywhere(current, func(t *turn) error {
		t.visit().Stop(r.Yes.Date)
		t.Match.Outbox = nil
		if !t.Match.Begun() {
			return t.leave() // which costs nothing
		}
		if !t.Match.Ended() {
			unfinished++
			points += t.Match.Match.ForfeitPoints(t.seat)
		}
		return nil
	})
	if err != nil {
		return err
	}
	notice := t.sitter().Called() + " has asked for no more mail."
	if unfinished > 0 && answered < intent.MaxAnswers {
		t.visit().AskAboutLeaving(unfinished, points)
		t.visit().CountAnswer(t.Now)
		notice += " One last mail asks whether that means leaving the match."
	}
	t.notify(notice)
	return nil
}

// leave gives up a match, or declines an invitation, for a guest who wants no mail about it.
func (t *turn) leave() error {
	m := t.Match
	if m.Ended() {
		return nil
	}
	t.sitDown()
	if err := t.Abandon(t.seat, table.Action{}); err != nil {
		return err
	}
	t.visit().Close()
	m.Outbox, m.Stopped = nil, true
	m.Seats[t.seat.Other()].Notice = ""
	m.MakeNews(t.seat.Other())
	t.events = append(t.events, table.Event{Kind: table.Advanced, Match: m.ID, Had: m.Len()})
	return nil
}

// resumeAll lets mail go to the guest again, beginning with the board of each match.
func (t *turn) resumeAll() error {
	t.Match.Seats[t.seat.Other()].Notice = ""
	return t.whereSilenced(func(t *turn) error {
		t.visit().Resume()
		if !t.Match.Ended() {
			t.visit().Owe(visit.ForBoard, "")
		}
		return nil
	})
}
