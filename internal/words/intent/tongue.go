package intent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/board"
)

// A tongue reads a guest's own language, beside English.
type tongue struct {
	code  lang.Code
	words map[string]command // by their folded form
	// move and hit are how its mail tells a play.
	move, hit         *regexp.Regexp
	and, questionMark *regexp.Regexp
}

// wordLists says what the words of each list in a language's file ask for.
var wordLists = map[lang.Key]command{
	"word.yes": {kind: yes}, "word.no": {kind: no}, "word.keen": {kind: yesAnd},
	"word.take": {kind: take}, "word.pass": {kind: pass}, "word.beaver": {kind: beaver},
	"word.roll": {kind: roll}, "word.double": {kind: double},
	"word.resign":            {kind: resign, stake: board.Single},
	"word.resign-gammon":     {kind: resign, stake: board.Gammon},
	"word.resign-backgammon": {kind: resign, stake: board.Backgammon},
	"word.ask":               {kind: askNext}, "word.manual": {kind: manual}, "word.auto": {kind: auto}, "word.usual": {kind: usual},
	"word.race": {kind: race}, "word.no-race": {kind: noRace}, "word.rematch": {kind: rematch},
	"word.board": {kind: again}, "word.help": {kind: help}, "word.stop": {kind: stop},
}

var tongues = func() map[string]func() *tongue {
	all := map[string]func() *tongue{}
	for _, code := range lang.All() {
		all[code.String()] = sync.OnceValue(func() *tongue { return newTongue(code) })
	}
	return all
}()

func tongueOf(code lang.Code) *tongue { return tongues[code.String()]() }

func newTongue(code lang.Code) *tongue {
	t := &tongue{code: code, words: map[string]command{}}
	learn := func(from lang.Code, list lang.Key, c command) {
		for _, word := range from.List(list) {
			t.words[folded(word)], t.words[lang.Unaccented(folded(word))] = c, c
		}
	}
	// Of any other language, only what can cost nothing counts: "pas" is a pass in Turkish, and "not" in French.
	for _, other := range lang.All() {
		learn(other, "word.yes", command{kind: yesAnd, foreign: true})
		learn(other, "language.name", command{kind: speak, language: other})
	}
	for _, own := range t.known() {
		for list, c := range wordLists {
			learn(own, list, c)
		}
	}
	loosely := func(key lang.Key, argument string) *regexp.Regexp {
		form := regexp.QuoteMeta(normal(code.Say(key, lang.Text("from", "%"), lang.Text("to", "%"), lang.Text("move", "%"))))
		return regexp.MustCompile(strings.NewReplacer(" ", " ?", "%", "("+argument+")").Replace(form))
	}
	t.move, t.hit = loosely("move.to", `\d+|bar|off`), loosely("move.hit", `\S`)
	t.and = regexp.MustCompile(`(\d|off|\)),? ?(?:` + strings.Join(code.List("word.and"), "|") + `) ?(\d|bar)`)
	// Greek's is a semicolon, which may also part two moves.
	t.questionMark = regexp.MustCompile(regexp.QuoteMeta(normal(code.Say("language.question-mark"))) + `( ?[^ \d]|$)`)
	return t
}

func (t *tongue) known() []lang.Code {
	return slices.Compact([]lang.Code{lang.English, lang.Code(t.code.String())})
}

func folded(text string) string { return lang.Fold(bare(normal(text))) }

// normal is [normal], with the language's question mark and its words for a move as English has them.
func (t *tongue) normal(line string) string {
	text := t.questionMark.ReplaceAllString(normal(line), "?$1")
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return text
	}
	text = strings.NewReplacer(normal(t.code.Say("move.bar")), "bar", normal(t.code.Say("move.off")), "off").Replace(text)
	text = t.hit.ReplaceAllString(text, "$1")
	for n := 2; n <= 4; n++ {
		times := normal(t.code.Say("move.times", lang.N(n), lang.Text("move", "%")))
		text = strings.ReplaceAll(text, strings.TrimPrefix(times, "%"), fmt.Sprintf("(%d)", n))
	}
	if t.code.String() == lang.English.String() { // whose moves [inNotation] reads, in more forms
		return text
	}
	for range 2 { // the moves of "24 to 18 to 13" overlap
		text = t.move.ReplaceAllString(text, "$1/$2")
	}
	return t.and.ReplaceAllString(text, "$1 $2")
}

// mentions reports whether a line has one of a list's entries among its words.
func (t *tongue) mentions(line string, list lang.Key) bool {
	return t.has(line, list, strings.Contains)
}

// goesOn reports whether a line continues the sentence of the one above.
func (t *tongue) goesOn(line string) bool { return t.has(line, "word.goes-on", strings.HasPrefix) }

// leadsIn reports whether a line breaks off within a sentence.
func (t *tongue) leadsIn(line string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return unicode.IsLetter(last) && wordCount(line) > 1 && t.has(line, "word.leads-in", strings.HasSuffix)
}

func (t *tongue) has(line string, list lang.Key, at func(text, entry string) bool) bool {
	text := spaced(line)
	return slices.ContainsFunc(t.known(), func(code lang.Code) bool {
		return slices.ContainsFunc(code.List(list), func(entry string) bool { return at(text, spaced(entry)) })
	})
}

// word is a run of letters. Japanese has no spaces: there it is a run of katakana, or any one other character.
var word = plain.Pattern(`[\p{Katakana}ー]+|[\p{Han}\p{Hiragana}]|[^\PL\p{Han}\p{Hiragana}\p{Katakana}ー]+`)

// wordCount takes two Japanese characters for a word.
func wordCount(text string) int {
	return max(len(strings.Fields(text)), len(word().FindAllString(text, -1))/2)
}

// spaced returns the folded words of some text, with a space on both sides of each.
func spaced(text string) string {
	words := word().FindAllString(normal(text), -1)
	for i := range words {
		words[i] = lang.Unaccented(words[i])
	}
	return " " + strings.Join(words, " ") + " "
}

// isGreeting reports whether some words are one, and no more.
func (t *tongue) isGreeting(text string) bool {
	isIt := func(greeting string) bool {
		return lang.Unaccented(bare(normal(greeting))) == lang.Unaccented(bare(normal(text)))
	}
	return slices.ContainsFunc(t.known(), func(code lang.Code) bool {
		return slices.ContainsFunc(code.List("word.greeting"), isIt)
	})
}

// cubeAnswers returns the answers about the cube that a line names.
func (t *tongue) cubeAnswers(line string) (named []command) {
	for _, list := range []lang.Key{"word.take", "word.pass", "word.beaver", "word.double"} {
		if t.mentions(line, list) {
			named = append(named, wordLists[list])
		}
	}
	return named
}
