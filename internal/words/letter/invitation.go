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
	w.Small(w.me+" plays with ldb, a free backgammon program for the terminal. If you answer with ldb instead, "+
		"neither side can see the other's dice early.",
		"The terms are: "+render.A(tell.Terms(invite.Terms))+".")
	w.howToAnswer(invite, w.Small)
}

// showSeal tells a guest what the dice guarantee, and what they do not.
func (w *writer) showSeal() {
	if w.Match.Dealt() {
		w.Small("The club rolls the dice. Neither player holds them, or can see a roll before it is due.")
	}
	host := cmp.Or(w.Name, w.me)
	w.Small("What is guaranteed:", host, "cannot pick the dice. They follow from a secret that is sealed now, from",
		"your yes, and from what you play. Keep this mail: your last one has the secret and a record, and with",
		"the three anyone can check every roll. The seal is:")
	w.Small(seal.Spell(w.Keys.Seal(w.Match)))
	w.Small("What rests on trust:", host+"'s computer rolls for both sides. With a copy of its files, someone could",
		"see the next few rolls early, yours too, and double or not by what they saw. Later rolls depend on your",
		"plays, so those they could only guess. That computer also keeps the record of your plays, so look out for",
		"any that you did not make.")
	if !w.Match.Dealt() {
		w.Small(host, "may play ahead, so that you get several turns at once. ldb then guesses your reply, and shows",
			host, "the rolls that would follow. What is played then cannot be "+
				"taken back, and counts only if you play as",
			"guessed. If you play otherwise, or double, all later rolls are new.")
	}
}
