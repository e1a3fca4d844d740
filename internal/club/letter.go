package club

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"
	"time"

	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/letter"
)

// A Writer words a club's letters.
type Writer struct {
	Clerk
	Date time.Time
	Sign func(packet.Fields) (*packet.Packet, error)
	Look func(packet.ID) (*table.View, error) // at a match's file
}

// A draft is a letter being worded.
type draft struct {
	Writer
	Letter
	page    letter.Page
	message *email.Message
	who     Who
	token   string
	links   []letter.Choice
	salt    packet.Salt
}

// Compose words a letter, by the state as it is now.
func (w Writer) Compose(l Letter) (*email.Message, error) {
	d := &draft{Writer: w, Letter: l, who: whoOf(l.To)}
	thread := pseudoMatch(d.who).String() + "@ldb.invalid"
	d.message = &email.Message{
		FromName: w.Settings.Name, From: w.Settings.Address, To: l.To, Date: w.Date, Thread: thread,
		ID: fmt.Sprintf("%x-%x-%s", w.Date.UnixNano(), w.Entries, thread),
	}
	if l.Kind != bulletin { // which gets forwarded
		d.token = w.token(d.who, w.today()).String()
	}
	if l.Kind == bulletin {
		d.message.Unsubscribe = "mailto:" + url.PathEscape(string(w.Settings.Address.Punycode())) + "?subject=" +
			unsubscribeWord
	}
	d.message.Subject = fmt.Sprintf("[ldb] %s: %s", w.Settings.Name, d.word())
	said := d.page.Words()
	d.page.Links(w.Settings.Address, d.token, d.links...)
	if w.member(d.who) != nil && l.Kind != farewell && l.Kind != forwarded {
		d.page.Small("Write to " + string(w.Settings.Address) +
			" with a command on a line of its own. The word HELP brings the list, " +
			"UNSUBSCRIBE ends the bulletins, and STOP ends all mail.")
	}
	err := cmp.Or(d.enclose(said), d.encloseAboutLost())
	d.page.Fill(d.message, d.token)
	d.message.Subject = strings.TrimSpace(d.message.Subject + " " + d.token)
	return d.message, err
}

// word writes the letter, and returns its subject.
func (d *draft) word() string {
	switch d.Kind {
	case refusal:
		d.page.Para("Nothing was done: " + d.Text + ".")
		d.links = []letter.Choice{{Command: "help", Label: "Help", Minor: true}}
		return "that did not work"
	case confirmation:
		return d.confirmation()
	case farewell:
		return d.farewell()
	case opening:
		return d.opening()
	case rollCall:
		return d.rollCall()
	case forwarded:
		return d.forwarded()
	case moving:
		return d.moving()
	case welcome:
		d.welcome()
		return "welcome"
	case help:
		d.help()
		return "commands"
	case status:
		d.status()
		return "your matches"
	case ratings:
		d.ratings(maxListed)
		return "ratings"
	case standings:
		d.standings()
		return "standings"
	case position:
		d.position()
		return "match " + d.Match.Short()
	case bulletin:
		d.bulletin()
		return "bulletin of " + d.Published.Format("2 January")
	case invitation, outsider, misdirected:
		return d.introduction()
	case challenge:
		return d.challenge()
	case inquiry:
		d.page.Para("The club has gone back to a backup, and lacks a match of yours. Your ldb sends it by itself.")
		return "a match is missing"
	case lostMatch:
		d.page.Para(lostWords)
		return "a match is lost"
	case notice:
		d.page.Lead(d.Text)
		return "news for you"
	default:
		d.page.Para(d.Text)
		return "done"
	}
}
