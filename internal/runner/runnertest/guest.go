package runnertest

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/mail/email"
	"ldb/internal/runner"
	"ldb/internal/runner/inbox"
)

// A Guest has only a mail reader, and knows only what the mail says.
type Guest struct {
	Name    string
	Address plain.Address
	sent    int
}

// NewGuest returns Gus.
func NewGuest() *Guest { return &Guest{Name: "Gus Guest", Address: "gus@example.org"} }

// Reply returns an answer to a mail, written above a quote of it.
func (g *Guest) Reply(to *email.Message, words string) string {
	g.sent++
	return fmt.Sprintf("From: %s <%s>\nTo: %s\nSubject: Re: %s\nMessage-ID: <%d.%s>\nDate: Thu, "+
		"1 Jan 2026 12:00:00 +0000\n"+
		"Content-Type: text/plain; charset=utf-8\n\n%s\n\nOn Thursday, %s wrote:\n> %s\n",
		g.Name, g.Address, to.From, to.Subject, g.sent, g.Address, words, to.From,
		strings.ReplaceAll(to.Text, "\n", "\n> "))
}

var (
	listedPlay  = regexp.MustCompile(`(?m)^  \+ (.*)$`)
	examplePlay = regexp.MustCompile(`(?s)One\s+of\s+them\s+is\s+written\s+(.*?)\.\n\n`)
)

// Answers returns what the text of a mail offers, the most ordinary first.
func Answers(subject, text string) (answers []string) {
	for _, m := range listedPlay.FindAllStringSubmatch(text, -1) {
		answers = append(answers, m[1])
	}
	headline, _, _ := strings.Cut(text, "\n\n")
	subject += strings.ReplaceAll(headline, "\n", " ")
	switch example := examplePlay.FindStringSubmatch(text); {
	case strings.Contains(subject, "Invitation"), strings.Contains(subject, "invites you"),
		strings.Contains(subject, "concession"):
		return []string{"yes"}
	case strings.Contains(subject, "roll or double"):
		return []string{"roll", "double"}
	case strings.Contains(subject, "take or pass"):
		return []string{"take", "pass"}
	case example != nil:
		return []string{strings.Join(strings.Fields(strings.ReplaceAll(example[1], "...", "")), " ")}
	}
	return answers
}

// ReadRaw takes in messages, as they come from a mail server, as one batch.
func (p *Player) ReadRaw(messages ...string) runner.Reading {
	var sources []*inbox.Source
	for _, raw := range messages {
		sources = append(sources, inbox.StreamSource(strings.NewReader(raw)))
	}
	return p.Runner.Read(sources, nil)
}

var boardID = regexp.MustCompile(`Backgammon ID: (\S+)`)

// Choices are the plays that guests have sent, each with the board that its mail showed.
type Choices map[string]bool

// Pick returns one of the answers that a mail offers, or "".
func (c Choices) Pick(m *email.Message, rng *rand.Rand) string {
	answers := Answers(m.Subject, m.Text)
	if len(answers) == 0 {
		return ""
	}
	answer := answers[rng.IntN(len(answers))]
	if id := boardID.FindStringSubmatch(m.Text); id != nil {
		c[id[1]+" "+answer] = true
	}
	return answer
}

// Stray returns a seat's first play that was not chosen on its board, or "".
func (c Choices) Stray(m *match.Match, seat match.Seat) string {
	for _, g := range m.Games {
		for _, e := range g.Events {
			plays := e.Before.Position.Plays(nil, e.Before.Roll)
			if e.Act != match.Play || e.Seat() != seat || len(plays) < 2 || e.Aided {
				continue
			}
			chosen := false
			for choice := range c {
				text, onBoard := strings.CutPrefix(choice, e.Before.GNUID(seat)+" ")
				if onBoard {
					play, err := board.ParsePlay(e.Before.Position, e.Before.Roll, text)
					chosen = chosen || err == nil && play.Result == e.Play.Result
				}
			}
			if !chosen {
				return e.Before.GNUID(seat) + " " + e.Play.Book()
			}
		}
	}
	return ""
}
