// Package format is what the command line prints of a match, a study or a club: the JSON of docs/scripting.md, and
// the same in words.
package format

import (
	"time"

	"ldb/internal/base/plain"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
	"ldb/internal/table"
	"ldb/internal/words/tell"
)

// SummaryJSON is an element of -list -json.
type SummaryJSON struct {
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

// MatchJSON is what -show -json prints.
type MatchJSON struct {
	SummaryJSON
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

// NewSummaryJSON describes a match in a list.
func NewSummaryJSON(s *table.Summary) SummaryJSON {
	return SummaryJSON{
		ID: s.ID.String(), Opponent: s.Opponent.Address, State: s.State, Length: s.Terms.Length, Score: s.Score,
		Unsent: s.Unsent, Guest: s.Against == table.Guest, Abandoned: s.Abandoned, Left: s.Left, Undelivered: s.Trouble,
		Club: s.Relay.Address, Deadline: s.Deadline(), Variant: s.Terms.Variant, Beavers: s.Terms.Beavers,
		Claimed: s.Claimed, Forfeited: s.Forfeited, Claimable: s.Claimable, Behind: s.Behind, Queued: s.Queued,
	}
}

// newMatchJSON fills in what a file and a match of the player's have in common.
func newMatchJSON(r *table.Record, summary *table.Summary) MatchJSON {
	state, seat := r.Match.Showing(), r.Seat()
	out := MatchJSON{
		SummaryJSON: NewSummaryJSON(summary), Position: state.SeenBy(seat).ID(), Dice: []int{}, Cube: state.Cube,
		Actions: []table.Verb{}, Plays: []string{}, GNUID: state.GNUID(seat), XGID: state.XGID(seat),
		DiceMode: r.Terms.Dice.Name(),
	}
	if summary.State == table.ToMove || r.IsPosition() && state.Phase == match.Moving {
		out.Dice = []int{int(state.Roll[0]), int(state.Roll[1])}
	}
	return out
}

// OfRecord describes a file or a position.
func OfRecord(r *table.Record) MatchJSON {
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

// OfView describes a match of the player's.
func OfView(v *table.View) MatchJSON {
	out := newMatchJSON(v.Record(), &v.Summary)
	out.Comment, out.Actions, out.Warning, out.Orders = v.Received.Text, v.Actions, tell.Warning(v), v.Orders.List()
	if v.Foreseen != nil {
		out.Guessed = []string{}
		for _, e := range v.Foreseen.Guessed {
			out.Guessed = append(out.Guessed, ActJSON(e.Act, e.Play))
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

// ActJSON writes a decision as scripts expect it: a move for each die, and "drop" for a pass.
func ActJSON(act match.Act, play board.Play) string {
	switch act {
	case match.Play:
		return play.String()
	case match.Drop:
		return "drop"
	default:
		return render.Better(act, "")
	}
}
