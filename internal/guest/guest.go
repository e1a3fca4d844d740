// Package guest takes the replies of players who have only a mail reader.
// docs/guests.md describes what they may write.
//
// A reply counts if it holds a token of ours. What it does is decided outside
// the store's lock, and saved as one change with the note that it has been dealt with.
package guest

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/mail"
	"slices"
	"strings"

	"ldb/internal/client"
	"ldb/internal/config"
	"ldb/internal/game/match"
	"ldb/internal/mail/reply"
	"ldb/internal/protocol/packet"
	"ldb/internal/protocol/seal"
	"ldb/internal/store"
	"ldb/internal/words/plain"
)

// Closing begins the last line of every mail to a guest, which ends a quote that has no marks.
const Closing = "Reference: "

// Bounds on what is read of a reply, and remembered of a visit.
const (
	maxLines   = 200
	maxLine    = 1000
	maxTokens  = 200
	maxReplies = 5000
)

// A Receipt is what a mail did.
type Receipt struct {
	Ours   bool // it is about a guest's match, whether or not it did anything
	Events []client.Event
}

// A Letter is a mail that holds a token of ours.
type Letter struct {
	Match packet.ID
	Seat  match.Seat
	store.Reply
	parsed reply.Reply
}

// Take deals with a mail that holds the form of a token.
func Take(c *client.Client, raw []byte) (Receipt, error) {
	parsed := reply.Parse(raw, Closing)
	l, err := Identify(c, parsed)
	if l == nil || parsed.Automatic {
		return Receipt{Ours: l != nil}, err
	}
	return l.Take(c)
}

// Take carries the letter out, unless that has been done.
func (l *Letter) Take(c *client.Client) (receipt Receipt, err error) {
	r := l.Reply
	err = whileStale(c, l.Match, l.Seat, func(v *client.View) (err error) {
		if isOurOwn(v, l.parsed, r) {
			return nil
		}
		receipt.Ours = true
		// Two pastes of one word look alike, and a stop must always be heard.
		if slices.Contains(v.Visit.Replies, digest(r)) && (!l.parsed.Pasted || !Stops(r) || v.Visit.Silenced) {
			return nil
		}
		var events []client.Event
		if l.parsed.Pasted || isFromGuest(v, r.From) {
			events, err = respond(c, v, r, v.Visit)
		} else {
			events, err = hold(c, v, r)
		}
		receipt.Events = append(receipt.Events, events...)
		return err
	})
	return receipt, err
}

// whileStale runs a step on the guest's view, again if the match has changed under it.
func whileStale(c *client.Client, id packet.ID, seat match.Seat, step func(*client.View) error) error {
	for {
		v, err := c.GuestView(id, seat)
		if v == nil {
			return err
		}
		if err := step(v); !errors.Is(err, client.ErrStale) {
			return err
		}
	}
}

// Identify returns a reply as a letter for the first genuine token in it, or nil.
// Its question is the latest among the tokens for that seat.
func Identify(c *client.Client, parsed reply.Reply) (l *Letter, err error) {
	seen := map[seal.Token]bool{}
	for token := range seal.Tokens([]byte(strings.Join(parsed.Context, "\n"))) {
		if seen[token] || len(seen) >= maxTokens {
			continue
		}
		seen[token] = true
		id, genuine, err := c.MatchOf(token)
		if err != nil {
			return nil, err
		}
		seat, question := match.Seat(1-token.Question()/seal.FirstSeat), token.Question()%seal.FirstSeat
		if genuine && l == nil {
			l = &Letter{Match: id, Seat: seat, Reply: ReplyOf(parsed), parsed: parsed}
		}
		if genuine && l.Match == id && l.Seat == seat {
			l.Question = max(l.Question, question)
		}
	}
	return l, nil
}

// ReplyOf returns what matters of a mail, without any tokens.
func ReplyOf(parsed reply.Reply) store.Reply {
	r := store.Reply{From: parsed.From, Name: config.CleanName(parsed.FromName), TooLong: parsed.TooLong}
	if !parsed.Pasted {
		r.Yes = packet.Yes{MessageID: parsed.ID, Date: parsed.Date}
	}
	for _, line := range parsed.Lines[:min(len(parsed.Lines), maxLines)] {
		for token := range seal.Tokens([]byte(line)) {
			line = strings.ReplaceAll(line, token.String(), "")
		}
		line = plain.Clip(strings.TrimSpace(line), maxLine)
		if line != "" && (!parsed.Tangled || IsCommand(line)) {
			r.Lines = append(r.Lines, line)
		}
	}
	return withoutBullet(r, parsed.Lines)
}

