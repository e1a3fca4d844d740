// Package intent works out what a guest's reply asks for. It never guesses.
// docs/guests.md describes what a guest may write.
package intent

import (
	"fmt"
	"net/mail"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/match"
	"ldb/internal/mail/reply"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/table/visit"
)

// Limits on the mail that only answers a reply, so that no robot can keep us writing.
const (
	MaxMisses  = 3  // unreadable replies that are answered in one turn
	MaxAnswers = 20 // to one address in a day
)

// Inert begins a line of our own that could otherwise pass for a command.
const Inert = "... "

// A Response is all that one reply does.
type Response struct {
	Visit    visit.Visit  // as it is to be
	Action   table.Action // for the writer's seat; without a verb, none
	Words    string       // for the other seat
	Notice   string       // likewise, from ldb
	Order    table.Action // a standing order, to be given or cancelled; without a verb, none
	Language lang.Code    // that is asked for, if any
	Rematch  bool         // is asked for
}

// A decision is the response to one reply, in the making.
type decision struct {
	Response
	view     *table.View
	reply    visit.Reply
	commands []command
	used     []command // as the answer
	answered int       // today, before this reply
}

// Of works out what a reply does, from its writer's view.
func Of(v *table.View, r visit.Reply, answeredToday int) Response {
	d := decision{Response: Response{Visit: v.Visit}, view: v, reply: r, commands: ownCommands(v, r)}
	d.answered = max(answeredToday, v.Visit.Answers().On(v.At))
	if r.Bulk && !slices.ContainsFunc(d.commands, func(c command) bool { return c.kind != words }) {
		d.answered = MaxAnswers
	}
	for i, c := range d.commands {
		if c.kind == rematch && !v.MayRematch() {
			d.commands[i].kind = words
		}
	}
	d.asides()
	isCommand := func(c command) bool { return c.kind != words && !c.isAside() }
	onlyAsides := slices.ContainsFunc(d.commands, command.isAside) && !slices.ContainsFunc(d.commands, isCommand)
	open := v.State.MyTurn() && !v.Unposed
	aboutLeaving := v.Visit.IsLeaving(r.Question) && slices.ContainsFunc(d.commands, command.isYesOrNo)
	switch {
	case onlyAsides:
		d.Words = d.wordsBeside(nil)
	case open && r.Question >= v.Visit.Question().First && !aboutLeaving:
		d.answer()
	default:
		d.Words = d.wordsOfUnused()
		if slices.ContainsFunc(d.commands, command.isGrave) {
			d.acknowledge(visit.ForLate)
		} else if d.Words != "" {
			d.acknowledge(visit.ForHeard)
		}
	}
	d.learnHabits()
	if d.Visit.Owed() && !v.Visit.Owed() && (d.Action.Verb == "" || d.Visit.Due().Occasion == visit.ForHelp) {
		d.Visit.CountAnswer(v.At) // one reply gets one mail, however much it asks for
	}
	return d.Response
}

// Stops reports whether a reply asks for no more mail. Beside an answer, that word is only a cry.
func Stops(r visit.Reply) bool {
	commands := commandsOf(r)
	isAnswer := func(c command) bool { return c.isGrave() && c.kind != no && c.kind != leave }
	return saysStop(commands) && !slices.ContainsFunc(commands, isAnswer)
}

func saysStop(commands []command) bool {
	return slices.ContainsFunc(commands, func(c command) bool { return c.kind == stop })
}

// Agrees reports whether a reply says yes, and nothing against that.
func Agrees(r visit.Reply) bool { return answers(r) == table.Accept }

// Confirms reports whether a reply says plainly that its writer leaves, in answer to that question.
func Confirms(r visit.Reply) bool {
	commands := commandsOf(r)
	leaves := func(c command) bool { return c.kind == leave || c.kind == yes && !c.explicit && c.rest == "" }
	doubts := func(c command) bool {
		return !leaves(c) && (c.isGrave() || c.takesBack())
	}
	return slices.ContainsFunc(commands, leaves) && !slices.ContainsFunc(commands, doubts)
}

// LeansToLeaving reports whether a reply to that question may be meant as a yes, so that it must not bring mail.
func LeansToLeaving(r visit.Reply) bool {
	return slices.ContainsFunc(commandsOf(r), func(c command) bool { return c.kind == yes || c.kind == resign })
}

// Declines reports whether a reply says no.
func Declines(r visit.Reply) bool { return answers(r) == table.Decline }

func answers(r visit.Reply) table.Verb {
	found, _ := findAnswer(question{state: table.Invited, game: &match.Match{}}, commandsOf(r)) // unclear is neither
	return found.action.Verb
}

