package club

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/render"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/letter"
)

// A LetterKind says what a letter is about.
type LetterKind string

const (
	answer       LetterKind = "answer"  // Text
	notice       LetterKind = "notice"  // likewise, unasked
	refusal      LetterKind = "refusal" // Text is the cause
	confirmation LetterKind = "confirmation"
	farewell     LetterKind = "farewell" // the last, to a member who has said stop
	welcome      LetterKind = "welcome"
	help         LetterKind = "help"
	status       LetterKind = "status"
	ratings      LetterKind = "ratings"
	standings    LetterKind = "standings" // of Event, or of all
	position     LetterKind = "position"  // of Match
	bulletin     LetterKind = "bulletin"
	opening      LetterKind = "opening"   // of Event
	rollCall     LetterKind = "rollcall"  // for Match
	forwarded    LetterKind = "forwarded" // Text, which About has written for the organiser
	inquiry      LetterKind = "inquiry"   // for a member's copy of Match, which the club has lost
	lostMatch    LetterKind = "lost"      // which the organiser has given up

	// These may go to someone who is no member, and so repeat nothing of theirs.
	invitation  LetterKind = "invitation"
	outsider    LetterKind = "outsider"
	misdirected LetterKind = "upgrade"   // to an ldb that has invited the club itself
	moving      LetterKind = "moving"    // to the address that a member wants to move to
	challenge   LetterKind = "challenge" // to Key, which has asked to join
)

// A Letter is a mail that is no match's. It is worded when it goes.
type Letter struct {
	Entry  int           `json:"-"` // of the ledger, that has caused it
	Serial int           `json:"-"`
	Kind   LetterKind    `json:"kind"`
	To     plain.Address `json:"to"`
	Text   string        `json:"text,omitzero"`
	Event  string        `json:"event,omitzero"`
	About  Who           `json:"about,omitzero"`
	Match  packet.ID     `json:"match,omitzero"`
	Key    packet.Key    `json:"key,omitzero"`
	Prev   packet.Hash   `json:"prev,omitzero"`  // the signed command that it answers
	After  time.Time     `json:"after,omitzero"` // when it may go
}

// A LetterID says in the ledger which letter has gone. It does not depend on what else was written.
type LetterID struct {
	Entry  int        `json:"entry"`
	Reader Who        `json:"to"`
	Kind   LetterKind `json:"kind"`
}

// ID returns what the ledger calls a letter.
func (l *Letter) ID() LetterID { return LetterID{l.Entry, whoOf(l.To), l.Kind} }

// answers reports whether such a letter counts among the day's answers to its reader.
func (k LetterKind) answers() bool {
	return !slices.Contains([]LetterKind{invitation, forwarded, notice, opening, rollCall}, k)
}

const dateAndTime = "2 January, 15:04 MST"

// A draft is a letter being worded.
type draft struct {
	*Club
	Letter
	page    letter.Page
	message *email.Message
	who     Who
	token   string
	links   []letter.Choice
	salt    packet.Salt
}

