package club

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"ldb/internal/base/plain"
	"ldb/internal/member/report"
)

// Members are people, and write sentences. What is no command is for the organiser.

// Words are what a member has written for the organiser.
type Words struct {
	Who  Who
	Time time.Time
	Text string
}

const (
	maxWords = 200 // that wait for the organiser
	// organiserWord begins the command that any other words become.
	organiserWord = "organiser"
)

var (
	courtesy = plain.Pattern(`(?i)^((hi|hello|dear \pL+)[,!.]? )?((please|kindly|(can|could|would) you|` +
		`i( would|'d|’d) like to|i want to),? )*|[,.!]?( please| thanks| thank you)*[.!?]*$`)
	entering    = plain.Pattern(`(?i)^(enter|sign|put|add|register|count) me (up |down |in )?(in|into|for|to) (.+)$`)
	withdrawing = plain.Pattern(`(?i)^(withdraw|take|remove)( me)? (from|out of|off) (.+)$`)
	// smallWords are in sentences, and in no name or number.
	smallWords = plain.Pattern(`(?i)[,;?]| (me|us|you|it|them|for|the|an?|and|to|in|at|on|with|is|are|was|my|our|your|this|` +
		`that|if|when|now|later|today|tomorrow|tonight|soon)([ .!]|$)`)
	// particles are the words of a name that have no capital.
	particles   = plain.Pattern(`^(van|von|de[lnr]?|d[aiou]s?|l[ae]|ter?|al|el|bin|ibn|y|d['’].*)$`)
	doubting    = plain.Pattern(`(?i)\b(not|never|can ?not|\w+n['’]t)\b`)
	wantsToPlay = plain.Pattern(`(?i)\b(enter|entry|play|join|sign|take part|count me|place)\b`)
)

// commandIn returns the command that a line of someone's asks for, or "". A sentence
// that only begins with a command's word counts if it would work, and never as a new name.
func (c *Club) commandIn(who Who, line string) string {
	line = strings.Join(strings.Fields(line), " ")
	if v, _, err := lookUp(memberVerbs(), line); err == nil && v.word == organiserWord {
		return line
	}
	text := courtesy().ReplaceAllString(line, "")
	if found := entering().FindStringSubmatch(text); found != nil {
		text = "enter " + found[4]
	} else if found := withdrawing().FindStringSubmatch(text); found != nil {
		text = "withdraw " + found[4]
	}
	v, args, err := lookUp(memberVerbs(), text)
	rest := " " + strings.Join(args, " ")
	switch _, noEvent := c.findEvent(args); {
	case err != nil:
		return ""
	case v.word == report.JoinWord && isSentence(args):
		return ""
	case v.word == report.JoinWord && line == text+".":
		return line // a name may end in a stop
	case v.word == report.JoinWord, !smallWords().MatchString(rest), noEvent == nil,
		c.member(who) != nil && c.wouldWork(who, text):
		return text
	}
	return ""
}

// isSentence reports whether the words after "join" cannot be a name. One may have a comma, and begin like An or My.
func isSentence(words []string) bool {
	if len(words) > 1 && words[0] != strings.ToLower(words[0]) && words[0] != strings.ToUpper(words[0]) {
		words = words[1:]
	}
	return smallWords().MatchString(strings.Replace(" "+strings.Join(words, " "), ",", "", 1))
}

// isDoubtfulName reports whether a command gives a new name that is not written like one.
func isDoubtfulName(command string) bool {
	v, words, _ := lookUp(memberVerbs(), command)
	return v.word == report.JoinWord && slices.ContainsFunc(words, func(word string) bool {
		return unicode.IsLower([]rune(word)[0]) && !particles().MatchString(word)
	})
}

// mayBeProse reports whether a command that has failed may have been meant for a person, as "Challenge accepted" is.
func mayBeProse(command string, refusal error) bool {
	return len(strings.Fields(command)) > 1 && !strings.ContainsAny(command, "0123456789@") &&
		!errors.Is(refusal, errNear)
}

func (c *Club) wouldWork(who Who, command string) bool {
	_, err := c.carryOut(memberVerbs(), who, command, "")
	return err == nil
}

// forOrganiser returns the command that passes a mail's other words on, or "".
// Beside a command, a greeting is not worth that.
func (p post) forOrganiser() string {
	const greeting = 5 // words
	text := strings.Join(p.rest, " ")
	count := len(strings.Fields(text))
	switch {
	case count == 0, count <= greeting && len(p.commands) > 0,
		count <= 3 && p.attempt != "" && !smallWords().MatchString(text):
		return ""
	case !p.recent:
		text = "(This had no reference, so its sender is not proven.) " + text
	}
	return organiserWord + " " + plain.Clip(text, maxNewsText)
}

// mayMeanEntry returns the command to enter an open event that some words speak of playing in, or "".
func (s *State) mayMeanEntry(m *Member, words []string) string {
	text := strings.ToLower(strings.Join(words, " "))
	for _, e := range s.Events {
		named := strings.Contains(text, strings.ToLower(e.Name))
		if e.Stage == Open && named && !e.has(m.Who) && e.admits(m) && wantsToPlay().MatchString(text) &&
			!doubting().MatchString(text) {
			return "enter " + e.Name
		}
	}
	return ""
}

// forward returns the facts that take a member's words to the organiser.
func (c *Club) forward(m *Member, text string) []Fact {
	text = plain.Clip(text, maxNewsText)
	facts := []Fact{Spoke{Who: m.Who, Text: text}}
	if to := c.config.Club.Organiser; to != "" && !to.Is(c.config.MyAddress) && m.Answers.On(c.now()) < MaxAnswers {
		facts = append(facts, Wrote{Letter: Letter{Kind: forwarded, To: to, Text: text, About: m.Who}})
	}
	return facts
}

// passOn forwards some lines of a mail, once, and without an answer of its own.
func (c *Club) passOn(m *Member, p post, lines []string) error {
	if c.has(m.Who, p.digest(organiserWord), p.written) {
		return nil
	}
	return c.commit(append(c.forward(m, strings.Join(lines, " ")), p.done(organiserWord))...)
}

func (o *errand) speak() error {
	o.add(o.forward(o.member(o.who), strings.Join(o.args, " "))...)
	o.say("Your words have gone to the organiser. The club itself has done nothing by them: HELP lists what it can do.")
	return nil
}

func (d *draft) forwarded() string {
	d.token = ""
	d.page.Quote(fmt.Sprintf("%s (%s) has written to the club", d.Name(d.About), d.Address(d.About)), d.Text)
	d.page.Small("Write to them at that address, or by the club's command tell. " +
		"A reply to this mail does not reach them.")
	return "words from " + d.Name(d.About)
}

func (o *errand) dismiss() error {
	who := whoOf(plain.Address(phrase(o.args))) // they may have left
	if m, err := o.find(o.args); err == nil {
		who = m.Who
	}
	if !slices.ContainsFunc(o.Words, func(w Words) bool { return w.Who == who }) {
		return fmt.Errorf("no words of %s are waiting", plain.Clip(phrase(o.args), maxName))
	}
	o.add(Dismissed{Who: who})
	o.say("The words of %s are off your list.", o.Name(who))
	return nil
}

// signedCommand is commandIn for the words that a member gives their ldb, which are meant as a command.
func (c *Club) signedCommand(m *Member, text string) string {
	if command := c.commandIn(m.Who, text); command != "" {
		return command
	} else if smallWords().MatchString(text) {
		return organiserWord + " " + text
	}
	return text
}
