package clerk

import (
	"fmt"
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/protocol/packet"
)

// Limits on the mail that only answers, so that nobody can make the club a nuisance.
const (
	MaxAnswers      = 20 // to a member in a day
	MaxStrangerMail = 50 // to all who are not members in a day; each gets one at most
)

// WriteTo returns the fact of a letter, unless its reader has had enough today.
func (c Clerk) WriteTo(l book.Letter) []book.Fact {
	who, now := book.WhoOf(l.To), c.Now()
	m, free := c.Member(who), c.Strangers[who].Add(plain.Day)
	switch {
	case l.To.Is(c.Settings.Address), m != nil && (m.Quiet || m.Answers.On(now) >= MaxAnswers):
		return nil
	case m != nil:
	case c.IsCrowded() && !c.Invited[who]:
		return nil
	case now.Before(free) && (l.Kind != book.KeyCheckLetter || c.Strangers[who].After(now)):
		return nil
	case now.Before(free):
		l.After = free // an ldb asks only once, so its challenge waits its turn
	}
	return []book.Fact{book.Wrote{Letter: l}}
}

// HeedsUnproven reports whether to answer mail now that anyone could have sent in a
// member's name. Such mail must leave room for the moves, and for the member's own.
func (c Clerk) HeedsUnproven(m *book.Member) bool {
	const reserved = 5
	now, limit := c.Now(), c.Settings.SendLimit
	if c.Mailed(now)+len(c.Letters) <= limit/2 {
		return m.Answers.On(now) < MaxAnswers-reserved
	}
	return m.Answers.On(now) == 0 && c.Confirming.On(now) <= limit/20 // a busy club keeps a little room
}

// MailAfter counts the mail of the last 24 hours, with all that is due once some facts are true.
func (c Clerk) MailAfter(facts []book.Fact) int {
	n := c.Mailed(c.Now()) + len(c.Letters)
	for _, f := range facts {
		if _, writes := f.(book.Wrote); writes {
			n++
		}
	}
	for _, m := range c.Matches {
		if m.Progress.NeedsMail() {
			n++
		}
	}
	publishes := slices.ContainsFunc(facts, func(f book.Fact) bool { _, is := f.(book.Published); return is })
	for _, m := range c.Members {
		if m.OwedBulletin || publishes {
			n++
		}
	}
	return n
}

// IsCrowded reports whether strangers have had all their mail for today.
func (c Clerk) IsCrowded() bool { return c.StrangerMail.On(c.Now()) >= MaxStrangerMail }

// NotAhead holds a writer's clock to ours, so that no date can make later commands look old.
func (c Clerk) NotAhead(written time.Time) time.Time {
	if written.After(c.Now()) {
		return c.Now()
	}
	return written
}

// Forward returns the facts that take a member's words to the organiser.
func (c Clerk) Forward(m *book.Member, text string) []book.Fact {
	text = plain.Clip(text, MaxText)
	facts := []book.Fact{book.Spoke{Who: m.Who, Text: text}}
	if to := c.Settings.Organiser; to != "" && !to.Is(c.Settings.Address) && m.Answers.On(c.Now()) < MaxAnswers {
		facts = append(
			facts,
			book.Wrote{Letter: book.Letter{Kind: book.ForwardedLetter, To: to, Text: text, About: m.Who}},
		)
	}
	return facts
}

// AboutLost writes to the sender of a packet about its match, which the club does not hold.
func (c Clerk) AboutLost(p *packet.Packet, kind book.LetterKind) []book.Fact {
	m, done := c.Member(book.WhoOf(p.From)), fmt.Sprint(kind, " ", p.Match.Short())
	if m == nil || m.Key != p.Key || c.HasHandled(m.Who, done, c.Now()) {
		return nil
	}
	return []book.Fact{
		book.Wrote{Letter: book.Letter{Kind: kind, To: m.Address, Match: p.Match}},
		book.Handled{Who: m.Who, Digest: done, Written: c.Now()},
	}
}

// MaxText bounds the words of one person that the club passes on.
const MaxText = 2000
