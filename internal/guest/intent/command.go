package intent

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"ldb/internal/game/board"
)

// A kind is what a line of a reply asks for.
type kind uint8

const (
	words  kind = iota // nothing: it is for the host to read
	yes                // and no more
	yesAnd             // a yes that goes on, or an "OK": enough for an invitation, not for the cube
	no
	leave // or forfeit: it answers only a question that has the word
	take
	pass
	roll
	double
	beaver
	resign
	play
	garbled // it begins as a play, and goes on as something else
	usual
	manual
	auto
	askNext
	again // "board"
	help
	stop
)

// A command is one line, understood.
type command struct {
	kind     kind
	play     string
	stake    board.Stake
	explicit bool   // a yes or no that names what it does, as "I accept" does
	line     string // as written
	rest     string // words for the host on the same line
}

// A phrase is a way to write a command, as a whole line or clause.
type phrase struct {
	kind    kind
	pattern *regexp.Regexp
}

var phrases = sync.OnceValue(func() []phrase {
	const i, agreed, offer = `(i |i'll |i will )?`, `(yes |ok |okay )?`, `( it| the (cube|double|beaver))?`
	whole := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) }
	return []phrase{
		{yes, whole(`yes( please| thanks| thank you)?|` + agreed + i + `accept( it)?|yes i (do|will)`)},
		{yesAnd, whole(`ok|okay|sure|yeah|yep|let's play|gladly`)},
		{no, whole(`no( thanks| thank you)?|(no )?` + i + `decline`)},
		{leave, whole(`(yes )?` + i + `(forfeit|leave)`)},
		{take, whole(agreed + i + `take` + offer)},
		{pass, whole(`(no )?` + i + `(pass|drop)` + offer)},
		{roll, whole(i + `roll|no double`)},
		{double, whole(i + `(re)?double`)},
		{beaver, whole(i + `beaver( it)?`)},
		{resign, whole(i + `(resign|concede)( a)?( single| gammon| backgammon)?( game)?`)},
		{askNext, whole(`ask( me)?( first| before my next roll)?`)}, {usual, whole(`usual`)},
		{manual, whole(`manual`)}, {auto, whole(`auto`)}, {again, whole(`board`)}, {help, whole(`help`)},
		{stop, whole(`(please )?(stop( (sending|(e-?)?mailing)( me)?( these| this| the)?( e?-?mails?)?)?|` +
			`unsubscribe( me)?|no more e?-?mails?)( please)?`)},
	}
})

const (
	point = `(?:bar|off|b|o|\d{1,2})\*?`
	move  = point + `(?: ?[/-] ?` + point + `)+(?: ?\(\d\)\*?)?`
	moves = move + `(?:(?: ?[,;&] ?| and | )` + move + `)*`
)

// A grammar is what is looked for within a line.
type grammar struct {
	play, mention, to, times, clause, padding, explicit *regexp.Regexp
	cheer, doubt, retraction, correction, hedge, cube   *regexp.Regexp
}

// patterns are compiled when first needed, to keep start-up quick.
var patterns = sync.OnceValue(func() (p grammar) {
	p.play = regexp.MustCompile(`^(?:(?:i'll play|i will play|i play|i move|play|move|my (?:move|play)(?: is)?) ?:? ?)?(?:[1-6]-?[1-6] ?: ?)?(` + moves + `)(.*)$`)
	p.mention = regexp.MustCompile(`\b` + moves)
	p.to = regexp.MustCompile(`(\d|bar|\*) ?(?:to|->|>) ?(\d|off)`)
	p.times = regexp.MustCompile(`(\d|off|\*) ?x ?([2-4])\b`)
	p.clause = regexp.MustCompile(`[,.!;]| - `)
	p.explicit = regexp.MustCompile(`\b(accept|will|decline)\b`)
	p.doubt = regexp.MustCompile(`\b(no|not|never|but|maybe|if|unless|later|pass|drop|decline|beaver|or)\b|n't\b`)
	p.retraction = regexp.MustCompile(`\b(wait|instead|actually|rather|sorry|oops|mean|meant|correction)\b`)
	const second, answer = `\b(instead|actually|rather|mean|meant|correction|second thoughts?)\b`,
		`\b(yes|no|roll|(re)?double)\b`
	p.correction = regexp.MustCompile(second + `.*` + answer + `|` + answer + ` instead\b`)
	p.padding = regexp.MustCompile(`^(hi|hello|hey|dear)( \pL+){0,2}[,!] ?| sent from my \w+$`)
	p.cheer = regexp.MustCompile(`\b(no problem|no worries|why not|can't wait|cannot wait|take care)\b`)
	p.hedge = regexp.MustCompile(`^(what )?if i (play|move)|\b(no,? wait|wait,? no|(ignore|scratch|cancel) (that|this|it)|(don't|do not) (play|send)|` +
		`let me think|maybe not|changed my mind)\b|\b(right|ok|legal|allowed|correct|bad|good)\?`)
	p.cube = regexp.MustCompile(`\b(take|pass|drop|give up|accept|decline|beaver)\b`)
	return p
})

