package club

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/intent"
)

// takeStrangers answers someone who is no member, without repeating a word of theirs.
func (w *work) takeStrangers(p post) error {
	word, name, _ := strings.Cut(cmp.Or(p.commands...), " ")
	joining := strings.EqualFold(strings.Trim(word, ".,:!"), report.JoinWord)
	if m := w.Arriving(p.who); m != nil && p.Confirms && intent.Agrees(p.Reply) {
		return w.arrive(m, p)
	} else if w.Pending[p.who].Mover != "" && (p.Confirms || p.Asked) {
		return w.Commit(p.done("")) // that was no invitation to join
	}
	if m := w.Member(w.Former[p.who].To); m != nil && !joining && w.Pending[p.who].Command == "" {
		return w.takeFormer(m, p)
	}
	return w.takeOutsider(p, joining, name)
}

// takeOutsider answers someone whose mail has nothing to do with a member's change of address.
func (w *work) takeOutsider(p post, joining bool, name string) error {
	old := w.Members[p.who]
	// Someone who was never a member can only have been asked to join, though a restore may have lost that.
	if (p.Confirms || p.Asked && old == nil) && intent.Agrees(p.Reply) {
		_, name, _ = strings.Cut(w.Pending[p.who].Command, " ")
		joining, p.Recent = true, true
	}
	switch {
	case intent.Stops(p.Reply) || p.Confirms && intent.Declines(p.Reply),
		old != nil && old.Quiet && len(p.commands) == 0 && !joining:
		return nil
	case joining && p.Recent && w.MayJoin(p.who) == nil:
		return w.admit(p.From, cmp.Or(name, p.Name), packet.Key{}, p.done(""))
	case (p.Recent || p.Asked) && w.Restore.MayExplain(p.written):
		return fault.ErrWait
	case joining && w.IsCrowded() && !w.Invited[p.who]:
		return w.putOff()
	case !joining:
		name = ""
	}
	return w.Commit(append(w.Approach(p.From, book.OutsiderLetter, cmp.Or(name, p.Name)), p.done(""))...)
}

// wasAMembers reports whether a mail was dealt with before its writer left or moved, as a restore brings such mail
// again. A turn from before a move needs nothing either, since the new address gets all that are open.
func (w *work) wasAMembers(p post) bool {
	move, moved := w.Former[p.who]
	handled := func(command string) bool { return w.HasHandled(cmp.Or(move.To, p.who), p.digest(command), p.written) }
	return w.Member(p.who) == nil &&
		(moved && p.Others && !p.written.After(move.At) || handled("") || slices.ContainsFunc(p.commands, handled))
}

// takeFormer passes on what comes from an address that a member has moved from: it may be a protest.
func (w *work) takeFormer(m *book.Member, p post) error {
	if len(p.Lines) == 0 || intent.Agrees(p.Reply) { // such as the yes that asked for the move, delivered again
		return w.Commit(p.done(""))
	}
	text := "(From their former address, " + string(p.From) + ".) " + strings.Join(p.Lines, " ")
	return w.Commit(append(w.Forward(m, text), p.done(""))...)
}

// arrive moves a member, whose new address has said yes.
func (w *work) arrive(m *book.Member, p post) error {
	old := m.Address
	resent, err := w.resendTurns(m.Who)
	if err != nil {
		return err
	}
	w.tell("%s has moved from %s to %s.", m.Name, old, p.From)
	told := fmt.Sprintf("Your membership has moved from %s to %s, with your rating and your matches.", old, p.From)
	howToGoOn := ""
	if !m.IsGuest() {
		howToGoOn = " Now change myaddr in your ldb's settings."
	}
	return w.Commit(append(resent,
		book.Moved{Who: m.Who, Address: p.From}, book.Asked{Who: p.who}, p.done(""),
		book.Wrote{Letter: book.Letter{Kind: book.NoticeLetter, To: p.From, Text: told + howToGoOn}},
		book.Wrote{
			Letter: book.Letter{
				Kind: book.NoticeLetter, To: old,
				Text: told + " If you did not ask for that, reply at once: your words go to the organiser.",
			},
		},
	)...)
}

// admit lets someone join, or a member take up a new key.
func (w *work) admit(address plain.Address, name string, key packet.Key, done book.Handled) error {
	if err := w.Commit(append(w.Admission(address, name, key), done)...); err != nil {
		return err
	}
	w.tell("%s (%s) has joined.", w.Name(book.WhoOf(address)), address)
	return nil
}
