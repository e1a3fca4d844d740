package letter

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"ldb/internal/club/book"
	"ldb/internal/club/command"
	"ldb/internal/game/render"
	"ldb/internal/member/report"
	"ldb/internal/protocol/exchange"
	layout "ldb/internal/words/letter"
)

// How many lines of a list go into a mail, and into a report.
const (
	maxListed   = 100
	maxBulletin = 10
	maxReported = 8
)

func (d *draft) welcome() {
	rules := d.Settings
	d.page.Lead(fmt.Sprintf("Welcome to %s, %s.", d.Settings.Name, d.Name(d.who)))
	d.page.Para("For a match at once, say CHALLENGE COMPUTER 1. To play a member, say SEEK 5.",
		fmt.Sprintf("Each turn may take %s, and beyond that you have %s for a whole match.",
			render.Age(rules.Grace), render.Age(rules.Pool)),
		"The club sees your moves and comments, and your opponents may see your address.")
	d.links = []layout.Choice{
		{Command: "challenge computer 1", Label: "Play the computer"}, {Command: "seek 5", Label: "Seek a match to 5"},
	}
	d.whatIsOn()
}

func (d *draft) help() {
	d.page.Table(append([][]string{{"Command", "Does"}}, command.MemberHelp()...))
}

func (d *draft) status() {
	if m := d.Members[d.who]; m != nil {
		d.page.Lead(fmt.Sprintf("%s: rating %s, experience %d.", m.Name, m.Figure(), m.Experience))
	}
	if until := d.ExcusedUntil(d.who); until.After(d.Now()) {
		d.page.Para("Your clocks are stopped until " + until.Format(book.DateAndTime) + ".")
	}
	rows := [][]string{{"Match", "Against", "Score", "Turn"}}
	for _, m := range d.MatchesOf(d.who) {
		seat, turn := m.SeatOf(d.who), "theirs"
		if deadline := d.TimesOf(m, seat, d.Now()).Deadline; !deadline.IsZero() {
			turn = "yours, by " + deadline.Format("2 Jan 15:04")
		}
		score := fmt.Sprintf("%d-%d to %d", m.Progress.Score[seat], m.Progress.Score[seat.Other()], m.Length)
		rows = append(rows, []string{m.ID.Short(), d.Name(m.Players[seat.Other()]), score, turn})
	}
	if len(rows) > 1 {
		d.page.Table(rows)
	} else {
		d.page.Para("You have no match going.")
	}
	d.whatIsOn()
}

// whatIsOn lists the open events and the seeks, with a link to take up each.
func (d *draft) whatIsOn() {
	heading := sync.OnceFunc(func() { d.page.Heading("Open events") })
	for _, e := range d.Events {
		if e.Stage == book.Open || e.TakesEntries() && e.Seed(d.who) < 0 {
			heading()
			d.page.Para(fmt.Sprintf("The event %s is a %s.", e.Name, e.About()))
			if m := d.Member(d.who); !e.Has(d.who) && (m == nil || e.Admits(m)) {
				d.page.Small("To play in it, say ENTER " + e.Name + "." + e.LateNote())
				d.links = append(d.links, layout.Choice{Command: "enter " + e.Name, Label: "Enter " + e.Name})
			}
		}
	}
	rows := [][]string{{"Member", "Rating", "Length", "Against"}}
	for _, s := range d.Seeks[:min(len(d.Seeks), maxBulletin)] {
		against := "anyone"
		if s.High > 0 {
			against = fmt.Sprintf("%d-%d", s.Low, s.High)
		}
		rows = append(rows, []string{
			d.Name(s.Who), d.Members[s.Who].Figure(), report.Wish(s.Length, s.Variant), against,
		})
		link := layout.Choice{
			Command: "seek " + report.Wish(s.Length, s.Variant),
			Label:   "Seek a match " + report.To(s.Length, s.Variant),
		}
		if s.Who != d.who && !slices.Contains(d.links, link) {
			d.links = append(d.links, link)
		}
	}
	if len(rows) > 1 {
		d.page.Heading("Seeks")
		d.page.Table(rows)
	}
}

