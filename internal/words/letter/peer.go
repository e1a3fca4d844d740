package letter

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/lang"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

const howToRead = "Run ldb to take this in. If ldb does not fetch your mail, paste this message on its screen, " +
	"or save it and run ldb FILE."

// toPeer words the mail round some packets.
func (w *writer) toPeer() {
	first, last := w.Packets[0], w.Packets[len(w.Packets)-1]
	w.message.Subject = subject(w.Mail)
	switch {
	case last.Kind == packet.RemoteStart:
		w.Lead(fmt.Sprintf("%s asks you to invite %s to backgammon by mail: %s.",
			w.me, last.Invitee, render.A(tell.Terms(last.Terms))))
		w.Quote(w.me, last.Comment)
		w.introduction(last)
	case w.IsChat():
		for _, p := range w.Packets {
			w.Quote(w.me, p.Comment)
		}
		w.Small(howToRead)
	case first.Kind == packet.Invite && w.Match.OnlyInvited() && w.Match.Quit == nil:
		w.invitation(first)
	default:
		w.turn(last)
	}
	for _, p := range w.Packets {
		w.Fixed(strings.TrimSuffix(packet.Armor(p), "\n"))
	}
	if w.token != "" {
		w.text.WriteString("\n")
	}
}

func (w *writer) invitation(invite *packet.Packet) {
	if w.Match.Visited(w.Reader) {
		w.inviteAnyone(invite)
		return
	}
	w.Lead(fmt.Sprintf("%s invites you to play backgammon by mail: %s.", w.me, render.A(tell.Terms(invite.Terms))))
	w.Quote(w.me, invite.Comment)
	w.introduction(invite)
}

func (w *writer) introduction(p *packet.Packet) {
	w.novelties(p.Terms.Rules)
	w.Para("The match is played with ldb, a free backgammon program for the terminal.",
		"Each move travels as a mail like this one. There is no server, and neither player can rig the dice.")
	w.howToAnswer(p, w.Para)
}

// howToAnswer tells how an ldb takes an invitation in, in paragraphs of some style.
func (w *writer) howToAnswer(p *packet.Packet, para func(...string)) {
	if w.Download == "" {
		para(w.say("invite.ask-for-ldb"))
	} else {
		para(w.say("invite.download", lang.Text("address", w.Download)))
	}
	para(w.say("invite.run"))
	w.Fixed("  ldb invitation.eml\n")
	para(w.say("invite.paste", lang.Text("key", p.Key.Fingerprint())))
}

func (w *writer) turn(last *packet.Packet) {
	r, v := w.Match, w.viewpoint()
	switch {
	case last.Kind == packet.Quit && w.Reader == 0 && r.OnlyInvited():
		w.Para(w.me + " declined your invitation.")
	case last.Kind == packet.Quit && w.Match.Visited(w.Reader):
		w.askForReply()
		w.joinConversation()
		w.Para(w.say("invite.withdrawn"))
		w.quoteComments(w.me, w.Mail)
		return
	case last.Kind == packet.Quit:
		w.Para(w.hasLeft())
	case last.Kind == packet.Claim:
		w.Para(w.claimed(), "If you had moved before that, run ldb within a week, and the match goes on.")
	case last.Kind == packet.Request:
		w.Para("Some mail may have been lost. Your ldb will work out what is missing and send it again.")
	case len(w.Packets) > 1 || r.Deleted || last.Hash != r.Head():
		w.Para("Here is mail that you may have missed.")
	}
	w.warnOfClaim()
	latest := slices.ContainsFunc(w.Packets, func(p *packet.Packet) bool { return p.Hash == r.Head() })
	shown := latest && r.Begun() && r.Quit == nil && r.Writer() == w.Reader
	if shown {
		w.Para(happened(v, r)...)
	}
	w.quoteComments(w.me, w.Mail)
	if shown {
		w.text.WriteString(harmless(v.Board(r.Match.Showing())))
		w.draw(&r.Match, "")
		w.Para(v.Score(r.Match.Score), "("+render.Rules(r.Match.Rules)+")")
	}
	w.Small(howToRead)
}

// happened tells the last packet of the log, and what the reader does next.
func happened(v render.Viewpoint, m *table.Match) []string {
	last, sender, s := m.Last(), v.Name(v.Seat.Other()), &m.Match.State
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
	if last.Kind == packet.Take && s.Turn != v.Seat {
		return append(v.Story(&m.Match, 1, false), "Your ldb will release the dice.")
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

// quoteComments sets off what the reader's opponent says in a mail's packets.
func (p *Page) quoteComments(who string, mail table.Mail) {
	for _, said := range mail.Packets {
		byPlayer := said.Kind.Chained() || said.Kind.Abandons() || said.Kind == packet.Chat
		if byPlayer && said.Key != mail.Match.Seats[mail.Reader].Key {
			p.Quote(who, said.Comment)
		}
	}
}
