package guest

import (
	"cmp"

	"ldb/internal/client"
	"ldb/internal/table"
	"ldb/internal/words/intent"
)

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

// stop ends all mail to a guest. If that leaves matches unfinished, one last mail asks whether to leave them.
func (t *turn) stop(r table.Reply) error {
	unfinished, points, answered := 0, 0, t.answersToday()
	current, _ := t.desk.store.Current() // a damaged match sends no mail
	err := t.everywhere(current, func(t *turn) error {
		t.visit().Version++
		t.visit().Silenced, t.visit().StopDate = true, r.Yes.Date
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
		t.visit().Answers.Add(t.Now)
		notice += " One last mail asks whether that means leaving the match."
	}
	return t.carryOut(r, intent.Response{Visit: *t.visit(), Notice: notice})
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
	t.visit().Closed, m.Outbox, m.Stopped = true, nil, true
	m.Seats[t.seat.Other()].Notice = ""
	m.MakeNews(t.seat.Other())
	t.events = append(t.events, table.Event{Kind: table.Advanced, Match: m.ID, Had: m.Len()})
	return nil
}

// resume lets mail go to the guest again, beginning with the board.
func (t *turn) resume() error {
	v := t.visit()
	v.Silenced, v.Due = false, table.Due{}
	v.Version++
	if !t.Match.Ended() {
		v.Owe(table.ForBoard, "")
	}
	return nil
}

// respondSilenced carries out the reply of a guest who has said stop.
func (t *turn) respondSilenced(r table.Reply) error {
	v, silenced := t.visit(), t.desk.store.Silenced(t.sitter().Address)
	answersLeaving := v.IsLeaving(r.Question)
	switch {
	case answersLeaving && intent.Confirms(r):
		return t.everywhere(silenced, (*turn).leave)
	case intent.Stops(r):
		return t.carryOut(r, intent.Response{Visit: *v})
	case answersLeaving && intent.Declines(r):
		t.tell(table.Replied, t.sitter().Called()+" plays on.")
		t.Match.Seats[t.seat.Other()].Notice = ""
		return t.everywhere(silenced, (*turn).resume)
	case answersLeaving && intent.LeansToLeaving(r):
	case intent.Resumes(r, v.StopDate):
		t.Match.Seats[t.seat.Other()].Notice = ""
		if err := t.everywhere(silenced, (*turn).resume); err != nil {
			return err
		}
	}
	return t.carryOut(r, intent.Of(t.View(t.seat), r, t.answersToday()))
}
