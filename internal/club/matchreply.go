package club

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/guest"
	"ldb/internal/mail/reply"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/intent"
	"ldb/internal/words/tell"
)

// takeForMatch gives a mail to the match whose token it holds, and reports whether nothing is left for the club.
func (c *Club) takeForMatch(parsed reply.Reply, p *post) (done bool, err error) {
	in, err := c.guests.Identify(parsed)
	if err != nil {
		return true, err
	} else if in == nil {
		return c.takeOrphan(c.guests.Orphan(parsed), p)
	}
	if _, missing := c.Restore.Missing[in.Match.Short()]; missing {
		return true, fault.ErrWait
	}
	forMatch, err := c.sortOut(in, p)
	if err == nil && forMatch {
		err = c.takeReply(in, *p)
		p.rest = nil // they are for the opponent
	}
	if err == nil && p.premature {
		err = fault.ErrWait
	}
	return forMatch && len(p.commands) == 0, err
}

// takeOrphan is takeForMatch for a match that has no file, by its short id.
func (c *Club) takeOrphan(short string, p *post) (done bool, err error) {
	if _, missing := c.Restore.Missing[short]; missing || c.awaitsFile(short) {
		return true, fault.ErrWait
	}
	told := Handled{Who: p.who, Digest: "lost " + short, Written: c.now()}
	if givenUp := slices.Contains(c.Restore.GivenUp, short); !givenUp || c.has(p.who, told.Digest, c.now()) {
		return givenUp, nil
	}
	return true, c.commit(append(c.writeTo(Letter{Kind: lostMatch, To: p.From}), told)...)
}

// sortOut reports whether a reply to a match's mail is for that match. It keeps
// only the real commands for the club, for which the match's token vouches.
func (c *Club) sortOut(in *guest.Incoming, p *post) (forMatch bool, err error) {
	m, err := c.store.Load(in.Match)
	if err != nil || !m.Visited(in.Seat) || whoOf(m.Seats[in.Seat].Address) != p.who {
		p.commands = nil
		return true, err
	}
	p.recent = true
	// Prose is common here, so only a command that changes nothing, or that would work, counts.
	p.commands = slices.DeleteFunc(p.commands, func(line string) bool {
		if c.member(p.who) == nil || intent.IsCommand(line) ||
			strings.HasPrefix(strings.ToLower(line), report.JoinWord) {
			return true
		}
		_, err := c.carryOut(memberVerbs(), p.who, line, "")
		p.premature = p.premature || err != nil && c.Restore.mayExplain(p.written)
		return err != nil
	})
	onlyForClub := (len(p.commands) > 0 || p.premature) && !slices.ContainsFunc(p.Lines, intent.IsCommand)
	return !intent.Stops(p.Reply) && !onlyForClub, nil
}

func (c *Club) takeReply(in *guest.Incoming, p post) error {
	if m := c.member(p.who); m != nil && p.recent && intent.WantsMail(p.Reply) {
		if err := c.resume(m, p.written); err != nil {
			return err
		}
	}
	receipt, err := c.guests.Apply(in)
	if err != nil {
		return err
	}
	if s, err := c.client.Inspect(in.Match); err == nil && len(receipt.Events) > 0 {
		if held := tell.HeldReply(s.View(in.Seat.Other())); held != "" {
			c.tell("%s: %s", in.Match.Short(), held)
		}
	}
	if m := c.member(p.who); m != nil && receipt.Rematch {
		if err := c.rematch(m, in, p); err != nil {
			return err
		}
	}
	return c.sync(in.Match)
}

// rematch has a member challenge their opponent in a finished match again.
func (c *Club) rematch(m *Member, in *guest.Incoming, p post) error {
	old, err := c.store.Load(in.Match)
	if err != nil {
		return err
	}
	opponent, terms := old.Seats[in.Seat.Other()], old.Terms()
	if opponent.Signer == table.Computer {
		opponent.Address = table.ComputerAlias
	}
	command := fmt.Sprint("challenge ", opponent.Address, " ", report.Wish(terms.Length, terms.Variant))
	return c.obey(m, command, packet.Hash{}, p.done(command))
}
