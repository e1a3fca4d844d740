package club

import (
	"fmt"
	"slices"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/protocol/packet"
)

// Limits on the mail that only answers, so that nobody can make the club a nuisance.
const (
	MaxAnswers      = 20 // to a member in a day
	MaxStrangerMail = 50 // to all who are not members in a day; each gets one at most
)

// writeTo returns the fact of a letter, unless its reader has had enough today.
func (c Clerk) writeTo(l Letter) []Fact {
	who, now := whoOf(l.To), c.Now()
	m, free := c.member(who), c.Strangers[who].Add(plain.Day)
	switch {
	case l.To.Is(c.Settings.Address), m != nil && (m.Quiet || m.Answers.On(now) >= MaxAnswers):
		return nil
	case m != nil:
	case c.isCrowded() && !c.Invited[who]:
		return nil
	case now.Before(free) && (l.Kind != challenge || c.Strangers[who].After(now)):
		return nil
	case now.Before(free):
		l.After = free // an ldb asks only once, so its challenge waits its turn
	}
	return []Fact{Wrote{Letter: l}}
}

// heedsUnproven reports whether to answer mail now that anyone could have sent in a
// member's name. Such mail must leave room for the moves, and for the member's own.
func (c Clerk) heedsUnproven(m *Member) bool {
	const reserved = 5
	now, limit := c.Now(), c.Settings.SendLimit
	if c.mailed(now)+len(c.Letters) <= limit/2 {
		return m.Answers.On(now) < MaxAnswers-reserved
	}
	return m.Answers.On(now) == 0 && c.Confirming.On(now) <= limit/20 // a busy club keeps a little room
}

// isCrowded reports whether strangers have had all their mail for today.
func (c Clerk) isCrowded() bool { return c.StrangerMail.On(c.Now()) >= MaxStrangerMail }

// notAhead holds a writer's clock to ours, so that no date can make later commands look old.
func (c Clerk) notAhead(written time.Time) time.Time {
	if written.After(c.Now()) {
		return c.Now()
	}
	return written
}

// has reports whether someone's mail has been dealt with, or is too old to tell.
func (s *State) has(who Who, digest string, written time.Time) bool {
	holds := func(list []Receipt, most int) bool {
		older := func(h Receipt) bool { return h.Written <= written.Unix() }
		return slices.ContainsFunc(list, func(h Receipt) bool { return h.Digest == digest }) ||
			len(list) == most && !slices.ContainsFunc(list, older)
	}
	return holds(s.Heard, maxHeard) || s.Members[who] != nil && holds(s.Members[who].Handled, maxHandled)
}

// forward returns the facts that take a member's words to the organiser.
func (c Clerk) forward(m *Member, text string) []Fact {
	text = plain.Clip(text, maxNewsText)
	facts := []Fact{Spoke{Who: m.Who, Text: text}}
	if to := c.Settings.Organiser; to != "" && !to.Is(c.Settings.Address) && m.Answers.On(c.Now()) < MaxAnswers {
		facts = append(facts, Wrote{Letter: Letter{Kind: forwarded, To: to, Text: text, About: m.Who}})
	}
	return facts
}

// aboutLost writes to the sender of a packet about its match, which the club does not hold.
func (c Clerk) aboutLost(p *packet.Packet, kind LetterKind) []Fact {
	m, done := c.member(whoOf(p.From)), fmt.Sprint(kind, " ", p.Match.Short())
	if m == nil || m.Key != p.Key || c.has(m.Who, done, c.Now()) {
		return nil
	}
	return []Fact{
		Wrote{Letter: Letter{Kind: kind, To: m.Address, Match: p.Match}},
		Handled{Who: m.Who, Digest: done, Written: c.Now()},
	}
}

// maxNewsText bounds the words of one person that the club passes on.
const maxNewsText = 2000
