// Package letter words the mail that carries a match to its other player: with
// packets for another ldb, or with a picture and links for a guest.
package letter

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
	"time"

	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/game/picture"
	"ldb/internal/game/render"
	"ldb/internal/guest"
	"ldb/internal/mail/mailer"
	"ldb/internal/plain"
	"ldb/internal/protocol/packet"
)

// A Stationery is what all of one player's letters have in common.
type Stationery struct {
	Name     string
	Download string // where an invitee can get ldb, if that is known
	Plain    bool   // another ldb's player gets no picture
	TextOnly bool   // nothing but the text will arrive
}

// Compose words a mail.
func (s Stationery) Compose(mail client.Mail, now time.Time) *mailer.Message {
	id, last := mail.Record.ID, mail.Record.Head()
	if n := len(mail.Packets); n > 0 {
		last = mail.Packets[n-1].Hash
	}
	message := &mailer.Message{
		FromName: s.Name, From: mail.From, To: mail.To, Date: now,
		ID: messageID(id, last, now), Thread: threadID(id), Automatic: mail.Automatic,
	}
	if mail.Guest != nil { // the same question may be asked twice in a moment
		message.ID = fmt.Sprintf("%x-%s", mail.Guest.View.Visit.Version, message.ID)
	}
	w := &writer{Stationery: s, Mail: mail, message: message, me: plain.Line(cmp.Or(s.Name, string(mail.From)))}
	if len(mail.Packets) == 0 {
		w.toGuest()
	} else {
		w.toPeer()
	}
	w.finish()
	return message
}

// A writer words one mail, as text and as HTML at once.
type writer struct {
	Stationery
	client.Mail
	page
	message *mailer.Message
	me      string
	token   string // if a reply must bring one back
}

// viewpoint is the reader's.
func (w *writer) viewpoint() render.Viewpoint {
	v := render.Viewpoint{Seat: w.Record.Seat.Other(), Marks: [2]byte{'X', 'O'}}
	v.Names[w.Record.Seat] = w.me
	return v
}

// drawn reports whether the reader gets a picture.
func (w *writer) drawn() bool { return !w.TextOnly && (!w.Plain || w.token != "") }

// picture shows a match in the HTML part.
func (w *writer) picture(m *match.Match) {
	if !w.drawn() {
		return
	}
	v := w.viewpoint()
	scene := picture.Scene{State: m.Showing(), Seat: v.Seat, Opponent: w.me, Last: m.PlayOnBoard(w.Record.Seat)}
	// A phone reuses a picture whose id it has seen, so each mail has a new one.
	unique := sha256.Sum256([]byte(w.token + w.message.ID))
	name := fmt.Sprintf("board-%x.png@ldb.invalid", unique[:8])
	w.message.Picture = &mailer.File{Name: name, MediaType: "image/png", Data: scene.PNG()}
	w.image(name, v.InWords(scene.State))
}

func (w *writer) finish() {
	if w.token != "" {
		w.small(guest.Closing + w.token)
		w.message.Subject += " " + w.token
		w.message.Marker = w.token + "@ldb.invalid"
		w.message.ID = w.token + "-" + w.message.ID
	}
	w.message.Text = w.text.String()
	if w.drawn() {
		w.message.HTML = w.document()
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
