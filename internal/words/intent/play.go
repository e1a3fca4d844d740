package intent

import (
	"strings"
	"unicode"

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
	// musing marks words that only think about a play, or tell of another.
	musing = plain.Pattern(`\b(if|thought|think\w*|wonder\w*|consider\w*|might|maybe|perhaps|could|would|should|going to|tempted|` +
		`instead|rather|not|never|avoid|or|last|earlier|won|lost|score|played|you play|like|about|with|play|move)\b|n't\b|\?$`)

	// leadsOn marks the end of a clause that a play on the next line would belong to.
	leadsOn = plain.Pattern(`\b(if|thought|thinking|wonder\w*|consider\w*|might|maybe|could|would|should|tempted)\b|` +
		`\b(about|of|with|by|not|never|avoid|or|like|than|was|your|play|played|playing|move|moved)$`)

	checkers = plain.Pattern(`\b(?:(?:one|a|the|my|another) )?(?:(?:checker|piece|man|one) )?from (?:the |point |my )*(\d|bar)`)
	pair     = plain.Pattern(`\b(?:two|both|2) (?:checkers |pieces |men )?from (\w+) to (\w+)`)
	to       = plain.Pattern(`(\d|bar|\*) ?(?:to|->|>) ?(?:the |point |my )*(\d|off)`)
	bearOff  = plain.Pattern(`\bbear off (?:from )?(\d)|\b(\d) off\b`)
	times    = plain.Pattern(`(\d|off|\*) ?x ?([2-4])\b`)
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
func understandPlay(line string) (command, bool) {
	if !strings.ContainsFunc(line, unicode.IsDigit) {
		return command{}, false
	}
	// A line that only seemed to run on may end where a play begins.
	parts := strings.Split(line, "\t")
	for i := range parts {
		text := inNotation(patterns().padding.ReplaceAllString(normal(strings.Join(parts[i:], " ")), ""))
		if found := firstMove().FindStringSubmatch(bare(text)); found != nil {
			return command{kind: narrow, play: found[1], line: line}, true
		}
		clauses := patterns().clause.Split(normal(strings.Join(parts[:i], " ")), -1)
		if leadsOn().MatchString(clauses[len(clauses)-1]) {
			break
		}
		if c, ok := playIn(text); ok {
			c.line = line
			if c.rest != "" || i > 0 {
				c.rest = line // the words cannot be cut from the play as they were written
			}
			return c, true
		}
	}
	return command{}, false
}

// playIn looks for a play at the start of each sentence of a text, and after a clause that only exclaims.
func playIn(text string) (command, bool) {
	at, hesitant := 0, false
	for _, s := range sentencesOf(text) {
		c, ok := playAtStart(text[at:])
		if clause, _, cut := strings.Cut(s, ", "); !ok && cut && isAside(clause) {
			c, ok = playAtStart(text[at+len(clause)+len(", "):])
			c.rest = text
		}
		isDate := aboutDays().MatchString(text[:at]) && !strings.Contains(c.play, " ")
		if ok && (hesitant || isDate) {
			return command{}, false
		} else if ok && at > 0 {
			c.rest = text
		}
		if ok || mention().MatchString(s) {
			return c, ok
		}
		at, hesitant = at+len(s), hesitates(s)
	}
	return command{}, false
}

// isAside reports whether a clause before a play only greets or exclaims.
func isAside(clause string) bool {
	const shortClause = 40
	return len(clause) < shortClause && aside().MatchString(clause) && !musing().MatchString(clause) &&
		!strings.ContainsAny(clause, "0123456789:")
}

// hesitates reports whether a sentence asks about a play beside it, or warns of one.
func hesitates(sentence string) bool {
	return pointsAtPlay().MatchString(sentence) && asksOrDenies().MatchString(sentence)
}

var (
	aside = plain.Pattern(`\b(thanks?|cheers|sorry|nice|good|great|lovely|lucky|fine|ouch|wow|oh|ah|hm+|ha|phew|damn|` +
		`hi|hello|morning|afternoon|evening|here (goes|we go)|anyway|alright|yes|finally|at last|again|well done)\b`)
	aboutDays    = plain.Pattern(`day\b|\b(until|date|week)\b`)
	pointsAtPlay = plain.Pattern(`\b(this|that|these|following|legal|allowed|move|play|yet)\b`)
	asksOrDenies = plain.Pattern(`\?|\b(not|never|no)\b|n't\b`)
)

func playAtStart(text string) (command, bool) {
	found := sentencePlay().FindStringSubmatch(text)
	if found == nil {
		return command{}, false
	}
	rest := found[2]
	mark := patterns().clause.FindStringIndex(rest)
	setOff := mark != nil && mark[0] == 0
	switch {
	case bare(rest) == "":
		return command{kind: play, play: asPlay(found[1])}, true
	case setOff && !mention().MatchString(rest) && !waversOn(rest):
		return command{kind: play, play: asPlay(found[1]), rest: rest}, true
	case rest[0] >= '0' && rest[0] <= '9' || rest[0] == '/' || rest[0] == '-':
		return command{}, false // a date or a telephone number
	}
	return command{kind: garbled}, true
}

var wavering = plain.Pattern(`^[,; -]+((but|or|unless|if|maybe|perhaps|i think|i guess)\b|(no|not)($|[.!,]| wait))`)

// waversOn reports whether the rest of a play's own sentence takes the edge off it.
func waversOn(rest string) bool {
	own := sentencesOf(rest)[0]
	return wavering().MatchString(rest) || strings.Contains(own, "?") && pointsAtPlay().MatchString(own)
}

func asPlay(moves string) string {
	return strings.NewReplacer(" and then: ", " ", " and then ", " ", " and ", " ", " then ", " ", ";", " ", "&", " ",
		" - ", "/", " -", "/", "- ", "/").Replace(moves)
}
