package letter

import (
	"cmp"
	"fmt"

	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/words/tell"
)

// inviteAnyone words an invitation that a reader can answer with or without ldb.
func (w *writer) inviteAnyone(invite *packet.Packet) {
	w.askForReply()
	game := render.A(render.Rules(invite.Terms.Rules))
	if invite.Terms.Variant == board.Standard && !invite.Terms.Beavers {
		game += " of backgammon"
	}
	w.Lead(fmt.Sprintf("%s invites you to %s.", w.me, game), "Reply YES to play by ordinary mail.")
	w.Para(render.Novelties(invite.Terms.Rules)...)
	w.Quote(w.me, invite.Comment)
	w.Links(w.From, w.token, Choice{"yes", "Yes, I will play", false}, Choice{"no", "No, thanks", true})
	w.draw(&w.Match.Match, "")
	w.Para("There is nothing to install. Each turn, a mail shows you the board and your roll, "+
		"and you reply with your play.",
		"To decline, reply NO. To get no more of these mails, reply STOP.")
	w.showSeal()
	w.Small("If you answer with the program ldb instead, neither side can see the other's dice early.",
		"The terms are: "+render.A(tell.Terms(invite.Terms))+".")
	w.howToAnswer(invite, w.Small)
}

// showSeal tells a guest what the dice guarantee, and what they do not.
func (w *writer) showSeal() {
	host := cmp.Or(w.Name, w.me)
	w.Para(host+"'s computer rolls for both sides, and cannot pick the dice.",
		"Someone with its files could see the next few rolls early, and for that you trust "+host+".")
	if w.Match.Dealt() {
		w.Small("Neither player holds the dice, or can see a roll before it is due.")
	} else {
		w.Small(host, "may play ahead on a guess at your reply, and then sees the rolls that would follow it.",
			"That cannot be taken back, and if you play otherwise, all later rolls are new.")
	}
	w.Small("That computer also keeps the record, so look out for any play that you did not make.",
		"Keep this mail: with your last one, it lets anyone check every roll against this seal:")
	w.Small(seal.Spell(w.Keys.Seal(w.Match)))
}
