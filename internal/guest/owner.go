package guest

import (
	"ldb/internal/table"
	"ldb/internal/words/intent"
)

// late is the number of a question that is never open.
const late = 0

// respondAsOwner carries out a reply from the owner's phone. The screen may have been first, and
// nothing rests on these mails after a restore, so a reply to any other board is simply late.
func (t *turn) respondAsOwner(r table.Reply) error {
	m, v := t.Match, t.visit()
	if intent.Stops(r) {
		v.Silence = table.Silence{Silenced: true, StopDate: r.Yes.Date}
		v.Version++
		t.notify("Your turns in this match are no longer mailed to " + string(v.To) + ", as a reply said STOP.")
		return nil
	}
	if m.BearingOf(t.seat, r) != table.Present || m.Behind() || m.Gap() {
		r.Question = late
	} else if err := t.takeUp(&r); err != nil {
		return err
	}
	if v.Silenced && intent.Resumes(r, v.StopDate) {
		v.Silenced = false
	}
	response := intent.Of(t.View(t.seat), r, 0)
	if response.Notice != "" { // which is worded for whoever hosts a guest
		response.Notice = ""
		t.notify("A reply from your phone could not be read, so the turn still waits.")
	}
	if err := t.carryOut(r, response); err != nil {
		return err
	}
	if response.Action.Verb != "" {
		t.notify(table.PlayedByMail)
	}
	return nil
}
