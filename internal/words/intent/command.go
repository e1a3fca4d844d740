package intent

import (
	"regexp"
	"slices"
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
	narrow // "start with 24/18"
	rematch
	race
	noRace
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

// keen are the ways to accept an invitation that need no yes.
const keen = `let'?s (play|go|do (it|this))|(i'?m|i am) (in|game|up for (it|that))|count me in|(that )?sounds (fun|good|great)|` +
	`(i'd |i would )?(love|be happy|be glad|happy) to( play)?|bring it on|game on|of course|absolutely|why not|you'?re on`

var phrases = sync.OnceValue(func() []phrase {
	const i, agreed, offer = `(i |i'll |i will )?`, `(yes |ok |okay )?`, `( it| the (cube|double|beaver))?`
	whole := func(pattern string) *regexp.Regexp {
		return regexp.MustCompile(`^(please )?(` + pattern + `)( please)?$`)
	}
	return []phrase{
		{yes, whole(`yes( please| thanks| thank you)?|` + agreed + i + `accept( it)?|yes i (do|will)`)},
		{yesAnd, whole(`ok|okay|sure|yeah|yep|gladly|` + keen)},
		{no, whole(`no( thanks| thank you)?|(no )?` + i + `decline`)},
		{leave, whole(`(yes )?` + i + `(forfeit|leave)`)},
		{take, whole(agreed + i + `take` + offer)},
		{pass, whole(`(no )?` + i + `(pass|drop)` + offer)},
		{roll, whole(i + `roll|no double`)},
		{double, whole(i + `(re)?double`)},
		{beaver, whole(i + `beaver( it)?`)},
		{resign, whole(i + `(resign|concede)( a)?( single| gammon| backgammon)?( game)?`)},
		{askNext, whole(`ask( me)?( first| before my next roll)?`)}, {usual, whole(`usual`)},
		{race, whole(`race|(let ldb )?run (the|my) race`)}, {noRace, whole(`(no|cancel|end) race`)},
		{rematch, whole(`(a )?rematch|play again`)},
		{manual, whole(`manual`)}, {auto, whole(`auto`)}, {again, whole(`board`)}, {help, whole(`help`)},
		{stop, whole(`(stop( (sending|(e-?)?mailing)( me)?( these| this| the)?( e?-?mails?)?)?|` +
			`unsubscribe( me)?|no more e?-?mails?)`)},
	}
})

// A grammar is what is looked for within a line.
type grammar struct {
	clause, padding, explicit, pleasantry                                   *regexp.Regexp
	cheer, doubt, retraction, correction, forewarning, hedge, cube, mistake *regexp.Regexp
}

// patterns are compiled when first needed, to keep start-up quick.
var patterns = sync.OnceValue(func() (p grammar) {
	p.clause = regexp.MustCompile(`[,.!;]| - `)
	p.explicit = regexp.MustCompile(`\b(accept|will|decline)\b`)
	p.pleasantry = regexp.MustCompile(`^(|(many )?thanks?( you)?( for .*)?|great|cool|nice|oh|well|hi|hello|good luck)$`)
	p.doubt = regexp.MustCompile(`\b(no|not|never|but|maybe|if|unless|later|busy|sadly|another time|pass|drop|decline|beaver|or|stop)\b|n't\b`)
	p.retraction = regexp.MustCompile(`\b(wait|instead|actually|rather|sorry|oops|mean|meant|correction)\b`)
	const second, answer = `\b(instead|actually|rather|mean|meant|correction|second thoughts?)\b`,
		`\b(yes|no|roll|(re)?double)\b`
	p.correction = regexp.MustCompile(second + `.*` + answer + `|` + answer + ` instead\b`)
	p.padding = regexp.MustCompile(`^(hi|hello|hey|dear)( \pL+){0,2}[,!] ?`)
	p.cheer = regexp.MustCompile(`\b(no problem|no worries|why not|can't wait|cannot wait|take care)\b`)
	p.forewarning = regexp.MustCompile(`^(what )?if i (play|move)|\b(don't|do not) (play|send)\b|` +
		`\b(right|ok|legal|allowed|correct|bad|good)\?`)
	p.hedge = regexp.MustCompile(p.forewarning.String() + `|\b(no,? wait|wait,? no|(ignore|scratch|cancel) (that|this|it)|` +
		`let me think|maybe not|changed my mind|not sure|(just )?(kidding|joking)|wait,? not|take (that|it) back|` +
		`(don't|do not) use|second thoughts?|hold off|sleep on it|was a mistake|should be \d+|which is better|` +
		`(will|i'll) (answer|decide|tell you))\b|^or\b`)
	p.mistake = regexp.MustCompile(`\b(mistake|accident|wrong|too (soon|early))\b`)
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
		case r > unicode.MaxASCII && unicode.IsDigit(r):
			return asciiDigit(r)
		case r == '×':
			return 'x'
		case r == '"' || r == '“' || r == '”':
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(line))
	return strings.Join(strings.Fields(strings.ReplaceAll(line, "--", "-")), " ")
}

// asciiDigit rests on Unicode's promise that each script has its ten digits in a row, from zero up.
func asciiDigit(r rune) rune {
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (r-first)%10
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
	if strings.HasPrefix(line, Inert) {
		return command{line: line}
	}
	text := patterns().padding.ReplaceAllString(normal(line), "")
	if c, ok := understandPlay(line); ok {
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
	case first == yes, strings.HasPrefix(text, "yes ") && !strings.Contains(text, "?"), isKeen(text):
		c.kind, c.rest = yesAnd, line
	}
	return c
}

// isKeen reports whether a line has a sentence that does nothing but agree, and asks nothing.
func isKeen(text string) bool {
	agrees := func(sentence string) bool {
		clauses, some := patterns().clause.Split(strings.ReplaceAll(sentence, " and ", ","), -1), false
		for _, clause := range clauses {
			k := kindOf(clause)
			if k != yes && k != yesAnd && !patterns().pleasantry.MatchString(bare(clause)) {
				return false
			}
			some = some || k == yes || k == yesAnd
		}
		return some
	}
	return !strings.Contains(text, "?") && slices.ContainsFunc(sentencesOf(text), agrees)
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

// IsCommand reports whether a line could be taken for a command, in any state of a match.
func IsCommand(line string) bool { return understand(line).kind != words }
