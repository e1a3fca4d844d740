package intent

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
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
	speak // a language's name
	stop
)

// A command is one line, understood.
type command struct {
	kind     kind
	play     string
	stake    board.Stake
	language lang.Code
	tongue   *tongue // of its writer
	foreign  bool    // a word of some other language than its writer's
	explicit bool    // a yes or no that names what it does, as "I accept" does
	line     string  // as written
	rest     string  // words for the host on the same line
	polite   bool    // it is only a greeting, or part of a signature
}

// A phrase is a longer way to write a command in English, as a whole line or clause.
type phrase struct {
	kind    kind
	pattern *regexp.Regexp
}

// keen are the ways to accept an invitation that need no yes.
const keen = `let'?s (play|go|do (it|this))|(i'?m|i am) (in|game|up for (it|that))|count me in|(that )?sounds (fun|good|great)|` +
	`(i'd |i would )?(love|be happy|be glad|happy) to( play)?|bring it on|game on|of course|absolutely|why not|you'?re on`

var phrases = sync.OnceValue(func() []phrase {
	const i, agreed, offer = `(i |i'll |i will )?`, `(yes |ok |okay )?`, `( it| the (cube|double|beaver))?`
	whole := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(` + pattern + `)$`) }
	return []phrase{
		{yes, whole(`yes( please| thanks| thank you)?|` + agreed + i + `accept( it)?|yes i (do|will)`)},
		{yesAnd, whole(keen)},
		{no, whole(`no( thanks| thank you)?|(no )?` + i + `decline`)},
		{leave, whole(`(yes )?` + i + `(forfeit|leave)`)},
		{take, whole(agreed + i + `take` + offer)},
		{pass, whole(`(no )?` + i + `(pass|drop)` + offer)},
		{roll, whole(i + `roll|no double`)},
		{double, whole(i + `(re)?double`)},
		{beaver, whole(i + `beaver( it)?`)},
		{resign, whole(i + `(resign|concede)( a)?( single| gammon| backgammon)?( game)?`)},
		{askNext, whole(`ask( me)?( first| before my next roll)?`)},
		{race, whole(`race|(let ldb )?run (the|my) race`)}, {noRace, whole(`(no|cancel|end) race`)},
		{rematch, whole(`(a )?rematch|play again`)},
		{stop, whole(`(stop( (sending|(e-?)?mailing)( me)?( these| this| the)?( e?-?mails?)?)?|` +
			`unsubscribe( me)?|no more e?-?mails?)`)},
	}
})

// A grammar is what is looked for within a line.
type grammar struct{ clause, padding, explicit, pleasantry *regexp.Regexp }

// patterns are compiled when first needed, to keep start-up quick.
var patterns = sync.OnceValue(func() (p grammar) {
	p.clause = regexp.MustCompile(`[,.!;]| - `)
	p.explicit = regexp.MustCompile(`\b(accept|will|decline)\b`)
	p.pleasantry = regexp.MustCompile(`^(|(many )?thanks?( you)?( for .*)?|great|cool|nice|oh|well|hi|hello|good luck)$`)
	p.padding = regexp.MustCompile(`^(hi|hello|hey|dear)( \pL+){0,2}[,!] ?`)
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
		case strings.ContainsRune(`"“”„«»「」¡`, r), unicode.Is(unicode.Cf, r):
			return -1
		case r == '،' || r == '、':
			return ','
		case r == '。':
			return '.'
		case r == '؟':
			return '?'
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

// lookUp returns the command that some normal text is as a whole, or words.
func (t *tongue) lookUp(text string) command {
	text = strings.TrimSuffix(strings.TrimPrefix(bare(text), "please "), " please")
	if c, known := t.words[lang.Fold(text)]; known {
		return c
	}
	for _, p := range phrases() {
		if p.pattern.MatchString(text) {
			return command{kind: p.kind, stake: stakeIn(text)}
		}
	}
	return command{}
}

// chat returns a line as no more than words.
func (t *tongue) chat(line string) command { return command{line: line, tongue: t} }

// understand reads one line. What costs points must be the whole of it.
func (t *tongue) understand(line string) command {
	if strings.HasPrefix(line, Inert) {
		return t.chat(line)
	}
	text := patterns().padding.ReplaceAllString(t.normal(line), "")
	c, isPlay := t.understandPlay(line)
	if !isPlay {
		c = t.lookUp(text)
		c.explicit = patterns().explicit.MatchString(text)
	}
	c.line, c.tongue = line, t
	if c.kind != words || strings.Contains(text, "?") {
		return c
	}
	sentences := sentencesOf(text)
	switch first := t.kindIn(sentences[0]); {
	case first == take:
		c.kind, c.rest = take, line
	case first == yes && c.explicit:
		c.kind, c.rest = yes, line
	case first == yes, t.isKeen(sentences), beginsYes().MatchString(text) && !qualifies().MatchString(sentences[0]):
		c.kind, c.rest = yesAnd, line
	}
	return c
}

var (
	beginsYes = plain.Pattern(`^yes\b`)
	qualifies = plain.Pattern(`\b(but|if|unless|or|not?|maybe|later)\b|n't\b`)
)

// kindIn returns the one thing that the clauses of a sentence say, beside pleasantries.
// Agreeing goes with a take.
func (t *tongue) kindIn(sentence string) (said kind) {
	for _, clause := range patterns().clause.Split(strings.ReplaceAll(sentence, " and ", ","), -1) {
		switch k := t.lookUp(clause).kind; {
		case k == take, k == yes && said != take, k == yesAnd && said == words:
			said = k
		case k != yes && k != yesAnd && !patterns().pleasantry.MatchString(bare(clause)) && !t.isGreeting(clause):
			return garbled
		}
	}
	return said
}

// isKeen reports whether some sentences do nothing but agree.
func (t *tongue) isKeen(sentences []string) (agrees bool) {
	for _, sentence := range sentences {
		switch t.kindIn(sentence) {
		case yes, yesAnd:
			agrees = true
		case words:
		default:
			return false
		}
	}
	return agrees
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
func IsCommand(line string, in lang.Code) bool { return tongueOf(in).understand(line).kind != words }
