package lang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"ldb/internal/base/plain"
)

// An Arg is what stands for one {name} of a message.
type Arg struct {
	name, value string
	nested      bool // value is a Phrase
}

// Text is an argument that is shown as it is.
func Text(name, value string) Arg { return Arg{name: name, value: value} }

// Number is one for a number.
func Number(name string, n int) Arg { return Text(name, strconv.Itoa(n)) }

// N is the number {n}, which also chooses the message's form.
func N(n int) Arg { return Number("n", n) }

// Part is an argument that is said in the same language.
func Part(name string, p Phrase) Arg { return Arg{name: name, value: string(p), nested: true} }

var placeholder = plain.Pattern(`\{[\pL-]+\}`)

// Say words a message. Of two arguments with one name, the first counts.
func (c Code) Say(key Key, args ...Arg) string {
	return placeholder().ReplaceAllStringFunc(c.form(key, args), func(braced string) string {
		name := strings.Trim(braced, "{}")
		if name == strings.ToUpper(name) {
			return c.List(Key("word." + strings.ToLower(name)))[0]
		}
		switch arg, found := find(args, name); {
		case !found:
			return braced
		case arg.nested:
			return Phrase(arg.value).In(c)
		default:
			return c.isolate(firstStrong, arg.value)
		}
	})
}

func find(args []Arg, name string) (Arg, bool) {
	if i := slices.IndexFunc(args, func(a Arg) bool { return a.name == name }); i >= 0 {
		return args[i], true
	}
	return Arg{}, false
}

var categories = map[plural.Form]Key{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many",
}

// form returns the text of a message that suits its {n}.
func (c Code) form(key Key, args []Arg) string {
	count, _ := find(args, "n")
	general := cmp.Or(c.text(key), string(key))
	n, err := strconv.Atoi(count.value)
	if err != nil {
		return general
	}
	category := categories[plural.Cardinal.MatchPlural(language.Make(c.String()), max(n, -n), 0, 0, 0, 0)]
	return cmp.Or(c.Messages()[key+"."+Key(count.value)], c.Messages()[key+"."+category], general)
}

// Unicode's marks for a stretch of text with a direction of its own.
const leftToRight, firstStrong, endOfIsolate = "\u2066", "\u2068", "\u2069"

// isolate keeps a name or a roll such as 6-1 from being turned round, in a language that runs from right to left.
func (c Code) isolate(mark, text string) string {
	if c.Direction() == "ltr" {
		return text
	}
	return mark + text + endOfIsolate
}

// LeftToRight has some text run that way in any language, as moves do.
func (c Code) LeftToRight(text string) string { return c.isolate(leftToRight, text) }

var betweenIsolates = plain.Pattern("[^" + leftToRight + firstStrong + endOfIsolate + "]+")

// Line is [plain.Line], but it keeps the marks of direction that the language needs.
func (c Code) Line(text string) string {
	if c.Direction() == "ltr" {
		return plain.Line(text)
	}
	return betweenIsolates().ReplaceAllStringFunc(text, plain.Line)
}

// Join makes a list of some items.
func (c Code) Join(items ...string) string { return strings.Join(items, c.text("language.comma")+" ") }

// Day names a day of the year, by UTC.
func (c Code) Day(t time.Time) string { return c.date("date.day", t.UTC()) }

// Deadline names a moment, by UTC.
func (c Code) Deadline(t time.Time) string { return c.date("date.deadline", t.UTC()) }

func (c Code) date(key Key, t time.Time) string {
	return c.Say(key, Text("weekday", c.List("date.weekdays")[t.Weekday()]), Number("day", t.Day()),
		Text("month", c.List("date.months")[t.Month()-1]), Text("time", t.Format("15:04 MST")))
}
