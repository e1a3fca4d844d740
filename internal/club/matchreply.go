package club

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/base/fault"
	"ldb/internal/club/book"
	"ldb/internal/guest"
	"ldb/internal/mail/reply"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/intent"
	"ldb/internal/words/tell"
)

// takeForMatch gives a mail to the match whose token it holds, and reports whether nothing is left for the club.
func (w *work) takeForMatch(parsed reply.Reply, p *post) (done bool, err error) {
	in, err := w.guests.Identify(parsed)
	if err != nil {
		return true, err
	} else if in == nil {
		return w.takeOrphan(w.guests.Orphan(parsed), p)
	}
	if _, missing := w.Restore.Missing[in.Match.Short()]; missing {
		return true, fault.ErrWait
	}
	forMatch, err := w.sortOut(in, p)
	if err == nil && forMatch {
		err = w.takeReply(in, *p)
		p.rest = nil // they are for the opponent
	}
	if err == nil && p.premature {
		err = fault.ErrWait
	}
	return forMatch && len(p.commands) == 0, err
}

// takeOrphan is takeForMatch for a match that has no file, by its short id.
func (w *work) takeOrphan(short string, p *post) (done bool, err error) {
	if _, missing := w.Restore.Missing[short]; missing || w.AwaitsFile(short) {
		return true, fault.ErrWait
	}
	told := book.Handled{Who: p.who, Digest: "lost " + short, Written: w.Now()}
	if givenUp := slices.Contains(w.Restore.GivenUp, short); !givenUp || w.HasHandled(p.who, told.Digest, w.Now()) {
		return givenUp, nil
	}
	return true, w.Commit(append(w.WriteTo(book.Letter{Kind: book.LostMatchLetter, To: p.From}), told)...)
}

// sortOut reports whether a reply to a match's mail is for that match. It keeps
// only the real commands for the club, for which the match's token vouches.
func (w *work) sortOut(in *guest.Incoming, p *post) (forMatch bool, err error) {
	m, err := w.load(in.Match)
	if err != nil || !m.Visited(in.Seat) || book.WhoOf(m.Seats[in.Seat].Address) != p.who {
		p.commands = nil
		return true, err
	}
	p.Recent = true
	isForMatch := func(line string) bool { return intent.IsCommand(line, p.Language) }
	// Prose is common here, so only a command that changes nothing, or that would work, counts.
	p.commands = slices.DeleteFunc(p.commands, func(line string) bool {
		if w.Member(p.who) == nil || isForMatch(line) ||
			strings.HasPrefix(strings.ToLower(line), report.JoinWord) {
			return true
		}
		_, err := w.commands.OfMember(p.who, line, "")
		p.premature = p.premature || err != nil && w.Restore.MayExplain(p.written)
		return err != nil
	})
	onlyForClub := (len(p.commands) > 0 || p.premature) && !slices.ContainsFunc(p.Lines, isForMatch)
	return !intent.Stops(p.Reply) && !onlyForClub, nil
}

func (w *work) takeReply(in *guest.Incoming, p post) error {
	if m := w.Member(p.who); m != nil && p.Recent && intent.WantsMail(p.Reply) {
		if err := w.resume(m, p.written); err != nil {
			return err
		}
	}
	receipt, err := w.guests.Apply(in)
	if err != nil {
		return err
	}
	if s, err := w.client.Inspect(in.Match); err == nil && len(receipt.Events) > 0 {
		if held := tell.HeldReply(s.View(in.Seat.Other())); held != "" {
			w.tell("%s: %s", in.Match.Short(), held)
		}
	}
	if m := w.Member(p.who); m != nil && receipt.Rematch {
		if err := w.rematch(m, in, p); err != nil {
			return err
		}
	}
	return w.sync(in.Match)
}

// rematch has a member challenge their opponent in a finished match again.
func (w *work) rematch(m *book.Member, in *guest.Incoming, p post) error {
	old, err := w.load(in.Match)
	if err != nil {
		return err
	}
	opponent, terms := old.Seats[in.Seat.Other()], old.Terms()
	if opponent.Signer == table.Computer {
		opponent.Address = table.ComputerAlias
	}
	command := fmt.Sprint("challenge ", opponent.Address, " ", report.Wish(terms.Length, terms.Variant))
	return w.obey(m, command, packet.Hash{}, p.done(command))
}
