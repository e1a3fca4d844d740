package letter

import (
	"slices"

	"ldb/internal/base/lang"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
)

// inviteAnyone words an invitation that a reader can answer with or without ldb.
func (w *writer) inviteAnyone(invite *packet.Packet) {
	w.askForReply()
	w.joinConversation()
	w.Lead(w.say("invite.lead", w.terms(invite.Terms.Rules)), w.say("invite.reply"))
	w.novelties(invite.Terms.Rules)
	w.Quote(w.me, invite.Comment)
	w.offerToPlay("")
	w.linkLanguages()
	w.draw(&w.Match.Match, "")
	w.Para(w.say("invite.how"), w.say("invite.decline"))
	w.showSeal()
	w.nameLanguages()
	w.Small(w.say("invite.with-ldb", w.allTerms(invite.Terms)))
	w.howToAnswer(invite, w.Small)
}

// terms names the game and its length.
func (w *writer) terms(r match.Rules) lang.Arg { return said("terms", w.game(r)) }

func (w *writer) game(r match.Rules) string {
	variant := said("variant", w.say("terms."+lang.Key(r.Variant.String())))
	if r.Length == 0 {
		return w.say("terms.money", variant)
	}
	return w.say("terms.match", variant, lang.N(r.Length))
}

// allTerms is [writer.terms] with each rule that is not the usual one.
func (w *writer) allTerms(t packet.Terms) lang.Arg {
	all := []string{
		w.game(t.Rules), w.sayIf(t.Length > 1 && !t.Crawford, "terms.no-crawford"), w.sayIf(t.Jacoby, "terms.jacoby"),
		w.sayIf(t.European, "terms.european"), w.sayIf(t.Beavers, "terms.beavers"),
		w.sayIf(t.Permanent, "terms.permanent"), w.say("terms.dice", lang.Text("mode", t.Dice.Name())),
	}
	return said("terms", w.language.Join(slices.DeleteFunc(all, func(term string) bool { return term == "" })...))
}

// novelties explains the rules that a player may not know.
func (w *writer) novelties(r match.Rules) {
	w.Para(w.sayIf(r.Variant == board.Nackgammon, "terms.about-nackgammon"),
		w.sayIf(r.Variant == board.Hypergammon, "terms.about-hypergammon"), w.sayIf(r.Beavers, "terms.about-beavers"))
}

// showSeal tells a guest what the dice guarantee, and what they do not.
func (w *writer) showSeal() {
	w.Para(w.say("invite.dice"))
	if w.Match.Dealt() {
		w.Small(w.say("invite.dealt"))
	} else {
		w.Small(w.say("invite.ahead"))
	}
	w.Small(w.say("invite.seal"))
	w.Small(w.language.LeftToRight(seal.Spell(w.Keys.Seal(w.Match))))
}
