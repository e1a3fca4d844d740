// Package letter words the mail that carries a match to its other player.
package letter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/client"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/mail/mailer"
	"ldb/internal/plain"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/tell"
)

// letterWidth suits a phone held upright.
const letterWidth = 42

// threadID is the Message-ID that all of a match's mail refers to.
func threadID(id packet.ID) string { return id.String() + "@ldb.invalid" }

// messageID names a message after its last packet and its match, so that a
// bounce finds them. The time is there because mail services drop a message
// whose ID they have seen, which would defeat a resend.
func messageID(p *packet.Packet, now time.Time) string {
	return fmt.Sprintf("%x.%x.%s", now.UnixMilli(), p.Hash, threadID(p.Match))
}

// ParseMessageID returns the match and the last packet of one of our messages.
func ParseMessageID(text string) (id packet.ID, last packet.Hash, ok bool) {
	parts := strings.Split(strings.TrimSuffix(text, "@ldb.invalid"), ".")
	ok = len(parts) == 3 && last.UnmarshalText([]byte(parts[1])) == nil && id.UnmarshalText([]byte(parts[2])) == nil
	return id, last, ok
}

// A Stationery is what all of one player's letters have in common.
type Stationery struct {
	Name     string
	Download string // where an invitee can get ldb, if that is known
}

// Compose words a mail.
func (s Stationery) Compose(mail client.Mail, now time.Time) *mailer.Message {
	m, letter := mail.Record, mail.Letter
	last := letter.Packets[len(letter.Packets)-1]
	message := &mailer.Message{
		FromName: s.Name, From: mail.From, To: mail.To, Subject: subject(mail),
		Date: now, ID: messageID(last, now), Thread: threadID(m.ID), Automatic: letter.Automatic,
	}
	w := writer{me: cmp.Or(s.Name, string(mail.From))}
	switch {
	case last.Kind == packet.Order:
		w.para(fmt.Sprintf("%s asks you to invite %s to backgammon by mail: a %s.", w.me, last.Invitee, tell.Terms(last.Terms)))
		w.introduction(last, s.Download)
	case letter.IsChat():
		w.para(w.me + " writes:")
		for _, p := range letter.Packets {
			w.quote(p.Comment)
		}
		w.howToRead()
	case letter.Packets[0].Kind == packet.Invite && m.Len() == 1 && m.Quit == nil:
		w.para(fmt.Sprintf("%s invites you to play backgammon by mail: a %s.", w.me, tell.Terms(m.Terms())))
		w.introduction(letter.Packets[0], s.Download)
	default:
		w.turn(m, letter)
	}
	for _, p := range letter.Packets {
		w.WriteString(packet.Armor(p))
	}
	message.Text = w.String()
	return message
}

// A writer words a letter for its reader.
type writer struct {
	strings.Builder
	me string
}

func (w *writer) para(sentences ...string) {
	if lines := render.Wrap(strings.Join(sentences, " "), letterWidth); len(lines) > 0 {
		w.WriteString(strings.Join(lines, "\n") + "\n\n")
	}
}

// quote sets off someone's words, which must not pass for the start of a packet.
func (w *writer) quote(words string) {
	if packet.Present([]byte(words)) {
		words = strings.ReplaceAll(words, "-", "~")
	}
	w.para(render.Quote(words))
}

func (w *writer) introduction(p *packet.Packet, download string) {
	if p.Comment != "" {
		w.quote(p.Comment)
	}
	w.para("The match is played with ldb, a free backgammon program for the terminal.",
		"Each move travels as a mail like this one. There is no server, and neither player can rig the dice.")
	if download == "" {
		w.para("If you do not have ldb, ask " + w.me + " for a copy.")
	} else {
		w.para("You can get ldb from " + download)
	}
	w.para("To answer, save this whole mail as invitation.eml and run:")
	w.WriteString("  ldb invitation.eml\n\n")
	w.para("Without a mail file, run this, paste the block below and press Ctrl-D:")
	w.WriteString("  ldb -read -\n\n")
	w.para("After that, plain ldb shows the board.")
	w.para("The sender's key is " + p.Key.Fingerprint() + ".")
}

func (w *writer) turn(m *exchange.Record, letter exchange.Letter) {
	last := letter.Packets[len(letter.Packets)-1]
	v := render.Viewpoint{Seat: m.Seat.Other(), Marks: [2]byte{'X', 'O'}}
	v.Names[m.Seat] = plain.Line(w.me)
	switch {
	case last.Kind == packet.Quit && m.Seat == 1 && m.Len() == 1:
		w.para(w.me + " declined your invitation.")
	case last.Kind == packet.Quit:
		w.para(w.me + " has left the match. Its finished games count.")
	case last.Kind == packet.Request:
		w.para("Some mail may have been lost. Your ldb will work out what is missing and send it again.")
	case len(letter.Packets) > 1 || m.Deleted || last.Hash != m.Head():
		w.para("Here is mail that you may have missed.")
	}
	latest := slices.ContainsFunc(letter.Packets, func(p *packet.Packet) bool { return p.Hash == m.Head() })
	if latest && m.Begun() && m.Quit == nil && m.Writer() != m.Seat {
		w.para(happened(v, m)...)
		if m.Last().Comment != "" {
			w.para("There is a comment for you, which ldb shows with the board.")
		}
		w.WriteString(v.Board(m.Match.Showing()))
		w.para(v.Score(&m.Match.State), "("+render.Rules(m.Match.Rules)+")")
	}
	w.howToRead()
}

func (w *writer) howToRead() {
	w.para("Run ldb to take this in. If ldb does not fetch your mail, save this message and run ldb FILE, or paste it into:")
	w.WriteString("  ldb -read -\n\n")
}

// happened tells the last packet of the log, and what the reader does next.
func happened(v render.Viewpoint, m *exchange.Record) []string {
	last, sender, s := m.Last(), v.Name(m.Seat), &m.Match.State
	switch last.Kind {
	case packet.Accept:
		return []string{sender + " accepted your invitation. Your ldb will throw the opening roll."}
	case packet.Open:
		return []string{fmt.Sprintf("You won the opening roll with %v. It is your move.", s.Roll)}
	case packet.Roll:
		return []string{sender + " does not double, and needs your ldb to release the dice."}
	case packet.Grant:
		return []string{"Here are your dice. It is your move."}
	}
	return append(v.Story(&m.Match, 1, false), next(s.Phase))
}

func next(phase match.Phase) string {
	switch phase {
	case match.Opening:
		return "The next game is ready."
	case match.Rolling:
		return "It is your turn."
	case match.Moving:
		return "It is your move."
	case match.Doubled:
		return "Do you take or pass?"
	case match.Conceded:
		return "Do you accept?"
	default:
		return ""
	}
}
