package format

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/club/book"
	"ldb/internal/club/command"
	"ldb/internal/club/tournament"
	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/member/report"
	"ldb/internal/protocol/packet"
)

// ClubJSON is what -host -show -json prints.
type ClubJSON struct {
	Name    string          `json:"name"`
	Members []memberJSON    `json:"members"`
	Matches []clubMatchJSON `json:"matches"`
	Events  []eventJSON     `json:"events"`
	Words   []wordsJSON     `json:"words,omitzero"`
}

type memberJSON struct {
	Address     plain.Address `json:"address"`
	Name        string        `json:"name"`
	Guest       bool          `json:"guest"`
	Rating      float64       `json:"rating"`
	Experience  int           `json:"experience"`
	Undelivered string        `json:"undelivered,omitzero"`
}

type clubMatchJSON struct {
	ID      string           `json:"id"`
	Players [2]plain.Address `json:"players"`
	Event   string           `json:"event"`
	Round   string           `json:"round,omitzero"`
	Length  int              `json:"length"`
	Variant board.Variant    `json:"variant,omitzero"`
	Score   [2]int           `json:"score"`
	Winner  plain.Address    `json:"winner"`
	Forfeit bool             `json:"forfeit"`
	Rated   bool             `json:"rated"`
	Verdict packet.Verdict   `json:"verdict,omitzero"`
}

type eventJSON struct {
	Name      string            `json:"name"`
	State     book.Stage        `json:"state"`
	Winner    plain.Address     `json:"winner"`
	Standings []standingJSON    `json:"standings"`
	Format    tournament.Format `json:"format"`
}

type standingJSON struct {
	Address  plain.Address `json:"address"`
	Won      int           `json:"won"`
	Lost     int           `json:"lost"`
	Division int           `json:"division,omitzero"`
	Place    int           `json:"place"`
	Remark   string        `json:"remark,omitzero"`
}

type wordsJSON struct {
	Address plain.Address `json:"address"`
	Time    time.Time     `json:"time"`
	Text    string        `json:"text"`
}

// NewClubJSON describes a whole state.
func NewClubJSON(title string, c *book.State) ClubJSON {
	out := ClubJSON{Name: title, Members: []memberJSON{}, Matches: []clubMatchJSON{}, Events: []eventJSON{}}
	for _, w := range c.Words {
		out.Words = append(out.Words, wordsJSON{c.Address(w.Who), w.Time, w.Text})
	}
	for _, m := range c.Ranking() {
		out.Members = append(out.Members, memberJSON{
			m.Address, m.Name, m.IsGuest(), math.Round(m.Value*100) / 100, m.Experience, c.Troubles[m.Who].Reason,
		})
	}
	for _, m := range c.History {
		out.Matches = append(out.Matches, clubMatchJSON{
			ID: m.ID.String(), Players: [2]plain.Address{c.Address(m.Players[0]), c.Address(m.Players[1])},
			Event: m.Event, Round: m.RoundName, Length: m.Length, Variant: m.Variant, Score: m.Progress.Score,
			Winner: c.Address(m.Result.Winner), Forfeit: m.Result.Verdict == packet.Forfeit,
			Rated: m.Rated && !m.Over() || m.Counts(), Verdict: m.Result.Verdict,
		})
	}
	for _, e := range c.Events {
		event := eventJSON{
			Name: e.Name, Format: e.Draw.Format, State: e.Stage, Winner: c.Address(e.Winner()),
			Standings: []standingJSON{},
		}
		for i, section := range c.Sections(e) {
			for _, line := range section.Lines {
				standing := standingJSON{
					Address: c.Address(line.Who), Place: line.Place, Won: line.Won,
					Lost: line.Lost, Remark: line.Remark,
				}
				if e.Draw.Format == tournament.League && e.Stage != book.Open {
					standing.Division = i + 1
				}
				event.Standings = append(event.Standings, standing)
			}
		}
		out.Events = append(out.Events, event)
	}
	return out
}

// MembershipJSON is what -club -show -json prints.
type MembershipJSON struct {
	Club   plain.Address `json:"club"`
	Title  string        `json:"title"`
	Answer string        `json:"answer"`
	Heard  time.Time     `json:"heard,omitzero"`
	report.Report
}

// WriteClub prints a club for its organiser.
func WriteClub(out io.Writer, title string, c *book.State, now time.Time) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = plain.Line(cells[i])
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	going := slices.DeleteFunc(slices.Clone(c.History), (*book.Match).Over)
	row(fmt.Sprintf("%s: %s. Matches: %d going, %d finished.",
		title, render.Count(len(c.Ranking()), "member"), len(going), c.Ended))
	for _, need := range command.Attention(c, now) {
		row(need.Text)
	}
	row()
	row("MEMBER", "ADDRESS", "PLAYS", "RATING", "EXPERIENCE")
	for _, m := range c.Ranking() {
		row(m.Name, string(m.Address), map[bool]string{true: "as a guest", false: "with ldb"}[m.IsGuest()], m.Figure(),
			strconv.Itoa(m.Experience))
	}
	for _, e := range c.Events {
		row()
		row(c.Headline(e))
		for _, line := range c.TableLines(e) {
			row(line)
		}
	}
	if len(c.History) > 0 {
		row()
		row("MATCH", "PLAYERS", "SCORE", "EVENT", "STANDING")
	}
	for _, m := range c.Recent() {
		score := fmt.Sprintf("%d-%d to %d", m.Score()[0], m.Score()[1], m.Length)
		row(m.ID.Short(), c.Name(m.Players[0])+" - "+c.Name(m.Players[1]), score, m.Event,
			c.Standing(m, now))
	}
	return w.Flush()
}
