package format

import (
	"ldb/internal/coach"
	"ldb/internal/engine/bot"
	"ldb/internal/game/board"
	"ldb/internal/game/match"
	"ldb/internal/game/render"
)

// HintJSON is what -hint prints for one position.
type HintJSON struct {
	Plays   []PlayJSON   `json:"plays"`
	Cube    *CubeJSON    `json:"cube,omitzero"`
	Chances *bot.Chances `json:"chances,omitzero"`
	Error   string       `json:"error,omitzero"`
}

// PlayJSON is one of its plays.
type PlayJSON struct {
	Play    string      `json:"play"`
	Result  string      `json:"result"`
	Equity  float32     `json:"equity"`
	Win     float32     `json:"win"`
	Chances bot.Chances `json:"chances"`
	Plies   int         `json:"plies"`
	Trials  int         `json:"trials,omitzero"`
	Turns   int         `json:"turns,omitzero"`
	Margin  float32     `json:"margin,omitzero"`
}

// CubeJSON is its cube decision.
type CubeJSON struct {
	Double   bool       `json:"double"`
	Take     bool       `json:"take"`
	NoDouble float32    `json:"nodouble"`
	Taken    float32    `json:"taken"`
	Beaver   bool       `json:"beaver,omitzero"`
	Trials   int        `json:"trials,omitzero"`
	Turns    int        `json:"turns,omitzero"`
	Margins  [2]float32 `json:"margins,omitzero"`
}

// TellPlays returns some ranked plays as JSON, and as lines of text.
func TellPlays(choices []bot.Choice, from board.Position) (plays []PlayJSON, lines []string) {
	if len(choices) == 0 {
		return []PlayJSON{}, []string{"There is no legal move."}
	}
	lines = []string{render.RankedHeading}
	for i, c := range choices {
		plays = append(plays, PlayJSON{
			Play: c.Sorted(from).String(), Result: c.Result.Flip().ID(), Equity: c.Equity,
			Win: c.Chances.Win(), Chances: c.Chances, Plies: c.Plies,
			Trials: c.Trials, Turns: c.Turns, Margin: c.Margin,
		})
		lines = append(lines, coach.Row(choices, i, board.Down))
	}
	return plays, lines
}

// NewCubeJSON describes a verdict on the cube.
func NewCubeJSON(s *match.State, v bot.CubeVerdict) *CubeJSON {
	answer := bot.BestAnswer(v.Answers(s))
	return &CubeJSON{
		Double: v.ShouldDouble(), Take: answer != match.Drop, NoDouble: v.NoDouble, Taken: v.Take,
		Beaver: answer == match.Beaver, Trials: v.Trials, Turns: v.Turns, Margins: v.Margins,
	}
}