// normal undoes what phones and word processors do to a line.
func normal(line string) string {
	line = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Pd, r) || r == '−':
			return '-'
		case r == '⁄' || r == '∕' || r == '→' || r == '\\':
			return '/'
		case r == '’':
			return '\''
		case r == '×':
			return 'x'
		case r == '"' || r == '“' || r == '”':
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(line))
	return strings.Join(strings.Fields(strings.ReplaceAll(line, "--", "-")), " ")
}

// bare drops the punctuation and smileys that do not change a line's sense. A question mark does.
func bare(text string) string {
	text = strings.TrimRightFunc(text, func(r rune) bool {
		return r != '?' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return strings.Join(strings.Fields(strings.NewReplacer(",", " ", "!",
		" ").Replace(strings.TrimLeft(text, "*_' "))), " ")
}

func kindOf(text string) kind {
	for _, p := range phrases() {
		if p.pattern.MatchString(bare(text)) {
			return p.kind
		}
	}
	return words
}

// understand reads one line. What costs points must be the whole of it.
func understand(line string) command {
	text := patterns().padding.ReplaceAllString(normal(line), "")
	if c, ok := understandPlay(text); ok {
		c.line = line
		if c.rest != "" {
			c.rest = line // the words cannot be cut from the play as they were written
		}
		return c
	}
	c := command{kind: kindOf(text), line: line, explicit: patterns().explicit.MatchString(text)}
	if c.kind == resign {
		c.stake = stakeIn(text)
	}
	if c.kind != words || patterns().doubt.MatchString(patterns().cheer.ReplaceAllString(text, "")) {
		return c
	}
	clauses := patterns().clause.Split(text, 3)
	first := kindOf(clauses[0])
	switch {
	case first == take, first == yes && len(clauses) > 1 && kindOf(clauses[1]) == take:
		c.kind, c.rest = take, line
	case first == yes && (strings.Contains(clauses[0], "accept") || len(clauses) > 1 && kindOf(clauses[1]) == yes):
		c.kind, c.rest = yes, line
	case first == yes, strings.HasPrefix(text, "yes ") && !strings.Contains(text, "?"):
		c.kind, c.rest = yesAnd, line
	}
	return c
}

func stakeIn(text string) board.Stake {
	switch {
	case strings.Contains(text, "backgammon"):
		return board.Backgammon
	case strings.Contains(text, "gammon"):
		return board.Gammon
	}
	return board.Single
}

func understandPlay(text string) (command, bool) {
	p := patterns()
	text = p.times.ReplaceAllString(p.to.ReplaceAllString(strings.TrimLeft(text, "*_' "), "$1/$2"), "$1($2)")
	found := p.play.FindStringSubmatch(text)
	if found == nil {
		return command{}, false
	}
	rest := found[2]
	mark := p.clause.FindStringIndex(rest)
	setOff := mark != nil && mark[0] == 0
	switch {
	case bare(rest) == "":
		return command{kind: play, play: asPlay(found[1])}, true
	case setOff && !p.mention.MatchString(rest):
		return command{kind: play, play: asPlay(found[1]), rest: rest}, true
	case rest[0] >= '0' && rest[0] <= '9' || rest[0] == '/' || rest[0] == '-':
		return command{}, false // a date or a telephone number
	}
	return command{kind: garbled}, true
}

func asPlay(moves string) string {
	return strings.NewReplacer(" and ", " ", ";", " ", "&", " ", " - ", "/", " -", "/", "- ", "/").Replace(moves)
}

// IsCommand reports whether a line could be taken for a command, in any state of a match.
func IsCommand(line string) bool { return understand(line).kind != words }
