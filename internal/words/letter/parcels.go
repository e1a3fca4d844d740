package letter

import (
	"fmt"
	"strings"
	"time"

	"ldb/internal/base/lang"
	"ldb/internal/game/render"
	"ldb/internal/mail/email"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// Parcels words the one mail in which a club passes on packets of some matches to a member's ldb.
func (s Stationery) Parcels(mails []table.Mail, now time.Time) *email.Message {
	first := mails[0]
	last := first.Packets[len(first.Packets)-1]
	message := &email.Message{
		FromName: s.Name, From: first.From, To: first.To, Date: now, Automatic: true,
		ID: messageID(first.Match.ID, last.Hash, now), Thread: threadID(first.Match.ID),
		Subject: fmt.Sprintf("[ldb] News of %d matches at %s", len(mails), s.Name),
	}
	var page Page
	for _, mail := range mails {
		r, reader := mail.Match, mail.Reader
		v := render.Viewpoint{Seat: reader, Marks: render.PictureMarks}
		v.Names[reader.Other()] = r.PairedPlayer(reader.Other()).Name
		standing := fmt.Sprintf("%s against %s", dealtTurn(mail), v.Names[reader.Other()])
		if r.Begun() {
			state := r.Match.State
			state.Score = state.Capped(state.Score)
			standing += ", " + score(&state, reader)
		}
		page.Lead(standing + inEvent(r.Origin.Name) + ".")
		page.Para(v.Story(&r.Match, min(1, exchange.Events(mail.Packets, 0)), false)...)
		page.quoteComments(v.Names[reader.Other()], mail)
		if r.Ruling != nil {
			page.Para(r.Ruling.Comment)
		}
		if !mail.Deadline.IsZero() {
			page.Para("Please move by " + lang.English.Deadline(mail.Deadline) + ".")
		}
		if len(mails) == 1 {
			message.Subject = fmt.Sprintf("[ldb] %s (match %s)", standing, r.ID.Short())
		}
		if mail.LastCall {
			page.lastCall(message, mail.Deadline)
		}
		if len(mails) == 1 && r.Begun() && !s.Plain && !s.TextOnly {
			page.Board(message, v, &r.Match)
		}
	}
	s.linkToSite(&page)
	page.Small(howToRead)
	for _, mail := range mails {
		for _, p := range mail.Packets {
			page.Fixed(strings.TrimSuffix(packet.Armor(p), "\n"))
		}
	}
	page.Fill(message, "")
	return message
}

func (p *Page) deadline(t time.Time) lang.Arg { return said("deadline", p.language.Deadline(t)) }

// marked puts some words at the start of a subject.
func marked(subject, words string) string {
	return strings.Replace(subject, "[ldb]", "[ldb] "+words, 1)
}

// lastCall makes a last reminder stand out.
func (p *Page) lastCall(m *email.Message, deadline time.Time) {
	m.Subject = marked(m.Subject, p.language.Say("subject.last-call", p.deadline(deadline)))
	p.Lead(p.language.Say("occasion.last-call", p.deadline(deadline)))
}

func inEvent(name string) string {
	if name == "" {
		return ""
	}
	return ", in " + name
}

func dealtTurn(mail table.Mail) string {
	r, reader := mail.Match, mail.Reader
	switch {
	case r.Ruling != nil && r.Ruling.Winner == r.Paired(reader):
		return "You won"
	case r.Ruling != nil && r.Ruling.Verdict != packet.Annulled:
		return "You lost"
	case r.Ended():
		return "No match"
	case !r.Begun():
		return "A new " + render.Rules(r.Origin.Terms.Rules)
	}
	return turn(&r.Match.State, reader, r.Writer() == reader)
}