// commandsOf understands each line of a reply. One that is only part of a sentence, or of a signature, is words.
func commandsOf(r visit.Reply) (commands []command) {
	t, signed := tongueOf(r.Language), false
	for i, line := range r.Lines {
		c := t.understand(line)
		continues := i > 0 && t.leadsIn(r.Lines[i-1]) ||
			c.kind != play && i+1 < len(r.Lines) && continuing().MatchString(r.Lines[i+1])
		isAfterChat := slices.ContainsFunc(commands, func(c command) bool { return !c.polite }) // "Si" may be Simon
		if continues || c.foreign && isAfterChat || signed && !strings.Contains(c.play, " ") {
			c = t.chat(line)
		}
		signed = signed || i > 0 && isName(line, r.Name)
		c.polite = c.kind == words && (t.greets(line, r.Name) || signed && len(t.cubeAnswers(line)) == 0)
		commands = append(commands, c)
	}
	for i := range commands {
		if commands[i].kind == play && isMidSentence(commands, i) {
			commands[i] = t.chat(commands[i].line)
		}
	}
	return commands
}

// isMidSentence reports whether more follows a line, and either goes on from it or from the line above.
func isMidSentence(commands []command, i int) bool {
	isChat := func(c command) bool { return c.kind == words && !c.polite }
	unfinished := strings.Contains(commands[i].line, "\t") && commands[i].rest != ""
	if i > 0 && isChat(commands[i-1]) {
		last, _ := utf8.DecodeLastRuneInString(commands[i-1].line)
		unfinished = unfinished || unicode.IsLetter(last) || unicode.IsDigit(last)
	}
	return i+1 < len(commands) && isChat(commands[i+1]) && (unfinished || commands[i].tongue.goesOn(commands[i+1].line))
}

// greets reports whether a line only greets someone, or signs off.
func (t *tongue) greets(line, writer string) bool {
	words := strings.Fields(bare(line))
	isCapitalised := func(word string) bool { return word != strings.ToLower(word) }
	for names := 0; names <= 2 && names < len(words); names++ {
		greeting, named := words[:len(words)-names], words[len(words)-names:]
		if t.isGreeting(strings.Join(greeting, " ")) && len(t.cubeAnswers(strings.Join(named, " "))) == 0 &&
			!slices.ContainsFunc(named, func(word string) bool { return !isCapitalised(word) }) {
			return true
		}
	}
	return isName(line, writer)
}

var continuing = plain.Pattern(`^(me|us|by|off) `)

// isName reports whether a line is only someone's name, or begins with the first part of it and has one more word.
func isName(line, name string) bool {
	first, _, _ := strings.Cut(name, " ")
	words := strings.Fields(line)
	return first != "" && (line == name || len(words) <= 2 && slices.Index(words, first) == 0)
}

// isGrave reports whether a command would have done something, had it come in time.
func (c command) isGrave() bool { return c.kind != words && c.kind != yesAnd && !c.isAside() }

func (c command) isYesOrNo() bool { return c.kind == yes || c.kind == no || c.kind == leave }

var habits = map[kind]visit.Asking{usual: visit.AskIfNear, manual: visit.AskAlways, auto: visit.AskNever}

// asides sees to the commands that any token serves for.
func (d *decision) asides() {
	for _, c := range d.commands {
		switch c.kind {
		case askNext:
			d.Visit.AskNext(true)
			d.owe(visit.ForSwitch, "")
		case usual, manual, auto:
			d.Visit.Choose(habits[c.kind])
			d.owe(visit.ForSwitch, "")
		case narrow:
			if d.view.State == table.ToMove && d.reply.Question >= d.Visit.Question().First {
				d.Visit.Narrow(c.play)
			}
			d.owe(visit.ForBoard, "")
		case race, noRace:
			d.orderRace(c.kind == race)
		case rematch:
			d.Rematch = true
		case again:
			d.Visit.Narrow("")
			d.owe(visit.ForBoard, "")
		case speak:
			d.Language = c.language
			d.owe(visit.ForBoard, "")
		case help:
			d.owe(visit.ForHelp, "")
		default:
		}
	}
}

// orderRace gives or cancels the order to run the race, which is about the game of the latest mail.
func (d *decision) orderRace(on bool) {
	v := d.view
	switch {
	case v.State == table.Over || !v.Begun():
	case !on:
		d.Order = table.Action{Verb: table.Cancel, Order: table.RunRace}
		d.owe(visit.ForRace, "")
	case d.reply.Question < d.Visit.Question().First:
		d.owe(visit.ForLate, "")
	default:
		d.Order = table.Action{Verb: table.Give, Order: table.RunRace}
		if v.State != table.ToMove || v.Match.Position.Contact() { // or else the plays are the answer
			d.owe(visit.ForRace, "")
		}
	}
}

// owe makes an answer due, unless today has had its share.
func (d *decision) owe(occasion visit.Occasion, cause lang.Phrase) {
	if d.answered < MaxAnswers {
		d.Visit.Owe(occasion, cause)
	}
}

// acknowledge says what has become of a reply, unless a mail that shows how things stand is due anyway.
// A robot that sends the same words again and again gets none.
func (d *decision) acknowledge(occasion visit.Occasion) {
	isFresh := func(c command) bool { return c.kind != words || !d.view.Visit.IsHabitual(lineDigest(c.line)) }
	if !d.Visit.Owed() && slices.ContainsFunc(d.commands, isFresh) {
		d.owe(occasion, "")
	}
}

