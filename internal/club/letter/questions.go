package letter

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/club/book"
	"ldb/internal/club/clock"
	"ldb/internal/club/command"
	"ldb/internal/game/render"
	layout "ldb/internal/words/letter"
)

// ask lets a yes to this letter carry out the reader's pending command, and reports whether there is one.
func (d *draft) ask(label string) bool {
	token, asking := d.ConfirmingToken(d.who)
	if asking {
		d.token, d.links = token.String(), []layout.Choice{{Command: "yes", Label: label}}
	}
	return asking
}

func (d *draft) confirmation() string {
	if !d.ask("Yes, do that") {
		d.page.Para("A command of yours needed a yes, and has been settled since.")
		return "done"
	}
	for line := range strings.SplitSeq(d.Pending[d.who].Command, "\n") {
		d.page.Quote("A mail from your address says", line)
		if risk := command.Risk(line); risk != "" {
			d.page.Para(risk)
		}
	}
	d.page.Lead("Reply with the word YES to have it done. Otherwise nothing happens.")
	return "please confirm"
}

func (d *draft) introduction() string {
	subject, club := "about the club", d.Settings.Name+", a backgammon club that plays by mail."
	switch d.Kind {
	case book.InvitationLetter:
		subject = "an invitation"
		d.page.Lead("You are invited to join " + club)
	case book.MisdirectedLetter:
		d.page.Lead("Your ldb has sent an invitation to " + club)
		d.page.Para("A club does not play matches itself: it pairs its members.")
	default:
		d.page.Lead("This address is " + club)
	}
	if d.Member(d.who) != nil {
		return subject
	}
	if err := d.MayJoin(d.who); err != nil {
		d.page.Para(render.Sentence(err.Error()))
		return subject
	}
	if d.ask("Yes, I will join") {
		d.page.Para("You are not a member. Reply with the word YES to join, " +
			"and play from any mail app with nothing to install. To choose your name, reply JOIN and the name instead.")
	}
	d.page.Small(fmt.Sprintf("If you have ldb, run ldb -club %s -do join instead. If this is not for you, "+
		"there is nothing to do.", d.Settings.Address))
	return subject
}

func (d *draft) keyCheck() string {
	d.token = ""
	if err := d.MayJoin(d.who); err != nil {
		d.page.Para(render.Sentence(err.Error()))
		return "about the club"
	}
	d.salt = d.ChallengeFor(d.To, d.Key)
	d.page.Para(fmt.Sprintf("An ldb with the key %s has asked to join from this address. If it is yours, "+
		"it confirms that by itself when it reads this mail; if not, nothing happens.", d.Key.Fingerprint()))
	return "confirming your key"
}

func (d *draft) farewell() string {
	if !d.ask("Yes, I leave") {
		d.page.Para("You wrote STOP, and have written again since, so the mail goes on.")
		return "done"
	}
	d.links = []layout.Choice{
		{Command: "no", Label: "No, play on"}, {Command: "yes", Label: "Yes, I leave", Minor: true},
	}
	d.page.Para("You wrote STOP, so this is the last mail that you get from the club, unless you answer it.")
	d.page.Lead("Do you leave the club too? That forfeits your unfinished matches, and your place in any event.")
	d.page.Para("Reply with the word NO to play on, or YES to leave.",
		"If you do nothing, your clocks run on, and you lose those matches on time.")
	return "the mail has stopped. Do you leave?"
}

func (d *draft) moving() string {
	if d.Arriving(d.who) == nil || !d.ask("Yes, move me here") {
		d.page.Para("A move to this address needed a yes, and has been settled since.")
		return "done"
	}
	d.page.Lead("A member of " + d.Settings.Name + " wants their mail to come to this address.")
	d.page.Para("If that is you, reply with the word YES. Otherwise nothing happens.")
	return "please confirm your new address"
}

func (d *draft) rollCall() string {
	var call *clock.Clock
	switch m, e := d.State.Match(d.Match), d.State.Event(d.Event); {
	case m != nil && slices.Contains(d.Calls(d.who), m):
		call = &m.Call
		d.page.Lead(fmt.Sprintf("%s will not play you in %s. Are you still there?",
			d.Name(m.Players[m.SeatOf(d.who).Other()]), m.Occasion()))
	case slices.Contains(d.Summons(d.who), e):
		call = &e.Entrants[e.Seed(d.who)].Call
		d.page.Lead("Nobody is left to play you in this round of " + e.Name + ". Are you still there?")
	default:
		d.page.Para("You were to be asked about a walkover, and that has been settled since.")
		return "done"
	}
	d.page.Para(
		"Reply with the word HERE by " + call.Deadline(d.Now(), d.ExcusedUntil(d.who)).Format(book.DateAndTime) +
			" to win by forfeit. Otherwise nobody wins that match.",
	)
	d.links = []layout.Choice{{Command: command.HereWord, Label: "Yes, I am here"}}
	return "claim your walkover"
}
