package command

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/clerk"
	"ldb/internal/member/report"
)

// Members are people, and write sentences. What is no command is for the organiser.

// OrganiserWord begins the command that any other words become.
const OrganiserWord = "organiser"

var (
	courtesy = plain.Pattern(`(?i)^((hi|hello|dear \pL+)[,!.]? )?((please|kindly|(can|could|would) you|` +
		`i( would|'d|’d) like to|i want to),? )*|[,.!]?( please| thanks| thank you)*[.!?]*$`)
	entering    = plain.Pattern(`(?i)^(enter|sign|put|add|register|count) me (up |down |in )?(in|into|for|to) (.+)$`)
	withdrawing = plain.Pattern(`(?i)^(withdraw|take|remove)( me)? (from|out of|off) (.+)$`)
	// smallWords are in sentences, and in no name or number.
	smallWords = plain.Pattern(
		`(?i)[,;?]| (me|us|you|it|them|for|the|an?|and|to|in|at|on|with|is|are|was|my|our|your|this|` +
			`that|if|when|now|later|today|tomorrow|tonight|soon)([ .!]|$)`,
	)
	// particles are the words of a name that have no capital.
	particles   = plain.Pattern(`^(van|von|de[lnr]?|d[aiou]s?|l[ae]|ter?|al|el|bin|ibn|y|d['’].*)$`)
	doubting    = plain.Pattern(`(?i)\b(not|never|can ?not|\w+n['’]t)\b`)
	wantsToPlay = plain.Pattern(`(?i)\b(enter|entry|play|join|sign|take part|count me|place)\b`)
)

// CommandIn returns the command that a line of someone's asks for, or "". A sentence
// that only begins with a command's word counts if it would work, and never as a new name.
func (it Interpreter) CommandIn(who book.Who, line string) string {
	line = strings.Join(strings.Fields(line), " ")
	if v, _, err := lookUp(memberVerbs(), line); err == nil && v.word == OrganiserWord {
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
	switch _, noEvent := it.findEvent(args); {
	case err != nil:
		return ""
	case v.word == report.JoinWord && isSentence(args):
		return ""
	case v.word == report.JoinWord && line == text+".":
		return line // a name may end in a stop
	case v.word == report.JoinWord, !smallWords().MatchString(rest), noEvent == nil,
		it.Member(who) != nil && it.wouldWork(who, text):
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

// IsDoubtfulName reports whether a command gives a new name that is not written like one.
func IsDoubtfulName(command string) bool {
	v, words, _ := lookUp(memberVerbs(), command)
	return v.word == report.JoinWord && slices.ContainsFunc(words, func(word string) bool {
		return unicode.IsLower([]rune(word)[0]) && !particles().MatchString(word)
	})
}

// MayBeProse reports whether a command that has failed may have been meant for a person, as "Challenge accepted" is.
func MayBeProse(command string, refusal error) bool {
	return len(strings.Fields(command)) > 1 && !strings.ContainsAny(command, "0123456789@") &&
		!errors.Is(refusal, errNear)
}

func (it Interpreter) wouldWork(who book.Who, command string) bool {
	_, err := it.OfMember(who, command, "")
	return err == nil
}

// MayMeanEntry returns the command to enter an open event that some words speak of playing in, or "".
func (it Interpreter) MayMeanEntry(m *book.Member, words []string) string {
	text := strings.ToLower(strings.Join(words, " "))
	for _, e := range it.Events {
		named := strings.Contains(text, strings.ToLower(e.Name))
		if e.TakesEntries() && named && !e.Has(m.Who) && e.Admits(m) && wantsToPlay().MatchString(text) &&
			!doubting().MatchString(text) {
			return "enter " + e.Name
		}
	}
	return ""
}

// SignedCommand is [Interpreter.CommandIn] for the words that a member gives their ldb, which are meant as a command.
func (it Interpreter) SignedCommand(m *book.Member, text string) string {
	if command := it.CommandIn(m.Who, text); command != "" {
		return command
	} else if smallWords().MatchString(text) {
		return OrganiserWord + " " + text
	}
	return text
}

// NeedsYes reports whether a command that would work must be confirmed:
// for want of a token, or because much is at stake.
func (it Interpreter) NeedsYes(m *book.Member, command string, vouched bool) bool {
	v, _, _ := lookUp(memberVerbs(), command)
	o, err := it.OfMember(m.Who, command, "")
	costsNothing := v.word == UnsubscribeWord || v.word == OrganiserWord
	if costsNothing || err != nil || len(o.Facts) == 0 {
		return false
	}
	forfeits := func(match *book.Match) bool {
		return o.Facts[0] == book.Left{Who: m.Who} || o.Facts[0] == book.Withdrew{Event: match.Event, Who: m.Who}
	}
	return !vouched || v.word == "move" || IsDoubtfulName(command) || slices.ContainsFunc(it.MatchesOf(m.Who), forfeits)
}

// IsAttempt reports whether a line is most likely a mistyped command.
func IsAttempt(line string) bool {
	v, _, err := lookUp(memberVerbs(), line)
	return err != nil && (v.word != "" || errors.Is(err, errNear))
}

// ReadsAsProse reports whether some words have those of a sentence among them.
func ReadsAsProse(text string) bool { return smallWords().MatchString(text) }

// ForOrganiser returns the command that passes a member's words on.
func ForOrganiser(text string) string { return OrganiserWord + " " + plain.Clip(text, clerk.MaxText) }

// Risk tells what a member's command could cost, or returns "". Nobody must say yes to that along with something else.
func Risk(command string) string {
	switch v, _, _ := lookUp(memberVerbs(), command); v.word {
	case "leave", "withdraw":
		return "That forfeits any of the matches concerned that are not finished."
	case "move":
		return "That hands your membership, rating and matches to whoever reads mail at that address."
	}
	return ""
}

// IsMembers reports whether a line is written as a member's command must be.
func IsMembers(line string) bool {
	_, _, err := lookUp(memberVerbs(), line)
	return err == nil
}
