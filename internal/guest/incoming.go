package guest

import (
	"slices"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/mail/reply"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// Bounds on what is read of a reply.
const (
	maxLine   = 1000
	maxTokens = 200
)

// An Incoming is a mail that holds a token of ours.
type Incoming struct {
	Match packet.ID
	Seat  match.Seat
	visit.Reply
	parsed reply.Reply
}

// Identify returns a mail as a reply for the first genuine token in it, or nil.
// Its question is the latest among the tokens for that seat.
func (d *Desk) Identify(parsed reply.Reply) (in *Incoming, err error) {
	me, err := d.client.Identity()
	if err != nil {
		return nil, err
	}
	seen := map[seal.Token]bool{}
	for token := range seal.Tokens([]byte(parsed.Context())) {
		if seen[token] || len(seen) >= maxTokens {
			continue
		}
		seen[token] = true
		id, genuine, err := d.matchOf(token, me.Dice)
		if err != nil {
			return nil, err
		}
		seat, question := table.QuestionOf(token)
		if genuine && in == nil {
			in = &Incoming{
				Match: id, Seat: seat, Reply: ReplyOf(parsed, reply.Ours{From: d.policy.MyAddress}), parsed: parsed,
			}
		}
		if genuine && in.Match == id && in.Seat == seat && question >= in.Question {
			in.Question = question
			in.Board, _ = token.Board(me.Dice) // an older one names none
		}
	}
	if in != nil {
		in.Digest = in.Sum()
	}
	return in, nil
}

// Subtract reads the reply again, now that the mails to its seat are at hand.
func (in *Incoming) Subtract(m *table.Match, from plain.Address) {
	exact := ReplyOf(in.parsed, reply.Ours{From: from, Prints: m.Seats[in.Seat].Visit.Prints()})
	in.Lines, in.Signature = exact.Lines, exact.Signature
}

// Asking returns the match and the head of its log, if some tokens are those of a guest's open question.
func (d *Desk) Asking(tokens []seal.Token) (id packet.ID, head packet.Hash, err error) {
	var quoted reply.Reply
	for _, token := range tokens {
		quoted.References += token.String() + "\n"
	}
	in, err := d.Identify(quoted)
	if in == nil {
		return id, head, err
	}
	m, err := d.store.Load(in.Match)
	if err != nil || !m.Visited(in.Seat) || !m.Rules(in.Seat).OnlyCopy ||
		in.Question < m.Seats[in.Seat].Visit.Question().First {
		return in.Match, head, err
	}
	return in.Match, m.Head(), nil
}

// matchOf returns the match that a token was made for, if we made it.
func (d *Desk) matchOf(token seal.Token, secret [32]byte) (id packet.ID, found bool, err error) {
	ids, err := d.store.Starting(token.Match())
	for _, id := range ids {
		if token.Genuine(secret, id) {
			return id, true, nil
		}
	}
	return id, false, err
}

// ReplyOf returns what matters of a mail, without any tokens.
func ReplyOf(parsed reply.Reply, ours reply.Ours) visit.Reply {
	r := visit.Reply{
		From: parsed.From, Name: packet.CleanName(parsed.FromName), TooLong: parsed.TooLong, Bulk: parsed.Bulk,
	}
	if !parsed.Pasted {
		r.Yes = packet.Yes{MessageID: parsed.ID, Date: parsed.Date}
	}
	words := parsed.Words(ours)
	r.Lines, r.Signature = withoutBullet(tidy(words.Lines)), tidy(words.Signature)
	return r
}

func tidy(lines []string) (kept []string) {
	for _, line := range lines[:min(len(lines), visit.MaxLines)] {
		for token := range seal.Tokens([]byte(line)) {
			line = strings.ReplaceAll(line, token.String(), "")
		}
		line = plain.Clip(strings.TrimSpace(line), maxLine)
		if line != "" {
			kept = append(kept, line)
		}
	}
	return kept
}

// withoutBullet accepts a choice that was copied from our list. More than one would be the list itself.
func withoutBullet(lines []string) []string {
	isBulleted := func(line string) bool { return strings.HasPrefix(line, "+ ") || strings.HasPrefix(line, "▸") }
	i := slices.IndexFunc(lines, isBulleted)
	if i >= 0 && !slices.ContainsFunc(lines[i+1:], isBulleted) {
		lines[i] = strings.TrimLeft(lines[i], "+▸ ")
	}
	return slices.DeleteFunc(lines, isBulleted)
}

// isOurOwn recognises a copy of our mail that lacks our header, as after a mailer that takes only a body.
func (in *Incoming) isOurOwn(m *table.Match, from plain.Address) bool {
	fromUs := in.From.Is(from) || in.From == ""
	empty := len(in.Lines)+len(in.Signature) == 0 && !in.TooLong
	// A tapped reply may have a subject like ours, but with nothing but its token.
	asSent := strings.HasPrefix(in.parsed.Subject, "[ldb] ") && !strings.HasPrefix(in.parsed.Subject, "[ldb] ldb-") &&
		in.parsed.References == "" && !in.parsed.Pasted
	// Only a reader who has a screen here may also have our address.
	notTheReaders := in.From != "" && m.Rules(in.Seat).CarriesAll
	return fromUs && (empty || asSent || notTheReaders)
}

// isFrom reports whether the mail is a seat's, as far as its sender shows.
func (in *Incoming) isFrom(s *table.Seat) bool {
	user, _, _ := strings.Cut(string(in.From), "@") // a local mailer adds a domain to a bare name
	return in.parsed.Pasted || in.From.IsAlias(s.MailAddress()) || plain.Address(user).Is(s.MailAddress()) ||
		in.From.IsAlias(s.Address) || s.Visit.Allows(in.From)
}
