// Package letter words the mail that carries a match to its other player: with
// packets for another ldb, or with a picture and links for a guest.
package letter

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// A Stationery is what all of one player's letters have in common.
type Stationery struct {
	Name     string
	Download string                     // where an invitee can get ldb, if that is known
	BoardURL string                     // where the board to tap is published, if anywhere
	SiteURL  string                     // where a club's pages are, likewise
	Review   func(*table.Record) Review // of a finished match, for its last mail; may be nil
	Plain    bool                       // another ldb's player gets no picture
	TextOnly bool                       // nothing but the text will arrive
}

// linkToSite leads to a club's pages, if it has any.
func (s Stationery) linkToSite(p *Page) {
	if s.SiteURL != "" {
		p.Link(p.language.Say("button.site"), s.SiteURL)
	}
}

// Compose words a mail.
func (s Stationery) Compose(mail table.Mail, now time.Time) *email.Message {
	id, last := mail.Match.ID, mail.Match.Head()
	if n := len(mail.Packets); n > 0 {
		last = mail.Packets[n-1].Hash
	}
	message := &email.Message{
		FromName: s.Name, From: mail.From, To: mail.To, Date: now,
		ID: messageID(id, last, now), Thread: threadID(id), Automatic: mail.Automatic,
	}
	w := &writer{Stationery: s, Mail: mail, message: message, me: plain.Line(cmp.Or(s.Name, string(mail.From)))}
	w.rules, w.language = mail.Match.Rules(mail.Reader), mail.Language
	if mail.Match.Visited(mail.Reader) { // the same question may be asked twice in a moment
		message.ID = fmt.Sprintf("%x-%s", mail.Match.Seats[mail.Reader].Visit.Version(), message.ID)
	}
	if !w.rules.TellsHost {
		w.me = plain.Line(mail.Match.Seats[mail.Reader.Other()].Called())
	}
	if !w.rules.OnlyCopy { // a bounce of it must name no match: the opponent has their mail
		message.Thread = "own." + message.Thread
		message.ID = fmt.Sprintf("%x-%x.%s",
			mail.Match.Seats[mail.Reader].Visit.Version(), now.UnixNano(), message.Thread)
	}
	if len(mail.Packets) == 0 {
		message.Trace = mail.Trace()
		w.toGuest(mail.Match.View(mail.Reader, mail.Keys, now))
	} else {
		w.toPeer()
	}
	w.Fill(message, w.token)
	if w.token != "" && s.TextOnly { // a mail without our header needs another place for it
		message.Subject += " " + w.token
	}
	if !w.drawn() {
		message.HTML = ""
	}
	return message
}

// Command words the mail that carries a member's command to a club.
func (s Stationery) Command(p *packet.Packet, now time.Time) *email.Message {
	message := &email.Message{
		FromName: s.Name, From: p.From, To: p.To, Subject: "[ldb] A command for the club", Date: now,
		ID: messageID(p.Match, p.Hash, now), Thread: threadID(p.Match),
	}
	var page Page
	page.Quote("This mail is for a backgammon club's ldb, and says", p.Comment)
	page.Fixed(packet.Armor(p))
	message.Text = page.text.String()
	return message
}

// Copy words the mail that tells our other machines of one that has gone.
func (s Stationery) Copy(mail table.Mail, packets []*packet.Packet, now time.Time) *email.Message {
	id := mail.Match.ID
	message := &email.Message{
		FromName: s.Name, From: mail.From, To: mail.From,
		Subject: "[ldb] A copy for your other machines (match " + id.Short() + ")",
		// A bounce of this ID names no match: the opponent has their mail.
		ID: fmt.Sprintf("%x.copy.%s", now.UnixNano(), threadID(id)), Thread: "copies." + threadID(id), Date: now,
		Automatic: true,
	}
	var page Page
	page.Para("This copy keeps ldb on your other machines up to date, as copyself=yes asks. You need not read it.")
	for _, p := range packets {
		page.Fixed(strings.TrimSuffix(packet.Armor(p), "\n"))
	}
	message.Text = page.text.String()
	return message
}

// TraceCopy words the copy of an ordinary mail that its sender keeps.
func (s Stationery) TraceCopy(m *email.Message) *email.Message {
	var page Page
	page.Para("This copy lets ldb rebuild a match after a restore, as copyself=yes asks. You need not read it.")
	return &email.Message{
		FromName: s.Name, From: m.From, To: m.From, Subject: "[ldb] A copy for your records", Date: m.Date,
		ID: fmt.Sprintf("%x.copy.%s", m.Date.UnixNano(), m.Thread), Thread: "copies." + m.Thread, Marker: m.Marker,
		Automatic: true, Trace: m.Trace, Text: page.text.String(),
	}
}

