package command

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/tournament"
	"ldb/internal/game/board"
	"ldb/internal/game/render"
)

const (
	maxEventName = 40
	optionNames  = "nackgammon, hypergammon, consolation, third, closes=2027-01-31, band=1400-1600, " +
		"grace=1d, pool=5d, rounds=6 or division=6"
	seasonNotice = 7 * plain.Day // before a new season begins, unless a date is given
)

var formatWords = map[string]tournament.Format{
	"roundrobin": tournament.RoundRobin, "knockout": tournament.Knockout,
	"swiss": tournament.Swiss, "league": tournament.League,
}

func formatOf(word string) tournament.Format {
	return formatWords[strings.ReplaceAll(strings.ToLower(word), "-", "")]
}

// cutAtFormat parts the words of an announcement.
// A name may hold a format's word too, so the last with a number after it counts.
func cutAtFormat(words []string) (name []string, format tournament.Format, rest []string, err error) {
	for i := len(words) - 3; i > 0; i-- {
		name, format = words[:i], formatOf(words[i])
		if i > 1 && formatOf(words[i-1]+words[i]) == tournament.RoundRobin {
			name, format = words[:i-1], tournament.RoundRobin
		}
		if format != "" {
			return name, format, words[i+1:], nil
		}
	}
	at := max(1, slices.IndexFunc(words[1:], func(word string) bool { return strings.Trim(word, "0123456789") == "" }))
	return nil, "", nil, fmt.Errorf("%q is not a format: choose roundrobin, knockout, swiss or league",
		plain.Clip(words[at], 30))
}

// spacedList finds the commas of lengths like 5, 7, 9.
var spacedList = plain.Pattern(`(\d), `)

func (r *request) announce() error {
	text := spacedList().ReplaceAllString(strings.Join(r.args, " "), "$1,")
	name, format, rest, err := cutAtFormat(strings.Fields(text))
	if err != nil {
		return err
	}
	f := book.Announced{Event: phrase(name), Format: format}
	f.Places, err = number(rest[0], "a number of players", tournament.MinPlayers, format.MaxPlayers())
	if err != nil {
		return err
	}
	if err := cmp.Or(setLengths(&f, rest[1]), r.setOptions(&f, rest[2:]), r.checkName(f.Event, nil)); err != nil {
		return err
	}
	told := r.proclaim(f, nil)
	r.say("%s is open, and starts when %d have entered%s. Word goes to %s.", f.Event, f.Places, orOn(f.Terms.Closes),
		render.Count(told, "member"))
	return nil
}

func orOn(closes time.Time) string {
	if closes.IsZero() {
		return ""
	}
	return ", or else after " + closes.Add(-time.Minute).Format("2 January")
}

// proclaim adds the facts that announce an event, with some entrants, and returns how many members are told.
func (r *request) proclaim(f book.Announced, entrants []book.Who) (told int) {
	r.add(f)
	for _, who := range entrants {
		r.add(book.Entered{Event: f.Event, Who: who})
	}
	band := book.Event{Terms: f.Terms}
	for _, m := range r.Ranking() {
		if !m.Quiet && (slices.Contains(entrants, m.Who) || !m.Unsubscribed && band.Admits(m)) {
			r.add(book.Wrote{Letter: book.Letter{Kind: book.OpeningLetter, To: m.Address, Event: f.Event}})
			told++
		}
	}
	return told
}

// checkName says why an event cannot have some name. It may keep its own, in other capitals.
func (it Interpreter) checkName(name string, own *book.Event) error {
	switch other := it.Event(name); {
	case name == "" || len(name) > maxEventName:
		return fmt.Errorf("an event's name has from 1 to %d bytes", maxEventName)
	case other != nil && other != own:
		return fmt.Errorf("there is an event called %s already", name)
	}
	return nil
}

// setLengths reads one length, or several like 5,7,9, of which the last is the final's.
func setLengths(f *book.Announced, word string) error {
	var lengths []int
	for part := range strings.SplitSeq(word, ",") {
		n, err := length(part)
		if err != nil {
			return err
		}
		lengths = append(lengths, n)
	}
	f.Length, f.Terms.Longer = lengths[0], lengths[1:]
	switch rounds := bits.Len(uint(f.Places - 1)); {
	case f.Format == tournament.Knockout && len(lengths) > rounds:
		return fmt.Errorf("%d players play %s, and there are %d lengths", f.Places,
			render.Count(rounds, "round"), len(lengths))
	case len(lengths) == 1:
		f.Terms.Longer = nil
	case f.Format != tournament.Knockout && f.Format != tournament.Swiss:
		return errors.New("only a knockout or a Swiss has later rounds, and so several lengths")
	case !slices.IsSorted(lengths):
		return fmt.Errorf("the lengths %s do not rise: the last is the final's", word)
	}
	return nil
}