// withoutBullet accepts a choice that was copied from our list. More than one would be the list itself.
func withoutBullet(r store.Reply, written []string) store.Reply {
	isBulleted := func(line string) bool { return strings.HasPrefix(line, "+ ") || strings.HasPrefix(line, "▸") }
	i := slices.IndexFunc(r.Lines, isBulleted)
	if i >= 0 && len(slices.DeleteFunc(slices.Clone(written), isBulleted)) == len(written)-1 {
		r.Lines[i] = strings.TrimLeft(r.Lines[i], "+▸ ")
	}
	return r
}

// isOurOwn recognises a copy of our mail that lacks our header, as after a mailer that takes only a body.
func isOurOwn(v *client.View, parsed reply.Reply, r store.Reply) bool {
	return parsed.Tangled && len(r.Lines) == 0 || len(v.Log) > 0 && !v.Hosted && r.From.Is(v.Log[0].From)
}

func isFromGuest(v *client.View, from plain.Address) bool {
	user, _, _ := strings.Cut(string(from), "@") // a local mailer adds a domain to a bare name
	return from.Is(v.Opponent.Address) || plain.Address(user).Is(v.Opponent.Address) || slices.ContainsFunc(v.Visit.Addresses, from.Is)
}

// digest tells a reply from all others, however often it is delivered.
func digest(r store.Reply) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %q", r.Yes, r.Question, r.Lines))
	return base64.RawStdEncoding.EncodeToString(sum[:9])
}

func remember(visit store.Visit, r store.Reply) store.Visit {
	if !slices.Contains(visit.Replies, digest(r)) {
		visit.Replies = append(slices.Clone(visit.Replies[max(0, len(visit.Replies)-maxReplies):]), digest(r))
	}
	return visit
}

// hold keeps a reply from another address for the host to judge.
func hold(c *client.Client, v *client.View, r store.Reply) ([]client.Event, error) {
	visit := remember(v.Visit, r)
	if held := visit.Held; held != nil && held.From.Is(r.From) && held.Question == r.Question {
		r.Lines = slices.Concat(held.Lines, r.Lines) // a play, and then "good luck"
		r.Lines = r.Lines[:min(len(r.Lines), maxLines)]
	}
	if !v.Deleted {
		visit.Held = &r
	}
	return c.Respond(v, client.Response{Visit: visit})
}

// respond carries out a reply of the guest's, starting from some notes of the visit.
func respond(c *client.Client, v *client.View, r store.Reply, visit store.Visit) ([]client.Event, error) {
	stopping := Stops(r) && !v.Hosted // a club sees to that itself
	// These two change all the guest's matches first. That makes this view stale, so the reply is taken again.
	switch {
	case stopping && !v.Visit.Silenced:
		events, err := c.Silence(v.ID, v.Opponent.Address, r.Yes.Date)
		return events, cmp.Or(err, client.ErrStale)
	case !stopping && !v.Hosted && v.Visit.Silenced && resumes(r, v.Visit.StopDate):
		return nil, cmp.Or(c.Unsilence(v.Opponent.Address), client.ErrStale)
	case stopping:
		notice := v.Opponent.Called() + " has asked for no more mail."
		return c.Respond(v, client.Response{Visit: remember(visit, r), Notice: notice})
	}
	seen := *v
	seen.Visit = remember(visit, r)
	return c.Respond(v, decide(&seen, r, c.AnswersToday(v)))
}

// resumes reports whether a reply is a command that was not written before the guest's stop.
func resumes(r store.Reply, stopDate string) bool {
	written, err := mail.ParseDate(r.Yes.Date)
	stopped, stopErr := mail.ParseDate(stopDate)
	earlier := err == nil && stopErr == nil && written.Before(stopped)
	return !earlier && slices.ContainsFunc(commandsOf(r), func(c command) bool { return c.isAside() || c.kind == yes })
}

// guestSeat returns the guest's seat in a view of the host's, or of the guest's own.
func guestSeat(v *client.View) match.Seat {
	if v.Holder == store.Guest {
		return v.Viewpoint.Seat
	}
	return v.Viewpoint.Seat.Other()
}

// Judge settles the reply from another address that the host was shown: it is taken as the guest's, or dropped.
func Judge(c *client.Client, shown *client.View, allow bool) error {
	problem := errors.New("no reply from another address is waiting")
	err := whileStale(c, shown.ID, guestSeat(shown), func(v *client.View) (err error) {
		held, visit := v.Visit.Held, v.Visit
		if held == nil {
			return nil
		}
		if shown.Visit.Held == nil || digest(*shown.Visit.Held) != digest(*held) {
			problem = client.ErrStale
			return nil
		}
		problem, visit.Held = nil, nil
		if !allow {
			_, err = c.Respond(v, client.Response{Visit: visit})
			return err
		}
		if held.From != "" {
			visit.Addresses = append(slices.Clone(visit.Addresses), held.From)
		}
		_, err = respond(c, v, *held, visit)
		return err
	})
	return cmp.Or(err, problem)
}