// answer takes the reply as the answer to the open question.
func (d *decision) answer() {
	q := d.Visit.Question()
	asked := question{state: d.view.State, game: &d.view.Match, forfeits: d.view.Event != ""}
	if d.reply.Question == q.Number {
		asked.confirming, asked.proposed = q.Confirming, q.Proposed()
	}
	found, err := findAnswer(asked, d.commands)
	if d.reply.TooLong {
		err = lang.Of("problem.too-long", lang.Number("size", reply.MaxText>>10))
	}
	if err != nil {
		d.miss(err)
		return
	}
	d.Words, d.used = d.wordsBeside(found.used), found.used
	if found.action.Verb != "" {
		d.Action = found.action
		if d.view.State == table.Invited && d.Action.Verb == table.Decline {
			d.Visit.Close() // a no needs no answer
		} else {
			d.Visit.Reopen()
		}
		if d.view.State == table.ToRoll { // that wish is met, unless this reply repeats it
			d.Visit.AskNext(slices.ContainsFunc(d.commands, func(c command) bool { return c.kind == askNext }))
		}
		return
	}
	if d.answered >= MaxAnswers {
		d.miss(lang.Of("problem.daily-limit"))
		return
	}
	if !d.view.Rules.TellsHost && d.namesAnAnswer() { // an opponent must not learn what is being weighed
		d.Words = ""
	}
	switch {
	case found.proposal != "":
		d.Visit.Propose(found.proposal)
		d.owe(visit.ForBoard, "")
	case found.loss != visit.Loss{}:
		d.Visit.Confirm(found.loss)
		d.owe(visit.ForBoard, "")
	default:
		d.Visit.Confirm(found.loss)
		d.owe(visit.ForSecondThoughts, "")
	}
}

func (d *decision) miss(cause error) {
	// A word or two may be a mistyped answer, and so is all that comes from someone with a screen to talk on.
	mistyped := !d.view.Rules.CarriesAll || wordCount(d.wordsBeside(nil)) <= 2
	if d.view.Rules.TellsHost || !mistyped {
		d.Words = d.wordsOfUnused()
	}
	isMessage := !mistyped && !slices.ContainsFunc(d.commands, isAttempt) && !d.reply.TooLong
	if isMessage && d.view.State != table.Invited {
		d.acknowledge(visit.ForHeard)
		return
	}
	d.Visit.Missed()
	d.Notice = fmt.Sprintf("%s's reply could not be used: %v.", d.view.Player.Called(), cause)
	if d.Visit.Question().Misses <= MaxMisses && d.answered < MaxAnswers {
		d.owe(visit.ForProblem, lang.Explain(cause))
		d.Notice += " ldb has asked again."
	} else {
		d.Notice += " ldb has stopped asking: you might write to them."
	}
}

// wordsOfUnused returns what is passed on of a reply that has done nothing.
// A play that has failed is for a host to see, but not for a mere opponent.
func (d *decision) wordsOfUnused() string {
	if !d.view.Rules.TellsHost && slices.ContainsFunc(d.commands, isAttempt) {
		return ""
	}
	return d.wordsBeside(nil)
}

func isAttempt(c command) bool {
	return c.isGrave() || plans().MatchString(c.tongue.normal(c.line)) || c.tongue.mentions(c.line, "word.double")
}

// namesAnAnswer reports whether the words that would be passed on do.
func (d *decision) namesAnAnswer() bool {
	t := tongueOf(d.reply.Language)
	return plans().MatchString(inNotation(t.normal(d.Words))) || len(t.cubeAnswers(d.Words)) > 0
}

var plans = plain.Pattern(`\b(re)?doubl(e|ing)\b|\d\*?/(\d|off)`)

// wordsBeside returns what the reply says to the host, beside the commands that were used.
func (d *decision) wordsBeside(used []command) string {
	var lines []string
	for _, c := range d.commands {
		if !c.isAside() && (c.rest != "" || !slices.Contains(used, c)) {
			lines = append(lines, strings.ReplaceAll(c.line, "\t", " "))
		}
	}
	text := strings.Join(lines, "\n")
	if len(text) > packet.MaxChat {
		text = plain.Clip(text, packet.MaxChat-len("...")) + "..."
	}
	return text
}

// Resumes reports whether a reply is a command that was not written before the guest's stop.
func Resumes(r visit.Reply, stopDate string) bool {
	written, err := mail.ParseDate(r.Yes.Date)
	stopped, stopErr := mail.ParseDate(stopDate)
	earlier := err == nil && stopErr == nil && written.Before(stopped)
	return !earlier && WantsMail(r)
}

// WantsMail reports whether a reply holds a command that only someone who plays on would send.
func WantsMail(r visit.Reply) bool {
	playsOn := func(c command) bool { return c.isAside() || c.isGrave() && c.kind != no && c.kind != leave }
	return !saysStop(commandsOf(r)) && slices.ContainsFunc(commandsOf(r), playsOn)
}
