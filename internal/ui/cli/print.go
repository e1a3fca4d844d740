package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/protocol/packet"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// summaryJSON is an element of -list -json.
type summaryJSON struct {
	ID          string        `json:"id"`
	Opponent    plain.Address `json:"opponent"`
	State       table.State   `json:"state"`
	Length      int           `json:"length"`
	Score       [2]int        `json:"score"`
	Unsent      int           `json:"unsent"`
	Guest       bool          `json:"guest,omitzero"`
	Abandoned   bool          `json:"abandoned,omitzero"`
	Left        table.Side    `json:"left,omitzero"`
	Claimed     bool          `json:"claimed,omitzero"`
	Forfeited   int           `json:"forfeited,omitzero"`
	Queued      int           `json:"queued,omitzero"`
	Behind      bool          `json:"behind,omitzero"`
	Claimable   time.Time     `json:"claimable,omitzero"`
	Undelivered string        `json:"undelivered,omitzero"`
	Club        plain.Address `json:"club,omitzero"`
	Deadline    time.Time     `json:"deadline,omitzero"`
	Variant     board.Variant `json:"variant,omitzero"`
	Beavers     bool          `json:"beavers,omitzero"`
}

func newSummaryJSON(s *table.Summary) summaryJSON {
	return summaryJSON{
		ID: s.ID.String(), Opponent: s.Opponent.Address, State: s.State, Length: s.Terms.Length, Score: s.Score,
		Unsent: s.Unsent, Guest: s.Against == table.Guest, Abandoned: s.Abandoned, Left: s.Left, Undelivered: s.Trouble,
		Club: s.Relay.Address, Deadline: s.Deadline(), Variant: s.Terms.Variant, Beavers: s.Terms.Beavers,
		Claimed: s.Claimed, Forfeited: s.Forfeited, Claimable: s.Claimable, Behind: s.Behind, Queued: s.Queued,
	}
}

// matchJSON is what -show -json prints.
type matchJSON struct {
	summaryJSON
	Position     string                `json:"position"`
	Dice         []int                 `json:"dice"`
	Cube         int                   `json:"cube"`
	Comment      string                `json:"comment"`
	Actions      []table.Verb          `json:"actions"`
	Plays        []string              `json:"plays"`
	GNUID        string                `json:"gnubgid"`
	XGID         string                `json:"xgid"`
	DiceMode     string                `json:"dicemode,omitzero"`
	Warnings     []string              `json:"warnings,omitzero"`
	Warning      string                `json:"warning,omitzero"`
	Orders       []table.StandingOrder `json:"orders,omitempty"`
	Guessed      []string              `json:"guessed,omitzero"`
	Conversation []remarkJSON          `json:"conversation,omitzero"`
}

type remarkJSON struct {
	From table.Side `json:"from"`
	Time time.Time  `json:"time"`
	Text string     `json:"text"`
}

