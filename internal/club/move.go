package club

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/words/intent"
)

// A member moves in two steps: the old address asks, and the new one says yes.

func (o *errand) moveSelf() error { return o.askToMove(o.member(o.who), o.args[0]) }

func (o *errand) moveFor() error {
	m, rest, err := cutAt(o.args, "to", o.find)
	if err != nil {
		return err
	}
	o.add(o.notice(m.Who, "The organiser is moving your membership to "+phrase(rest)+
		", once that address says yes.")...)
	return o.askToMove(m, phrase(rest))
}

func (o *errand) askToMove(m *Member, text string) error {
	address, err := plain.ParseAddress(strings.Trim(text, "<>."))
	switch {
	case err != nil || !strings.Contains(text, "@"):
		return fmt.Errorf("%q is not a mail address", plain.Clip(text, 60))
	case o.Members[whoOf(address)] != nil || address.Is(o.config.MyAddress):
		return fmt.Errorf("the club knows %s already", address)
	}
	question := o.writeTo(Letter{Kind: moving, To: address})
	if len(question) == 0 {
		return fmt.Errorf("the club cannot write to %s again today: ask tomorrow", address)
	}
	o.add(Awaited{Who: m.Who, Address: address})
	o.add(question...)
	o.say("%s is asked to confirm. If it says yes within a week, the rating and the matches are there.", address)
	return nil
}

// arriving returns the member who has asked to move to someone's address, or nil.
func (s *State) arriving(who Who) *Member {
	asked := s.Pending[who]
	m := s.member(asked.Mover)
	if m == nil || m.MovingTo != who || s.Members[who] != nil || s.Looked.Sub(asked.Since) > moveLife {
		return nil
	}
	return m
}

// takeFormer passes on what comes from an address that a member has moved from: it may be a protest.
func (c *Club) takeFormer(m *Member, p post) error {
	if len(p.Lines) == 0 || intent.Agrees(p.Reply) { // such as the yes that asked for the move, delivered again
		return c.commit(p.done(""))
	}
	text := "(From their former address, " + string(p.From) + ".) " + strings.Join(p.Lines, " ")
	return c.commit(append(c.forward(m, text), p.done(""))...)
}

func (d *draft) moving() string {
	if d.arriving(d.who) == nil || !d.ask("Yes, move me here") {
		d.page.Para("A move to this address needed a yes, and has been settled since.")
		return "done"
	}
	d.page.Lead("A member of " + d.Title() + " wants their mail to come to this address.")
	d.page.Para("If that is you, reply with the word YES. Otherwise nothing happens.")
	return "please confirm your new address"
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

// move renames a member wherever the state names them.
func (s *State) move(m *Member, address plain.Address) {
	old, who := m.Who, whoOf(address)
	for _, name := range s.mentions() {
		if *name == old {
			*name = who
		}
	}
	for pair, at := range s.LastRated {
		if i := slices.Index(pair[:], old); i >= 0 {
			s.LastRated[pairOf(who, pair[1-i])] = at
		}
	}
	for i, l := range s.Letters {
		if whoOf(l.To) == old {
			s.Letters[i].To = address
		}
	}
	s.Members[who], s.Starts[who] = m, s.Starts[old]
	s.Former[old] = who
	delete(s.Former, who)
	delete(s.Members, old)
	delete(s.Starts, old)
	delete(s.Pending, old)
	delete(s.Invited, who)
	m.Who, m.Address, m.Trouble, m.RetryAt = who, address, "", time.Time{}
}

// mentions returns each place in which the state names a member, but for the keys of maps.
func (s *State) mentions() (names []*Who) {
	for _, m := range slices.Concat(s.Matches, s.History) {
		names = append(names, &m.Players[0], &m.Players[1], &m.Asked, &m.Called, &m.Result.Winner)
	}
	for _, e := range s.Events {
		for i := range e.Entrants {
			names = append(names, &e.Entrants[i].Who)
		}
		for i := range e.Carried {
			names = append(names, &e.Carried[i])
		}
	}
	for i := range s.Seeks {
		names = append(names, &s.Seeks[i].Who)
	}
	for i := range s.Standbys {
		names = append(names, &s.Standbys[i])
	}
	for i := range s.Words {
		names = append(names, &s.Words[i].Who)
	}
	return names
}