// ratings lists the best, and the reader.
func (d *draft) ratings(most int) {
	rows := [][]string{{"No.", "Member", "Rating", "Exp."}}
	for i, m := range d.Ranking() {
		if i < most || m.Who == d.who {
			rows = append(rows, []string{strconv.Itoa(i + 1), m.Name, m.Figure(), strconv.Itoa(m.Experience)})
		}
	}
	d.page.Heading("Ratings")
	d.page.Table(rows)
	d.page.Small("A rating with a question mark rests on less than 100 points of play.")
}

func (d *draft) standings() {
	events := d.CurrentEvents()
	if e := d.State.Event(d.Event); e != nil {
		events = []*book.Event{e}
	}
	if len(events) == 0 {
		d.page.Para("There has been no event yet.")
	}
	for _, e := range events {
		d.table(e, maxListed)
	}
}

func (d *draft) table(e *book.Event, most int) {
	d.page.Heading(e.Name)
	d.page.Small("A " + e.About() + ".")
	if e.Stage == book.Open {
		return
	}
	for _, section := range d.Sections(e) {
		rows := [][]string{{"No.", cmp.Or(section.Title, "Player"), "Won", "Lost", ""}}
		for i, line := range section.Lines {
			if i < most || line.Who == d.who {
				rows = append(rows, []string{
					strconv.Itoa(line.Place), d.Name(line.Who), strconv.Itoa(line.Won),
					strconv.Itoa(line.Lost), line.Remark,
				})
			}
		}
		d.page.Table(rows)
		for i, line := range section.Lines {
			if rounds := d.Rounds(e, line); rounds != "" && (i < most || line.Who == d.who) {
				d.page.Small(d.Name(line.Who) + ": " + rounds + ".")
			}
		}
	}
	d.page.Small(e.TieBreaks())
}

// position shows what is public of a match: never a roll that has not been played.
func (d *draft) position() {
	v, err := d.Look(d.Match)
	if err != nil || !v.HasBoard() {
		d.page.Para("Nothing has been played in that match.")
		return
	}
	public, err := exchange.Replay(v.Log)
	if err != nil {
		d.page.Para("That match cannot be shown.")
		return
	}
	view := render.Viewpoint{Names: v.Players(), Marks: render.PictureMarks}
	d.page.Lead(view.Score(public.Match.Score) + " (" + render.Rules(v.Terms.Rules) + ")")
	d.page.Para(view.Story(&public.Match, 2, false)...)
	d.page.Board(d.message, view, &public.Match)
}

func (d *draft) bulletin() {
	d.page.Lead("News from " + d.Settings.Name)
	for _, words := range d.Bulletin.Words {
		d.page.Quote("The organiser", words)
	}
	d.page.Para(d.Bulletin.Notes...)
	if len(d.Bulletin.Results) > 0 {
		d.page.Heading("Results")
	}
	for _, result := range d.Bulletin.Results {
		d.page.Para(result)
	}
	for _, e := range d.EventsSince(d.Bulletin.Since) {
		if e.Stage != book.Open {
			d.table(e, maxBulletin)
		}
	}
	d.ratings(maxBulletin)
	d.whatIsOn()
}

func (d *draft) opening() string {
	e := d.State.Event(d.Event)
	if e == nil || e.Stage != book.Open {
		d.page.Para(d.Event + " was announced, and takes no more entries.")
		return d.Event
	}
	d.page.Lead(e.Name + book.IsOpen)
	d.page.Para("It is a " + e.About() + ".")
	if e.Has(d.who) {
		d.page.Para("You have a place in it. If you would rather not play, say WITHDRAW " + e.Name + ".")
		d.links = []layout.Choice{{Command: "withdraw " + e.Name, Label: "Withdraw", Minor: true}}
	} else {
		d.page.Para("To play in it, say ENTER " + e.Name + ".")
		d.links = []layout.Choice{{Command: "enter " + e.Name, Label: "Enter " + e.Name}}
	}
	return e.Name + " is open"
}

func (d *draft) forwarded() string {
	d.token = ""
	d.page.Quote(fmt.Sprintf("%s (%s) has written to the club", d.Name(d.About), d.Address(d.About)), d.Text)
	d.page.Small("Write to them at that address, or by the club's command tell. " +
		"A reply to this mail does not reach them.")
	return "words from " + d.Name(d.About)
}