func (c *Club) compose(l Letter) (*email.Message, error) {
	d := &draft{Club: c, Letter: l, who: whoOf(l.To)}
	thread := pseudoMatch(d.who).String() + "@ldb.invalid"
	d.message = &email.Message{
		FromName: c.Title(), From: c.config.MyAddress, To: l.To, Date: c.clock(), Thread: thread,
		ID: fmt.Sprintf("%x-%x-%s", c.clock().UnixNano(), c.mark.Offset, thread),
	}
	if l.Kind != bulletin { // which gets forwarded
		d.token = c.token(d.who, c.today()).String()
	}
	if l.Kind == bulletin {
		d.message.Unsubscribe = "mailto:" + url.PathEscape(string(c.config.MyAddress.Punycode())) + "?subject=" +
			unsubscribeWord
	}
	d.message.Subject = fmt.Sprintf("[ldb] %s: %s", c.Title(), d.word())
	said := d.page.Words()
	d.page.Links(c.config.MyAddress, d.token, d.links...)
	if c.member(d.who) != nil && l.Kind != farewell && l.Kind != forwarded {
		d.page.Small("Write to " + string(c.config.MyAddress) +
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

// enclose adds the report for a reader's ldb, with the letter's words as far as they fit.
func (d *draft) enclose(said string) error {
	f := packet.Fields{Kind: packet.Report, ToKey: d.Key, Name: d.Title(), Prev: d.Prev, Salt: d.salt}
	if m := d.Members[d.who]; m != nil && d.Key == (packet.Key{}) && d.Kind != misdirected && d.Kind != forwarded {
		f.ToKey, f.Page = m.Key, d.report(m).Encode(packet.MaxPage/2) // escapes may double it
	}
	if f.ToKey == (packet.Key{}) {
		return nil
	}
	f.Comment = said
	if d.Kind == answer || d.Kind == refusal || d.Kind == challenge {
		f.Comment = strings.Join(strings.Fields(said), " ")
	}
	if len(f.Comment) > packet.MaxComment {
		const more = "\nThe mail has the rest."
		f.Comment = plain.Clip(f.Comment, packet.MaxComment-len(more))
		f.Comment = f.Comment[:max(0, strings.LastIndexByte(f.Comment, '\n'))] + more
	}
	p, err := d.client.Sign(f)
	if err == nil {
		d.page.Fixed(packet.Armor(p))
	}
	return err
}

// ask lets a yes to this letter carry out the reader's pending command, and reports whether there is one.
func (d *draft) ask(label string) bool {
	token, asking := d.confirming(d.who)
	if asking {
		d.token, d.links = token.String(), []letter.Choice{{Command: "yes", Label: label}}
	}
	return asking
}

func (d *draft) confirmation() string {
	if !d.ask("Yes, do that") {
		d.page.Para("A command of yours needed a yes, and has been settled since.")
		return "done"
	}
	for command := range strings.SplitSeq(d.Pending[d.who].Command, "\n") {
		d.page.Quote("A mail from your address says", command)
		if v, _, _ := lookUp(memberVerbs(), command); v.word == "leave" || v.word == "withdraw" {
			d.page.Para("That forfeits any of the matches concerned that are not finished.")
		} else if v.word == "move" {
			d.page.Para("That hands your membership, rating and matches to whoever reads mail at that address.")
		}
	}
	d.page.Lead("Reply with the word YES to have it done. Otherwise nothing happens.")
	return "please confirm"
}

func (d *draft) introduction() string {
	subject, club := "about the club", d.Title()+", a backgammon club that plays by mail."
	switch d.Kind {
	case invitation:
		subject = "an invitation"
		d.page.Lead("You are invited to join " + club)
	case misdirected:
		d.page.Lead("Your ldb has sent an invitation to " + club)
		d.page.Para("A club does not play matches itself: it pairs its members.")
	default:
		d.page.Lead("This address is " + club)
	}
	if d.member(d.who) != nil {
		return subject
	}
	if err := d.admits(d.who); err != nil {
		d.page.Para(render.Sentence(err.Error()))
		return subject
	}
	if d.ask("Yes, I will join") {
		d.page.Para("You are not a member. Reply with the word YES to join, " +
			"and play from any mail app with nothing to install. To choose your name, reply JOIN and the name instead.")
	}
	d.page.Small(fmt.Sprintf("If you have ldb, run ldb -club %s -do join instead. If this is not for you, "+
		"there is nothing to do.", d.config.MyAddress))
	return subject
}

func (d *draft) challenge() string {
	d.token = ""
	if err := d.admits(d.who); err != nil {
		d.page.Para(render.Sentence(err.Error()))
		return "about the club"
	}
	d.salt = d.challengeFor(d.To, d.Key)
	d.page.Para(fmt.Sprintf("An ldb with the key %s has asked to join from this address. If it is yours, "+
		"it confirms that by itself when it reads this mail; if not, nothing happens.", d.Key.Fingerprint()))
	return "confirming your key"
}