// A writer words one mail, as text and as HTML at once.
type writer struct {
	rules visit.Rules // of the reader's ordinary mail
	Stationery
	table.Mail
	Page
	message *email.Message
	me      string // the reader's opponent
	token   string // if a reply must bring one back
}

// say words a message for the reader. Any of them may name the opponent, and whoever holds the match.
func (w *writer) say(key lang.Key, args ...lang.Arg) string {
	host := plain.Line(cmp.Or(w.Name, w.me))
	return w.language.Say(key, append(args, lang.Text("name", w.me), lang.Text("host", host))...)
}

// sayIf is [writer.say] for a sentence that may not apply.
func (w *writer) sayIf(applies bool, key lang.Key, args ...lang.Arg) string {
	if !applies {
		return ""
	}
	return w.say(key, args...)
}

// said passes some words of [writer.say] on as an argument.
func said(name, words string) lang.Arg { return lang.Part(name, lang.Phrase(words)) }

func rolled(roll board.Roll) lang.Arg { return lang.Text("roll", roll.String()) }

func cubeAt(value int) lang.Arg { return lang.Number("cube", value) }

var claimDays = lang.Number("days", exchange.ClaimDays)

// askForReply has the mail carry the token that a reply must bring back.
func (w *writer) askForReply() { w.token = w.Keys.Token(w.Match, w.Reader).String() }

// viewpoint is the reader's.
func (w *writer) viewpoint() render.Viewpoint {
	v := render.Viewpoint{Seat: w.Reader, Marks: render.PictureMarks, Language: w.language}
	v.Names[w.Reader.Other()] = w.me
	return v
}

// drawn reports whether the reader gets a picture.
func (w *writer) drawn() bool { return !w.TextOnly && (!w.Plain || w.token != "") }

// draw shows a match in the HTML part, if the reader gets one. The picture leads to link, unless that is empty.
func (w *writer) draw(m *match.Match, link string) {
	if w.drawn() {
		w.picture(w.message, w.viewpoint(), sceneOf(w.viewpoint(), m), link)
	}
}

// threadID is the Message-ID that all of a match's mail refers to.
func threadID(id packet.ID) string { return id.String() + "@ldb.invalid" }

// messageID names a message after its last packet and its match, so that a
// bounce finds them. The time is there because mail services drop a message
// whose ID they have seen, which would defeat a resend.
func messageID(id packet.ID, last packet.Hash, now time.Time) string {
	return fmt.Sprintf("%x.%x.%s", now.UnixNano(), last, threadID(id))
}

// ParseMessageID returns the match and the last packet of one of our messages.
func ParseMessageID(text string) (id packet.ID, last packet.Hash, ok bool) {
	parts := strings.Split(strings.TrimSuffix(text, "@ldb.invalid"), ".")
	ok = len(parts) == 3 && last.UnmarshalText([]byte(parts[1])) == nil && id.UnmarshalText([]byte(parts[2])) == nil
	return id, last, ok
}

// forfeit tells what leaving has cost either side, or returns "".
func (w *writer) forfeit() string {
	r, key := &table.Record{Result: w.Match.Summary(w.Reader).Result, Viewpoint: w.viewpoint()}, lang.Key("end.cost")
	if r.Forfeited == 0 {
		return ""
	}
	if r.Terms.Length > 0 {
		key = "end.cost-match"
	}
	return r.Viewpoint.About(r.Loser(), key, lang.N(r.Forfeited))
}

func (w *writer) claimed() string { return w.say("end.claimed", claimDays) + " " + w.forfeit() }

func (w *writer) hasLeft() string {
	return w.say("end.left") + " " + cmp.Or(w.forfeit(), w.say("end.games-count"))
}

// warnOfClaim tells the reader of a reminder how long they have.
func (w *writer) warnOfClaim() {
	m := w.Match
	wait := m.Wait
	wait.Since = cmp.Or(wait.Since, w.message.Date)
	isReminder := !m.Wait.Since.IsZero() || wait.Spent >= 24*time.Hour
	if isReminder && m.Begun() && m.TurnOf(w.Reader) && !m.IsPaired() {
		w.Para(w.say("occasion.claim", said("date", w.language.Day(wait.Began())), claimDays,
			lang.Number("reminders", exchange.ClaimReminders)))
	}
}

var threadHeader = plain.Pattern(`(?im)^(?:in-reply-to|references):\s*<([0-9a-f]{32})@ldb\.invalid>`)

// ThreadIn returns the match of the first message of ours whose header some text quotes, or zero.
func ThreadIn(text []byte) (id packet.ID) {
	if found := threadHeader().FindSubmatch(text); found != nil {
		_ = id.UnmarshalText(found[1]) // it is hex
	}
	return id
}
