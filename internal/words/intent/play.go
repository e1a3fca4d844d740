package intent

import (
	"strings"
	"unicode"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
)

const (
	point = `(?:bar|off|b|o|\d{1,2})\*?`
	move  = point + `(?: ?[/-] ?` + point + `)+(?: ?\(\d\)\*?)?`
	moves = move + `(?:(?: ?[,;&] ?|,? (?:and then|and|then):? | )` + move + `)*`

	// These may stand round a play in its sentence.
	leadIn = `(?:(?:first|ok|okay|so|well|then|and|right|now|please|this time),? )*` +
		`(?:(?:i'll |i will |i |i'm going to |i'd like to |i want to |let's |let me )?` +
		`(?:play|move|go|do|choose|pick|try|go (?:with|for))|(?:i'm |i am )?(?:playing|moving)|` +
		`(?:here is |here's )?my (?:move|play)(?: is)?)? ?:? ?(?:[1-6]-?[1-6] ?: ?)?`
	leadOut = `(?:,? (?:please|thanks|thank you|for me|it is|this time|then|hitting|hit|with a hit))*`
)

var (
	sentencePlay = plain.Pattern(`^` + leadIn + `(` + moves + `)` + leadOut + `(.*)$`)
	firstMove    = plain.Pattern(`^start with (` + moves + `)$`)
	mention      = plain.Pattern(`\b` + moves)
	sentence     = plain.Pattern(`.*?(?:[.!?]+ |$)`)
	checkers     = plain.Pattern(`\b(?:(?:one|a|the|my|another) )?(?:(?:checker|piece|man|one) )?` +
		`from (?:the |point |my )*(\d|bar)`)
	pair    = plain.Pattern(`\b(?:two|both|2) (?:checkers |pieces |men )?from (\w+) to (\w+)`)
	to      = plain.Pattern(`(\d|bar|\*) ?(?:to|->|>) ?(?:the |point |my )*(\d|off)`)
	bearOff = plain.Pattern(`\bbear off (?:from )?(\d)|\b(\d) off\b`)
	times   = plain.Pattern(`(\d|off|\*) ?x ?([2-4])\b`)
)

func sentencesOf(text string) []string { return sentence().FindAllString(text, -1) }

// inNotation writes the moves in some words as books do.
func inNotation(text string) string {
	text = pair().ReplaceAllString(strings.TrimLeft(text, "*_' "), "$1/$2(2)")
	text = checkers().ReplaceAllString(text, "$1")
	for range 2 { // the moves of "24 to 18 to 13" overlap
		text = to().ReplaceAllString(text, "$1/$2")
	}
	text = strings.NewReplacer(" twice", "(2)", " (hit)", "").Replace(bearOff().ReplaceAllString(text, "$1$2/off"))
	return times().ReplaceAllString(text, "$1($2)")
}

// understandPlay finds the sentence of a line that is a play, or begins as one.
func (t *tongue) understandPlay(line string) (command, bool) {
	if !strings.ContainsFunc(line, unicode.IsDigit) {
		return command{}, false
	}
	// A line that only seemed to run on may end where a play begins.
	parts := strings.Split(line, "\t")
	for i := range parts {
		text := inNotation(patterns().padding.ReplaceAllString(t.normal(strings.Join(parts[i:], " ")), ""))
		if found := firstMove().FindStringSubmatch(bare(text)); found != nil {
			return command{kind: narrow, play: found[1]}, true
		}
		if i > 0 && t.leadsIn(parts[i-1]) {
			break
		}
		if c, ok := playIn(text); ok {
			if c.rest != "" || i > 0 {
				c.rest = line // the words cannot be cut from the play as they were written
			}
			return c, true
		}
	}
	return command{}, false
}

// playIn looks for a play that is a sentence of its own, or follows a clause that only exclaims.
func playIn(text string) (command, bool) {
	at := 0
	for _, s := range sentencesOf(text) {
		c, ok := playAtStart(text[at:])
		if clause, _, cut := strings.Cut(s, ", "); !ok && cut && exclaims(clause) {
			c, ok = playAtStart(text[at+len(clause)+len(", "):])
			c.rest = text
		}
		if ok && at > 0 {
			c.rest = text
		}
		if ok || mention().MatchString(s) {
			return c, ok && (at == 0 || strings.Contains(c.play, " ")) // a lone 13/7 after a sentence may be a date
		}
		// A question, or a word or two, may well be about what follows.
		const fewest = 3
		if strings.Contains(s, "?") || len(strings.Fields(s)) < fewest && !exclaims(s) {
			break
		}
		at += len(s)
	}
	return command{}, false
}

var exclamation = plain.Pattern(`\b(thanks?|cheers|sorry|nice|good|great|lovely|lucky|fine|ouch|wow|oh|ah|` +
	`hm+|ha|phew|damn|hi|hello|morning|afternoon|evening|here (goes|we go)|anyway|alright|yes|finally|at last|again|well done)\b`)

var handsOver = plain.Pattern(`^[,; -]+your (turn|move)\W*$`)

// exclaims reports whether a clause beside a play only greets or exclaims.
func exclaims(clause string) bool {
	const most = 5 // words
	return len(strings.Fields(clause)) <= most && exclamation().MatchString(clause) &&
		!strings.ContainsAny(clause, "0123456789:?")
}

func playAtStart(text string) (command, bool) {
	found := sentencePlay().FindStringSubmatch(text)
	if found == nil {
		return command{}, false
	}
	rest := found[2]
	if bare(rest) == "" {
		return command{kind: play, play: asPlay(found[1])}, true
	}
	mark := patterns().clause.FindStringIndex(rest)
	endsThere := rest[0] == '.' || rest[0] == '!' || handsOver().MatchString(rest)
	switch {
	case mark != nil && mark[0] == 0 && !mention().MatchString(rest) && (endsThere || exclaims(sentencesOf(rest)[0])):
		return command{kind: play, play: asPlay(found[1]), rest: rest}, true
	case rest[0] >= '0' && rest[0] <= '9' || rest[0] == '/' || rest[0] == '-':
		return command{}, false // a date or a telephone number
	}
	return command{kind: garbled}, true
}

func asPlay(moves string) string {
	return strings.NewReplacer(" and then: ", " ", " and then ", " ", " and ", " ", " then ", " ", ";", " ", "&", " ",
		" - ", "/", " -", "/", "- ", "/").Replace(moves)
}

// InNotation returns the play that a line of English is, if it is one and no more, or else the line.
func InNotation(line string) string {
	if c := tongueOf(lang.English).understand(line); c.kind == play && c.rest == "" {
		return c.play
	}
	return line
}
