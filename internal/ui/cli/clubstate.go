package cli

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"ldb/internal/club"
	"ldb/internal/game/board"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/words/plain"
)

// clubJSON is what -host -show -json prints.
type clubJSON struct {
	Name    string          `json:"name"`
	Members []memberJSON    `json:"members"`
	Matches []clubMatchJSON `json:"matches"`
	Events  []eventJSON     `json:"events"`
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
	Length  int              `json:"length"`
	Variant board.Variant    `json:"variant,omitzero"`
	Score   [2]int           `json:"score"`
	Winner  plain.Address    `json:"winner"`
	Forfeit bool             `json:"forfeit"`
	Rated   bool             `json:"rated"`
	Verdict packet.Verdict   `json:"verdict,omitzero"`
}

type eventJSON struct {
	Name      string         `json:"name"`
	State     club.Stage     `json:"state"`
	Winner    plain.Address  `json:"winner"`
	Standings []standingJSON `json:"standings"`
}

type standingJSON struct {
	Address plain.Address `json:"address"`
	Won     int           `json:"won"`
	Lost    int           `json:"lost"`
}

func newClubJSON(title string, c *club.State) clubJSON {
	out := clubJSON{title, []memberJSON{}, []clubMatchJSON{}, []eventJSON{}}
	for _, m := range c.Ranking() {
		out.Members = append(out.Members, memberJSON{
			m.Address, m.Name, m.IsGuest(), math.Round(m.Value*100) / 100, m.Experience, m.Trouble,
		})
	}
	for _, m := range c.History {
		out.Matches = append(out.Matches, clubMatchJSON{
			m.ID.String(), [2]plain.Address{c.Address(m.Players[0]), c.Address(m.Players[1])}, m.Event, m.Length,
			m.Variant, m.Progress.Score,
			c.Address(m.Result.Winner), m.Result.Verdict == packet.Forfeit, m.Rated && !m.Over() ||
				m.Counts(), m.Result.Verdict,
		})
	}
	for _, e := range c.Events {
		event := eventJSON{e.Name, e.Stage, c.Address(e.Winner()), []standingJSON{}}
		for _, line := range e.Standings() {
			event.Standings = append(event.Standings, standingJSON{
				c.Address(e.Entrants[line.Player].Who), line.Won, line.Lost,
			})
		}
		out.Events = append(out.Events, event)
	}
	return out
}

// recentResults is how many finished matches -host -show lists without -json.
const recentResults = 20

func (s *session) printClub(title string, c *club.State) error {
	if s.json {
		return printJSON(s, newClubJSON(title, c))
	}
	w := tabwriter.NewWriter(&s.out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = plain.Line(cells[i])
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	going := slices.DeleteFunc(slices.Clone(c.History), (*club.Match).Over)
	row(fmt.Sprintf("%s: %s. Matches: %d going, %d finished.",
		title, render.Count(len(c.Ranking()), "member"), len(going), c.Ended))
	for _, short := range slices.Sorted(maps.Keys(c.Restore.Missing)) {
		row(fmt.Sprintf("Match %s is missing since a restore: %s.", short, c.Restore.Missing[short]))
	}
	for _, m := range c.Ranking() {
		if m.Trouble != "" {
			row(fmt.Sprintf("Mail has not reached %s: %s", m.Address, m.Trouble))
		}
	}
	row()
	row("MEMBER", "ADDRESS", "PLAYS", "RATING", "EXPERIENCE")
	for _, m := range c.Ranking() {
		row(m.Name, string(m.Address), map[bool]string{true: "as a guest", false: "with ldb"}[m.IsGuest()], m.Figure(),
			strconv.Itoa(m.Experience))
	}
	for _, e := range c.Events {
		row()
		row(e.Name + ": " + e.About())
		for _, line := range e.Standings() {
			row("", c.Name(e.Entrants[line.Player].Who), fmt.Sprintf("won %d", line.Won),
				fmt.Sprintf("lost %d", line.Lost))
		}
	}
	if len(c.History) > 0 {
		row()
		row("MATCH", "PLAYERS", "SCORE", "EVENT", "STANDING")
	}
	finished := c.Finished()
	for _, m := range append(going, finished[max(0, len(finished)-recentResults):]...) {
		score := fmt.Sprintf("%d-%d to %d", m.Progress.Score[0], m.Progress.Score[1], m.Length)
		row(m.ID.Short(), c.Name(m.Players[0])+" - "+c.Name(m.Players[1]), score, m.Event,
			c.Standing(m, s.runner.Now()))
	}
	return w.Flush()
}
