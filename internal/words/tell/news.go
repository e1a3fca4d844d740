package tell

import (
	"fmt"
	"slices"
	"strings"

	"ldb/internal/game/render"
	"ldb/internal/protocol/exchange"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
)

// storyLines is how much of a game's story goes into the news.
const storyLines = 4

// News tells an event of the match that v shows, leaving comments for the board.
func News(v *table.View, e table.Event) []string {
	var lines []string
	switch e.Kind {
	case table.Begun:
		lines = []string{fmt.Sprintf("The %s has begun.", Terms(v.Terms))}
	case table.Advanced:
		story := v.Viewpoint.Story(&v.Match, exchange.Events(v.Log, e.Had), false)
		// The status of a match that has just ended repeats the story's last line.
		lines = slices.DeleteFunc(story[max(0, len(story)-storyLines):],
			func(line string) bool { return line == Status(v) })
		lines = append(lines, Parting(v), Status(v))
		lines = append(lines, Warning(v))
		if len(v.Rivals) > 0 { // the notice explains turns that were not played here
			lines = slices.Insert(lines, 0, v.Notice)
		} else if v.Notice != table.PlayedByMail { // which has had its own line
			lines = append(lines, v.Notice)
		}
	case table.Said:
		lines = []string{"says" + strings.TrimPrefix(render.Quote(e.Text), " ")}
	case table.Replied:
		lines = []string{e.Text, Warning(v)}
	case table.Asked:
		lines = []string{"A resend was requested; anything missing is sent again."}
	case table.TimedOut:
		lines = []string{"no answer for a while; sending your last mail again"}
	case table.Bounced:
		lines = []string{fmt.Sprintf("not delivered: %s; %s", v.Trouble, HowToResend(v.ID))}
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	for i := range lines {
		lines[i] = fmt.Sprintf("%s (%s): %s", v.Opponent.Called(), v.ID.Short(), lines[i])
	}
	return lines
}

// HowToResend is the hint for mail that was not delivered.
func HowToResend(id packet.ID) string {
	return fmt.Sprintf("once that is put right, ldb -game %s -do resend sends it again", id.Short())
}