func (r *request) setOptions(f *book.Announced, words []string) error {
	var given []string
	for _, word := range words {
		name, value, _ := strings.Cut(strings.ToLower(strings.TrimRight(word, ".!")), "=")
		if slices.Contains(given, name) {
			return fmt.Errorf("%s is given twice", name)
		}
		given = append(given, name)
		if err := r.setOption(f, name, value); err != nil {
			return err
		}
	}
	return nil
}

// optionFormats are the formats of the options that only one has.
var optionFormats = map[string]tournament.Format{
	"consolation": tournament.Knockout, "third": tournament.Knockout,
	"rounds": tournament.Swiss, "division": tournament.League,
}

func (r *request) setOption(f *book.Announced, name, value string) (err error) {
	t := &f.Terms
	if only := optionFormats[name]; only != "" && only != f.Format {
		return fmt.Errorf("only a %s has the option %s", book.FormatNames[only], name)
	}
	if (name == "grace" || name == "pool") && t.Grace == 0 {
		t.Grace, t.Pool = r.Settings.Grace, r.Settings.Pool
	}
	switch name {
	case "consolation":
		t.Consolation = true
	case "third":
		t.ThirdPlace = true
	case "rounds":
		t.Rounds, err = number(value, "a number of rounds", 1, tournament.MostRounds(f.Places))
	case "division":
		t.Division, err = number(value, "a division's size", tournament.MinDivision, tournament.MaxDivision)
	case "band":
		t.Low, t.High, err = ratingRange(value)
	case "grace":
		t.Grace, err = plain.ParseSpan(value, time.Second)
	case "pool":
		t.Pool, err = plain.ParseSpan(value, 0)
	case "closes":
		t.Closes, err = r.closingDate(value)
	default:
		f.Variant, err = board.ParseVariant(name)
		if err != nil || value != "" {
			return fmt.Errorf("%q is not an option: there are %s", plain.Clip(name, 30), optionNames)
		}
	}
	return err
}

// closingDate returns the end of some day.
func (r *request) closingDate(text string) (time.Time, error) {
	day, err := time.Parse(time.DateOnly, text)
	switch end := day.Add(plain.Day); {
	case err != nil:
		return day, fmt.Errorf("%q is not a date, like 2027-01-31", plain.Clip(text, 30))
	case !end.After(r.Now()) && !r.Restore.Open():
		return day, fmt.Errorf("the closing date %s has passed", text)
	default:
		return end, nil
	}
}

func (r *request) nextSeason() error {
	options := slices.IndexFunc(r.args, func(word string) bool { return strings.Contains(word, "=") })
	if options < 0 {
		options = len(r.args)
	}
	e, err := r.findEvent(r.args[:options])
	switch {
	case err != nil:
		return err
	case e.Draw.Format != tournament.League:
		return fmt.Errorf("%s is no league", e.Name)
	case e.Stage != book.Over:
		return fmt.Errorf("%s is not over", e.Name)
	}
	f := book.Announced{
		Format: tournament.League, Places: tournament.League.MaxPlayers(),
		Length: e.Length, Variant: e.Variant, Terms: e.Terms,
	}
	f.Terms.Season, f.Terms.Follows, f.Terms.Carried = max(e.Season, 1)+1, e.Cause, nil
	f.Terms.Closes = r.Now().Truncate(plain.Day).Add(plain.Day + seasonNotice)
	f.Event = fmt.Sprint(strings.TrimSuffix(e.Name, fmt.Sprint(" season ", e.Season)), " season ", f.Terms.Season)
	for _, seed := range tournament.NextSeason(e.Tables) {
		if m := r.Member(e.Entrants[seed].Who); m != nil && !m.Quiet {
			f.Terms.Carried = append(f.Terms.Carried, m.Who)
		}
	}
	if err := r.setOptions(&f, r.args[options:]); err != nil {
		return err
	} else if r.Event(f.Event) != nil {
		return fmt.Errorf("there is an event called %s already", f.Event)
	}
	r.proclaim(f, f.Terms.Carried)
	r.say("%s is open, with the %s of the last season, and starts after %s.", f.Event,
		render.Count(len(f.Terms.Carried), "player"), f.Terms.Closes.Add(-time.Minute).Format("2 January"))
	return nil
}

func (r *request) start() error {
	e, err := r.findEvent(r.args)
	switch {
	case err != nil:
		return err
	case e.Stage != book.Open:
		return fmt.Errorf("%s is %s, so it cannot start%s", e.Name, e.Stage, r.openOnes())
	case len(e.Entrants) < tournament.MinPlayers:
		return fmt.Errorf("%s has %s, and needs %d",
			e.Name, render.Count(len(e.Entrants), "entrant"), tournament.MinPlayers)
	}
	r.add(r.Beginning(e))
	r.say("%s has begun, with %d players.", e.Name, len(e.Entrants))
	return nil
}

// openOnes names the events that take entries, after a refusal.
func (it Interpreter) openOnes() (hint string) {
	for _, e := range it.Events {
		if e.Stage == book.Open {
			hint += "; " + e.Name + " is open"
		}
	}
	return hint
}
