package guest

import (
	"cmp"

	"ldb/internal/client"
	"ldb/internal/table"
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

// silenceEverywhere ends every match of a guest, and all mail to that address. date is that of the mail which asks.
func (t *turn) silenceEverywhere(date string) error {
	silence := func(t *turn) error { return t.silence(date) }
	if t.visit().Silenced {
		return nil
	}
	current, _ := t.desk.store.Current() // a damaged match sends no mail
	return cmp.Or(silence(t), t.inOthers(current, silence))
}

func (t *turn) silence(date string) error {
	m, v := t.Match, t.visit()
	if v.Silenced {
		return client.ErrUnchanged
	}
	if !m.Ended() {
		t.sitDown()
		if err := t.Abandon(t.seat, table.Action{}); err != nil {
			return err
		}
		m.MakeNews(t.seat.Other())
		t.events = append(t.events, table.Event{Kind: table.Advanced, Match: m.ID, Had: m.Len()})
	}
	v.Version++
	v.Silenced, v.Closed = true, true
	v.StopDate = date
	m.Outbox, m.Stopped = nil, true
	return nil
}

// resumeEverywhere lets mail go to an address again.
func (t *turn) resumeEverywhere() error {
	resume := func(t *turn) error {
		t.visit().Version++
		t.visit().Silenced = false
		return nil
	}
	return cmp.Or(resume(t), t.inOthers(t.desk.store.Silenced(t.sitter().Address), resume))
}