func printJSON[T any](s *session, value T) error {
	encoder := json.NewEncoder(&s.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// newMatchJSON fills in what a file and a match of the player's have in common.
func newMatchJSON(r *table.Record, summary *table.Summary) matchJSON {
	state, seat := r.Match.Showing(), r.Seat()
	out := matchJSON{
		summaryJSON: newSummaryJSON(summary), Position: state.SeenBy(seat).ID(), Dice: []int{}, Cube: state.Cube,
		Actions: []table.Verb{}, Plays: []string{}, GNUID: state.GNUID(seat), XGID: state.XGID(seat),
		DiceMode: r.Terms.Dice.Name(),
	}
	if summary.State == table.ToMove || r.IsPosition() && state.Phase == match.Moving {
		out.Dice = []int{int(state.Roll[0]), int(state.Roll[1])}
	}
	return out
}

func recordJSON(r *table.Record) matchJSON {
	summary := table.Summary{ID: r.ID, Opponent: r.Opponent, Against: r.Against, State: table.Waiting, Result: r.Result}
	if r.Over {
		summary.State = table.Over
	}
	out := newMatchJSON(r, &summary)
	out.Warnings, out.Warning = r.Warnings, tell.FileWarning(r)
	if len(r.Log) == 0 {
		out.Opponent = plain.Address(r.Opponent.Name)
	}
	if len(r.Log) == 0 && !r.Imported {
		out.ID = r.File
	}
	if r.IsPosition() {
		out.Comment = r.Note
	}
	return out
}

func viewJSON(v *table.View) matchJSON {
	out := newMatchJSON(v.Record(), &v.Summary)
	out.Comment, out.Actions, out.Warning, out.Orders = v.Received.Text, v.Actions, tell.Warning(v), v.Orders.List()
	if v.Foreseen != nil {
		out.Guessed = []string{}
		for _, e := range v.Foreseen.Guessed {
			out.Guessed = append(out.Guessed, actJSON(e.Act, e.Play))
		}
	}
	for _, r := range v.Remarks {
		from := table.Them
		if r.Mine {
			from = table.Us
		}
		out.Conversation = append(out.Conversation, remarkJSON{from, r.Time, r.Text})
	}
	for _, play := range v.Plays() {
		out.Plays = append(out.Plays, play.String())
	}
	return out
}

func (s *session) printView(v *table.View) error {
	if s.json {
		return printJSON(s, viewJSON(v))
	}
	printLines(&s.out, describe(v))
	return nil
}

func (s *session) printRecord(r *table.Record) error {
	if s.json {
		return printJSON(s, recordJSON(r))
	}
	printLines(&s.out, describeRecord(r))
	return nil
}

// diagram returns the terms and the score, some remarks, and the board with its IDs.
func diagram(r *table.Record, remarks ...string) []string {
	state, view := r.Match.Showing(), r.Viewpoint
	score := view.Score(state.Score)
	if r.Forfeited > 0 {
		score = r.ScoreLine()
	}
	lines := append([]string{render.Sentence(tell.Terms(r.Terms)) + " " + score, ""}, remarks...)
	if !r.HasBoard() {
		return lines
	}
	return append(lines, view.Board(state)+"GNU Backgammon ID: "+state.GNUID(view.Seat), state.XGID(view.Seat), "")
}

// story tells some events, but for what the status says too.
func story(r *table.Record, events int, status string) []string {
	lines := r.Viewpoint.Story(&r.Match, max(events, 1), events > 1)
	return slices.DeleteFunc(lines, func(line string) bool { return line == status })
}

// describeRecord words a file for -show.
func describeRecord(r *table.Record) string {
	title, names := r.File, r.Viewpoint.Names
	if r.Imported {
		title = "Imported match " + r.ID.Short()
	}
	lines := append([]string{fmt.Sprintf("%s: %s against %s", title, names[0], names[1])}, diagram(r)...)
	if r.IsPosition() {
		return strings.Join(append(lines, tell.Position(r), r.Note), "\n")
	}
	status := tell.Recorded(r)
	return strings.Join(slices.Concat(lines, story(r, 1, status), []string{status}), "\n")
}

// describe words a match of the player's for -show.
func describe(v *table.View) string {
	r := v.Record()
	if v.Deleted {
		return fmt.Sprintf("Match %s is deleted.", v.ID.Short()) + tell.Forfeit(r)
	}
	title := fmt.Sprintf("Match %s against %s", v.ID.Short(), tell.Who(v.Opponent))
	if v.Against == table.Guest {
		title += ", a guest"
	}
	lines := slices.Concat([]string{title}, diagram(r, tell.Guesses(v)...), story(r, v.News, tell.Status(v)))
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

// table prints rows in columns.
func (s *session) table(rows ...[]string) error {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = plain.Line(row[i])
		}
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	if err := w.Flush(); err != nil {
		return err
	}
	var out strings.Builder
	for line := range strings.Lines(b.String()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := io.WriteString(&s.out, out.String())
	return err
}

func (s *session) list() error {
	list, damage := s.runner.List()
	defer s.fail(damage)
	if s.json {
		out := make([]summaryJSON, len(list))
		for i := range list {
			out[i] = newSummaryJSON(&list[i])
		}
		return printJSON(s, out)
	}
	if len(list) == 0 {
		s.note("you have no current matches; ldb -start friend@example.org begins one")
		return nil
	}
	rows := [][]string{{"MATCH", "OPPONENT", "SCORE", "TURN", "WAITING", "MAIL"}}
	for i := range list {
		m := &list[i]
		rows = append(rows, []string{
			m.ID.Short(), tell.Who(m.Opponent), tell.Score(m), tell.Standing(m),
			tell.Waiting(m, s.runner.Now()), tell.MailStanding(m, s.runner.Now()),
		})
	}
	err := s.table(rows...)
	for _, m := range list {
		if m.MayClaim(s.runner.Now()) {
			s.note("hint: ldb -game %s -do claim ends that match as their forfeit", m.ID.Short())
		}
	}
	return err
}

func (s *session) score() error {
	records, damage := s.runner.Scores()
	defer s.fail(damage)
	if s.json {
		return printJSON(s, records)
	}
	return s.table(tell.Scores(records)...)
}
