package intent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"ldb/internal/base/lang"
	"ldb/internal/base/plain"
	"ldb/internal/game/board"
)

// A tongue reads a guest's own language, beside English.
type tongue struct {
	code  lang.Code
	words map[string]command // by their folded form
	// move and hit are how its mail tells a play.
	move, hit *regexp.Regexp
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
			t.words[folded(word)] = c
		}
	}
	// Of any other language, only what can cost nothing counts: "pas" is a pass in Turkish, and "not" in French.
	for _, other := range lang.All() {
		learn(other, "word.yes", command{kind: yesAnd})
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
	return t
}

func (t *tongue) known() []lang.Code {
	return slices.Compact([]lang.Code{lang.English, lang.Code(t.code.String())})
}

func folded(text string) string { return lang.Fold(bare(normal(text))) }

// normal is [normal], with the language's question mark and its words for a move as English has them.
func (t *tongue) normal(line string) string {
	text := normal(line)
	text = strings.ReplaceAll(text, normal(t.code.Say("language.question-mark")), "?")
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
	return text
}

// mentions reports whether a line has one of a list's entries among its words.
func (t *tongue) mentions(line string, list lang.Key) bool {
	text := spaced(line)
	for _, code := range t.known() {
		for _, entry := range code.List(list) {
			if strings.Contains(text, spaced(entry)) {
				return true
			}
		}
	}
	return false
}

// word is one of letters, or a character of a script that has no spaces.
var word = plain.Pattern(`[\p{Han}\p{Hiragana}\p{Katakana}ー]|[^\PL\p{Han}\p{Hiragana}\p{Katakana}ー]+`)

// spaced returns the folded words of some text, with a space on both sides of each.
func spaced(text string) string {
	words := word().FindAllString(normal(text), -1)
	for i := range words {
		words[i] = lang.Fold(words[i])
	}
	return " " + strings.Join(words, " ") + " "
}

// isGreeting reports whether some words are one, and no more.
func (t *tongue) isGreeting(text string) bool {
	isIt := func(greeting string) bool { return folded(greeting) == folded(text) }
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
