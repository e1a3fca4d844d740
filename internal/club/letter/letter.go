// Package letter words the mail of a club that is no match's, from the state as it is when the mail goes.
package letter

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"
	"time"

	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/club/command"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	layout "ldb/internal/words/letter"
)

// A Writer words a club's letters.
type Writer struct {
	clerk.Clerk
	Date time.Time
	Sign func(packet.Fields) (*packet.Packet, error)
	Look func(packet.ID) (*table.Record, error) // at a match's file
}

// A draft is a letter being worded.
type draft struct {
	Writer
	book.Letter
	page    layout.Page
	message *email.Message
	who     book.Who
	token   string
	links   []layout.Choice
	salt    packet.Salt
}

// Compose words a letter, by the state as it is now.
func (w Writer) Compose(l book.Letter) (*email.Message, error) {
	d := &draft{Writer: w, Letter: l, who: book.WhoOf(l.To)}
	thread := clerk.PseudoMatch(d.who).String() + "@ldb.invalid"
	d.message = &email.Message{
		FromName: w.Settings.Name, From: w.Settings.Address, To: l.To, Date: w.Date, Thread: thread,
		ID: fmt.Sprintf("%x-%x-%s", w.Date.UnixNano(), w.Entries, thread),
	}
	if l.Kind == book.CopyLetter {
		return d.copy(), nil
	}
	if l.Kind != book.BulletinLetter { // which gets forwarded
		d.token = w.Token(d.who, w.Today()).String()
	}
	if l.Kind == book.BulletinLetter || l.Kind == book.InvitationLetter || l.Kind == book.OpeningLetter {
		d.message.Unsubscribe = "mailto:" + url.PathEscape(string(w.Settings.Address.Punycode())) + "?subject=" +
			command.UnsubscribeWord
	}
	d.message.Subject = fmt.Sprintf("[ldb] %s: %s", w.Settings.Name, d.word())
	said := d.page.Words()
	d.page.Links(w.Settings.Address, d.token, d.links...)
	d.linkToSite()
	if w.Member(d.who) != nil && l.Kind != book.FarewellLetter && l.Kind != book.ForwardedLetter {
		d.page.Small("Write to " + string(w.Settings.Address) +
			" with a command on a line of its own. The word HELP brings the list, " +
			"UNSUBSCRIBE ends the bulletins, and STOP ends all mail.")
	}
	err := cmp.Or(d.enclose(said), d.encloseAboutLost())
	d.page.Fill(d.message, d.token)
	d.message.Subject = strings.TrimSpace(d.message.Subject + " " + d.token)
	return d.message, err
}

// linkToSite leads a member, or someone who is invited, to the page that a letter is about.
func (d *draft) linkToSite() {
	site, m := d.Settings.SiteURL, d.Member(d.who)
	switch e := d.State.Event(d.Event); {
	case site == "" || m == nil && !d.Invited[d.who]:
	case e != nil:
		d.page.Link("The event's page", site+d.PageOf(e))
	case m == nil || d.Kind == book.BulletinLetter:
		d.page.Link("The club's pages", site)
	default:
		d.page.Link("Your page in the club", site+m.Page())
	}
}

// word writes the letter, and returns its subject.
func (d *draft) word() string {
	switch d.Kind {
	case book.RefusalLetter:
		d.page.Para("Nothing was done: " + d.Text + ".")
		d.links = []layout.Choice{{Command: "help", Label: "Help", Minor: true}}
		return "that did not work"
	case book.ConfirmationLetter:
		return d.confirmation()
	case book.FarewellLetter:
		return d.farewell()
	case book.OpeningLetter:
		return d.opening()
	case book.RollCallLetter:
		return d.rollCall()
	case book.ForwardedLetter:
		return d.forwarded()
	case book.MovingLetter:
		return d.moving()
	case book.WelcomeLetter:
		d.welcome()
		return "welcome"
	case book.HelpLetter:
		d.help()
		return "commands"
	case book.StatusLetter:
		d.status()
		return "your matches"
	case book.RatingsLetter:
		d.ratings(maxListed)
		return "ratings"
	case book.StandingsLetter:
		d.standings()
		return "standings"
	case book.PositionLetter:
		d.position()
		return "match " + d.Match.Short()
	case book.BulletinLetter:
		d.bulletin()
		return "bulletin of " + d.Published.Format("2 January")
	case book.InvitationLetter, book.OutsiderLetter, book.MisdirectedLetter:
		return d.introduction()
	case book.KeyCheckLetter:
		return d.keyCheck()
	case book.InquiryLetter:
		d.page.Para("The club has gone back to a backup, and lacks a match of yours. Your ldb sends it by itself.")
		return "a match is missing"
	case book.LostMatchLetter:
		d.page.Para(book.LostWords)
		return "a match is lost"
	case book.NoticeLetter:
		d.page.Lead(d.Text)
		return "news for you"
	default:
		d.page.Para(d.Text)
		return "done"
	}
}

// copy words the mail by which the club keeps a command of the organiser's.
func (d *draft) copy() *email.Message {
	d.message.Subject = command.CopySubject
	d.message.Text = "Keep this mail. If the club is restored from a backup, it takes the organiser's command from " +
		"here.\n\n" + d.Text + "\n"
	return d.message
}
