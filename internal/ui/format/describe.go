package format

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// diagram returns the terms and the score, some remarks, and the board: drawn unless it is for a listener, and in words.
func diagram(r *table.Record, listener bool, remarks ...string) []string {
	state, view := r.Match.Showing(), r.Viewpoint
	score := view.Score(state.Score)
	if r.Forfeited > 0 {
		score = r.ScoreLine()
	}
	lines := append([]string{render.Sentence(tell.Terms(r.Terms)) + " " + score, ""}, remarks...)
	if !r.HasBoard() {
		return lines
	}
	if listener {
		return append(lines, view.InWords(state), view.Cube(state)+".")
	}
	lines = slices.Concat(lines, []string{strings.TrimSuffix(view.Board(state), "\n")}, render.Wrap(view.InWords(state), 78))
	return append(lines, "GNU Backgammon ID: "+state.GNUID(view.Seat), state.XGID(view.Seat), "")
}

// story tells some events, but for what the status says too.
func story(r *table.Record, events int, status string) []string {
	lines := r.Viewpoint.Story(&r.Match, max(events, 1), events > 1)
	return slices.DeleteFunc(lines, func(line string) bool { return line == status })
}

// DescribeRecord words a file for -show.
func DescribeRecord(r *table.Record, listener bool) string {
	title, names := r.File, r.Viewpoint.Names
	if r.Imported {
		title = "Imported match " + r.ID.Short()
	}
	lines := append([]string{fmt.Sprintf("%s: %s against %s", title, names[0], names[1])}, diagram(r, listener)...)
	if r.IsPosition() {
		return strings.Join(append(lines, tell.Position(r), r.Note), "\n")
	}
	status := tell.Recorded(r)
	return strings.Join(slices.Concat(lines, story(r, 1, status), []string{status}), "\n")
}

// Describe words a match of the player's for -show.
func Describe(v *table.View, listener bool) string {
	r := v.Record()
	if v.Deleted {
		return fmt.Sprintf("Match %s is deleted.", v.ID.Short()) + tell.Forfeit(r)
	}
	title := fmt.Sprintf("Match %s against %s", v.ID.Short(), tell.Who(v.Opponent))
	if v.Against == table.Guest {
		title += ", a guest"
	}
	lines := slices.Concat([]string{title}, diagram(r, listener, tell.Guesses(v)...), story(r, v.News, tell.Status(v)))
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, label+text)
		}
	}
	for _, message := range v.Messages {
		if message != v.Received.Text {
			add("Their message: ", strings.ReplaceAll(message, "\n", " "))
		}
	}
	add("Their comment: ", strings.ReplaceAll(v.Received.Text, "\n", " "))
	add("", tell.Parting(v))
	add("", v.Notice)
	add("", tell.Warning(v))
	add("", tell.Status(v))
	add("Club: ", strings.TrimSuffix(v.Relay.Called()+", "+v.Relay.Event, ", "))
	add("", tell.Deadline(&v.Summary, time.Local))
	add("Not delivered: ", v.Trouble)
	if v.Unsent > 0 {
		add("Unsent: ", render.Count(v.Unsent, "message"))
	}
	add("Standing orders (-do cancel ends them): ", tell.Orders(v.Orders))
	add("You can -do: ", choices(v))
	if v.State == table.Waiting && v.NoAhead == nil && v.Foreseen == nil && v.Queued < table.MaxAhead {
		add("You can play ahead: ", "ldb -game "+v.ID.Short()+" -ahead -show")
	}
	if v.Opponent.Key != (packet.Key{}) && v.Against == table.Remote {
		add("Their key: ", v.Opponent.Key.Fingerprint())
		add("Your key:  ", v.MyKey.Fingerprint())
	}
	return strings.Join(lines, "\n")
}

func choices(v *table.View) string {
	var words []string
	for _, verb := range v.Actions {
		if verb == table.Play {
			verb = table.Verb(fmt.Sprintf("a play like '%s'", v.Viewpoint.Play(v.Seat(), v.Plays()[0])))
		}
		words = append(words, string(verb))
	}
	return strings.Join(words, ", ")
}
