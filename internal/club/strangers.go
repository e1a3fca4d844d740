package club

import (
	"cmp"
	"fmt"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/intent"
)

// takeStrangers answers someone who is no member, without repeating a word of theirs.
func (c *Club) takeStrangers(p post) error {
	word, name, _ := strings.Cut(cmp.Or(p.commands...), " ")
	joining := strings.EqualFold(strings.Trim(word, ".,:!"), report.JoinWord)
	if m := c.arriving(p.who); m != nil && p.confirms && intent.Agrees(p.Reply) {
		return c.arrive(m, p)
	} else if c.Pending[p.who].Mover != "" && (p.confirms || p.asked) {
		return c.commit(p.done("")) // that was no invitation to join
	}
	if m := c.member(c.Former[p.who]); m != nil && !joining && c.Pending[p.who].Command == "" {
		return c.takeFormer(m, p)
	}
	return c.takeOutsider(p, joining, name)
}

// takeOutsider answers someone whose mail has nothing to do with a member's change of address.
func (c *Club) takeOutsider(p post, joining bool, name string) error {
	old := c.Members[p.who]
	// Someone who was never a member can only have been asked to join, though a restore may have lost that.
	if (p.confirms || p.asked && old == nil) && intent.Agrees(p.Reply) {
		_, name, _ = strings.Cut(c.Pending[p.who].Command, " ")
		joining, p.recent = true, true
	}
	switch {
	case intent.Stops(p.Reply) || p.confirms && intent.Declines(p.Reply),
		old != nil && old.Quiet && len(p.commands) == 0 && !joining:
		return nil
	case joining && p.recent && c.admits(p.who) == nil:
		return c.commit(append(c.admission(p.From, cmp.Or(name, p.Name), packet.Key{}), p.done(""))...)
	case (p.recent || p.asked) && c.Restore.mayExplain(p.written):
		return fault.ErrWait
	case joining && c.isCrowded() && !c.Invited[p.who]:
		return c.putOff()
	case !joining:
		name = ""
	}
	return c.commit(append(c.approach(p.From, outsider, cmp.Or(name, p.Name)), p.done(""))...)
}

// takeFormer passes on what comes from an address that a member has moved from: it may be a protest.
func (c *Club) takeFormer(m *Member, p post) error {
	if len(p.Lines) == 0 || intent.Agrees(p.Reply) { // such as the yes that asked for the move, delivered again
		return c.commit(p.done(""))
	}
	text := "(From their former address, " + string(p.From) + ".) " + strings.Join(p.Lines, " ")
	return c.commit(append(c.forward(m, text), p.done(""))...)
}

// arrive moves a member, whose new address has said yes.
func (c *Club) arrive(m *Member, p post) error {
	old := m.Address
	for _, playing := range c.matchesOf(m.Who) {
		if !playing.Opened || playing.Progress.Damaged {
			continue
		}
		if err := c.dealer.Readdress(playing.ID, playing.SeatOf(m.Who), p.From); err != nil {
			return err
		}
	}
	resent, err := c.resendTurns(m.Who)
	if err != nil {
		return err
	}
	c.tell("%s has moved from %s to %s.", m.Name, old, p.From)
	told := fmt.Sprintf("Your membership has moved from %s to %s, with your rating and your matches.", old, p.From)
	howToGoOn := ""
	if !m.IsGuest() {
		howToGoOn = " Now change myaddr in your ldb's settings."
	}
	return c.commit(append(resent,
		Moved{Who: m.Who, Address: p.From}, Asked{Who: p.who}, p.done(""),
		Wrote{Letter: Letter{Kind: notice, To: p.From, Text: told + howToGoOn}},
		Wrote{
			Letter: Letter{
				Kind: notice, To: old,
				Text: told + " If you did not ask for that, reply at once: your words go to the organiser.",
			},
		},
	)...)
}
